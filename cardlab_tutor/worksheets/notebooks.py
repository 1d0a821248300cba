"""Notebooks made from exercise definitions."""

import json
import re
import textwrap
from typing import Any

from cardlab_tutor.exercises import Exercise, Worksheet, layout
from cardlab_tutor.exercises.choices import lettered
from cardlab_tutor.exercises.finding_programs import first_line
from cardlab_tutor.exercises.packing import pack
from cardlab_tutor.exercises.picking import given_with, setup_of
from cardlab_tutor.exercises.stamps import stamp_of
from cardlab_tutor.worksheets import rules
from cardlab_tutor.worksheets.carrying import carried_by
from cardlab_tutor.worksheets.cells import (
    before_a_run,
    code_cell,
    files_cell,
    files_of,
    files_shown,
    text_cell,
)
from cardlab_tutor.worksheets.worked import worked_call

Notebook = dict[str, Any]

_TOOLS = "from cardlab.practice import answer, check, hint, progress, put_in_order, step_through"
# The page closes it, so as to open on the first exercise.
_FOLD = '<details class="how" open><summary>{}</summary>'
_HOW = (
    "In each exercise, write your answer and run its cell: `check` tries your code and tells you "
    "what it found. Hints are folded away under its report. In Jupyter or Colab, first run the "
    "cells above the first exercise."
)
_MORE_HELP = (
    'If you are still stuck, run `step_through("{0}")` in a cell to watch your code work, or '
    '`put_in_order("{0}")` to arrange the lines of an answer. Use your own exercise\'s name.'
)
_STEP_THROUGH = (
    'If you are still stuck, run `step_through("{0}")` in a cell to watch your code work. Use '
    "your own exercise's name."
)
_PROGRAMS = (
    "A whole program has two cells. Run the first to try it yourself, and the second to have it "
    "checked."
)
_WITH_TOOLS = ("write", "mend", "program")
_LEVELS = (
    "Start with the **warm-up**. The **core** exercises are the ones to aim for, and a "
    "**challenge** is there for when you want more."
)
_CONVENTIONS = (
    'A card is a pair such as `(12, "Spades")`, and the top of a pile is index 0. The cards that '
    "your code is tried on also have a `.rank` and a `.suit`. To try an example with cards like "
    'those, import `Card` from `cardlab`, and write `Card(12, "Spades")`.'
)
_ONLINE = " In the online book, press **Download notebook** at the top of the page."
_ON_THE_WORKBENCH = "\n\nOn the book's workbench, press **Download notebook**."
_GIVEN = "# The exercises build on what is written for you here. Run this cell, and keep it."


def notebook_of(cells: list[dict[str, Any]], **about: Any) -> Notebook:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return {
        "cells": cells,
        "metadata": {"kernelspec": kernel, **about},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def worksheet(
    sheet: Worksheet,
    *,
    solved: bool = False,
    checked: bool = True,
    links: str = "",
    student: str = "",
) -> Notebook:
    """A worksheet, which may be `solved`, or not `checked`, as for an exam.

    A teacher's own carries its checks inside it. `links` is a line to put under the title,
    and `student` is whom this copy is for.
    """
    whose = f"This copy is for **{_literal(student)}**." if student else ""
    cells = [text_cell("opening", _opening(sheet, solved, checked, links or whose))]
    if not solved:
        cells.append(code_cell("student-name", layout.NAME))
    cells += files_cell("files", sheet.files) + _set_up(sheet, checked, solved)
    for number, exercise in enumerate(sheet.exercise, start=1):
        # A cell's id must be short ASCII, which a teacher's name for a function may not be.
        id = exercise.name if exercise.name.isascii() and len(exercise.name) < 55 else str(number)
        cells.append(text_cell(f"prompt-{id}", _prompt(sheet, number, exercise)))
        cells += before_a_run(id, exercise)
        cells.append(_answer_cell(f"answer-{id}", exercise, solved, checked))
        if checked and exercise.is_program:  # so that running it need not come before checking it
            cells.append(code_cell(f"check-{id}", f'check("{exercise.name}")'))

    if sheet.closing:
        cells += [
            text_cell("closing", sheet.closing),
            code_cell("closing-code", sheet.closing_code),
        ]
    if checked:
        which = f", edition={sheet.edition}" if sheet.edition > 1 else ""
        cells.append(text_cell("before-progress", layout.BEFORE_PROGRESS))
        cells.append(code_cell("progress", f'progress("{sheet.name}"{which})'))
    if not solved:
        cells.append(
            text_cell("hand-in", layout.HAND_IN + (_ONLINE if links else _ON_THE_WORKBENCH))
        )
    hidden = {"jupyter": {"source_hidden": True}, "tags": ["remove-cell"]}
    cells.append(code_cell("stamp", stamp_of(sheet, student)) | {"metadata": hidden})
    about: dict[str, Any] = {"format": 1, "worksheet": sheet.name}
    if sheet.edition > 1:
        about["edition"] = sheet.edition
    if sheet.use:
        about["picked"] = [exercise.name for exercise in sheet.exercise]
    return notebook_of(cells, cardlab=about)


def _opening(sheet: Worksheet, solved: bool, checked: bool, links: str) -> str:
    label = "Solutions: " if solved else "Worksheet: " if checked else ""
    parts = [f"# {label}{sheet.title}", links, sheet.intro, files_shown(sheet.files)]
    has_cards = "cards" not in sheet.leave_out and any(map(_has_cards, sheet.exercise))
    notes = [_CONVENTIONS] if has_cards else []
    if checked and not solved:
        how, title = _how(sheet), "How this worksheet works"
        if sheet.is_built_in:  # a teacher's own words are never folded away
            parts, how = parts[:1], [*parts[1:], *how]
            title = "Read this first" if sheet.intro else title
        notes = [_FOLD.format(title), *how, *notes, "</details>"]
    return "\n\n".join(filter(None, [*parts, *notes]))


def _how(sheet: Worksheet) -> list[str]:
    written = [each.name for each in sheet.exercise if each.kind in _WITH_TOOLS]
    has_tools = written and "tools" not in sheet.leave_out
    more = _MORE_HELP if sheet.is_built_in or sheet.show_answers else _STEP_THROUGH
    return [
        f"{_HOW} {more.format(written[0])}" if has_tools else _HOW,
        _PROGRAMS if any(each.is_program for each in sheet.exercise) else "",
        _LEVELS if len({each.level for each in sheet.exercise} - {""}) > 1 else "",
    ]


def _set_up(sheet: Worksheet, checked: bool, solved: bool) -> list[dict[str, Any]]:
    carries_checks = checked and not sheet.is_built_in
    setup = [setup_of(sheet), _TOOLS if checked and not carries_checks else ""]
    cells = [code_cell("setup", "\n".join(filter(None, setup)))] if any(setup) else []
    if given := [exercise.answer for exercise in given_with(sheet.exercise)]:
        cells.append(code_cell("given", "\n\n\n".join([_GIVEN, *given])))
    if carries_checks:
        packed = pack(carried_by(sheet, with_answers=solved or sheet.show_answers))
        line = f'load_packed("{sheet.name}", "{packed}")'
        cells.append(code_cell("checks", f"{_TOOLS}, load_packed\n\n{line}"))
        cells[-1]["metadata"] = {"jupyter": {"source_hidden": True}}
    return cells


def _has_cards(exercise: Exercise) -> bool:
    """Whether its students need telling how a card is written."""
    if "cards" in exercise.sheet.leave_out or exercise.is_program:
        return False
    if exercise.sheet.is_built_in:
        return True
    given = [*exercise.every_case, *exercise.every_script, exercise.compare]
    signs = re.compile(r"cards?\(|Spades|Hearts|Diamonds|Clubs|^shuffle")
    return any(map(signs.search, [*given, exercise.answer if exercise.is_code else ""]))


def _prompt(sheet: Worksheet, number: int, exercise: Exercise) -> str:
    with_points = any(each.points != 1 or each.part for each in sheet.exercise)
    parts = [layout.heading(number, exercise, with_points)]
    home = exercise.sheet
    if (
        home is not sheet
        and home.intro
        and exercise is next(e for e in sheet.exercise if e.sheet is home)
    ):
        parts.append(f"> From the worksheet *{home.title}*: {home.intro}")
    stated = f"*{words}*" if (words := rules.rule(exercise)) else ""
    parts += [asked(exercise), rules.parts(exercise), files_shown(files_of(exercise))]
    parts += [worked_call(exercise), stated]
    return "\n\n".join(filter(None, parts))


def asked(exercise: Exercise) -> str:
    """Its prompt and its choices, as Markdown."""
    choices = [f"- **{k}.** {_literal(text)}" for k, text in lettered(exercise.choices).items()]
    return "\n\n".join(filter(None, [exercise.prompt, "\n".join(choices)]))


def _literal(choice: str) -> str:
    """Markdown would swallow a choice such as <class 'int'>, or the stars in 2 ** 3 ** 2."""
    if "\n" in choice:
        block = choice if "```" in choice else f"```\n{choice}\n```"
        return "\n" + textwrap.indent(block, "  ")
    parts = re.split("(`[^`]+`)", choice)
    parts[::2] = [re.sub(r"[\\*_<>&$~\[\]]", lambda m: f"&#{ord(m[0])};", p) for p in parts[::2]]
    return "".join(parts)


def _answer_cell(id: str, exercise: Exercise, solved: bool, checked: bool) -> dict[str, Any]:
    if exercise.kind == "written":
        notes = exercise.answer or "There are no marking notes."
        return text_cell(id, notes if solved else exercise.starter) | {
            "metadata": {"tags": ["written"]}
        }
    code = exercise.answer if solved else exercise.starter
    if exercise.is_program:  # which fails where nobody can type, and that need not stop the rest
        cell = code_cell(id, f"{first_line(exercise.name)}\n{code}")
        return cell | {"metadata": {"tags": ["raises-exception"]}}
    named = exercise.name if exercise.is_code else f'"{exercise.name}"'
    return code_cell(id, f"{code}\n\n\ncheck({named})" if checked else code)


def as_json(notebook: Notebook) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
