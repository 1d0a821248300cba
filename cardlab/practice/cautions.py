"""What the author of an exercise should look at. None of it stops a file from being used."""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import Any

from cardlab._arguments import suggestion
from cardlab._running.names import names_in
from cardlab.practice.exercises import Exercise
from cardlab.practice.exercises.programs import INPUTS
from cardlab.practice.marking import classes
from cardlab.practice.marking.cases import cases, defined, scope, signature
from cardlab.practice.marking.rules import changed_by_answer
from cardlab.practice.marking.trials import model
from cardlab.practice.marking.values import instances_in

_FOR_CONDITIONS = ("result", "expected", "after", "error", "printed")
_WORDS_FOR_TEXT = re.compile(r"(\b|_)(str|repr|print\w*)(\b|_)", re.IGNORECASE)


def cautions(exercise: Exercise) -> Iterator[str]:
    yield from exercise.cautions
    if not exercise.is_code:
        return
    changed = [name for name, changes in changed_by_answer(exercise).items() if changes]
    if changed and not exercise.arguments and not exercise.shuffles:
        yield (
            f"the answer changes its argument {changed[0]}, so students must change it in just the "
            'same way. If that is meant, add arguments = "like-answer". If only the result '
            'matters, add arguments = "any".'
        )
    for mistake in exercise.mistake:
        yield from unknown_names(f"the when of {mistake.id}", mistake.when, exercise)
    yield from unknown_names("accept", exercise.accept, exercise)
    if unseen := unseen_object(exercise):
        yield unseen
    if exercise.is_class:
        yield from _about_a_class(exercise)
    elif any(len(model(case).asked) < len(case.typed or ()) for case in cases(exercise)):
        yield f"the answer leaves some typed lines unread. Group them by run, as in {INPUTS}."


def unknown_names(where: str, condition: str, exercise: Exercise) -> Iterator[str]:
    parameters = list(signature(exercise).parameters)
    known = {*scope(exercise.sheet), *vars(builtins), *parameters, *_FOR_CONDITIONS}
    known |= {f"after.{name}" for name in parameters}
    names = names_in(condition)
    used = set(names.reads - names.binds) if names else set()
    for node in ast.walk(ast.parse(condition)):
        match node:
            case ast.Attribute(ast.Name("after"), name):
                used.add(f"after.{name}")
    for name in sorted(used - known):
        yield f"{where} uses the name {name!r}, which does not exist.{suggestion(name, known)}"


def unseen_object(exercise: Exercise) -> str:
    """Why a case that gives an object would pass whatever was in it, if there is such a case."""
    for case in cases(exercise):
        for found in instances_in(model(case).result.plain):
            if not found.seen and not exercise.accept:
                return (
                    f"a case gives a {found.kind}, and nothing says what to compare in it, so any "
                    f"{found.kind} would pass. Use scripts that end in a number, a text or a list."
                )
    return ""


def _about_a_class(exercise: Exercise) -> Iterator[str]:
    kind: Any = defined(exercise, exercise.answer)
    scripts, told = "\n".join(exercise.scripts), _told(exercise)
    steps = {step.name for case in cases(exercise) for step in case.steps}
    read = set(re.findall(r"\.(\w+)", scripts))
    inside = {name for each in classes.methods(kind).values() for name in each.__code__.co_names}
    for name in classes.methods(kind):
        is_for_operator = name.endswith("__") and name not in ("__init__", "__post_init__")
        is_seen = not name.startswith("_") or (is_for_operator and not scripts)
        is_helper = name in inside and not re.search(rf"\b{name}\b", exercise.prompt)
        if is_seen and name in vars(kind) and name not in steps | read and not is_helper:
            yield f"{name} is never tried, so a wrong one would pass. Add scripts that use it."
    if steps & {"__str__", "__repr__"} and not _WORDS_FOR_TEXT.search(exercise.prompt):
        yield "the text from __str__ or __repr__ is compared, but the prompt does not ask for it."
    for name in sorted(read & set(re.findall(r"(?:self\.|^ +)(\w+) *[:=]", exercise.answer, re.M))):
        if not re.search(rf"\b{name}\b", told):
            yield f"a script reads .{name}, but students are not told to use that name."
    for name in re.findall(r"\braise +(\w+)", exercise.answer):
        if steps and name not in (exercise.raises, "StopIteration", "NotImplementedError"):
            yield f'students need not raise {name}. If they should, add raises = "{name}".'


def _told(exercise: Exercise) -> str:
    sheet = exercise.sheet
    texts = [sheet.intro, sheet.setup, *(each.prompt for each in sheet.exercise)]
    return "\n".join([*texts, *re.findall(r"(?:self\.|def )(\w+)", exercise.starter)])
