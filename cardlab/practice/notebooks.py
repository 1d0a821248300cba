"""Notebooks made from exercise definitions, and from chapters."""

import json
import re
from pathlib import Path
from typing import Any

from cardlab.practice.exercises import Worksheet, built_in
from cardlab.practice.exercises.packing import pack
from cardlab.practice.marking.rules import rule

Notebook = dict[str, Any]

_TOOLS = "from cardlab.practice import answer, check, hint, progress"
_HOW = (
    "Run the cells above the first exercise. Then, in each exercise, write your answer and run "
    "its cell: `check` tries your function and tells you what it found. Hints are  "
    "folded away under its report."
)
_CONVENTIONS = (
    'A card is a pair such as `(12, "Spades")`, and the top of a pile is index 0. The cards that '
    "your functions are given also have a `.rank` and a `.suit`."
)
_HAND_IN = "To hand in your work, save this notebook and send the file."
_ONLINE = " In the online book, press **Download notebook** at the top of the page."
_KINDS = {"write": "", "mend": "Mend: ", "predict": "Predict: "}


def _text(id: str, source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": id, "metadata": {}, "source": source}


def _code(id: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": "code", "id": id, "metadata": {}}
    return cell | {"source": source, "outputs": [], "execution_count": None}


def _notebook(cells: list[dict[str, Any]], **about: Any) -> Notebook:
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
) -> Notebook:
    """A worksheet, which may be `solved`, or not `checked`, as for an exam.

    A teacher's own carries its checks inside it. `links` is a line to put under the title.
    """
    carries_checks = checked and sheet not in built_in()
    setup = [sheet.setup, _TOOLS if checked and not carries_checks else ""]
    opening = [links, sheet.intro, *[_HOW] * (checked and not solved), _CONVENTIONS]
    title = f"# {'Solutions' if solved else 'Worksheet'}: {sheet.title}"
    cells = [_text("opening", "\n\n".join(filter(None, [title, *opening])))]
    if not solved:
        cells.append(
            _code("student-name", 'student_name = ""  # your full name, between the quotes')
        )
    if any(setup):
        cells.append(_code("setup", "\n".join(filter(None, setup))))

    if carries_checks:
        line = f'load_packed("{sheet.name}", "{pack(sheet.text)}")'
        cells.append(_code("checks", f"{_TOOLS}, load_packed\n\n{line}"))
        cells[-1]["metadata"] = {"jupyter": {"source_hidden": True}}

    for number, exercise in enumerate(sheet.exercise, start=1):
        heading = f"## {number}. {_KINDS[exercise.kind]}{exercise.title}"
        code = exercise.answer if solved else exercise.starter
        # A cell's id must be short ASCII, which a teacher's name for a function may not be.
        id = exercise.name if exercise.name.isascii() and len(exercise.name) < 55 else str(number)
        stated = f"*{words}*" if (words := rule(exercise)) else ""
        cells.append(_text(f"prompt-{id}", f"{heading}\n\n{exercise.prompt}\n\n{stated}".strip()))
        cells.append(_code(f"answer-{id}", code + f"\n\n\ncheck({exercise.name})" * checked))

    if sheet.closing:
        cells += [_text("closing", sheet.closing), _code("closing-code", sheet.closing_code)]
    if checked:
        cells.append(_text("before-progress", "## How far you have got"))
        cells.append(_code("progress", f'progress("{sheet.name}")'))
    if not solved:
        cells.append(_text("hand-in", _HAND_IN + _ONLINE * bool(links)))
    return _notebook(cells, cardlab={"format": 1, "worksheet": sheet.name})


def blank_chapters() -> dict[str, Notebook]:
    """The book's notebooks with their code cells emptied, by file name."""
    package = Path(__file__).parent.parent
    # A wheel carries a copy of the book. In a clone, it is beside the package.
    book = package / "_book" if (package / "_book").exists() else package.parent / "book"
    chapters = {}
    for path in sorted(book.glob("*.ipynb")):
        cells = json.loads(path.read_text("utf-8"))["cells"]
        if path.stem != "index":
            emptied = [
                _code(c["id"], "") if c["cell_type"] == "code" else _unlinked(c) for c in cells
            ]
            chapters[path.name] = _notebook(emptied)
    return chapters


def _unlinked(cell: dict[str, Any]) -> dict[str, Any]:
    """Outside the book, its links and pictures lead nowhere."""
    return _text(cell["id"], re.sub(r"\[([^][]+)\]\([\w./#-]+\)", r"\1", "".join(cell["source"])))


def as_json(notebook: Notebook) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
