"""Finds the files that were handed in, and reads the code out of each. Zips are never unpacked."""

import io
import json
import os
import re
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from cardlab._files import decode, with_plain_newlines

MOST_FILES = 5_000
MOST_FILE_BYTES = 50_000_000
MOST_TOTAL_BYTES = 2_000_000_000
MOST_CODE = 500_000
REPORT_MARKER = ".cardlab-report"

_JUNK = re.compile(
    r"(^|/)(__MACOSX|__pycache__|\.(?!\.?/)[^/]*|~\$[^/]*|Thumbs\.db|desktop\.ini)(/|$)"
    r"|-checkpoint\.ipynb$|_attempt_[\d-]{19}\.txt$",
    re.IGNORECASE,
)
_DEFINES = re.compile(r"^[ \t]*(?:def[ \t]+(\w+)|(\w+)[ \t]*=[ \t]*lambda\b)", re.MULTILINE)
_NAME = re.compile(r"""^student_name[ \t]*=[ \t]*(?:"(.*?)"|'(.*)'|“(.*)”)""", re.MULTILINE)


@dataclass(eq=False)
class Handin:
    path: PurePosixPath
    modified: float = 0
    cells: list[str] = field(default_factory=list)
    worksheet: str = ""
    """The worksheet that the notebook says it is."""
    problem: str = ""
    """Why it cannot be marked, if it cannot."""

    @property
    def is_code(self) -> bool:
        return bool(self.cells) or self.path.suffix.lower() in (".ipynb", ".py")

    @property
    def defines(self) -> set[str]:
        return {first or second for cell in self.cells for first, second in _DEFINES.findall(cell)}

    @property
    def signed(self) -> str:
        """The name that the student wrote in it."""
        names = ["".join(found).strip() for cell in self.cells for found in _NAME.findall(cell)]
        return _tidy(next(filter(None, reversed(names)), ""))[:100]


@dataclass
class _Entry:
    path: str
    size: int
    modified: float
    open: Callable[[], IO[bytes]]


def collect(source: Path, leave_out: list[Path]) -> list[Handin]:
    """Everything in a folder, a zip or one file, in order of name."""
    if not source.exists():
        raise ValueError(f"There is no folder or file {source}. Check the name.")
    if source.is_dir():
        entries = _in_folder(source, {path.resolve() for path in leave_out})
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        try:
            entries = _in_zip(zipfile.ZipFile(source), "")
        except zipfile.BadZipFile:
            raise ValueError(f"{source} is not a whole zip file. Download it again.") from None
    else:
        entries = iter([_on_disk(source, source.name)])
    found = list(_read_all(entries, _Allowance(), depth=0))
    if not found:
        raise ValueError(f"There are no hand-ins in {source}.")
    return sorted(found, key=lambda handin: handin.path)


class _Allowance:
    files = size = 0

    def spend(self, entries: list[_Entry]) -> None:
        self.files += len(entries)
        self.size += sum(entry.size for entry in entries if entry.size <= MOST_FILE_BYTES)
        if self.files > MOST_FILES or self.size > MOST_TOTAL_BYTES:
            raise ValueError(
                f"That is more than the limit of {MOST_FILES:,} files or "
                f"{MOST_TOTAL_BYTES // 10**9} GB. Is it the right folder? If so, grade it in parts."
            )


def _read_all(entries: Iterator[_Entry], allowance: _Allowance, depth: int) -> Iterator[Handin]:
    listed = list(islice((e for e in entries if not _JUNK.search(e.path)), MOST_FILES + 1))
    allowance.spend(listed)
    for entry in listed:
        handin = Handin(PurePosixPath(_tidy(entry.path)), entry.modified)
        try:
            content = _content(entry)
            if entry.path.lower().endswith(".zip") and depth < 2:
                inner = _in_zip(zipfile.ZipFile(io.BytesIO(content)), f"{entry.path}/")
            else:
                inner = None
                _read_code(handin, content)
        except (ValueError, zipfile.BadZipFile) as problem:
            inner, handin.problem = None, str(problem)
        unpacked = list(_read_all(inner, allowance, depth + 1)) if inner else []
        if inner and not unpacked:
            handin.problem = "The zip is empty."
        yield from unpacked or [handin]


def _in_folder(folder: Path, leave_out: set[Path]) -> Iterator[_Entry]:
    for place, folders, files in os.walk(folder):
        folders[:] = [] if REPORT_MARKER in files else [f for f in folders if not _JUNK.search(f)]
        for path in [] if REPORT_MARKER in files else [Path(place, name) for name in files]:
            if path.is_file() and path.resolve() not in leave_out:
                yield _on_disk(path, path.relative_to(folder).as_posix())


def _on_disk(path: Path, name: str) -> _Entry:
    name = os.fsencode(name).decode(errors="replace")  # whatever the locale says
    return _Entry(name, path.stat().st_size, path.stat().st_mtime, lambda: path.open("rb"))


def _in_zip(archive: zipfile.ZipFile, prefix: str) -> Iterator[_Entry]:
    for item in archive.infolist():
        name = item.filename.replace("\\", "/")
        if not item.flag_bits & 0x800:  # many zips hold UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if not name.endswith("/"):
            modified = time.mktime((*item.date_time, 0, 0, -1))
            yield _Entry(
                prefix + name.lstrip("/"), item.file_size, modified, partial(archive.open, item)
            )


def _content(entry: _Entry) -> bytes:
    if entry.size > MOST_FILE_BYTES:
        raise ValueError(f"The file is over the limit of {MOST_FILE_BYTES // 10**6} MB.")
    try:
        with entry.open() as file:
            return file.read(entry.size)
    except Exception as error:  # zipfile has a different one for each kind of damage
        reason = "it needs a password" if "encrypted" in str(error) else "it is damaged or locked"
        raise ValueError(f"The file could not be read: {reason}.") from None


def _read_code(handin: Handin, content: bytes) -> None:
    # A browser or an editor may have added an ending of its own.
    ending = re.search(r"\.(ipynb|py)(\.txt|\.json)?$", handin.path.name.lower())
    if not ending:
        raise ValueError(f"This is a {handin.path.suffix or 'plain'} file, not .ipynb or .py.")
    text = decode(content)[0].strip("\ufeff")
    if not text.strip():
        raise ValueError("The file is empty.")
    if re.match(r"\s*(<|%PDF|PK\x03|\{\\rtf)", text) or "\0" in text:
        raise ValueError("This is a web page or a document that has been renamed, not code.")
    is_notebook = ending[1] == "ipynb" or re.match(r'\s*\{\s*"(cells|metadata|nbformat)', text)
    cells = _notebook_cells(handin, text) if is_notebook else [text]
    if sum(map(len, cells)) > MOST_CODE:
        raise ValueError(f"It holds more than the limit of {MOST_CODE:,} characters of code.")
    handin.cells = [with_plain_newlines(cell) for cell in cells]


def _notebook_cells(handin: Handin, text: str) -> list[str]:
    try:
        notebook = json.loads(text, strict=False)
    except (ValueError, RecursionError):
        raise ValueError("The notebook is corrupt or cut short: it is not valid JSON.") from None
    with suppress(KeyError, TypeError):
        handin.worksheet = str(notebook["metadata"]["cardlab"]["worksheet"])
    try:
        old = "worksheets" in notebook
        cells = notebook["worksheets"][0]["cells"] if old else notebook["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        return ["".join(cell.get("input" if old else "source") or "") for cell in code]
    except (LookupError, TypeError, AttributeError):
        raise ValueError("The file is JSON, but not a notebook.") from None


def _tidy(text: str) -> str:
    """One spelling for accents, and nothing that cannot be written to a file."""
    return re.sub("[\x00-\x1f\ud800-\udfff]", "\ufffd", unicodedata.normalize("NFC", text))
