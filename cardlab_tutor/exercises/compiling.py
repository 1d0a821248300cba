"""Runs an exercise's own code, to make its key. Nothing of a learner's is in reach of that code."""

import ast
import functools
import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from cardlab._guard.watch import Halted, Watch
from cardlab_tutor.exercises import by_chance, objects, rules, support
from cardlab_tutor.exercises.cases import cases_of, more_cases_of
from cardlab_tutor.exercises.catalogue import stored_key
from cardlab_tutor.exercises.code_settings import BACKSLASH, NO_BREAK_SPACE
from cardlab_tutor.exercises.definitions import Exercise, Worksheet
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.runs import INPUTS
from cardlab_tutor.runner.files import scratch_folder
from cardlab_tutor.runner.observations import Observation, Trial
from cardlab_tutor.runner.observe import one_round
from cardlab_tutor.runner.reach import reaches_out
from cardlab_tutor.runner.running import FILE, isolated, run_cell
from cardlab_tutor.runner.tasks import Case, Task
from cardlab_tutor.runner.testing import on_versions
from cardlab_tutor.runner.trials import Runner, names_from, spied_on
from cardlab_tutor.source import bytecode
from cardlab_tutor.source.cells import parse
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.statements import remember

_FILE_HELPER = re.compile(r"(?<![\w.])(file_holding|missing_file|file_contents)\s*\(")
_SLIPS = ("AttributeError", "FileNotFoundError", "NameError", "TypeError", "UnboundLocalError")
"""The errors that a model answer seldom means to raise."""
_TRIED = "<an answer from the exercise file>"


class BrokenExercise(ValueError):
    """Its own code does not work, so there is nothing to hold an answer to."""

    def __init__(self, exercise: Exercise, fault: str) -> None:
        super().__init__(f"in exercise {exercise.name}, {fault}")


@functools.cache
def model_names(sheet: Worksheet) -> dict[str, Any]:
    """The worksheet's own names, with every model answer. No learner's code is given these."""
    return _with_answers(sheet)


def _with_answers(sheet: Worksheet) -> dict[str, Any]:
    files = {name: text for each in sheet.exercise for name, text in each.files.items()}
    return names_from(sheet.setup, *support.answers_in(sheet), files=files | sheet.files)


def defined(exercise: Exercise, code: str) -> Any:
    """What some code from the exercise file makes, in names of its own, as a learner's would."""
    names, files = _with_answers(exercise.sheet), exercise.sheet.files | exercise.files
    if exercise.is_program:
        return Program(exercise.name, code, _TRIED, names)
    remember(_TRIED, code)  # where its rules are looked for
    filename = FILE if exercise.kind == "predict" else _TRIED  # the file's own may be worked out
    with isolated(names), scratch_folder(files) if files else nullcontext():
        run_cell(code, names, filename)
    return names[exercise.name]


@functools.cache
def compile_key(exercise: Exercise) -> Key:
    """A `BrokenExercise` if the model answer fails in a way that the exercise does not declare."""
    if not exercise.sheet.has_answers:
        return stored_key(exercise)
    key = Key(Task(name=exercise.name, kind=exercise.kind, setup=exercise.sheet.setup))
    key.exercise = exercise
    try:
        if exercise.is_code:
            with isolated(names := model_names(exercise.sheet)):
                _fill(key, Runner(key.task, names))
    except BrokenExercise:
        raise
    except (Exception, SystemExit) as error:
        raise BrokenExercise(exercise, why_it_fails(error, exercise)) from None
    return key


def _fill(key: Key, runner: Runner) -> None:
    exercise, task = key.exercise, key.task
    _describe(exercise, task)
    model = runner.define(exercise.answer)
    try:
        signature = bytecode.signature((lambda: None) if exercise.is_program else model)
    except ValueError:  # a class that is built on list, say
        signature = inspect.signature(lambda contents: None)
    key.signature, task.parameters = str(signature), list(signature.parameters)
    task.classes = objects.views(exercise.sheet, runner.names)
    if exercise.is_class:
        task.parent, task.members = model.__bases__[0].__name__, dir(model)
    if exercise.kind == "test":
        _check_test(exercise, runner, model)
    elif exercise.shuffles:
        key.changes = dict.fromkeys(task.parameters[:1], task.shuffle == "in-place")
    else:
        task.cases = cases_of(exercise, runner, model)
        key.expected = _expected(exercise, runner, model)
        key.changes = _changes(key, runner, model)
        gives_nothing = all(each.gave_nothing for each in key.expected) and not exercise.is_class
        key.only_prints = gives_nothing and any(map(_prints, key.expected))
        key.only_prints |= exercise.is_program and exercise.compare_prompts
        # It is rounded, or it would tell a student's Python the length of a right result.
        task.room = 1 << (2100 + 4 * max(map(_size, key.expected), default=0)).bit_length()
    if all(case.place is None for case in task.cases):
        task.more_cases = ""
    task.support = support.behind(exercise.sheet, support.needed_by_cases(exercise, task))
    key.support = support.behind(exercise.sheet, support.needed_by_conditions(exercise))
    key.defines, nodes = support.defined_by(task), ast.walk(parse(exercise.answer))
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    key.words = [each for each in constants if isinstance(each, str) and '"' not in each]
    key.mistakes = _Mistakes(exercise, runner)


def _describe(exercise: Exercise, task: Task) -> None:
    task.starter, task.more_cases = exercise.starter, more_cases_of(exercise)
    task.raises, task.is_class = exercise.raises, exercise.is_class
    (task.forbid, task.banned), task.require = rules.forbidden(exercise), rules.required(exercise)
    task.variables, task.match = exercise.variables, exercise.matching
    task.files = exercise.sheet.files | exercise.files
    task.part_files = [part.files for part in exercise.part]
    task.keeps_arguments = exercise.arguments == "unchanged" and not exercise.is_class
    if exercise.shuffles:
        copies = "either" if exercise.arguments == "any" else "copy"
        task.shuffle = "in-place" if exercise.compare == "shuffle" else copies
    if exercise.kind == "test":
        task.subject, task.allowed = exercise.subject_name, exercise.allowed
        task.right_versions = [exercise.subject, *exercise.also_subject]
        task.faulty_versions = [each.code for each in exercise.fault]
    scripts = [*exercise.every_script, *(group.random_case for group in exercise.groups)]
    has_files = task.files or any(task.part_files) or _file_helpers(exercise, scripts)
    task.uses_files = bool(has_files) or (exercise.is_program and _may_open_files(exercise))
    elsewhere = [*exercise.every_case, *support.conditions(exercise)]
    if found := _file_helpers(exercise, elsewhere):  # a file lasts for one trial
        example = f"scripts = ['''{exercise.name}(file_holding(\"3 4\"))''']"
        raise ValueError(f"{found[0]} works only in scripts, as in {example}.")


def _may_open_files(program: Exercise) -> bool:
    """Only then is it worth a scratch folder, which makes marking several times slower."""
    codes = [program.sheet.setup, *support.answers_in(program.sheet), program.answer]
    return any(reaches_out(parse(code), has_files=False) for code in codes)


def _file_helpers(exercise: Exercise, texts: Sequence[str]) -> list[str]:
    """Those that are called, unless the exercise file has its own of the same name."""
    called = _FILE_HELPER.findall("\n".join(texts))
    return [name for name in called if name not in model_names(exercise.sheet)]


def _expected(exercise: Exercise, runner: Runner, model: Any) -> list[Trial]:
    cases, trials, uncertain = runner.task.cases, list[Trial](), list[int]()
    for place, case in enumerate(cases):
        trials.append(trial := runner.attempt(model, case))
        may_vary = case.draws is None and by_chance.used_chance() and by_chance.suits(exercise)
        _ensure_sound(exercise, case, place, trial, may_vary)
        is_open = may_vary and not by_chance.is_settled(exercise)
        if is_open and by_chance.depends_on_the_seed(runner, model, case):
            uncertain.append(place)
    for place in uncertain:
        case = by_chance.with_tries(
            cases[place], trials[place], len(uncertain), exercise.is_program
        )
        cases[place], trials[place] = case, by_chance.counted(runner, model, case)
        _ensure_sound(exercise, case, place, trials[place], may_vary=True)
    return trials


def _ensure_sound(exercise: Exercise, case: Case, place: int, trial: Trial, may_vary: bool) -> None:
    error, declared = trial.error, trial.ends_as_declared(exercise.raises)
    is_at_the_end = trial.halted is Halted.OUT_OF_INPUT or (error and error.kind == "EOFError")
    call = f"{exercise.name}({', '.join(value.text for value in trial.before)})"
    which = (
        f"run {place + 1}" if exercise.is_program else f"case {place + 1}, {case.script or call}"
    )
    if declared and case.draws is not None and trial.drawn != len(case.draws):
        fault = f"draws has {len(case.draws)} for {which}, but the answer draws {trial.drawn}."
    elif declared:
        return
    elif trial.halted is Halted.ASKS or (is_at_the_end and case.typed is None):
        fault = f"the answer calls input(), so say what is typed, as in {INPUTS}."
    elif is_at_the_end:
        fault = f"the answer asks for more lines than {case.typed}. " + (
            "It uses chance, so fix what that gives with draws, as in draws = [[42]]."
            if may_vary
            else f"Put all the lines of one run in one list, as in {INPUTS}."
        )
    elif trial.halted is Halted.MISDRAWS:
        fault = f"draws does not suit {which}: {trial.misdraw.replace('`', '')}."
    elif case.steps and not trial.before and error and "TypeError" in error.kinds:
        fault = 'cases is missing. Give the arguments that make an object: cases = ["3, 4"].'
    else:
        fault = f"the answer fails on {call if case.steps else which}: {trial.halted or error}."
        kind = "SystemExit" if trial.halted is Halted.EXITS else error and error.kind
        fault += (
            f' If it is meant to, add raises = "{kind}".' if kind and kind not in _SLIPS else ""
        )
        fault += " A file that it reads goes in files." if kind == "FileNotFoundError" else ""
    raise BrokenExercise(exercise, fault)


def _prints(trial: Trial) -> bool:
    return bool(trial.printed) or "printed: " in (trial.tally or {})


def _check_test(exercise: Exercise, runner: Runner, model: Any) -> None:
    if len(runner.task.parameters) != 1:
        fault = "a test takes one parameter, which is the function to be tested."
        raise BrokenExercise(exercise, fault)
    compile(exercise.allowed or "True", "allowed", "eval")
    if not (last := on_versions(runner, model)[-1]).trial.finished and not last.refused:
        why = last.trial.halted or last.trial.error
        fault = f"the answer fails on a right version of the subject: {why}."
        raise BrokenExercise(exercise, fault)


def _size(trial: Trial) -> int:
    values = [*trial.before, *trial.after, trial.result]
    texts = [trial.printed, "\n".join(turn.text for turn in trial.talk), *trial.written.values()]
    # A list of cards is stored in far less than the room that it takes.
    return max(*map(len, texts), *(3 * len(ascii(each.to_data()[0])) for each in values))


def _changes(key: Key, runner: Runner, model: Any) -> dict[str, bool]:
    changed: dict[str, bool] = {}
    for case, trial in zip(key.task.cases, key.expected, strict=True):
        if case.script and not key.task.is_class:  # it makes its own arguments
            runner.attempt(spied_on(model, trial := Trial(), key.task.room), replace(case, tries=0))
        for name, old, new in zip(key.task.parameters, trial.before, trial.after, strict=False):
            if old.plain != new.plain or re.match(r"(?s)\[|\{|set\(|\(.*\[", old.text):
                changed[name] = changed.get(name, False) or old.plain != new.plain
    return {name: changed[name] for name in key.task.parameters if name in changed}


class _Mistakes(Mapping[str, Observation]):
    """Each is run when it is first wanted, since a right answer wants none."""

    def __init__(self, exercise: Exercise, runner: Runner) -> None:
        known = [] if exercise.shuffles else exercise.mistake
        self._codes, self._runner = {each.id: each.code for each in known if each.code}, runner
        self._seen: dict[str, Observation] = {}

    def __getitem__(self, id: str) -> Observation:
        runner, code = self._runner, self._codes[id]
        if id not in self._seen:
            with isolated(runner.names):
                function = runner.define(code)
                if runner.task.kind == "test":
                    self._seen[id] = Observation(versions=on_versions(runner, function))
                else:
                    self._seen[id] = Observation(rounds=[one_round(runner, Watch(), function)])
        return self._seen[id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._codes)

    def __len__(self) -> int:
        return len(self._codes)


def why_it_fails(error: BaseException, exercise: Exercise) -> str:
    """For an error in the exercise file's code, outside any call of the answer."""
    place = tip = ""
    if isinstance(error, NameError) and any(
        f"{error.name}" in each for each in exercise.every_case
    ):
        tip = f""". A text in a case needs quotes of its own, as in cases = ["'{error.name}'"]."""
    elif isinstance(error, SyntaxError):
        place = f" in {error.text.strip()!r}" if error.text else ""
        if "U+00A0" in error.msg:
            tip = f". {NO_BREAK_SPACE}"
        elif "unterminated" in error.msg and "\\n" in exercise.sheet.text:
            tip = f". {BACKSLASH}"
    return f"the code fails{place}: {type(error).__name__}: {error}{tip}"
