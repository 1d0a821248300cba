"""Records a call or a cell, with a person at the keyboard."""

import ast
import builtins
import inspect
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardlab._guard.stand_ins import Printed, replace
from cardlab._guard.watch import maker_of
from cardlab_tutor.runner.cases import FILE
from cardlab_tutor.runner.classes import names_around
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.source.cells import as_python
from cardlab_tutor.tracer.recorder import Recorder
from cardlab_tutor.tracer.steps import Recording

MOST_YIELDED = 100


@dataclass(frozen=True)
class Run:
    recording: Recording
    error: BaseException | None = None
    notes: Sequence[str] = ()


def run_cell(source: str, names: dict[str, Any], filename: str) -> Run:
    work = as_work(as_python(source), names, filename)
    with _recorder(names) as recorder:
        return Run(recorder.record(work, cell=filename), recorder.error)


def as_work(source: str, names: dict[str, Any], filename: str) -> Callable[[], Any]:
    """A function that runs some code, and returns the value of its last line."""
    body = ast.parse(source, filename).body
    last = body[-1].value if body and isinstance(body[-1], ast.Expr) else None
    start = ast.Module(body[:-1] if last else body, [])
    statements = compile(start, filename, "exec", dont_inherit=True)
    value = compile(ast.Expression(last), filename, "eval", dont_inherit=True) if last else None

    def work() -> Any:
        exec(statements, names)
        return eval(value, names) if value else None

    return work


def run_call(
    function: Callable[..., Any], arguments: Sequence[Any], options: dict[str, Any]
) -> Run:
    """The call is given the real arguments, since a copy would be nobody's alias."""
    given, notes = [*arguments, *options.values()], list[str]()
    owner = getattr(function, "__self__", None)
    is_library = bool(maker_of(function) or maker_of(type(owner)))
    names = {} if is_library else names_around(function)
    code = getattr(function, "__code__", None)
    with ExitStack() as undo:
        undo.enter_context(put_back({"given": [*given, owner]}))
        undo.enter_context(put_back(names))
        undo.callback(random.setstate, random.getstate())
        for source in [each for each in [*given, *names.values()] if type(each) is random.Random]:
            undo.callback(source.setstate, source.getstate())
        with _recorder(names, code.co_filename if code and is_library else "") as recorder:
            recording = recorder.record(lambda: drained(function(*arguments, **options), notes))
    if any(isinstance(each, Iterator) for each in given):
        notes.append("An iterator cannot be wound back, so yours stays where this call left it.")
    if len(recording.steps) == 1 and not recorder.error:
        notes.append("There are no lines to show, because this function's source is not to hand.")
    return Run(recording, recorder.error, notes)


def drained(result: Any, notes: list[str]) -> Any:
    """A generator runs none of its lines until it is asked for items."""
    if not inspect.isgenerator(result):
        return result
    notes.append(
        f"The call returns a generator, so it is asked for its items, up to {MOST_YIELDED}, "
        "and the result is a list of those."
    )
    return list(islice(result, MOST_YIELDED))


@contextmanager
def _recorder(names: dict[str, Any], also: str = "") -> Iterator[Recorder]:
    printed, real_input, screen = Printed(), builtins.input, sys.stdout
    recorder = Recorder(names, printed, hidden=[FILE], also=also)

    def ask(prompt: object = "") -> str:
        with redirect_stdout(screen):
            typed = real_input(prompt)
        recorder.waited()
        printed.write(f"{prompt}{typed}\n")
        return typed

    with ExitStack() as undo:
        replace(undo, vars(builtins), "input", ask)
        if names.get("input") == real_input:  # Jupyter keeps one among the learner's names
            replace(undo, names, "input", ask)
        # A loop that sleeps uses no processor time, so the guard would wait for hours.
        replace(undo, vars(time), "sleep", lambda _: None)
        undo.enter_context(redirect_stdout(printed))
        yield recorder
