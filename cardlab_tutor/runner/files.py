"""Scratch files, for exercises that read or write them.

Such an exercise is tried in a new, empty working folder each time. So a file's name says nothing
of the machine, and code that opens a name of its own cannot spoil a real file of that name.
"""

import atexit
import contextlib
import functools
import re
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from cardlab_tutor.reading_files import with_plain_newlines

NO_FILE = "(there is no such file)"
_PLAIN = re.compile(r"\w[\w .-]*")
_MOST_WRITTEN = 20


@dataclass
class _Folder:
    path: str
    """Empty for the working folder."""
    whole_path: str = ""
    names: list[str] = field(default_factory=list)

    def new_name(self) -> str:
        self.names.append(str(Path(self.path, f"file{len(self.names) + 1}.txt")))
        return self.names[-1]


_under_way: list[_Folder] = []


def missing_file() -> str:
    """The name of a file that does not exist yet, and may be written."""
    return (_under_way[-1] if _under_way else _for_pasted_examples()).new_name()


def file_holding(text: str) -> str:
    """The name of a new file with this text in it."""
    Path(path := missing_file()).write_text(text, "utf-8", newline="")
    return path


def file_contents(path: str) -> str:
    """A file's text, with the same line endings on every system."""
    try:
        return Path(path).read_text("utf-8", errors="replace")
    except FileNotFoundError:
        return NO_FILE  # an error here would be reported as the student's own


def open_scratch(path: Any, *how: Any, **options: Any) -> Any:
    """For changed copies of an answer, which may give `open` anything."""
    if not (_under_way and type(path) is str and all(map(_PLAIN.fullmatch, path.split("/")))):
        raise PermissionError("Only a scratch file can be opened here.")
    return Path(path).open(*how, **options)


def is_meant_to_be_missing(error: BaseException) -> bool:
    """Then the usual advice, to check the name's spelling, would be false."""
    if not (isinstance(error, FileNotFoundError) and _under_way):
        return False
    return str(error.filename) in _under_way[-1].names


@functools.cache
def _for_pasted_examples() -> _Folder:
    folder = tempfile.TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    return _Folder(folder.name)


@contextlib.contextmanager
def scratch_folder(files: Mapping[str, str] = {}) -> Iterator[None]:
    """Work in a folder that has only these files, and is then removed."""
    with (
        # Windows will not remove a file that is still open, or the working folder.
        tempfile.TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(action="ignore", category=ResourceWarning),
    ):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, "utf-8", newline="")
        _under_way.append(_Folder("", folder))
        try:
            yield
        finally:
            _under_way.pop()


def written_since(files: Mapping[str, str], room: int) -> dict[str, str]:
    """The start of each file in the scratch folder that is not as it was given."""
    folder, found = Path(_under_way[-1].whole_path), {}
    for path in sorted(islice(folder.rglob("*"), _MOST_WRITTEN + 2 * len(files))):
        name = path.relative_to(folder).as_posix()
        with contextlib.suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
            given = with_plain_newlines(files[name]) if name in files else None
            if (text := file.read(max(room, len(given or "") + 1))) != given:
                found[name] = text[:room]
    return found
