"""The two ways in which code is run: as a cell, and as a guarded call."""

import ast
import functools
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from types import CodeType
from typing import Any

from cardlab._guard.stand_ins import Printed, replace, standing_in
from cardlab._guard.watch import Halted, TooLate, Watch
from cardlab_tutor.runner import libraries

FILE = "<exercise file>"
MODULE = "<exercise>"
_HALTING_ERRORS = {
    SystemExit: Halted.EXITS,
    RecursionError: Halted.RECURSION,
    MemoryError: Halted.MEMORY,
}


def run_cell(source: str | CodeType, names: dict[str, Any], filename: str = FILE) -> Any:
    """Run some code with these global names, and give the value of its last line."""
    value = None
    for code in compiled(source, filename) if isinstance(source, str) else [source]:
        value = eval(code, names)
    return value


@functools.lru_cache(maxsize=2000)
def compiled(source: str, filename: str) -> list[CodeType]:
    """Its statements, and then its last line if that is an expression."""
    body = ast.parse(source, filename).body
    last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
    start = ast.Module(body[:-1] if last else body, [])
    with warnings.catch_warnings():
        # This guess is wrong for `52(decks)`, and the error that follows is explained.
        warnings.filterwarnings("ignore", ".*perhaps you missed a comma", SyntaxWarning)
        codes = [compile(start, filename, "exec", dont_inherit=True)]
        if last:
            codes.append(compile(ast.Expression(last), filename, "eval", dont_inherit=True))
    return codes


@dataclass
class Ending:
    value: Any = None
    error: BaseException | None = None
    """What it raised, or what it was halted with."""
    halted: Halted | None = None


def guarded(watch: Watch, work: Callable[..., Any], *arguments: Any) -> Ending:
    """Call it, and say how that ended. Only a person's Stop and a deadline get through."""
    try:
        return Ending(watch.call(work, *arguments))
    except (KeyboardInterrupt, TooLate):
        raise
    except BaseException as error:
        return Ending(None, error, watch.halted or _HALTING_ERRORS.get(type(error)))


@contextmanager
def isolated(names: dict[str, Any]) -> Iterator[Printed]:
    """Code in this block finds the libraries as they were made, and leaves them so."""
    libraries.put_back()
    with standing_in(names) as printed, ExitStack() as undo:
        # A check may make thousands of widgets, and the page would build each one.
        if (comm := sys.modules.get("comm")) and hasattr(comm, "DummyComm"):
            replace(undo, vars(comm), "create_comm", comm.DummyComm)
        try:
            yield printed
        finally:
            libraries.put_back()
