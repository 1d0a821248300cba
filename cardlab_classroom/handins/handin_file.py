"""One file that was handed in, and the cells that are in it."""

import hashlib
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from pathlib import PurePosixPath
from typing import Any

from cardlab_classroom.handins import pasted
from cardlab_classroom.handins.entries import Entry
from cardlab_classroom.handins.spelling import printable, words
from cardlab_tutor.reading_files import with_plain_newlines
from cardlab_tutor.source.cells import Cell, cells_of_script, defined_in

MOST_CODE = 5_000_000
EMPTY = "The file is empty."
_NOT_UTF8 = "The file is not UTF-8 text, so Python cannot read it. In an editor, save it as UTF-8."

# A browser or an editor may have added an ending of its own.
CODE_ENDING = re.compile(r"\.(ipynb|py)( ?\(\d+\))?(\.txt|\.json)?$", re.IGNORECASE)
_FUNCTION = re.compile(r"^[ \t>]*(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+(.*)", re.MULTILINE)
_PROGRESS = re.compile(r"""^progress\(["']([\w .-]+)["'](?:, *edition *= *\d+)?\)""", re.MULTILINE)
_EDITION = re.compile(r"^progress\(.{1,200}, *edition *= *(\d{1,4})\)", re.MULTILINE)
_CHECK = re.compile(r"""^check\(["']?(\w+)["']?\)""", re.MULTILINE)
_SIGNATURE = re.compile(
    r"""^[ \t]*student_name[ \t]*=[ \t]*(?:"(.*?)"|'(.*)'|[“‘](.*)[”’])""", re.MULTILINE
)
_THE_BOOKS_ANSWERS = ("book/", "exercises/solutions/")
_NOT_A_NAME = {"your", "my", "full", "name", "here", "student", "todo", "anonymous", "none"}


@dataclass(eq=False)
class File:
    path: PurePosixPath
    modified: float = 0
    cells: list[Cell] = field(default_factory=list)
    script: str = ""
    """Its text, if it is a `.py` file."""
    worksheet: str = ""
    """The worksheet that it says it is."""
    edition: int = 0
    """The edition of it that it says it is, if it says."""
    problem: str = ""
    """Why it cannot be marked, if it cannot."""
    may_be_work: bool = True
    """False for a picture, a PDF and the like."""
    is_pasted: bool = False
    sender: str = ""
    """The full name in a platform's receipt."""
    about: dict[str, Any] = field(default_factory=dict)
    """What the online book wrote in it."""
    picked: list[str] = field(default_factory=list)
    """The exercises that it says its worksheet was put together from."""
    digest: str = ""
    """Changes when the work in it does."""
    batch: int = 0
    """Higher for a file that the teacher added to the class later."""

    @property
    def is_aside(self) -> bool:
        """Whether it is something other than a worksheet, among all that a student saved."""
        return self.about.get("aside") is True

    def _found(self, pattern: re.Pattern[str]) -> list[str]:
        code = (cell.source for cell in self.cells if cell.kind == "code")
        return ["".join(groups) for source in code for groups in pattern.findall(source)]

    @cached_property
    def functions(self) -> set[str]:
        return set(self._found(_FUNCTION))

    @cached_property
    def names(self) -> set[str]:
        """Whatever might be an answer: also what is assigned, or is written in Markdown."""
        return self.functions | defined_in(self.cells)

    @cached_property
    def checked(self) -> set[str]:
        """The exercises that it has a cell or a check for."""
        ids = [cell.id for cell in self.cells if cell.id.startswith("answer-")]
        return {*self._found(_CHECK), *(id.removeprefix("answer-") for id in ids)}

    @cached_property
    def imports(self) -> set[str]:
        return set(re.findall(r"\w+", " ".join(self._found(_IMPORT))))

    @cached_property
    def signed(self) -> str:
        """The name that the student wrote in it."""
        written = [str(self.about.get("student", "")), *self._found(_SIGNATURE)]
        names = (" ".join(name.split())[:100] for name in reversed(written))
        return printable(next((name for name in names if set(words(name)) - _NOT_A_NAME), ""))


def read(entry: Entry) -> File:
    file = File(PurePosixPath(printable(entry.path)), entry.modified, problem=entry.problem)
    if entry.is_library:
        file.problem, file.may_be_work = "This folder holds installed packages.", False
    elif not entry.problem:
        try:
            _read_into(file, entry)
        except ValueError as problem:
            file.problem = str(problem)
    if file.cells:  # saving a notebook again, with other outputs, does not change the work
        file.digest = _digest(json.dumps([[c.kind, c.source] for c in file.cells] + [file.signed]))
    file.digest = file.digest or _digest(f"{entry.size} {file.problem}")
    return file


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _read_into(file: File, entry: Entry) -> None:
    if ending := CODE_ENDING.search(file.path.name):
        _read_code(file, entry.content(), is_notebook=ending[1].lower() == "ipynb")
    elif pasted.is_receipt(entry.path) or pasted.is_text_page(entry.path):
        _read_pasted(file, entry)
    else:
        file.may_be_work = False
        if file.path.name.endswith("_link.html"):
            raise ValueError("This is a link. Download the notebook that it leads to.")
        raise ValueError(f"This is a {file.path.suffix or 'plain'} file, not .ipynb or .py.")
    # Colab drops what a notebook says about itself, and so does saving it as a script.
    claims = set(file._found(_PROGRESS))
    file.worksheet = file.worksheet or (claims.pop() if len(claims) == 1 else "")
    file.edition = max([file.edition, *map(int, file._found(_EDITION))])


def _read_code(file: File, content: bytes, is_notebook: bool) -> None:
    # This only tells what kind of file it is. What is marked is decoded strictly.
    rough = with_plain_newlines(content.decode(errors="replace").strip("\ufeff"))
    file.digest = _digest(rough)
    if not rough.strip():
        raise ValueError(EMPTY)
    if re.match(r"\s*(<|%PDF|PK\x03|\{\\rtf)", rough):
        raise ValueError("This is a web page or a document that has been renamed, not code.")
    if is_notebook or re.match(r'\s*\{\s*"(cells|metadata|nbformat)', rough):
        _read_notebook(file, content)
    else:
        text = _text(content)
        file.script, file.cells = text, _script(text)


def _read_notebook(file: File, content: bytes) -> None:
    file.cells, about = _notebook(content)
    file.about = {k: v for k, v in about.items() if isinstance(v, str | bool)}
    if isinstance(picked := about.get("picked"), list):
        file.picked = [printable(n)[:100] for n in picked[:500] if isinstance(n, str)]
    file.worksheet = printable(str(file.about.get("worksheet", "")))[:100]
    if type(edition := about.get("edition")) is int:
        file.edition = edition
    if file.is_aside and str(file.about.get("page")).startswith(_THE_BOOKS_ANSWERS):
        file.cells, file.worksheet, file.may_be_work = [], "", False
        raise ValueError("This is a page of the book that holds answers.")


def _read_pasted(file: File, entry: Entry) -> None:
    text, file.is_pasted = _text(entry.content()), True
    if pasted.is_receipt(entry.path):
        file.sender = printable(pasted.name_in_receipt(text))[:100]
        text = pasted.text_in_receipt(text)
    else:
        text = pasted.text_in_page(text)
    cells = _script(text)
    if not defined_in(cells):
        file.may_be_work = False
        said = printable(" ".join(text.split()))[:200]
        raise ValueError(f"The text box holds no code{f': “{said}”' if said else ''}.")
    file.cells = cells


def _text(content: bytes) -> str:
    """As Python reads a script: in UTF-8, unless its first lines name another encoding."""
    with suppress(SyntaxError, UnicodeError, LookupError):
        if "\0" not in (text := decode_source(content)):
            return text.strip("\ufeff")
    raise ValueError(_NOT_UTF8)


def _limit(characters: int) -> None:
    if characters > MOST_CODE:
        raise ValueError(f"It holds more than the limit of {MOST_CODE:,} characters of code.")


def _script(text: str) -> list[Cell]:
    _limit(len(text))
    return cells_of_script(text)


def _notebook(content: bytes) -> tuple[list[Cell], dict[str, Any]]:
    try:
        notebook = json.loads(content, strict=False)
    except UnicodeError:
        raise ValueError(_NOT_UTF8) from None
    except (ValueError, RecursionError):
        raise ValueError("The notebook is corrupt or cut short: it is not valid JSON.") from None
    about = {}
    with suppress(KeyError, TypeError, AttributeError):
        about = {str(key): value for key, value in notebook["metadata"]["cardlab"].items()}
    try:
        holder = notebook["worksheets"][0] if "worksheets" in notebook else notebook
        cells = [_cell(each) for each in holder["cells"]]
    except (LookupError, TypeError, AttributeError):
        raise ValueError("The file is JSON, but not a notebook.") from None
    _limit(sum(len(cell.source) for cell in cells if cell.kind == "code"))
    return cells, about


def _cell(stored: Any) -> Cell:
    kind = stored["cell_type"] if stored["cell_type"] in ("code", "raw") else "markdown"
    source = "".join(stored.get("source") or stored.get("input") or "")
    return Cell(with_plain_newlines(source), kind, str(stored.get("id") or ""))
