"""A term: one class's scores, week by week, and the table of students by weeks."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count

from cardlab_classroom import spreadsheets
from cardlab_classroom.handins.platforms import ROOM
from cardlab_classroom.handins.spelling import key, printable
from cardlab_classroom.marks import owners
from cardlab_classroom.marks.assignment import Assignment, Results, after
from cardlab_classroom.roster import Person
from cardlab_classroom.roster.matching import Matcher
from cardlab_classroom.rows import Row, tidy
from cardlab_tutor import stored
from cardlab_tutor.exercises.stamps import question_id

VERSION = 1
MOST_MEGABYTES = 20
_MOST_CHANGES_SHOWN = 10
_NOTHING = "no hand-in"


@dataclass
class WeekScore:
    name: str
    id: str = ""
    """A platform's, if that is the same from week to week."""
    score: float | None = None
    handed_in: bool = True
    out_of: float | None = None
    """Their own total, if an older worksheet made it differ from the week's."""
    decided: float = 0
    """When the teacher last decided something about it."""


@dataclass
class Week:
    title: str
    class_id: str
    """The id of its assignment."""
    out_of: float
    entries: list[WeekScore]
    worksheets: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    """As `questions_of` gives them."""
    spellings: dict[str, str] = field(default_factory=dict)
    """What the teacher said that week about who is who."""
    changed: float = 0
    is_removed: bool = False
    moved: float = 0
    """When it was last removed or brought back."""


def questions_of(assignment: Assignment) -> list[str]:
    return sorted(f"{each.name} {question_id(each)}" for each in assignment.exercises)


def week_of(assignment: Assignment, results: Results) -> Week:
    out_of = tidy(sum(exercise.points for exercise in assignment.exercises))
    decided = {
        row: max((each.when for each in member.decisions.values()), default=0)
        for member, row in results.everyone.items()
    }
    entries = _entries(results.rows, out_of, decided)
    ids = {each.label: f"{ROOM} {each.in_room}" for each in assignment.class_list if each.in_room}
    entries += [WeekScore(e.name, ids.get(e.name, ""), handed_in=False) for e in results.missing]
    learnt = owners.learnt(results.rows, assignment.class_list)
    title, names = printable(assignment.title), assignment.work.worksheets
    questions = questions_of(assignment)
    return Week(title, assignment.id, out_of, entries, names, questions, learnt, assignment.changed)


@dataclass
class Term:
    weeks: list[Week] = field(default_factory=list)
    """Those that have been removed are among them."""
    id: str = ""
    title: str = ""
    class_list: list[Person] = field(default_factory=list)
    changed: float = 0
    """When its title or its list last did."""

    @property
    def shown(self) -> list[Week]:
        return [week for week in self.weeks if not week.is_removed]

    @property
    def spellings(self) -> dict[str, str]:
        return {spelt: name for week in self.weeks for spelt, name in week.spellings.items()}

    def week(self, id: str) -> Week | None:
        return next((week for week in self.weeks if week.class_id == id), None)

    def free_title(self, title: str, id: str) -> str:
        taken = {week.title for week in self.shown if week.class_id != id}
        titles = (f"{title} ({n})" if n > 1 else title for n in count(1))
        return next(each for each in titles if each not in taken)

    def record(self, week: Week) -> list[str]:
        """Add a week, or bring it up to date. Says what that changed, or why it changed nothing."""
        week = replace(week, title=self.free_title(week.title, week.class_id))
        if not (known := self.week(week.class_id)):
            self.weeks.append(week)
            return []
        # Files from before there were times cannot say which is the later.
        is_older = week.changed < known.changed or not week.changed
        older, newer = (week, known) if is_older else (known, week)
        # One student's score may have been decided later, on another computer.
        later = {each.name: each for each in older.entries if each.decided and each.handed_in}
        names = Counter(each.name for each in older.entries)
        entries = [
            max(each, later.get(each.name, each) if names[each.name] == 1 else each, key=_decided)
            for each in newer.entries
        ]
        removal = max(known, week, key=lambda each: each.moved)
        merged = replace(newer, entries=entries, is_removed=removal.is_removed, moved=removal.moved)
        self.weeks[self.weeks.index(known)] = merged
        kept = f"The term keeps its own scores for {known.title}, where these are no newer."
        return differences(known, merged) + ([kept] if differences(merged, week) else [])

    def merge(self, other: "Term") -> list[str]:
        said = [f"Added {week.title}." for week in other.shown if not self.week(week.class_id)]
        for week in other.weeks:
            said += self.record(week)
        if other.changed > self.changed or not self.title:
            self.title, self.changed = other.title or self.title, other.changed
            self.class_list = other.class_list or self.class_list
        return said

    def move(self, week: Week, is_removed: bool) -> None:
        week.title = week.title if is_removed else self.free_title(week.title, week.class_id)
        week.is_removed, week.moved = is_removed, after(week.moved)

    def table(self) -> tuple[list[str], list[list[str | float]]]:
        """A header, and a line for each student. A week with no score adds nothing to a total."""
        weeks = self.shown
        header = ["student", *(f"{week.title} (out of {tidy(week.out_of)})" for week in weeks)]
        lines: list[list[str | float]] = []
        for person, entries in sorted(self.students().items(), key=lambda e: e[0].label.casefold()):
            cells = [_cell(entries.get(number)) for number in range(len(weeks))]
            total = tidy(sum(entry.score or 0 for entry in entries.values()))
            own = {number: entry.out_of for number, entry in entries.items() if entry.out_of}
            out_of = tidy(sum(own.get(n, week.out_of) for n, week in enumerate(weeks)))
            notes = [f"{weeks[n].title} is out of {tidy(own[n])}" for n in sorted(own)]
            if waiting := cells.count("no score yet"):
                notes.append(f"{waiting} still to be scored")
            lines.append([person.label, *cells, total, out_of, "; ".join(notes)])
        return [*header, "total", "out_of", "note"], lines

    def as_csv(self) -> bytes:
        return spreadsheets.written(*self.table())

    def students(self) -> dict[Person, dict[int, WeekScore]]:
        """Each one's entries by week. An id outranks a name, and a shared name joins nobody."""
        people: dict[Person, dict[int, WeekScore]] = {}
        matcher: Matcher[Person] = Matcher()
        by_id: dict[str, Person] = {}
        # A room knows each student's present name, whatever it was in an earlier week.
        spellings = self.spellings | {
            f"{ROOM} {e.in_room}": e.label for e in self.class_list if e.in_room
        }
        entries = [(n, entry) for n, week in enumerate(self.shown) for entry in week.entries]
        counts = Counter((number, entry.name) for number, entry in entries)
        for number, entry in sorted(entries, key=lambda each: not each[1].id):
            name, id = owners.respelt(entry.name, entry.id, spellings), entry.id.casefold()
            fitting = [by_id[id]] if id in by_id else []
            if not fitting and counts[number, entry.name] == 1:
                fitting = [each for each in matcher.called(name) if _may_be(each, name, id)]
                fitting = [each for each in fitting if each.name == name] or fitting
            if len(fitting) != 1 or number in people[fitting[0]]:
                matcher.add(person := Person(name, label=name))
                fitting, people[person] = [person], {}
            person = fitting[0]
            people[person][number] = entry
            person.label = max(person.label, name, key=len)
            if id:
                by_id.setdefault(id, person).ids.append(id)
        labels = Counter(person.label for person in people)
        for person, own in people.items():
            ids = [entry.id for entry in own.values() if entry.id and labels[person.label] > 1]
            person.label += f" ({ids[0]})" if ids else ""
        return people


def _decided(entry: WeekScore) -> float:
    return entry.decided


def _may_be(person: Person, name: str, id: str) -> bool:
    """Not if a class list or a platform has told the two apart."""
    is_numbered = id and any(each.split()[0] == id.split()[0] for each in person.ids)
    return not is_numbered and (person.name == name or "#" not in person.name + name)


def differences(before: Week, now: Week) -> list[str]:
    called = {each.id: each.name for each in now.entries if each.id}  # a name may have changed
    old, new = (
        {called.get(e.id, e.name): _cell(e) for e in week.entries if e.handed_in}
        for week in (before, now)
    )
    changes = [
        f"{now.title}: {name} has {new.get(name, _NOTHING)}, and had {old.get(name, _NOTHING)}."
        for name in sorted({*old, *new})
        if old.get(name) != new.get(name)
    ]
    more = len(changes) - _MOST_CHANGES_SHOWN
    return changes[:_MOST_CHANGES_SHOWN] + ([f"{more} more have changed."] if more > 0 else [])


def _entries(rows: list[Row], out_of: float, decided: dict[Row, float]) -> list[WeekScore]:
    entries: list[WeekScore] = []
    names = Counter(row.name for row in rows)
    waiting: set[str] = set()
    for row in rows:
        student, people = row.student, row.owners or row.group
        id = student.lasting_id if not row.is_assigned and len(people) < 2 else ""
        # Canvas says "ashada", where another week's signature says "Ada Ash".
        name = max(student.uploader, key=len) if student.platform else student.name
        is_stray = not student.has_work and names[row.name] > 1
        # Until the teacher has said otherwise, two hand-ins with one name are one student's.
        if row.score is None and (is_stray or (row.owner_doubts and key(row.name) in waiting)):
            continue
        waiting |= {key(row.name)} if row.owner_doubts else set()
        own = None if row.out_of == out_of else row.out_of
        entries += [WeekScore(e, id, row.score, True, own, decided[row]) for e in people or [name]]
    return entries


def _cell(entry: WeekScore | None) -> str | float:
    if entry is None or not entry.handed_in:
        return ""
    return "no score yet" if entry.score is None else tidy(entry.score)


def saved(term: Term) -> bytes:
    return stored.saved(term, "term", VERSION)


def without(content: bytes, students: dict[str, str]) -> bytes:
    """A saved term, less some of a room's students. They are given by id, with their names."""
    term = opened("The kept term", content)
    gone = {*students.values(), *(f"{ROOM} {id}" for id in students)}
    term.class_list = [each for each in term.class_list if each.in_room not in students]
    for week in term.weeks:
        week.entries = [each for each in week.entries if (each.id or each.name) not in gone]
        week.spellings = {old: new for old, new in week.spellings.items() if not {old, new} & gone}
    return saved(term)


def opened(name: str, content: bytes) -> Term:
    return stored.opened(Term, "term", VERSION, name, content)
