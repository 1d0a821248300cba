"""A term: each week's scores, in one file, and the table of students by weeks."""

from collections import Counter
from dataclasses import dataclass, field

from cardlab_classroom import spreadsheets
from cardlab_classroom.handins.spelling import key, printable
from cardlab_classroom.marks.marked import Class, Results
from cardlab_classroom.rows import Row, tidy
from cardlab_tutor import stored

VERSION = 1
MOST_MEGABYTES = 20
# Moodle numbers its participants afresh for each assignment.
_LASTING_IDS = ("Canvas", "Blackboard")


@dataclass
class WeekScore:
    name: str
    id: str = ""
    """A platform's, if that is the same from week to week."""
    score: float | None = None
    handed_in: bool = True
    out_of: float | None = None
    """Their own total, if an older worksheet made it differ from the week's."""


@dataclass
class Week:
    title: str
    class_id: str
    out_of: float
    entries: list[WeekScore]


@dataclass
class Term:
    weeks: list[Week] = field(default_factory=list)

    def title_for(self, group: Class) -> str:
        """What the class is called here already, or else what it did."""
        return next((week.title for week in self.weeks if week.class_id == group.id), group.title)

    def check(self, title: str, group: Class) -> None:
        if any(week.title == title and week.class_id != group.id for week in self.weeks):
            raise ValueError(
                f"The term already has a week called {title!r}, from other hand-ins. Give this "
                "one another title with --week, or remove that one."
            )

    def record(self, title: str, group: Class, results: Results) -> None:
        """Add a class's scores, in place of any that it had."""
        self.check(title, group)
        out_of = tidy(sum(exercise.points for exercise in group.exercises))
        entries = _entries(results.rows, out_of)
        entries += [WeekScore(each.name, handed_in=False) for each in results.missing]
        week = Week(printable(title), group.id, out_of, entries)
        places = [n for n, each in enumerate(self.weeks) if each.class_id == group.id]
        place = places[0] if places else len(self.weeks)
        self.weeks[place : place + 1] = [week]

    def remove(self, title: str) -> None:
        if title not in (titles := [week.title for week in self.weeks]):
            raise ValueError(f"The term has no week {title!r}. It has: {', '.join(titles)}.")
        del self.weeks[titles.index(title)]

    def table(self) -> tuple[list[str], list[list[str | float]]]:
        """A header, and a line for each student. A week with no score adds nothing to a total."""
        header = ["student", *(f"{week.title} (out of {tidy(week.out_of)})" for week in self.weeks)]
        lines: list[list[str | float]] = []
        for name, entries in sorted(self._students(), key=lambda each: each[0].casefold()):
            cells = [_cell(entries.get(number)) for number in range(len(self.weeks))]
            total = tidy(sum(entry.score or 0 for entry in entries.values()))
            own = {number: entry.out_of for number, entry in entries.items() if entry.out_of}
            out_of = tidy(sum(own.get(n, week.out_of) for n, week in enumerate(self.weeks)))
            notes = [f"{self.weeks[n].title} is out of {tidy(own[n])}" for n in sorted(own)]
            if waiting := cells.count("no score yet"):
                notes.append(f"{waiting} still to be scored")
            lines.append([name, *cells, total, out_of, "; ".join(notes)])
        return [*header, "total", "out_of", "note"], lines

    def as_csv(self) -> bytes:
        return spreadsheets.written(*self.table())

    def _students(self) -> list[tuple[str, dict[int, WeekScore]]]:
        """Each one's entries by week. An id outranks a name, and a shared name joins nobody."""
        ids: dict[str, set[str]] = {}
        for entry in (entry for week in self.weeks for entry in week.entries if entry.id):
            ids.setdefault(key(entry.name), set()).add(entry.id)
        people: dict[object, dict[int, WeekScore]] = {}
        for number, week in enumerate(self.weeks):
            known = [ids.get(key(entry.name), set()) for entry in week.entries]
            whos = [
                entry.id or (min(same) if len(same) == 1 else key(entry.name))
                for entry, same in zip(week.entries, known, strict=True)
            ]
            counts = Counter(whos)
            for place, (who, entry) in enumerate(zip(whos, week.entries, strict=True)):
                people.setdefault(who if counts[who] == 1 else (number, place), {})[number] = entry
        named = [(max(each.values(), key=lambda e: len(e.name)), each) for each in people.values()]
        names = Counter(entry.name for entry, _ in named)
        return [
            (f"{e.name} ({e.id})" if e.id and names[e.name] > 1 else e.name, entries)
            for e, entries in named
        ]


def _entries(rows: list[Row], out_of: float) -> list[WeekScore]:
    entries = []
    for row in rows:
        student, owners = row.student, row.owners or row.group
        is_uploaders = not row.is_assigned and len(owners) < 2
        is_lasting = is_uploaders and student.platform in _LASTING_IDS
        id = f"{student.platform} {student.id}" if is_lasting else ""
        # Canvas says "ashada", where another week's signature says "Ada Ash".
        name = max([student.name, *student.aliases], key=len) if student.platform else student.name
        is_stray = not student.has_work and any(r.name == row.name for r in rows if r is not row)
        if not is_stray or row.score is not None:
            own = None if row.out_of == out_of else row.out_of
            entries += [WeekScore(each, id, row.score, out_of=own) for each in owners or [name]]
    return entries


def _cell(entry: WeekScore | None) -> str | float:
    if entry is None or not entry.handed_in:
        return ""
    return "no score yet" if entry.score is None else tidy(entry.score)


def saved(term: Term) -> bytes:
    return stored.saved(term, "term", VERSION)


def opened(name: str, content: bytes) -> Term:
    return stored.opened(Term, "term", VERSION, name, content)
