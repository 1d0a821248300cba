"""One worked call, to go under an exercise's prompt."""

import ast

from cardlab_tutor.diagnosis.pasting import call_of, script_of
from cardlab_tutor.diagnosis.runs import setting, transcript
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.choices import lettered
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.runner.casekit import cards
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.tasks import Case
from cardlab_tutor.runner.values import snapshot

_LONGEST = 450


def worked_call(exercise: Exercise) -> str:
    """Markdown. Empty if no case is short, or if the result would be the answer itself."""
    if not exercise.is_code or exercise.kind == "predict":
        return ""
    key = compile_key(exercise)
    every = zip(key.task.cases, key.expected, strict=True)
    shown = [(c, t) for c, t in every if c.part is None or not exercise.part[c.part].hidden]
    if exercise.is_program:
        return next(filter(None, (_a_run(key, *each) for each in shown)), "")
    options = [_worked(key, *each) for each in shown]
    if exercise.shuffles or exercise.kind == "test":
        options = [_a_shuffle(exercise) if exercise.shuffles else _an_assert(exercise)]
    code = next((each for each in options if 0 < len(each) < _LONGEST), "")
    return f"For example:\n\n```python\n{code}\n```" if code and "```" not in code else ""


def _a_run(key: Key, case: Case, right: Trial) -> str:
    """A program that is given nothing would have its whole result given away."""
    text, typed = _run_in_words(key, case, right), ", with what is typed ‹like this›"
    is_fit = (case.text or case.tries) and right.finished and len(text) < 2 * _LONGEST
    if not is_fit or "```" in text:
        return ""
    return f"For example{typed if case.typed else ''}:\n\n```text\n{text}\n```"


def _run_in_words(key: Key, case: Case, right: Trial) -> str:
    before = [f"{line.label}: {line.text}" for line in setting(key.task, case)]
    counts = key.only_prints or key.exercise.match
    said = transcript([turn for turn in right.talk if counts or turn.asks])
    values = right.result.plain.items() if key.task.variables and right.finished else ()
    after = [f"Afterwards, {name} is {snapshot(value).text}" for name, value in values]
    after += [f"Afterwards, {name} holds:\n{text.rstrip()}" for name, text in right.written.items()]
    after += [f"It ends with {right.error}"] if right.error else []
    return "\n\n".join("\n".join(each) for each in (before, said, after) if each)


def what_is_expected(exercise: Exercise, most: int = 12) -> list[str]:
    """For its author: each of the first cases in words, and how many more there are."""
    if exercise.kind == "choice":
        return [f"{each}. {lettered(exercise.choices)[each]}" for each in sorted(exercise.right)]
    key, found = compile_key(exercise), []
    for case, right in [*zip(key.task.cases, key.expected, strict=True)][:most]:
        text = (_run_in_words if exercise.is_program else _call_in_words)(key, case, right)
        part = "" if case.part is None else f"{exercise.part[case.part].title}\n"
        chance = "\n(or what else chance gives, as often as yours does)" if case.tries else ""
        found.append(f"{part}{text[: 4 * _LONGEST]}{chance}")
    more = len(key.expected) - most
    return [*found, f"and {more} more"] if more > 0 else found


def _call_in_words(key: Key, case: Case, right: Trial) -> str:
    call = case.script or f"{key.task.name}({', '.join(each.text for each in right.before)})"
    lines = [call, *(step.form.format("it") for step in case.steps)]
    lines += [f"with {', '.join(map(repr, case.typed))} typed"] if case.typed else []
    if right.printed and (right.gave_nothing or key.exercise.match):
        lines.append(f"prints:\n{right.printed}")
    if right.error or not (right.gave_nothing and right.printed):
        lines.append(f"raises {right.error}" if right.error else f"gives {right.result.text}")
    return "\n".join([*lines, _run_in_words(key, case, right) if right.finished else ""]).strip()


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
    elif not right.before and not (case.typed or case.tries or case.draws):
        return _of_a_constant(key, right.returned)
    elif code := call_of(key, case, list(left)):
        code = code.rpartition("\n")[0] if left else code
    facts = [f"with {', '.join(map(repr, case.typed))} typed"] if case.typed else []
    facts += [f"when chance gives {', then '.join(map(repr, case.draws))}"] if case.draws else []
    gives, prints = ("might give", "might print:") if case.tries else ("gives", "prints:")
    if right.returned is not None or not (left or right.printed):
        facts.append(
            f"yields {right.result.text}" if right.is_lazy else f"{gives} {right.returned!r}"
        )
    elif right.printed:
        facts += [prints, *right.printed.split("\n")]
    facts += [f"{name} now holds {text!r}" for name, text in right.written.items()]
    facts += [f"{name} is now {value!r}" for name, value in left.items()]
    if not code or any(" at 0x" in fact or "\n" in fact for fact in facts):
        return ""
    return "\n".join([code, *(f"# {fact}" for fact in facts)])


def _of_a_constant(key: Key, result: object) -> str:
    """With no arguments there is only one result, so only its start is given away."""
    if type(result) is not list or len(result) < 5:
        return ""
    return f"{key.exercise.name}()\n# gives {len(result)} items, such as {result[0]!r}"
