"""decisions.csv: the teacher's marks and comments, to edit in a spreadsheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cardlab._arguments import suggestion
from cardlab_classroom import spreadsheets
from cardlab_classroom.handins.entries import DECISIONS_FILE
from cardlab_classroom.handins.spelling import printable, words
from cardlab_classroom.marks.assignment import Assignment
from cardlab_classroom.marks.members import Decision, Member, fingerprint
from cardlab_classroom.marks.settling import checked, is_stale
from cardlab_classroom.rows import WHOLE, Row

_TO_FILL_IN = ["mark", "comment", "belongs_to"]
_COLUMNS = ["student", "exercise", "found", "out_of", *_TO_FILL_IN, "work"]
_STALE = "CHANGED since you decided. To keep your decision, empty the cell under work."


def saved(group: Assignment, rows: dict[Member, Row]) -> bytes:
    lines: list[list[str | float | None]] = []
    for member, row in rows.items():
        for exercise in [WHOLE, *row.worth]:
            made = member.decisions.get(exercise) or Decision(work=fingerprint(row, exercise))
            if is_stale(row, exercise, made):
                found = _STALE
            elif exercise == WHOLE:
                found = row.note
            else:
                found = _found(row, exercise, made)
            about = (group.labels[member], exercise, found, row.most(exercise))
            lines.append([*about, made.mark, made.comment, made.owner, made.work])
    return spreadsheets.written(_COLUMNS, lines)


def _found(row: Row, exercise: str, made: Decision) -> str:
    said, found, earned = row.status(exercise), row.found(exercise), row.earned(exercise)
    said += f", with {found}" if found and said == "failed" else ""
    is_by_rubric = made.items and made.mark is None and earned is not None
    return f"{said}; {earned} by your rubric" if is_by_rubric else said


def apply(
    group: Assignment, content: bytes, say: Callable[[str], object] = print, when: float = 0
) -> None:
    """Take up every line, or none if one is wrong. A line that has been deleted changes nothing."""
    if group.jobs():
        return  # there is nothing yet to hold a decision against
    file = spreadsheets.Spreadsheet(DECISIONS_FILE, content)
    members = {" ".join(label.split()): member for member, label in group.labels.items()}
    rows = {member: group.as_found(member) for member in group.members}
    made: dict[tuple[Member, str], Decision] = {}
    for number, line in _lines(file):
        try:
            if member := _member(line, members):
                exercise = line["exercise"].strip()
                known = member.decisions.get(exercise, Decision())
                decision = _decision(rows[member], exercise, line, known)
                earlier = made.get((member, exercise))
                if earlier and decision and earlier != decision:
                    raise ValueError("An earlier line decides the same thing differently.")
                made[member, exercise] = earlier or decision
        except ValueError as error:
            raise ValueError(f"{DECISIONS_FILE}, row {number}: {error}") from None
    for (member, exercise), decision in made.items():
        group.decide(member, exercise, decision, when)
    for caution in file.cautions():
        say(caution)


def _member(line: dict[str, str], members: dict[str, Member]) -> Member | None:
    """Whom a line is about. A stranger's is passed over only if it decides nothing."""
    name = line["student"]
    member = members.get(printable(" ".join(name.split())))
    if not member and any(line.get(each, "").strip() for each in _TO_FILL_IN):
        tip = suggestion(name, members)
        tip += " Save the file as CSV UTF-8." if "?" in name or not name.isascii() else ""
        raise ValueError(f"The class has no student {name[:60]!r}.{tip}")
    return member


def _decision(row: Row, exercise: str, line: dict[str, str], known: Decision) -> Decision:
    if exercise != WHOLE and exercise not in row.worth:
        raise ValueError(f"{exercise[:60]!r} is not being marked.{suggestion(exercise, row.worth)}")
    # A column that has been deleted changes nothing.
    mark = line.get("mark", "" if known.mark is None else str(known.mark))
    comment, owner = line.get("comment", known.comment), line.get("belongs_to", known.owner)
    work = line.get("work", "").strip().lower()
    rest: Any = {"items": known.items, "is_apart": known.is_apart}
    typed = Decision(spreadsheets.number(mark), comment, owner, work, **rest)
    if known.mark is not None and known == typed:
        return known  # even if the exercise is now worth less than this mark
    decision = replace(checked(row, exercise, mark, comment, owner), **rest)
    if "work" not in line and replace(decision, work=known.work) == known:
        return known
    return replace(decision, work=work or decision.work)


def _lines(file: spreadsheets.Spreadsheet) -> list[tuple[int, dict[str, str]]]:
    for _, lines in file.readings():
        for top, header in enumerate(lines[:20]):
            titles = ["_".join(words(title)) for title in header]
            if {"student", "exercise"} <= set(titles) and set(_TO_FILL_IN) & set(titles):
                return [
                    (number, _cells(titles, line, number))
                    for number, line in enumerate(lines[top + 1 :], start=top + 2)
                    if line != header
                ]
    raise ValueError(
        f"{DECISIONS_FILE} needs its header, with student, exercise, mark and comment in it. "
        "Put that back, or delete the file to keep your decisions as they were."
    )


def _cells(titles: list[str], line: list[str], number: int) -> dict[str, str]:
    work = "".join(cell for title, cell in zip(titles, line, strict=False) if title == "work")
    is_shifted = work.strip() and not work.strip().lower().startswith("w")
    if is_shifted or any(cell.strip() for cell in line[len(titles) :]):
        raise ValueError(
            f"{DECISIONS_FILE}, row {number}: its cells do not line up with the header. Put "
            "quotes around a mark or a comment that holds a comma."
        )
    cells = [*map(spreadsheets.from_text, line), *[""] * len(titles)]
    return dict(zip(titles, cells, strict=False))
