"""Says what an answer may do to its arguments, so that nobody fails for a rule never stated."""

from cardlab._running.guard import Watch
from cardlab._running.stand_ins import standing_in
from cardlab.practice.exercises import Exercise
from cardlab.practice.marking.cases import Case, cases, defined, signature
from cardlab.practice.marking.comparing import only_prints
from cardlab.practice.marking.trials import Trial, attempt, model, spied_on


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
    if not case.script:
        return model(case)
    noted = Trial(case)
    with standing_in({}) as printed:
        answer = defined(case.exercise, case.exercise.answer)
        attempt(Watch(), printed, spied_on(answer, noted), case)
    return noted


def rule(exercise: Exercise) -> str:
    """What to put under the prompt. Empty if there is nothing that an answer could change."""
    changed = changed_by_answer(exercise)
    changes, keeps = ([name for name in changed if changed[name] is way] for way in (True, False))
    if exercise.arguments == "any" and changed:
        parts = [f"may change {_listed(list(changed))}, but need not"]
    else:
        parts = [f"must change {_listed(changes)} in place"] * bool(changes)
        parts += [f"must leave {_listed(keeps)} unchanged"] * bool(keeps)
    parts += ["must print its result, and return nothing"] * only_prints(exercise)
    return f"Your function {', and '.join(parts)}." * bool(parts)


def _listed(names: list[str]) -> str:
    *others, last = [f"`{name}`" for name in names] or [""]
    return f"{', '.join(others)} and {last}" if others else last
