"""One worksheet from a teacher's exercises and any of the book's. It touches no disk."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import count, islice, product
from random import Random
from typing import Any

from cardlab_tutor.exercises import Exercise, Worksheet, built_in, picking
from cardlab_tutor.exercises.catalogue import in_form
from cardlab_tutor.exercises.reading import as_table
from cardlab_tutor.exercises.writing import as_text
from cardlab_tutor.worksheets import loading
from cardlab_tutor.worksheets.notebooks import Notebook, worksheet

MOST_COPIES = 500
_LONGEST_NAME = 60


def notebook_file(
    sheet: Worksheet, *, solved: bool, exam: bool, student: str = ""
) -> tuple[str, Notebook]:
    if solved and exam:
        raise ValueError("An exam holds no answers, so it cannot also be the solutions.")
    ending = "-solutions" if solved else "-exam" if exam else ""
    safe = " ".join(re.sub(r'[\\/:*?"<>|#.\x00-\x1f]', " ", student).split())[:60]
    whose = f" - {safe}" if student else ""
    made = worksheet(sheet, solved=solved, checked=not exam, student=student)
    return f"{sheet.name}{ending}{whose}.ipynb", made


def for_a_class(
    sheet: Worksheet, students: Sequence[str], *, solved: bool, exam: bool
) -> dict[str, Notebook]:
    """A copy for each, by file name. Their forms differ while there are enough to go round."""
    if len(students) > MOST_COPIES:
        raise ValueError(
            f"The list has {len(students):,}, and the limit is {MOST_COPIES} at a time."
        )
    files: dict[str, Notebook] = {}
    for student, form in zip(students, _dealt(sheet), strict=False):
        name, made = notebook_file(in_form(sheet, form), solved=solved, exam=exam, student=student)
        names = (name.replace(".ipynb", f" {n}.ipynb") if n > 1 else name for n in count(1))
        taken = {each.casefold() for each in files}
        files[next(each for each in names if each.casefold() not in taken)] = made
    return files


def to_deal(
    sheet: Worksheet, students: int, earlier: Sequence[dict[str, str]], *, exam: bool
) -> list[Notebook]:
    """A copy in each of enough forms. Those of `earlier` copies stay, if they still exist."""
    wanted = max(len(earlier), min(_count_forms(sheet), students, MOST_COPIES))
    forms = list(islice(_dealt(sheet), wanted))
    known = {each.name: each.forms for each in sheet.exercise}
    for form, old in zip(forms, earlier, strict=False):
        form |= {name: id for name, id in old.items() if id in known.get(name, ())}
    return [notebook_file(in_form(sheet, each), solved=False, exam=exam)[1] for each in forms]


def about_forms(sheet: Worksheet, students: int) -> str:
    """For the teacher, if some will have the same questions and they may not expect it."""
    forms = _count_forms(sheet)
    if not students:
        return f"There are {forms:,} forms, and this is the first." if forms > 1 else ""
    if forms == 1:
        return "Nothing in this work has vary, so everybody has the same questions."
    return f"There are {forms} forms for {students}, so some share one." if forms < students else ""


def _count_forms(sheet: Worksheet) -> int:
    return math.prod(len(each.forms) for each in sheet.exercise if each.forms)


def _dealt(sheet: Worksheet) -> Iterator[dict[str, str]]:
    """Each question goes through its own forms in turn, so that neighbours differ in all."""
    varied = [each for each in sheet.exercise if each.forms]
    orders = {e.name: Random(e.template).sample(e.forms, len(e.forms)) for e in varied}
    used: set[tuple[int, ...]] = set()
    for turn in count():
        used = used if len(used) < _count_forms(sheet) else set()
        shifts = product(*(range(len(order)) for order in orders.values()))
        sizes = [len(order) for order in orders.values()]
        options = (tuple((turn + a) % n for a, n in zip(s, sizes, strict=True)) for s in shifts)
        used.add(places := next(each for each in options if each not in used))
        yield {name: order[at] for (name, order), at in zip(orders.items(), places, strict=True)}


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
