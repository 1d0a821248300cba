"""Completes an exercise whose answer is a function or a class."""

import math
import re
import textwrap
from collections.abc import Callable
from typing import Any

from cardlab._arguments import one_of
from cardlab_tutor.exercises.choices import as_text
from cardlab_tutor.exercises.definitions import Exercise, Mistake
from cardlab_tutor.exercises.random_cases import MOST_RANDOM
from cardlab_tutor.exercises.records import record, tidy
from cardlab_tutor.exercises.starters import class_starter
from cardlab_tutor.source.cells import UNREADABLE

NO_BREAK_SPACE = (
    "There is a no-break space, which looks like a space and often comes with pasted text. "
    "Delete the spaces there, and type them again."
)
INPUTS = 'inputs = [["3", "4"], ["10", "2"]], which is two runs with two lines typed in each'


def program(table: dict[str, Any]) -> Exercise:
    exercise = record(Exercise, table | {"inputs": _inputs(table.get("inputs", []))})
    exercise.mistake = [record(Mistake, each) for each in table.get("mistake", [])]
    if not exercise.answer:
        raise ValueError("answer is missing.")
    if exercise.choices:
        raise ValueError('choices goes only with kind = "choice".')
    if not 0 <= exercise.tolerance < math.inf:
        raise ValueError("tolerance must be a small number, such as 0.01.")
    one_of("compare", exercise.compare, ["exact", "any-order", "shuffle", "shuffled-copy"])
    if exercise.arguments:
        one_of("arguments", exercise.arguments, ["like-answer", "unchanged", "any"])
    exercise.scripts = [tidy(script) for script in exercise.scripts]
    heading, whole = _heading(exercise)
    if exercise.is_class:
        _complete_class(exercise)
    exercise.starter = whole(
        exercise.starter or ("return ..." if exercise.kind == "predict" else "...")
    )
    exercise.also_right = [whole(each) for each in exercise.also_right]
    if not 1 <= exercise.random_count <= MOST_RANDOM:
        raise ValueError(f"random_count must be from 1 to {MOST_RANDOM}.")
    needs_cases = exercise.kind != "test" and not exercise.shuffles
    if needs_cases and not (exercise.cases or exercise.more_cases or exercise.scripts):
        if not (heading.endswith(("():", "() -> None:")) or exercise.is_class):
            raise ValueError('cases is missing. Give some arguments, as in cases = ["2", "14"].')
        exercise.cases = [""]
    _pair_inputs(exercise)
    for mistake in exercise.mistake:
        _complete_mistake(mistake, exercise, whole)
    return exercise


def _heading(exercise: Exercise) -> tuple[str, Callable[[str], str]]:
    """The answer's `def` or `class` line, and a way to put it on code that is only a body."""
    name = exercise.name
    defines = re.compile(rf"^def {name}\(.*?\)[^\n:]*:", re.MULTILINE | re.DOTALL)
    if not (heading := defines.search(exercise.answer)):
        defines = re.compile(rf"^(?:@.*\n)*class {name}\b[^:]*:|^{name} *=(?!=)", re.MULTILINE)
        heading = defines.search(exercise.answer)
        exercise.is_class = True
    if not heading or heading[0].endswith("="):
        tip = f" {NO_BREAK_SPACE}" if re.search("(def|class)\xa0", exercise.answer) else ""
        if "input(" in exercise.answer and not tip:
            raise ValueError(
                f"answer must define the function: put the program under 'def {name}():'."
            )
        raise ValueError(
            f"answer must define the function, starting 'def {name}(', or the class, starting "
            f"'class {name}'.{tip} For a question in words, add kind = \"written\"."
        )

    def whole(text: str) -> str:
        text = tidy(text)
        return text if defines.search(text) else f"{heading[0]}\n{textwrap.indent(text, '    ')}"

    return heading[0], whole


def _complete_class(exercise: Exercise) -> None:
    if exercise.kind == "predict" or exercise.shuffles:
        raise ValueError("a prediction or a shuffle must be a function, and not a class.")
    # Whether an object keeps the list that it is given, or a copy, is its own affair.
    exercise.arguments = exercise.arguments or "any"
    try:
        compile(exercise.answer, "answer", "exec")
    except UNREADABLE as error:
        tip = f" {NO_BREAK_SPACE}" if "\xa0" in exercise.answer else ""
        raise ValueError(f"Python cannot read the answer: {error}.{tip}") from None
    exercise.starter = exercise.starter or class_starter(exercise.answer, exercise.name)


def _inputs(runs: Any) -> list[list[str]]:
    if not isinstance(runs, list):
        raise ValueError(f"inputs must be a list, as in {INPUTS}.")
    texts = [[*map(as_text, run if isinstance(run, list) else [run])] for run in runs]
    return [[line for text in run for line in text.splitlines() or [""]] for run in texts]


def _pair_inputs(exercise: Exercise) -> None:
    """Afterwards there is a list of lines for each case, and then for each script."""
    if not exercise.inputs:
        if exercise.compare_prompts:
            raise ValueError(f"compare_prompts needs lines to type, as in {INPUTS}.")
        return
    if exercise.more_cases or exercise.shuffles:
        raise ValueError("inputs goes with cases or scripts, and not with more_cases or a shuffle.")
    runs, count = len(exercise.inputs), len(exercise.cases) + len(exercise.scripts)
    if count == 1:
        exercise.cases, exercise.scripts = exercise.cases * runs, exercise.scripts * runs
    elif runs == 1:
        exercise.inputs *= count
    elif runs != count:
        raise ValueError(
            f"there are {count} cases and scripts, but inputs has lines for {runs}. "
            "Give one list of lines for each."
        )


def _complete_mistake(mistake: Mistake, exercise: Exercise, whole: Callable[[str], str]) -> None:
    mistake.section = mistake.section or exercise.section
    if mistake.because and not mistake.finds:
        raise ValueError(f"because in {mistake.id} needs finds: the code that it speaks of.")
    try:
        re.compile(f".*(?:{mistake.finds})")
    except re.error as error:
        raise ValueError(f"finds in {mistake.id} is not a regular expression: {error}.") from None
    if mistake.change:
        if len(mistake.change) != 2 or mistake.change[0] not in exercise.answer:
            raise ValueError(f"change in {mistake.id} must be [text in the answer, new text].")
        mistake.code = exercise.answer.replace(mistake.change[0], mistake.change[1], 1)
    elif mistake.code:
        mistake.code = whole(mistake.code)
    elif not mistake.when:
        raise ValueError(f"the mistake {mistake.id} needs code, change or when.")
