"""Calls a function on one case, and records what it did."""

import ast
import functools
import linecache
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from types import CodeType
from typing import Any

from cardlab._guard.keyboard import KEYBOARD
from cardlab._guard.stand_ins import Printed, seed, standing_in
from cardlab._guard.watch import Watch, is_learners
from cardlab_tutor.errors import explain
from cardlab_tutor.runner.casekit import fresh
from cardlab_tutor.runner.cases import FILE, Case, Classes, Function, defined, own_classes, scope
from cardlab_tutor.runner.classes import names_around
from cardlab_tutor.runner.files import is_meant_to_be_missing, scratch_folder
from cardlab_tutor.runner.objects import observed
from cardlab_tutor.runner.sequences import use
from cardlab_tutor.runner.source_lookup import home
from cardlab_tutor.runner.values import MOST_ITEMS, Value, snapshot, without_addresses


@dataclass(eq=False)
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
    inside: str = ""
    """The function or class that holds that line, if it is not in the answer's own cell."""
    places: list[tuple[str, int]] = field(default_factory=list)
    """The file and line of each of the learner's calls that was then under way."""
    explanation: tuple[str, str] | None = None
    """The kind of its error, and the cause in plain words."""
    steps: int = 0
    printed: str = ""
    """With no spaces at the end of a line, or of the whole."""
    asked: list[str] = field(default_factory=list)
    """The prompt that it gave to `input`, for each line that it read."""

    @property
    def finished(self) -> bool:
        return not (self.error or self.halted)


@functools.cache
def reference(case: Case, code: str) -> Trial:
    """What some code from the exercise file does."""
    function = defined(case.exercise, code)
    with standing_in(names_around(function)) as printed:
        return attempt(Watch(), printed, function, case)


def model(case: Case) -> Trial:
    return reference(case, case.exercise.answer)


def attempt(
    watch: Watch,
    printed: Printed,
    function: Function,
    case: Case,
    named: bool = True,
    theirs: Classes | None = None,
    explained: bool = False,
) -> Trial:
    """If `named`, the cards that it is given have a `rank` and a `suit`."""
    exercise, trial = case.exercise, Trial(case)
    classes = {**(theirs or {}), **({exercise.name: function} if exercise.is_class else {})}
    observe = functools.partial(observed, exercise.sheet) if own_classes(exercise.sheet) else None
    call = _callable(function, trial, named, classes)
    arguments: list[Any] = []

    def prepare() -> None:
        arguments.extend(fresh(list(case.arguments(classes)), named))
        trial.before = [snapshot(argument, observe) for argument in arguments]

    def work() -> None:
        result = trial.returned = call(*arguments)
        trial.lazy = isinstance(result, Iterator) and not (observe and observe(result))
        if trial.lazy and len(result := list(islice(result, MOST_ITEMS))) == MOST_ITEMS:
            watch.halt("never-ends")
        trial.result = snapshot(result, observe)
        trial.is_argument = isinstance(result, list) and any(result is a for a in arguments)
        items = islice(result, MOST_ITEMS) if isinstance(result, list) else ()
        inner = [id(item) for item in items if isinstance(item, list)]
        trial.repeats_a_list = len(set(inner)) < len(inner)

    def look_again() -> None:
        trial.after = [snapshot(argument, observe) for argument in arguments]

    def guarded(step: Callable[[], None]) -> None:
        try:
            watch.call(step)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if trial.finished:
                record_failure(trial, function, watch, error, explained)

    seed(0)
    if classes:  # making the arguments may then run a student's code
        guarded(prepare)
    else:
        prepare()
    seed(0)
    printed.take()
    if trial.finished:
        with scratch_folder(exercise), KEYBOARD.typing(case.typed) as trial.asked:
            guarded(work)
        trial.steps = watch.steps
    lines = without_addresses(printed.take()).rstrip().split("\n")
    trial.printed = "\n".join(line.rstrip() for line in lines)
    if not case.script and observe:
        guarded(look_again)
    elif not case.script:
        look_again()
    return trial


def _callable(function: Function, trial: Trial, named: bool, classes: Classes) -> Function:
    """What to call with the case's arguments."""
    case, exercise = trial.case, trial.case.exercise
    if not case.script:
        return functools.partial(use, function, case.steps) if exercise.is_class else function
    if exercise.arguments == "unchanged" and not exercise.is_class:
        function = spied_on(function, trial)
    names = {**scope(exercise.sheet, named), **classes, exercise.name: function}
    return functools.partial(_run_script, case.script, names)


def spied_on(function: Function, trial: Trial) -> Function:
    """A script makes its own arguments. This notes them, keeping any that a call changed."""

    @functools.wraps(function)
    def spy(*arguments: Any, **options: Any) -> Any:
        before = [snapshot(argument) for argument in arguments]
        result = function(*arguments, **options)
        if trial.before == trial.after:
            trial.before, trial.after = before, [snapshot(argument) for argument in arguments]
        return result

    return spy


def record_failure(
    trial: Trial, answer: Any, watch: Watch, error: BaseException, explained: bool
) -> None:
    kinds = {SystemExit: "exits", RecursionError: "recursion", MemoryError: "runaway-memory"}
    trial.halted = watch.halted or kinds.get(type(error), "")
    trial.error = None if trial.halted else error
    frames = [(f, line) for f, line in traceback.walk_tb(error.__traceback__) if is_learners(f)]
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    places = [p for p in [*places, watch.halted_at] if p and p[0] != FILE and p[1]]
    trial.places = places
    explained = explained and not is_meant_to_be_missing(error)
    if explained and trial.error and places and (words := str(found := explain(error))):
        trial.explanation = found.id, words
    if places:
        filename, number = places[-1]
        text = linecache.getline(filename, number).strip()[:200]
        where = f"line {number}"
        if home(answer) not in ("", filename):
            codes = [frame.f_code for frame, _ in frames if frame.f_code.co_filename == filename]
            name = codes[-1].co_qualname.partition(".")[0] if codes else ""
            trial.inside = name if name.isidentifier() else ""
            where += f" of the cell that defines {name}" if trial.inside else " of another cell"
        trial.line = f"{where}: {text}" if text else where
    error.__traceback__ = None  # its frames may hold a great deal of memory


@functools.cache
def _compiled(script: str) -> tuple[CodeType, CodeType]:
    *body, last = ast.parse(script).body
    return compile(ast.Module(body, []), FILE, "exec"), compile(ast.unparse(last), FILE, "eval")


def _run_script(script: str, names: dict[str, Any]) -> Any:
    body, last = _compiled(script)
    exec(body, names)
    return eval(last, names)
