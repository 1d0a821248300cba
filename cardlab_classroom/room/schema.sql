-- Format 1. Times are seconds since 1970, by the server's clock. Every BLOB is UTF-8 text, deflated.

CREATE TABLE room (
    id TEXT NOT NULL,
    teacher_key TEXT NOT NULL,
    open_class TEXT NOT NULL  -- the one on the board, which newcomers join
);

CREATE TABLE classes (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    admits_anyone INTEGER NOT NULL DEFAULT 1,
    shows_names INTEGER NOT NULL DEFAULT 0,
    removals INTEGER NOT NULL DEFAULT 0  -- so that an open board cannot put a student's marks back
);

CREATE TABLE students (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    spelling TEXT NOT NULL,
    former TEXT NOT NULL DEFAULT '',  -- the spelling before they were last renamed
    code TEXT,  -- null until they first join
    list_ids TEXT  -- JSON; null unless they are on a class list
);
CREATE INDEX students_by_spelling ON students (spelling);
CREATE INDEX students_by_class ON students (class_id);

CREATE TABLE keys (
    digest TEXT PRIMARY KEY,
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    is_own INTEGER NOT NULL,  -- whether nobody else uses that computer
    until REAL NOT NULL,
    is_ending INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX keys_by_student ON keys (student_id);

-- Those who are waiting for the teacher to let them in.
CREATE TABLE knocks (
    digest TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    number INTEGER NOT NULL,
    is_own INTEGER NOT NULL,
    address TEXT NOT NULL,
    until REAL NOT NULL
);

CREATE TABLE assignments (
    id TEXT PRIMARY KEY,
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    page TEXT NOT NULL,
    title TEXT NOT NULL,
    worksheet TEXT NOT NULL,
    exercises TEXT NOT NULL,  -- JSON
    set_at REAL,  -- null while it is not on the students' list
    is_closed INTEGER NOT NULL DEFAULT 0,
    edition INTEGER NOT NULL DEFAULT 0,  -- of its copies; 0 for a page of the book
    marked INTEGER NOT NULL DEFAULT 0,  -- the last hand-in that Mark has seen
    source TEXT NOT NULL DEFAULT '',  -- the exercise file, which only the teacher is sent
    UNIQUE (class_id, page)
);

CREATE TABLE copies (
    assignment_id TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    forms TEXT NOT NULL,  -- JSON
    notebook BLOB NOT NULL,
    PRIMARY KEY (assignment_id, number)
);

CREATE TABLE standings (
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    assignment_id TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    copy INTEGER,
    may_be_late INTEGER NOT NULL DEFAULT 0,
    returned_at REAL,
    feedback BLOB,
    PRIMARY KEY (student_id, assignment_id)
);

CREATE TABLE work (
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    page TEXT NOT NULL,
    revision INTEGER NOT NULL,  -- about when it was saved, in milliseconds
    typed TEXT NOT NULL,  -- a digest of the cells that the student has touched
    notebook BLOB NOT NULL,  -- empty text if the student has deleted it
    PRIMARY KEY (student_id, page)
);

CREATE TABLE handins (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    page TEXT NOT NULL,
    at REAL NOT NULL,
    how TEXT NOT NULL,  -- '', 'late' or 'collected'
    typed TEXT NOT NULL,
    notebook BLOB NOT NULL
);
CREATE INDEX handins_by_student ON handins (student_id, page);

CREATE TABLE progress (
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    assignment_id TEXT NOT NULL REFERENCES assignments ON DELETE CASCADE,
    exercise TEXT NOT NULL,
    is_started INTEGER NOT NULL DEFAULT 0,
    is_passed INTEGER NOT NULL DEFAULT 0,
    tries INTEGER NOT NULL DEFAULT 0,  -- different texts that have been run and have failed
    first_failed REAL,
    last_failed REAL,
    mistake TEXT NOT NULL DEFAULT '',  -- this and the next three are of the last such run
    message TEXT NOT NULL DEFAULT '',
    line INTEGER NOT NULL DEFAULT 0,
    tried TEXT NOT NULL DEFAULT '',
    code TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (assignment_id, student_id, exercise)
);

CREATE TABLE calls_for_help (
    student_id TEXT PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    page TEXT NOT NULL,
    text TEXT NOT NULL,
    at REAL NOT NULL
);

CREATE TABLE notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    text TEXT NOT NULL
);
CREATE INDEX notes_by_student ON notes (student_id);

CREATE TABLE questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id TEXT NOT NULL UNIQUE REFERENCES classes ON DELETE CASCADE,
    text TEXT NOT NULL,
    code TEXT NOT NULL,
    is_open INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE replies (
    question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    student_id TEXT NOT NULL REFERENCES students ON DELETE CASCADE,
    text TEXT NOT NULL,
    PRIMARY KEY (question_id, student_id)
);

-- The desk's class.json and term.json, with a copy for each tab that has changed one.
CREATE TABLE marks (
    class_id TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
    key TEXT NOT NULL,
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    saved INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (class_id, key)
);
