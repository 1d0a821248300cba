"""Says what an answer is held to, so that nobody fails for a rule never stated."""

from cardlab._guard.stand_ins import standing_in
from cardlab._guard.watch import Watch
from cardlab_tutor.diagnosis.testing_words import rule_for_a_test
from cardlab_tutor.errors.words import with_and
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.layout import where_to_write
from cardlab_tutor.judge.comparing import only_prints
from cardlab_tutor.runner.cases import Case, cases, defined, signature
from cardlab_tutor.runner.trials import Trial, attempt, model, spied_on


def changed_by_answer(exercise: Exercise) -> dict[str, bool]:
    """Each parameter that can be changed in place, and whether the model answer ever does so."""
    names = list(signature(exercise).parameters)
    if exercise.shuffles:
        return dict.fromkeys(names[:1], exercise.compare == "shuffle")
    changed: dict[str, bool] = {}
    for trial in map(_with_its_arguments, cases(exercise)):
        for name, before, after in zip(names, trial.before, trial.after, strict=False):
            if before.plain != after.plain or _can_change(before.text):
                changed[name] = changed.get(name, False) or before.plain != after.plain
    return {name: changed[name] for name in names if name in changed}


def _can_change(spelt: str) -> bool:
    return spelt.startswith(("[", "{", "set(")) or (spelt.startswith("(") and "[" in spelt)


def _with_its_arguments(case: Case) -> Trial:
    if not case.script or case.exercise.is_class:
        return model(case)
    noted = Trial(case)
    with standing_in({}) as printed:
        answer = defined(case.exercise, case.exercise.answer)
        attempt(Watch(), printed, spied_on(answer, noted), case)
    return noted


def rule(exercise: Exercise) -> str:
    """What to put under the prompt. Empty if an answer is held to nothing but its results."""
    if exercise.kind == "written":
        return where_to_write(exercise)
    if exercise.kind == "test":
        return rule_for_a_test(exercise)
    if exercise.kind == "choice":
        return "Choose all that are right." if exercise.several else "Choose one."
    sentences = [_for_a_class(exercise) if exercise.is_class else _for_a_function(exercise)]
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
    return " ".join(filter(None, sentences))


def _for_a_function(exercise: Exercise) -> str:
    changed = changed_by_answer(exercise)
    if exercise.arguments == "any" and changed:
        parts = [f"may change {_listed(list(changed))}, but need not"]
    else:
        parts = _musts(changed)
    if only_prints(exercise):
        parts.append("must print its result, and return nothing")
    return f"Your function {', and '.join(parts)}." if parts else ""


def _for_a_class(exercise: Exercise) -> str:
    tried = dict.fromkeys(step for case in cases(exercise) for step in case.steps)
    forms = [step.form.format("…").removeprefix("….") for step in tried]
    parts = [f"is checked through {_listed(forms)}"] if forms else []
    parts += [] if exercise.arguments == "any" else _musts(changed_by_answer(exercise))
    return f"Your class {', and '.join(parts)}." if parts else ""


def _musts(changed: dict[str, bool]) -> list[str]:
    forms = {True: "must change {} in place", False: "must leave {} unchanged"}
    names = {way: [name for name in changed if changed[name] is way] for way in forms}
    return [form.format(_listed(names[way])) for way, form in forms.items() if names[way]]


def _listed(names: list[str]) -> str:
    return with_and([f"`{name}`" for name in names])
