"""Says what an answer is held to, so that nobody fails for a rule never stated."""

from cardlab_tutor.errors.words import with_and
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.layout import where_to_write


def rule(exercise: Exercise) -> str:
    """What to put under the prompt. Empty if an answer is held to nothing but its results."""
    if exercise.kind == "written":
        return where_to_write(exercise)
    if exercise.kind == "test":
        return _for_a_test(exercise)
    if exercise.kind == "choice":
        return "Choose all that are right." if exercise.several else "Choose one."
    sentences = [_for_a_class(exercise) if exercise.is_class else _for_a_function(exercise)]
    return " ".join(filter(None, sentences + _from_settings(exercise)))


def _from_settings(exercise: Exercise) -> list[str]:
    sentences = []
    if exercise.returns_list:
        sentences.append("It must return a new list.")
    if exercise.raises and exercise.raises not in exercise.prompt:
        sentences.append(f"It must raise `{exercise.raises}` for a request that it cannot meet.")
    if exercise.forbid:
        names = [f"{each.partition('.')[0]}.{each.rpartition('.')[2]}" for each in exercise.forbid]
        makers = dict.fromkeys(f"{n.split('.')[0]}'s `{n.split('.')[1]}`" for n in names)
        sentences.append(f"It may not call {' or '.join(makers)}.")
    if exercise.compare_prompts:
        sentences.append("The words inside each `input(...)` are checked too.")
    elif exercise.inputs:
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
