"""What the author of an exercise should look at. None of it stops a file from being used."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cardlab._arguments import suggestion
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.compiling import compile_key, model_names
from cardlab_tutor.exercises.forms import PLACE
from cardlab_tutor.exercises.reading import as_table
from cardlab_tutor.exercises.runs import INPUTS
from cardlab_tutor.runner import casekit
from cardlab_tutor.runner.values import Instance, instances_in
from cardlab_tutor.source import classes
from cardlab_tutor.source.global_names import names_in
from cardlab_tutor.worksheets.carrying import needs_an_answer

_FOR_CONDITIONS = ("result", "expected", "after", "error", "printed", "typed")
_WORDS_FOR_TEXT = re.compile(r"(\b|_)(str|repr|print\w*)(\b|_)", re.IGNORECASE)


def cautions(exercise: Exercise) -> Iterator[str]:
    yield from exercise.cautions
    if not exercise.is_code:
        return
    key = compile_key(exercise)
    changed = [name for name, changes in key.changes.items() if changes]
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
    elif _leaves_lines_unread(exercise):
        yield f"the answer leaves some typed lines unread. Group them by run, as in {INPUTS}."
    if exercise.is_program:
        yield from _about_a_program(exercise)
    yield from _about_what_counts(exercise)


def _leaves_lines_unread(exercise: Exercise) -> bool:
    """In a run that its author listed. A `random_case` cannot always know how many are needed."""
    key, listed = compile_key(exercise), [run for group in exercise.groups for run in group.inputs]
    typed = [case.typed for case in key.task.cases]
    return any(
        len(key.expected[typed.index(run)].asked) < len(run) for run in listed if run in typed
    )


def _about_a_program(exercise: Exercise) -> Iterator[str]:
    key = compile_key(exercise)
    printed = [turn.text for trial in key.expected for turn in trial.talk if not turn.asks]
    if exercise.variables and printed and not exercise.match:
        yield 'only its variables are compared. To compare its printing too, add match = "spacing".'
    elif not exercise.match and any(text.startswith(" ") for text in printed):
        yield 'spaces at the start of a line are not compared. If they matter, add match = "exact".'
    pairs = (pair for trial in key.expected for pair in pairwise(trial.talk))
    leads = [said.text for said, then in pairs if not said.asks and then.asks and not then.text]
    if any(text.rstrip().endswith(("?", ":")) for text in leads):
        yield "students must print its questions word for word. To free them, ask in input(...)."


def _about_what_counts(exercise: Exercise) -> Iterator[str]:
    if unused := _only_in_the_prompt(exercise):
        yield f"{{{{{unused}}}}} is in its prompt alone, and changes no expected result."
    if exercise.part and exercise.has_cases:
        yield "the cases above its first part earn no points. They are only examples."
    has_answers = exercise.sheet.show_answers or exercise.sheet.is_built_in
    if needs_an_answer(exercise) and not has_answers:
        yield (
            "its check needs a model answer, so students get none. It is still marked. To give "
            "them the check, and the answers, put show_answers = true at the top."
        )


def _only_in_the_prompt(exercise: Exercise) -> str:
    tables = as_table(exercise.sheet.text)["exercise"] if exercise.forms else []
    table: Any = next((each for each in tables if each["name"].strip() == exercise.name), {})
    rest = repr([value for key, value in table.items() if key not in ("prompt", "title", "hints")])
    used = {name.partition(".")[0] for name in PLACE.findall(rest)}
    asked = PLACE.findall(table.get("prompt", ""))
    return next((name for name in asked if name.partition(".")[0] not in used), "")


def unknown_names(where: str, condition: str, exercise: Exercise) -> Iterator[str]:
    parameters = compile_key(exercise).task.parameters
    known = {
        *casekit.names(),
        *model_names(exercise.sheet),
        *vars(builtins),
        *parameters,
        *_FOR_CONDITIONS,
    }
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
    for found in _objects_given(exercise):
        if not found.seen and not exercise.accept:
            return (
                f"a case gives a {found.kind}, and nothing says what to compare in it, so any "
                f"{found.kind} would pass. Use scripts that end in a number, a text or a list."
            )
    return ""


def _objects_given(exercise: Exercise) -> list[Instance]:
    results = [trial.result.plain for trial in compile_key(exercise).expected]
    return instances_in(results)


def _about_a_class(exercise: Exercise) -> Iterator[str]:
    kind: Any = model_names(exercise.sheet)[exercise.name]
    scripts = "\n".join(exercise.every_script)
    steps = {case.steps[-1].name for case in compile_key(exercise).task.cases if case.steps}
    read = set(re.findall(r"\.(\w+)", scripts))
    methods = classes.methods(kind)
    inside = {name for each in methods.values() for name in each.__code__.co_names}
    for name in filter(vars(kind).__contains__, methods):
        is_special = name.endswith("__") and name not in ("__init__", "__post_init__", "__new__")
        is_helper = name in inside and not re.search(rf"\b{name}\b", exercise.prompt)
        if not scripts and classes.uses_chance(methods[name]):
            yield (
                f"{name} uses chance, so a wrong one may pass. Add scripts that end in something "
                "certain, such as whether a result is in range."
            )
        elif name in steps | read or is_helper:
            continue
        elif not name.startswith("_") or (is_special and not scripts):
            yield f"{name} is never tried, so a wrong one would pass. Add scripts that use it."
    if steps & {"__str__", "__repr__"} and not _WORDS_FOR_TEXT.search(exercise.prompt):
        yield "the text from __str__ or __repr__ is compared, but the prompt does not ask for it."
    yield from _about_attributes(exercise, kind, read)
    for name in re.findall(r"\braise +(\w+)", exercise.answer):
        if steps and name not in (*exercise.raises, "StopIteration", "NotImplementedError"):
            yield f'students need not raise {name}. If they should, add raises = "{name}".'


def _about_attributes(exercise: Exercise, kind: type, read: set[str]) -> Iterator[str]:
    """Only scripts hold a student to an attribute's name, so they and the prompt must agree."""
    stored = re.findall(r"\bself\.([^\W_]\w*)\b(?!\()|^ +([^\W_]\w*): *\w", exercise.answer, re.M)
    attributes = {first or second for first, second in stored}
    is_returned = _objects_given(exercise)
    asks = is_returned or re.search("attribute|field", exercise.prompt, re.IGNORECASE)
    for name in sorted(attributes - set(classes.methods(kind))):
        if name in read and not re.search(rf"\b{name}\b", _told(exercise)):
            yield f"a script reads .{name}, but students are not told to use that name."
        elif name not in read and asks and re.search(rf"[`.]{name}`", exercise.prompt):
            yield f"the attribute {name} is never compared. If it should be, read it in a script."


def _told(exercise: Exercise) -> str:
    sheet = exercise.sheet
    texts = [sheet.intro, sheet.setup, *(each.prompt for each in sheet.exercise)]
    return "\n".join([*texts, *re.findall(r"(?:self\.|def )(\w+)", exercise.starter)])
