"""One worked call, to go under an exercise's prompt."""

import ast

from cardlab_tutor.diagnosis.pasting import call_of, script_of
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.runner.casekit import cards
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.tasks import Case

_LONGEST = 450


def worked_call(exercise: Exercise) -> str:
    """Markdown. Empty if no case is short, or if the result would be the answer itself."""
    if not exercise.is_code or exercise.kind == "predict":
        return ""
    key = compile_key(exercise)
    options = [_worked(key, *each) for each in zip(key.task.cases, key.expected, strict=True)]
    if exercise.shuffles or exercise.kind == "test":
        options = [_a_shuffle(exercise) if exercise.shuffles else _an_assert(exercise)]
    code = next((each for each in options if 0 < len(each) < _LONGEST), "")
    return f"For example:\n\n```python\n{code}\n```" if code and "```" not in code else ""


def _a_shuffle(exercise: Exercise) -> str:
    where = "deck might now be" if exercise.compare == "shuffle" else "might give"
    before, after = cards("2S 3S 4S"), cards("4S 2S 3S")
    return f"deck = {before}\n{exercise.name}(deck)\n# {where} {after}"


def _an_assert(exercise: Exercise) -> str:
    """The model test's first line, if that is an assert, and would not pass by itself."""
    for node in ast.parse(exercise.answer).body:
        match node:
            case ast.FunctionDef(name=exercise.name, body=[ast.Assert() as first, *_]):
                node.body = [first]
                if not verdict_on(exercise, defined(exercise, ast.unparse(node))).passed:
                    return ast.get_source_segment(exercise.answer, first) or ""
    return ""


def _worked(key: Key, case: Case, right: Trial) -> str:
    if not right.finished or case.steps:
        return ""
    changes = zip(key.task.parameters, right.before, right.after, strict=False)
    left = {name: new.plain for name, old, new in changes if old.plain != new.plain}
    left = {} if key.exercise.arguments == "any" else left
    if case.script:
        code = script_of(key, case)
    elif not right.before and not case.typed:
        return _of_a_constant(key, right.returned)
    elif code := call_of(key, case, list(left)):
        code = code.rpartition("\n")[0] if left else code
    facts = [f"with {', '.join(map(repr, case.typed))} typed"] if case.typed else []
    if right.returned is not None or not (left or right.printed):
        facts.append(
            f"yields {right.result.text}" if right.is_lazy else f"gives {right.returned!r}"
        )
    elif right.printed:
        facts += ["prints:", *right.printed.split("\n")]
    facts += [f"{name} is now {value!r}" for name, value in left.items()]
    if not code or any(" at 0x" in fact or "\n" in fact for fact in facts):
        return ""
    return "\n".join([code, *(f"# {fact}" for fact in facts)])


def _of_a_constant(key: Key, result: object) -> str:
    """With no arguments there is only one result, so only its start is given away."""
    if type(result) is not list or len(result) < 5:
        return ""
    return f"{key.exercise.name}()\n# gives {len(result)} items, such as {result[0]!r}"
