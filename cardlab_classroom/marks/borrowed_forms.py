"""Notes work that was done on somebody else's form. No mark changes."""

from collections import defaultdict
from collections.abc import Sequence

from cardlab_classroom.handins.spelling import agrees, key, printable
from cardlab_classroom.rows import Row


def note(rows: Sequence[Row], listed: Sequence[str]) -> None:
    """`listed` has the labels on the class list, if there is one."""
    passing: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        for name in (name for name in row.forms if row.status(name) == "passed"):
            passing[name, _squeezed(row, name)].append(row)
    for row in rows:
        for student in row.made_for:
            if not _is_theirs(row, student, listed):
                row.notes.append(f"This was done on {printable(student)[:100]}'s form.")
        for name in (name for name in row.forms if row.status(name) == "failed"):
            same, own = passing[name, _squeezed(row, name)], row.forms[name].values
            if others := [each.name for each in same if each.forms[name].values != own]:
                row.notes.append(f"Its {name} answers {others[0]}'s form, and not its own.")


def _squeezed(row: Row, exercise: str) -> str:
    lines = row.answers.get(exercise, "").split("\n")
    return "".join("".join(line.split()) for line in lines if not line.lstrip().startswith("#"))


def _is_theirs(row: Row, student: str, listed: Sequence[str]) -> bool:
    if row.owners and {student, *row.owners} <= set(listed):
        return student in row.owners
    made_for, names = student.partition("#")[0], row.owners or row.student.uploader
    return any(
        key(name) == key(made_for) or agrees(name, made_for) or agrees(made_for, name)
        for name in (each.partition("#")[0] for each in names)
    )
