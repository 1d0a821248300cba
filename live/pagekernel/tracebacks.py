"""Error reports in Jupyter's layout, showing only lines that the reader can see."""

import linecache
import sys
import traceback
from typing import NamedTuple

_PREFIX = "<cell "
_MOST_FRAMES = 6
_latest_run: dict[str, str] = {}


class Advice(NamedTuple):
    explanation: str
    """Plain text with code between backticks, or empty."""
    line: int | None
    """The line at fault, if it is in this cell as the cell was last run."""


def register(cell_id: str, run: int, source: str) -> str:
    """A file name for one run of a cell, under which Python can find its lines."""
    name = _latest_run[cell_id] = f"{_PREFIX}{cell_id} {run}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return name


def is_readers(filename: str) -> bool:
    return filename.startswith(_PREFIX)


def describe(error: BaseException, cell_id: str) -> str:
    """Where it went wrong, and then what, in Python's own words."""
    frames = [
        _frame(frame.f_code.co_filename, line or 1, frame.f_code.co_name, cell_id)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_readers(frame.f_code.co_filename)
    ]
    if len(frames) > _MOST_FRAMES:
        frames[2:-2] = [f"... and {len(frames) - 4} more calls ..."]
    if isinstance(error, SyntaxError) and is_readers(error.filename or ""):
        place = _frame(error.filename or "", error.lineno or 1, "<module>", cell_id, after=0)
        caret = " " * (7 + (error.offset or 1)) + "^"
        ending = f"{place}\n{caret}\n{type(error).__name__}: {error.msg}"
    else:
        # Given the traceback, Python adds its "Did you mean" suggestions.
        summary = traceback.TracebackException.from_exception(error)
        if isinstance(error, ModuleNotFoundError):
            summary.__notes__ = None  # Pyodide's advice is for whoever built the page
        ending = "".join(summary.format_exception_only()).strip()[:5000]
    return "\n\n".join([*frames, ending])


def advise(error: BaseException, cell_id: str) -> Advice:
    from cardlab_tutor.errors import explain  # which would slow the page's start

    found = explain(error)
    mistyped = found.id in ("misspelt-module", "import-path")
    return Advice((not mistyped and _about_the_page(error)) or str(found), _line(error, cell_id))


def _line(error: BaseException, cell_id: str) -> int | None:
    calls = traceback.walk_tb(error.__traceback__)
    places: list[tuple[str | None, int | None]] = [(f.f_code.co_filename, n) for f, n in calls]
    if isinstance(error, SyntaxError):
        places.append((error.filename, error.lineno))
    here = [line for filename, line in places if filename == _latest_run.get(cell_id, "")]
    return here[-1] if here else None


def _frame(filename: str, line: int, function: str, cell_id: str, after: int = 1) -> str:
    place = "This cell" if filename.startswith(f"{_PREFIX}{cell_id} ") else "Another cell"
    inside = "" if function == "<module>" else f", in {function}"
    lines = [f"{place}, line {line}{inside}"]
    for number in range(max(1, line - 2), line + after + 1):
        if text := linecache.getline(filename, number).rstrip():
            margin = f"> {number}".rjust(7, "-") if number == line else f"{number:7}"
            lines.append(f"{margin} {text[:300]}")
    return "\n".join(lines)


def _about_the_page(error: BaseException) -> str:
    if isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!")):
        return "Commands that start with % or ! belong to Jupyter. This page runs plain Python."
    if isinstance(error, ModuleNotFoundError) and error.name:
        return _not_here(error.name.partition(".")[0])
    if isinstance(error, SystemExit):
        return "exit() ends the cell. Python is still running, with your variables."
    return ""


def _not_here(module: str) -> str:
    if module in sys.stdlib_module_names:
        return (
            f"{module.lstrip('_')} is not available here. It comes with Python on a computer, "
            "but it needs something that a web page does not have, such as a window of its own."
        )
    return (
        f"{module} is not available here. Check its spelling: this page has most of Python's "
        "standard library, cardlab and ipywidgets."
    )
