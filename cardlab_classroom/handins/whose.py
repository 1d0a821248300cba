"""Works out whose each file is.

Two files are one student's only on evidence: a platform's id, a folder, or the same signature.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from cardlab_classroom.handins.entries import Entry, unpack
from cardlab_classroom.handins.folders import own_folders
from cardlab_classroom.handins.handin_file import EMPTY, File, read
from cardlab_classroom.handins.platforms import Upload, uploads
from cardlab_classroom.handins.spelling import agrees, key, signers, words
from cardlab_classroom.handins.topics import Topics, stem

SAVED_WORK = "cardlab-work.json"
"""Marks the folder that Save all my work makes, which is one student's."""
NAMELESS = "Nothing says whose this is"
_SETTLE = "Say whose it is, or put each student's files in a folder with their full name."


@dataclass(eq=False)
class Student:
    name: str
    files: list[File]
    platform: str = ""
    id: str = ""
    uploads: dict[File, Upload] = field(default_factory=dict)
    folder: PurePosixPath | None = None
    """Their own, if that is what makes these files one student's."""
    aliases: list[str] = field(default_factory=list)
    """Other names that a gradebook may know them by."""
    doubt: str = ""
    """Why it is not known whose work this is."""
    notes: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """The digests of files that later ones have taken the place of, and that must not return."""

    @property
    def signatures(self) -> list[str]:
        return list({key(file.signed): file.signed for file in self.files if file.signed}.values())

    @property
    def has_work(self) -> bool:
        return any(file.may_be_work for file in self.files)


def identify(
    entries: Iterable[Entry], topics: Topics, has_company: bool = False
) -> tuple[list[Student], list[str]]:
    """The students, in order of name, and remarks on what was passed over.

    `has_company` says that the class has other hand-ins besides these.
    """
    listed, remarks = unpack(entries)
    files = [read(entry) for entry in listed]
    saved = {file.path.parent for file in files if file.path.name == SAVED_WORK}
    files = [file for file in files if file.path.name != SAVED_WORK]
    sent = uploads(files, topics)
    rest = [file for file in files if file not in sent]
    if any(upload.platform == "Brightspace" for upload in sent.values()):
        rest = [file for file in rest if file.path.name != "index.html"]
    folders = own_folders(rest, topics, has_company=bool(sent))
    folders |= {file: file.path.parent for file in rest if file.path.parent in saved}
    loose = [file for file in rest if file not in folders]

    others = _from_folders(folders, topics) + _from_files(loose, topics)
    others = _joined_by_signature(others, topics)
    students = _from_platforms(sent) + others
    if len(students) > 1 or has_company:
        _doubt_the_nameless(others, topics)
    _note_namesakes(students, topics)
    return sorted(students, key=lambda s: (s.name.casefold(), s.files[0].path)), remarks


def _from_platforms(sent: dict[File, Upload]) -> list[Student]:
    students: dict[tuple[str, str], Student] = {}
    for file, upload in sent.items():
        new = Student(upload.name, [], upload.platform, upload.id)
        student = students.setdefault((upload.platform, upload.id), new)
        student.files.append(file)
        student.uploads[file] = upload
    for student in students.values():
        student.aliases = list({file.sender for file in student.files if file.sender})
        if any(upload.is_late for upload in student.uploads.values()):
            student.notes.append("Canvas marked it late.")
        is_anonymous = student.id.startswith("anon_") or student.name == f"Participant {student.id}"
        for signature in [] if is_anonymous else student.signatures:
            known = student.aliases or [student.name]
            if len(signers(signature)) == 1 and any(agrees(name, signature) for name in known):
                student.aliases.append(signature)
            else:
                student.notes.append(f"Uploaded by {student.name}, but signed “{signature}”.")
    return list(students.values())


def _from_folders(folders: dict[File, PurePosixPath], topics: Topics) -> list[Student]:
    students: dict[PurePosixPath, Student] = {}
    for file, folder in sorted(folders.items(), key=lambda item: item[0].path):
        new = Student(folder.name.removesuffix(".zip"), [], folder=folder)
        students.setdefault(folder, new).files.append(file)
    uses = Counter(key(name) for student in students.values() for name in student.signatures)
    for student in students.values():
        title = student.name
        student.aliases = [title, " ".join(topics.label(title)), *student.signatures]
        is_wordy = len(title) > 1 and not any(map(str.isdigit, title))
        strangers = [name for name in student.signatures if is_wordy and not agrees(title, name)]
        student.notes += [f"In the folder {title}, but signed “{name}”." for name in strangers]
        if not strangers or not (topics.is_full_name(title) or uses[key(strangers[0])] > 1):
            student.name = max(student.signatures, key=len, default=title)
    return list(students.values())


def _from_files(files: list[File], topics: Topics) -> list[Student]:
    students = []
    beside: dict[tuple[PurePosixPath, str], list[Student]] = defaultdict(list)
    for file in sorted(files, key=lambda file: not file.may_be_work):
        title = stem(file.path.name)[0]
        label = topics.label(title, file.worksheet)
        owners = beside[file.path.parent, title]
        if not file.may_be_work and label and len(owners) == 1:
            owners[0].files.append(file)  # ada.pdf beside ada.ipynb cannot change a mark
        elif file.path.name != "__init__.py" or file.problem != EMPTY:
            name = file.signed or (file.path.stem if topics.is_as_given(file) else title)
            students.append(Student(name, [file], aliases=[title, " ".join(label)]))
            if file.may_be_work:
                owners.append(students[-1])
            if file.signed and topics.is_full_name(title) and not agrees(title, file.signed):
                students[-1].notes.append(f"Named {title}, but signed “{file.signed}”.")
    return students


def _place(student: Student) -> PurePosixPath:
    return student.folder or student.files[0].path.parent


def _answered(student: Student, topics: Topics) -> set[str]:
    return {name for file in student.files for name in topics.answered(file)}


def other_name(student: Student, topics: Topics) -> frozenset[str]:
    """The words in a signed file's name that are neither everyday ones nor in the signature."""
    file = student.files[0]
    label = [] if student.folder else topics.label(stem(file.path.name)[0], file.worksheet)
    others = set(label) - set(words(student.name))
    return frozenset(word for word in others if len(word) > 1 and not agrees(word, student.name))


def _joined_by_signature(students: list[Student], topics: Topics) -> list[Student]:
    joined, alike = [], defaultdict(list)
    for student in students:
        if student.name in student.signatures and not student.notes:
            alike[key(student.name)].append(student)
        else:
            joined.append(student)
    for same in alike.values():
        # Two answers to one exercise, kept apart or named apart, may be a copy or a namesake's.
        homes = defaultdict(list)
        for student in same:
            homes[_place(student), other_name(student, topics)].append(student)
        answers = [{n for s in home for n in _answered(s, topics)} for home in homes.values()]
        if sum(map(len, answers)) == len(set().union(*answers)):
            joined.append(_as_one(same))
            continue
        places = Counter(place for place, _ in homes)
        for (place, stranger), home in homes.items():
            joined.append(student := _as_one(home))
            if stranger and places[place] > 1:
                student.doubt = (
                    f"Another file is also signed “{student.name}”, and this one's name suggests "
                    f"someone else. {_SETTLE}"
                )
    return joined


def _as_one(same: list[Student]) -> Student:
    for other in same[1:]:
        same[0].files += other.files
        same[0].aliases += other.aliases
    return same[0]


def _doubt_the_nameless(students: list[Student], topics: Topics) -> None:
    for student in students:
        file = student.files[0]
        if topics.is_as_given(file) and not (student.folder or student.signatures):
            student.doubt = f"{NAMELESS}: it is not signed. {_SETTLE}"


def _note_namesakes(students: list[Student], topics: Topics) -> None:
    namesakes = defaultdict(list)
    for student in students:
        namesakes[key(student.name)].append(student)
    for same in (same for same in namesakes.values() if len(same) > 1):
        places = Counter(_place(student) for student in same if not student.platform)
        answers = [_answered(student, topics) for student in same if not student.platform]
        # Halves of one student's work would each get half a mark.
        different = {frozenset(each) for each in answers if each}
        are_halves = len(different) > 1 and not frozenset.intersection(*different)
        for student in same:
            which = f"; this is {student.platform} {student.id}" if student.id else ""
            student.notes.append(f"Another row has the same name{which}.")
            is_crowded = places[_place(student)] > 1 and not student.signatures
            if not student.platform and not student.doubt and (is_crowded or are_halves):
                student.doubt = f"Nothing says if this is one student or two. {_SETTLE}"
