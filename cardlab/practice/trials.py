"""Calls a function on an exercise's cases, and records what it did."""

import ast
import copy
import functools
import linecache
import random
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from cardlab.labs.watch import Watch, is_learners
from cardlab.practice import casekit
from cardlab.practice.definitions import Exercise, Worksheet
from cardlab.practice.values import MOST_ITEMS, Value, snapshot

Function = Callable[..., Any]
_FILE = "<exercise file>"


@dataclass(frozen=True)
class Case:
    """Either a way to make fresh arguments, or a script whose last line is the result."""

    arguments: Callable[[], tuple[Any, ...]] = tuple
    script: str = ""


@dataclass
class Trial:
    case: Case
    before: list[Value] = field(default_factory=list)
    after: list[Value] = field(default_factory=list)
    returned: Any = None
    result: Value = Value(None, "None")
    lazy: bool = False
    """Whether an iterator was returned, in which case `result` holds its items."""
    is_argument: bool = False
    repeats_a_list: bool = False
    error: BaseException | None = None
    halted: str = ""
    line: str = ""
    """The learner's line at which it failed or was halted."""
    printed: str = ""


@functools.cache
def _given(sheet: Worksheet) -> dict[str, Any]:
    """The worksheet's own names, with every model answer."""
    names: dict[str, Any] = {"__name__": "exercise"}
    for code in [sheet.setup, *(exercise.answer for exercise in sheet.exercise)]:
        exec(compile(code, _FILE, "exec"), names)
    return names


def scope(sheet: Worksheet) -> dict[str, Any]:
    return {name: getattr(casekit, name) for name in casekit.__all__} | _given(sheet)


def define(sheet: Worksheet, exercise: Exercise, code: str) -> Function:
    """The function that some code from the exercise file defines."""
    names = dict(_given(sheet))
    exec(compile(code, _FILE, "exec"), names)
    function: Function = names[exercise.name]
    return function


@functools.cache
def cases(sheet: Worksheet, exercise: Exercise) -> list[Case]:
    """The cases, smallest first among those that are generated."""
    names = scope(sheet)
    listed = [compile(f"({text},)" if text else "()", _FILE, "eval") for text in exercise.cases]
    more = eval(f"list({exercise.more_cases})", names) if exercise.more_cases else []
    more.sort(key=lambda arguments: len(repr(arguments)))
    return [
        *(Case(functools.partial(eval, code, names)) for code in listed),
        *(Case(functools.partial(copy.deepcopy, tuple(arguments))) for arguments in more),
        *(Case(script=script) for script in exercise.scripts),
    ]


def attempt(
    watch: Watch, sheet: Worksheet, exercise: Exercise, function: Function, case: Case
) -> Trial:
    arguments = case.arguments()
    trial = Trial(case, before=[snapshot(argument) for argument in arguments])
    if case.script:
        names = scope(sheet) | {exercise.name: function}
        function = functools.partial(_run_script, case.script, names)

    def work() -> Any:
        result = trial.returned = function(*arguments)
        trial.lazy = isinstance(result, Iterator)
        if trial.lazy and len(result := list(islice(result, MOST_ITEMS))) == MOST_ITEMS:
            watch.halt("never-ends")
        return result

    random.seed(0)
    watch.printed.seek(0)
    watch.printed.truncate()
    try:
        result = watch.call(work)
        trial.result = snapshot(result)
        trial.is_argument = isinstance(result, list) and any(result is a for a in arguments)
        inner = [id(i) for i in result if isinstance(i, list)] if isinstance(result, list) else []
        trial.repeats_a_list = len(set(inner)) < len(inner)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        record_failure(trial, watch, error)
    trial.after = [snapshot(argument) for argument in arguments]
    trial.printed = watch.printed.getvalue()
    return trial


def record_failure(trial: Trial, watch: Watch, error: BaseException) -> None:
    kinds = {SystemExit: "exits", RecursionError: "recursion", MemoryError: "runaway-memory"}
    trial.halted = watch.halted or kinds.get(type(error), "")
    trial.error = None if trial.halted else error
    frames = [(f, line) for f, line in traceback.walk_tb(error.__traceback__) if is_learners(f)]
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    places = [p for p in [*places, watch.halted_at] if p and p[0] != _FILE]
    if places:
        filename, number = places[-1]
        text = linecache.getline(filename, number).strip()[:200]
        trial.line = f"line {number}: {text}" if text else f"line {number}"
    error.__traceback__ = None  # its frames may hold a great deal of memory


def _run_script(script: str, names: dict[str, Any]) -> Any:
    *body, last = ast.parse(script).body
    exec(compile(ast.Module(body, []), _FILE, "exec"), names)
    return eval(compile(ast.unparse(last), _FILE, "eval"), names)
