"""The students' edition: the book without its answers and the teachers' pages."""

import json
import os
import re
from typing import Any

from sphinx.application import Sphinx

from cardlab_tutor.views.reports.report import NO_ANSWERS

SWITCH = "CARDLAB_STUDENTS"
NOTICE = (
    "**This is the students' edition.** Checks, hints and stepping through all work. It has no "
    "model answers, and no puzzles made from them."
)
_OFFER_OF_A_PUZZLE = re.compile(
    r", or `put_in_order[^`]*` to arrange[^.]*|, and the lines of an answer[^.]*"
)
_OFFER_OF_AN_ANSWER = re.compile(r"Run <code[^>]*>answer\([^<]*</code> to see a model answer\.")
_LEFT_OUT = ("book/teachers/", "book/solutions", "exercises/solutions/")
# A line of Markdown, as it is in a .md file or inside a notebook's JSON.
_LINE_THAT_LINKS = re.compile(r'[^\n"]*\]\((?:\.\./)*(?:teachers/|solutions\.md)[^\n"]*')


def contents(toc: dict[str, Any]) -> dict[str, Any]:
    """A table of contents with only what a student should see."""
    parts = [
        part | {"chapters": [c for c in part["chapters"] if not c["file"].startswith(_LEFT_OUT)]}
        for part in toc["parts"]
    ]
    return toc | {"parts": [part for part in parts if part["chapters"]]}


def is_wanted() -> bool:
    return bool(os.environ.get(SWITCH))


def adapt(app: Sphinx, name: str, source: list[str]) -> None:
    """A line that links to a page that is left out goes too, so give such a link its own line."""
    if not is_wanted():
        return
    source[0] = _OFFER_OF_A_PUZZLE.sub("", _LINE_THAT_LINKS.sub("", source[0]))
    if name == "book/worksheets":
        source[0] = source[0].replace("```{tableofcontents}", f"{NOTICE}\n\n```{{tableofcontents}}")
    elif name.startswith("exercises/"):
        notebook = json.loads(_OFFER_OF_AN_ANSWER.sub(NO_ANSWERS, source[0]))
        opening = notebook["cells"][0]
        opening["source"] = f"{''.join(opening['source'])}\n\n{NOTICE}"
        source[0] = json.dumps(notebook)
