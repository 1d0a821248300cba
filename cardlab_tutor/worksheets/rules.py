"""Says what an answer is held to, so that nobody fails for a rule never stated."""

from typing import Any

from cardlab_tutor.errors.words import with_and
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.compiling import compile_key, model_names
from cardlab_tutor.exercises.layout import figure, where_to_write
from cardlab_tutor.runner import casekit
from cardlab_tutor.runner.programs import values_in
from cardlab_tutor.source.constructs import in_words

_EXITING = "call `sys.exit` (with a message, or a number that is not 0)"
_MATCHES = {
    "exact": "What it prints must match exactly, spaces and all.",
    "spacing": "What it prints must match. Blank lines do not count, and two spaces count as one.",
    "words": "What it prints must have the same words and numbers, whatever its punctuation.",
}


def rule(exercise: Exercise) -> str:
    """What to put under the prompt. Empty if an answer is held to nothing but its results."""
    if exercise.kind == "written":
        return where_to_write(exercise)
    if exercise.kind == "test":
        return _for_a_test(exercise)
    if exercise.kind == "choice":
        return "Choose all that are right." if exercise.several else "Choose one."
    kinds = {"class": _for_a_class, "function": _for_a_function, "program": _for_a_program}
    sentences = [kinds[exercise.noun](exercise), *_from_settings(exercise), *_ways(exercise)]
    return " ".join(filter(None, sentences + _on_chance(exercise)))


def parts(exercise: Exercise) -> str:
    """What each is worth, as a list in Markdown."""
    return "\n".join(
        f"- {part.title}: {figure(part.points)} {'point' if part.points == 1 else 'points'}"
        + (", tried only when your teacher marks it" if part.hidden else "")
        for part in exercise.part
    )


def _for_a_program(exercise: Exercise) -> str:
    key, sentences = compile_key(exercise), ["Write a whole program."]
    given = {name for case in key.task.cases for name in values_in(case.given, _scope(exercise))}
    if given:
        sentences.append(f"Keep the first line that sets {_listed(sorted(given))}: we try others.")
    if exercise.variables:
        sentences.append(f"It must leave its result in {_listed(exercise.variables)}.")
    if any(group.argv for group in exercise.groups):
        sentences.append("Its arguments are in `sys.argv`.")
    if key.only_prints or exercise.match:
        sentences.append(_MATCHES[exercise.matching])
    return " ".join(sentences)


def _scope(exercise: Exercise) -> dict[str, Any]:
    return casekit.names() | model_names(exercise.sheet)


def _ways(exercise: Exercise) -> list[str]:
    task, sentences = compile_key(exercise).task, []
    if task.require:
        sentences.append(f"It must use {with_and([*map(in_words, task.require)])}.")
    if task.banned:
        sentences.append(f"It may not use {' or '.join(map(in_words, task.banned))}.")
    if task.forbid:
        names = [(each.partition(".")[0], each.rpartition(".")[2]) for each in task.forbid]
        makers = dict.fromkeys(f"{module}'s `{name}`" for module, name in names)
        sentences.append(f"It may not call {' or '.join(makers)}.")
    return sentences


def _on_chance(exercise: Exercise) -> list[str]:
    cases = compile_key(exercise).task.cases
    if any(case.draws is not None for case in cases):
        return [
            "Take what you need by chance straight from `randint`, `randrange` or `choice`, "
            "since we fix what they give. So write `randint(1, 6)`, and not `randrange(6) + 1`."
        ]
    return (
        ["It is tried many times, and any fair method passes."]
        if any(c.tries for c in cases)
        else []
    )


def _from_settings(exercise: Exercise) -> list[str]:
    sentences = []
    if exercise.returns_list:
        sentences.append("It must return a new list.")
    if unsaid := [name for name in exercise.raises if name not in exercise.prompt]:
        ways = " or ".join(_EXITING if n == "SystemExit" else f"raise `{n}`" for n in unsaid)
        sentences.append(f"It must {ways} for a request that it cannot meet.")
    if exercise.compare_messages:
        sentences.append(f"The words in each {_listed(exercise.compare_messages)} are checked too.")
    if exercise.match and not exercise.is_program:
        sentences.append(_MATCHES[exercise.match])
    if exercise.compare_prompts:
        sentences.append("The words inside each `input(...)` are checked too.")
    elif any(group.inputs for group in exercise.groups):
        sentences.append("Put any question inside `input(...)`, in words of your own.")
    if exercise.tolerance:
        sentences.append(f"A decimal number may be out by up to {exercise.tolerance:g}.")
    return sentences


def _for_a_test(exercise: Exercise) -> str:
    count, name = len(exercise.fault), compile_key(exercise).task.parameters[0]
    faulty = f"each of {count} faulty ones" if count > 1 else "a faulty one"
    return (
        f"Your test must finish quietly when it is given a right `{name}`, and "
        f"fail when it is given {faulty}."
    )


def _for_a_function(exercise: Exercise) -> str:
    changed = compile_key(exercise).changes
    if exercise.arguments == "any" and changed:
        parts = [f"may change {_listed(list(changed))}, but need not"]
    else:
        parts = _musts(changed)
    if compile_key(exercise).only_prints:
        parts.append("must print its result, and return nothing")
    return f"Your function {', and '.join(parts)}." if parts else ""


def _for_a_class(exercise: Exercise) -> str:
    tried = dict.fromkeys(step for case in compile_key(exercise).task.cases for step in case.steps)
    forms = [step.form.format("…").removeprefix("….") for step in tried]
    parts = [f"is checked through {_listed(forms)}"] if forms else []
    parts += [] if exercise.arguments == "any" else _musts(compile_key(exercise).changes)
    return f"Your class {', and '.join(parts)}." if parts else ""


def _musts(changed: dict[str, bool]) -> list[str]:
    forms = {True: "must change {} in place", False: "must leave {} unchanged"}
    names = {way: [name for name in changed if changed[name] is way] for way in forms}
    return [form.format(_listed(names[way])) for way, form in forms.items() if names[way]]


def _listed(names: list[str]) -> str:
    return with_and([f"`{name}`" for name in names])
