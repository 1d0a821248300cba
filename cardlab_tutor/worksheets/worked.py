"""One worked call, to go under an exercise's prompt."""

from cardlab_tutor.diagnosis.pasting import call_of, script_of
from cardlab_tutor.diagnosis.testing_words import worked_assert
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.runner.casekit import cards
from cardlab_tutor.runner.cases import Case, cases, signature
from cardlab_tutor.runner.trials import model

_LONGEST = 450


def worked_call(exercise: Exercise) -> str:
    """Markdown. Empty if no case is short, or if the result would be the answer itself."""
    if not exercise.is_code or exercise.kind == "predict":
        return ""
    options = [_a_shuffle(exercise)] if exercise.shuffles else map(_worked, cases(exercise))
    options = [worked_assert(exercise)] if exercise.kind == "test" else options
    code = next((each for each in options if 0 < len(each) < _LONGEST), "")
    return f"For example:\n\n```python\n{code}\n```" if code and "```" not in code else ""


def _a_shuffle(exercise: Exercise) -> str:
    where = "deck might now be" if exercise.compare == "shuffle" else "might give"
    before, after = cards("2S 3S 4S"), cards("4S 2S 3S")
    return f"deck = {before}\n{exercise.name}(deck)\n# {where} {after}"


def _worked(case: Case) -> str:
    right, names = model(case), signature(case.exercise).parameters
    if not right.finished or case.steps:
        return ""
    changes = zip(names, right.before, right.after, strict=False)
    left = {name: new.plain for name, old, new in changes if old.plain != new.plain}
    left = {} if case.exercise.arguments == "any" else left
    if case.script:
        code = script_of(case)
    elif not right.before and not case.typed:
        return _of_a_constant(case)
    elif code := call_of(case, case.arguments({}), list(left)):
        code = code.rpartition("\n")[0] if left else code
    facts = [f"with {', '.join(map(repr, case.typed))} typed"] if case.typed else []
    if right.returned is not None or not (left or right.printed):
        facts.append(f"yields {right.result.text}" if right.lazy else f"gives {right.returned!r}")
    elif right.printed:
        facts += ["prints:", *right.printed.split("\n")]
    facts += [f"{name} is now {value!r}" for name, value in left.items()]
    if not code or any(" at 0x" in fact or "\n" in fact for fact in facts):
        return ""
    return "\n".join([code, *(f"# {fact}" for fact in facts)])


def _of_a_constant(case: Case) -> str:
    """With no arguments there is only one result, so only its start is given away."""
    result = model(case).returned
    if type(result) is not list or len(result) < 5:
        return ""
    return f"{case.exercise.name}()\n# gives {len(result)} items, such as {result[0]!r}"
