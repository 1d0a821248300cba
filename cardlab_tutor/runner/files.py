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
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cardlab_tutor.exercises import Exercise

NO_FILE = "(there is no such file)"
_HELPER = re.compile(r"(?<![\w.])(file_holding|missing_file|file_contents)\s*\(")


@dataclass
class _Folder:
    path: str
    """Empty for the working folder."""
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


def _helpers_in(code: str, exercise: Exercise) -> list[str]:
    """Those that it calls, unless the exercise file has its own of the same name."""
    own = [exercise.sheet.setup, *(each.answer for each in exercise.sheet.exercise)]
    return [n for n in _HELPER.findall(code) if not any(f"def {n}(" in text for text in own)]


def only_in_scripts(exercise: Exercise) -> None:
    """A file lasts for one trial, and only a script shows a student what was in it."""
    elsewhere = [*exercise.cases, exercise.more_cases, exercise.accept]
    elsewhere += [mistake.when for mistake in exercise.mistake]
    if found := _helpers_in("\n".join(elsewhere), exercise):
        raise ValueError(
            f"{found[0]} works only in scripts, as in "
            f"scripts = ['''{exercise.name}(file_holding(\"3 4\"))''']."
        )


@functools.cache
def _uses_files(exercise: Exercise) -> bool:
    return bool(_helpers_in("\n".join(exercise.scripts), exercise))


@contextlib.contextmanager
def scratch_folder(exercise: Exercise) -> Iterator[None]:
    """Work in an empty folder, which is then removed, if the exercise uses files."""
    if not _uses_files(exercise):
        yield
        return
    with (
        # Windows will not remove a file that is still open, or the working folder.
        tempfile.TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True) as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(action="ignore", category=ResourceWarning),
    ):
        _under_way.append(_Folder(""))
        try:
            yield
        finally:
            _under_way.pop()
