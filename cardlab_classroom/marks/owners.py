"""Puts each row under its owner's name, or else puts a question on it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from cardlab_classroom.handins.spelling import key
from cardlab_classroom.handins.whose import NAMELESS, Student
from cardlab_classroom.roster import Person
from cardlab_classroom.roster.matching import Match, Matcher
from cardlab_classroom.rows import Row


def find(rows: Sequence[Row], matcher: Matcher[Person] | None, said: Mapping[str, str]) -> None:
    """`said` has the teacher's answers from other weeks, by `_spelling`."""
    for row in rows:
        match = matcher.of(row.student) if matcher and not row.is_assigned else Match()
        if not (row.is_assigned or match.people) and (known := said.get(_spelling(row.student))):
            row.owners = [known]
        if matcher and row.owners:
            _name_as_listed(row, matcher)
        elif match.people:
            row.owners = [person.label for person in match.people]
            row.owner_doubts = [each for each in row.owner_doubts if not each.startswith(NAMELESS)]
        elif match.candidates:
            ask(row, match)
        elif matcher and not row.owner_doubts:
            row.is_stranger = True
            row.notes.append("Not on the class list.")
    _doubt_double_claims(rows)


def ask(row: Row, match: Match[Person]) -> None:
    if not row.candidates:
        row.candidates = [person.label for person in match.candidates]
        row.owner_doubts.append(match.question)


def _name_as_listed(row: Row, matcher: Matcher[Person]) -> None:
    for place, name in enumerate(row.owners):
        match = matcher.typed([name])
        if match.people:
            row.owners[place] = match.people[0].label
        elif match.candidates:
            ask(row, match)
        else:
            row.notes.append(f"{name} is not on the class list.")


def _doubt_double_claims(rows: Sequence[Row]) -> None:
    claims = defaultdict(list)
    # A stray picture that is named for someone does not dispute their mark.
    for row in (row for row in rows if row.student.has_work or row.is_assigned):
        for name in row.owners or [row.student.name]:
            claims[key(name)].append((row, name))
    for same in (same for same in claims.values() if len(same) > 1):
        platforms = {"" if row.owners else row.student.platform for row, _ in same}
        for row, name in same:
            if len(platforms) == 1 and "" not in platforms:  # which tells namesakes apart
                which = f"{row.student.platform} {row.student.id}"
                row.notes.append(f"Another row has the same name; this is {which}.")
            elif not any(each.startswith(NAMELESS) for each in row.owner_doubts):
                row.owner_doubts.append(two_handins(name))


def two_handins(name: str) -> str:
    return f"Two hand-ins are {name}'s. Leave out the one that does not count, or say whose it is."


def _spelling(student: Student) -> str:
    """What will be the same next week. A file's name, or a first name, could be anybody's."""
    is_stated = student.platform or (student.signatures or student.folder) and " " in student.name
    return student.lasting_id or (key(student.name) if is_stated and not student.is_blind else "")


def respelt(name: str, id: str, said: Mapping[str, str]) -> str:
    return said.get(id) or said.get(key(name), name)


def learnt(rows: Sequence[Row], class_list: Sequence[Person]) -> dict[str, str]:
    """The teacher's answers that hold in other weeks: that one name is a spelling of another."""
    counts = Counter(_spelling(row.student) for row in rows)
    respelt = [row for row in rows if is_respelt(row, class_list) and _spelling(row.student)]
    found = {_spelling(row.student): row.owners[0] for row in respelt}
    return {spelt: owner for spelt, owner in found.items() if counts[spelt] == 1}


def is_respelt(row: Row, class_list: Sequence[Person]) -> bool:
    """Whether the teacher has only put its name right, and not given it to somebody else."""
    if not row.is_assigned or len(row.owners) != 1:
        return False
    student, listed = row.student, Matcher(class_list)
    match = (listed if class_list else Matcher([Person(row.owners[0])])).of(student)
    is_open = not match.people and (student.lasting_id or not listed.called(student.name))
    return bool(is_open and (match.candidates or (class_list and student.platform)))
