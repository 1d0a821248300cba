"""One worksheet from a teacher's exercises and any of the book's. It touches no disk."""

from collections.abc import Sequence
from typing import Any

from cardlab_tutor.exercises import Exercise, Worksheet, built_in, picking
from cardlab_tutor.exercises.reading import as_table
from cardlab_tutor.exercises.writing import as_text
from cardlab_tutor.worksheets import loading
from cardlab_tutor.worksheets.notebooks import Notebook, worksheet

_LONGEST_NAME = 60


def notebook_file(sheet: Worksheet, *, solved: bool, exam: bool) -> tuple[str, Notebook]:
    if solved and exam:
        raise ValueError("An exam holds no answers, so it cannot also be the solutions.")
    ending = "-solutions" if solved else "-exam" if exam else ""
    return f"{sheet.name}{ending}.ipynb", worksheet(sheet, solved=solved, checked=not exam)


def put_together(own: Worksheet | None, names: Sequence[str]) -> Worksheet:
    """All of the teacher's own exercises go in, unless `names` picks among them."""
    sheets = [*built_in(), own] if own else built_in()
    exercises = picking.picked(names, sheets)
    if own and not any(each.sheet is own for each in exercises):
        exercises = picking.picked([each.name for each in own.exercise + exercises], sheets)
    if not exercises:
        raise ValueError("There is nothing to set. Write an exercise, or pick one of the book's.")
    for sheet in reversed(sheets):
        if set(exercises) == set(sheet.exercise):
            return sheet

    table: dict[str, Any] = as_table(own.text) if own else {"title": _title(exercises)}
    # Never the file's own name, under which the grader would expect other exercises.
    parts = [own.name, *(name for name in names if name != own.name)] if own else names
    table |= {"name": _name(parts), "use": [each.name for each in exercises]}
    if own:
        mine = [each for each in exercises if each.sheet is own]
        kept = {each.name for each in mine}
        table["exercise"] = [e for e in table.get("exercise", []) if e["name"].strip() in kept]
        for entry in table["exercise"]:  # a test's subject may be an exercise that is left out
            if "subject" in entry:
                entry["subject"] = next(e.subject for e in mine if e.name == entry["name"].strip())
        given = [each for each in picking.given_with(mine) if each not in exercises]
        setups = dict.fromkeys(each.sheet.setup for each in given if each.sheet is not own)
        setup = [*setups, own.setup, *(each.answer for each in given)]
        table |= {"title": own.title, "setup": "\n\n\n".join(filter(None, setup))}
    return loading.from_text(as_text(table), "this worksheet")


def _name(parts: Sequence[str]) -> str:
    whole = "-".join(parts)
    return whole if len(whole) <= _LONGEST_NAME else f"{parts[0]}-and-{len(parts) - 1}-more"


def _title(exercises: Sequence[Exercise]) -> str:
    titles = list(dict.fromkeys(each.sheet.title for each in exercises))
    return "; ".join(titles) if len(titles) <= 2 else "Mixed practice"
