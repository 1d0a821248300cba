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
from cardlab_classroom.handins.entries import WORTH_READING, Entry
from cardlab_classroom.handins.spelling import printable, words
from cardlab_tutor.exercises import layout
from cardlab_tutor.exercises.finding_programs import named_in
from cardlab_tutor.exercises.stamps import Stamp, stamp_in
from cardlab_tutor.reading_files import with_plain_newlines
from cardlab_tutor.source.cells import Cell, cells_of_script, defined_in

MOST_CODE = 5_000_000
EMPTY = "The file is empty."
_NOT_UTF8 = "The file is not UTF-8 text, so Python cannot read it. In an editor, save it as UTF-8."

# A browser or an editor may have added an ending of its own.
CODE_ENDING = re.compile(r"\.(ipynb|py)( ?\(\d+\))?(\.txt|\.json)?$", re.IGNORECASE)
_FUNCTION = re.compile(r"^[ \t>]*(?:(?:def|class)[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+(.*)", re.MULTILINE)
_NAMED = re.compile(r"""^(?:progress|load_packed)\(\s*["']([\w .-]+)["']""", re.MULTILINE)
_EDITION = re.compile(r"^progress\(.{1,200}, *edition *= *(\d{1,4})\)", re.MULTILINE)
_CHECK = re.compile(r"""^check\(["']?(\w+)["']?\)""", re.MULTILINE)
_SIGNATURE = re.compile(
    r"""^[ \t]*student_name[ \t]*=[ \t]*["'“‘](.{0,200}?)["'”’][ \t;]*(?:#.*)?$""", re.MULTILINE
)
# A script that was exported from a notebook has its text in comments, or in long strings.
_EXPORTED = re.compile('^(?:# ?|""")(?=[^#]|#+ )|"""$', re.MULTILINE)
_TITLE = re.compile(r"^# (?:Worksheet: |Solutions: )?(.+)", re.MULTILINE)
_INTRODUCTION = re.compile(r"\A\s*> From the worksheet .*")
_THE_BOOKS_ANSWERS = ("book/", "exercises/solutions/")
_COPY_NUMBER = re.compile(r"(.*?)(?: ?\((\d{1,9})\))?", re.DOTALL)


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
        return self.functions | defined_in(self.cells) | self.programs

    @cached_property
    def programs(self) -> set[str]:
        """Those that it has a cell for, by that cell's first line."""
        return {
            name for cell in self.cells if cell.kind == "code" for name in named_in(cell.source)
        }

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
        """The name that the student wrote in it, unless they only copied the instruction."""
        written = [str(self.about.get("student", "")), *self._found(_SIGNATURE)]
        names = (" ".join(name.split())[:100] for name in reversed(written))
        return printable(next((n for n in names if set(words(n)) - set(words(layout.NAME))), ""))

    @cached_property
    def stamp(self) -> Stamp | None:
        return stamp_in("\n".join(cell.source for cell in self.cells))

    @cached_property
    def prose(self) -> str:
        if self.script:
            return _EXPORTED.sub("", self.script)
        return "\n".join(cell.source for cell in self.cells if cell.kind != "code")

    @cached_property
    def prompts(self) -> list[tuple[str, str]]:
        """The title of each numbered question, and the text that follows it."""
        parts = re.split(r"^(## \d+\. .{1,300})$", self.prose, maxsplit=500, flags=re.MULTILINE)
        headings = (layout.NUMBERED.fullmatch(each.strip()) for each in parts[1::2])
        texts = (_INTRODUCTION.sub("", text[:20_000]) for text in parts[2::2])
        return [(found[1], text) for found, text in zip(headings, texts, strict=True) if found]

    @cached_property
    def title(self) -> str:
        """As its first heading has it, if it is a worksheet."""
        has_ids = any(cell.id.startswith("prompt-") for cell in self.cells)
        found = (
            self.prompts and (has_ids or layout.HAND_IN in self.prose) and _TITLE.search(self.prose)
        )
        return printable(found[1].strip()[:200]) if found else ""


def stem(name: str) -> tuple[str, int]:
    """A file's name without its ending or the " (2)" that a second download gets, and the 2."""
    ending = CODE_ENDING.search(name)
    bare = name[: ending.start()] + (ending[2] or "") if ending else PurePosixPath(name).stem
    match = _COPY_NUMBER.fullmatch(bare)
    return (match[1], int(match[2] or 0)) if match and match[1] else (bare, 0)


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
    elif WORTH_READING.search(entry.path) and _is_a_notebook(content := entry.content()):
        _read_notebook(file, content)
    else:
        file.may_be_work = False
        if file.path.name.endswith("_link.html"):
            raise ValueError("This is a link. Download the notebook that it leads to.")
        raise ValueError(f"This is a {file.path.suffix or 'plain'} file, not .ipynb or .py.")
    # Colab drops what a notebook says about itself, and so does saving it as a script.
    claims = set(file._found(_NAMED))
    file.worksheet = file.worksheet or (claims.pop() if len(claims) == 1 else "")
    file.worksheet = printable(file.stamp.worksheet) if file.stamp else file.worksheet
    file.edition = max([file.edition, *map(int, file._found(_EDITION))])


def _is_a_notebook(content: bytes) -> bool:
    return bool(re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)', content))


def _read_code(file: File, content: bytes, is_notebook: bool) -> None:
    # This only tells what kind of file it is. What is marked is decoded strictly.
    rough = with_plain_newlines(content.decode(errors="replace").strip("\ufeff"))
    file.digest = _digest(rough)
    if not rough.strip():
        raise ValueError(EMPTY)
    if re.match(r"\s*(<|%PDF|PK\x03|\{\\rtf)", rough):
        raise ValueError("This is a web page or a document that has been renamed, not code.")
    if is_notebook or _is_a_notebook(content):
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
    if not (defined_in(cells) or re.search(r"\bprint\(", text)):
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
    about = stored.get("metadata")
    id = stored.get("id") or (isinstance(about, dict) and about.get("id"))  # as Colab keeps it
    return Cell(with_plain_newlines(source), kind, str(id or ""))
