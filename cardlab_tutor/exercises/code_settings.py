"""The settings that a function, a class and a program have in common."""

import math
import re
from collections.abc import Callable
from typing import Any

from cardlab._arguments import one_of
from cardlab_tutor.exercises.data_files import check_files
from cardlab_tutor.exercises.definitions import Exercise, Mistake, Part
from cardlab_tutor.exercises.layout import figure
from cardlab_tutor.exercises.random_cases import MOST_RANDOM
from cardlab_tutor.exercises.records import record, tidy, with_our_names
from cardlab_tutor.exercises.runs import INPUTS, with_runs_read
from cardlab_tutor.runner.printing import MATCHES
from cardlab_tutor.source.cells import UNREADABLE

NO_BREAK_SPACE = (
    "There is a no-break space, which looks like a space and often comes with pasted text. "
    "Delete the spaces there, and type them again."
)
BACKSLASH = (
    "Between double quotes, TOML takes a backslash for itself, and makes \\n a new line. "
    "Put code that has a backslash between ''' and '''."
)
MOST_PARTS = 50
_ONE_OR_MANY = ("raises", "compare_messages", "require", "forbid", "variables")


def code_exercise(table: dict[str, Any]) -> Exercise:
    alone = {key: table[key].split() for key in _ONE_OR_MANY if isinstance(table.get(key), str)}
    exercise = record(Exercise, with_runs_read(table) | alone)
    exercise.mistake = [record(Mistake, each) for each in table.get("mistake", [])]
    _complete_parts(exercise, has_points="points" in table)
    if not exercise.answer:
        raise ValueError("answer is missing.")
    if exercise.choices:
        raise ValueError('choices goes only with kind = "choice".')
    if not 0 <= exercise.tolerance < math.inf:
        raise ValueError("tolerance must be a small number, such as 0.01.")
    one_of("compare", exercise.compare, ["exact", "any-order", "shuffle", "shuffled-copy"])
    one_of("match", exercise.matching, MATCHES)
    for name in sorted({*exercise.compare_messages} - {*exercise.raises}):
        raise ValueError(f"compare_messages has {name}, so raises must have it too.")
    if exercise.compare_prompts and not any(group.inputs for group in exercise.groups):
        raise ValueError(f"compare_prompts needs lines to type, as in {INPUTS}.")
    for group in exercise.groups:
        group.scripts = [tidy(script) for script in group.scripts]
        check_files(group.files)
        if not 1 <= group.random_count <= MOST_RANDOM:
            raise ValueError(f"random_count must be from 1 to {MOST_RANDOM}.")
    return exercise


def _complete_parts(exercise: Exercise, has_points: bool) -> None:
    tables: list[Any] = exercise.part
    if len(tables) > MOST_PARTS:
        raise ValueError(f"there are {len(tables)} parts, and the limit is {MOST_PARTS}.")
    exercise.part = [
        record(Part, with_runs_read(with_our_names(each)) if isinstance(each, dict) else each)
        for each in tables
    ]
    for part in exercise.part:
        if not 0 < part.points < math.inf:
            raise ValueError(f"the part {part.title!r} must have points above 0, such as 2 or 0.5.")
    if exercise.part:
        total = round(sum(part.points for part in exercise.part), 6)
        if has_points and not math.isclose(exercise.points, total):
            raise ValueError(
                f"points is {exercise.points}, but the parts add up to {figure(total)}. Make them "
                "agree, or leave that line out."
            )
        exercise.points = total


def ensure_readable(answer: str) -> None:
    try:
        compile(answer, "answer", "exec", dont_inherit=True)
    except UNREADABLE as error:
        tip = f" {NO_BREAK_SPACE}" if "\xa0" in answer else ""
        tip += f" {BACKSLASH}" if "unterminated" in str(error) and "\n" in answer else ""
        raise ValueError(f"Python cannot read the answer: {error}.{tip}") from None


def complete_mistakes(exercise: Exercise, whole: Callable[[str], str]) -> None:
    """`whole` makes a complete answer of a mistake's code."""
    for mistake in exercise.mistake:
        mistake.section = mistake.section or exercise.section
        _check_words(mistake)
        if mistake.change:
            if len(mistake.change) != 2 or mistake.change[0] not in exercise.answer:
                raise ValueError(f"change in {mistake.id} must be [text in the answer, new text].")
            mistake.code = exercise.answer.replace(mistake.change[0], mistake.change[1], 1)
        elif mistake.code:
            mistake.code = whole(mistake.code)
        elif not mistake.when:
            raise ValueError(f"the mistake {mistake.id} needs code, change or when.")
        if mistake.credit and (not mistake.code or exercise.shuffles):
            raise ValueError(
                f"credit in {mistake.id} needs code or change, and cases to run it on."
            )
        if mistake.credit and not 0 < mistake.credit <= exercise.points:
            most = figure(exercise.points)
            raise ValueError(f"credit in {mistake.id} must be from 0 to the exercise's {most}.")


def _check_words(mistake: Mistake) -> None:
    if mistake.because and not mistake.finds:
        raise ValueError(f"because in {mistake.id} needs finds: the code that it speaks of.")
    try:
        re.compile(f".*(?:{mistake.finds})")
    except re.error as error:
        raise ValueError(f"finds in {mistake.id} is not a regular expression: {error}.") from None
