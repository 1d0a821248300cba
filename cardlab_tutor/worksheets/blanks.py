"""The chapters with their code taken out, for a teacher to type in front of a class."""

import json
import re
from pathlib import Path
from typing import Any

from cardlab_tutor.worksheets.cells import code_cell, text_cell
from cardlab_tutor.worksheets.notebooks import Notebook, notebook_of

_PREDICT = "> **Predict.**"
_FOLDED = "<details><summary>Open this once you have the result</summary>\n\n{}\n\n</details>"


def blank_chapters() -> dict[str, Notebook]:
    """By file name."""
    package = Path(__file__).parent.parent
    # A wheel carries the book's prose. In a clone, it is beside the package.
    book = package / "_book" if (package / "_book").exists() else package.parent / "book"
    paths = [path for path in sorted(book.glob("*.ipynb")) if path.stem != "index"]
    return {path.name: _emptied(json.loads(path.read_text("utf-8"))["cells"]) for path in paths}


def _emptied(cells: list[Any]) -> Notebook:
    made, answers_a_prediction = [], False
    for cell in cells:
        if cell["cell_type"] == "code":
            made.append(code_cell(cell["id"], ""))
            continue
        # Outside the book, its links and pictures lead nowhere.
        text = re.sub(r"\[([^][]+)\]\([\w./#-]+\)", r"\1", "".join(cell["source"]))
        made.append(text_cell(cell["id"], _without_answer(text) if answers_a_prediction else text))
        answers_a_prediction = _PREDICT in text
    return notebook_of(made)


def _without_answer(text: str) -> str:
    """The first paragraph is the answer. What follows builds on it, and so is folded."""
    explanation, *later = re.split(rf"(?m)^(?=#+ |{re.escape(_PREDICT)})", text, maxsplit=1)
    rest = explanation.partition("\n\n")[2].strip()
    parts = ["*Were you right? Say why.*", _FOLDED.format(rest) if rest else "", *later]
    return "\n\n".join(filter(None, parts))
