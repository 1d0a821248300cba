"""What to say about a learner's test, and about an exercise that asks for one."""

import ast
import functools
import inspect
import linecache
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.runner import bytecode
from cardlab_tutor.runner.cases import defined, signature
from cardlab_tutor.runner.source_lookup import Place, definitions, home
from cardlab_tutor.runner.testing import Attempt, Call, Testing, tested, version
from cardlab_tutor.views.reports import Line


@dataclass(frozen=True)
class Finding:
    id: str
    says: str
    lines: list[Line] = field(default_factory=list)
    place: Place | None = None


def parameter(exercise: Exercise) -> str:
    """The name by which the worksheet knows the subject."""
    return next(iter(signature(exercise).parameters))


def rule_for_a_test(exercise: Exercise) -> str:
    count = len(exercise.fault)
    faulty = f"each of {count} faulty ones" if count > 1 else "a faulty one"
    return (
        f"Your test must finish quietly when it is given a right `{parameter(exercise)}`, and "
        f"fail when it is given {faulty}."
    )


def worked_assert(exercise: Exercise) -> str:
    """The model test's first line, if that is an assert, and would not pass by itself."""
    for node in ast.parse(exercise.answer).body:
        match node:
            case ast.FunctionDef(name=exercise.name, body=[ast.Assert() as first, *_]):
                node.body = [first]
                alone = _of(exercise, ast.unparse(node))
                if alone.missed:
                    return ast.get_source_segment(exercise.answer, first) or ""
    return ""


def finding(exercise: Exercise, test: Any, testing: Testing) -> Finding:
    """Why it does not pass."""
    name = _their_parameter(test) or parameter(exercise)
    if testing.is_unsteady:
        says = (
            f"Your test accepts a right `{name}` at first, but not when it is run again. Does it "
            "use up something that is made outside the `def`?"
        )
        return Finding("keeps-state", says)
    if not testing.right.accepts:
        return _on_a_right_one(exercise, testing.right, name)
    count = len(exercise.fault)
    versions = "versions" if count > 1 else "version"
    lines = [Line("Caught", f"{count - len(testing.missed)} of {count} faulty {versions}")]
    if flaw := next(_flaws(exercise, test, testing, name), None):
        return Finding(flaw.id, flaw.says, lines, flaw.place)
    slipped = testing.missed[0]
    says = f"A faulty `{name}` gets past your test. {slipped.says}"
    for mistake in exercise.mistake:
        if _of(exercise, mistake.code).missed == testing.missed:
            return Finding(mistake.id, f"{says} {mistake.says}", lines)
    return Finding(f"misses-{slipped.id}", says, lines)


@functools.cache
def _of(exercise: Exercise, code: str) -> Testing:
    return tested(exercise, defined(exercise, code))


def _their_parameter(test: Any) -> str:
    code = getattr(test, "__code__", None)
    return (
        str(code.co_varnames[0]) if inspect.isfunction(test) and code and code.co_argcount else ""
    )


def _on_a_right_one(exercise: Exercise, attempt: Attempt, name: str) -> Finding:
    trial, error = attempt.trial, attempt.trial.error
    place = trial.places[-1] if trial.places else None
    if call := attempt.refused:
        wanted = bytecode.signature(version(exercise, attempt.code))
        why = f"It is called as `{name}{wanted}`." if attempt.misfit else exercise.refusal
        says = f"Your test gives `{name}` something that it is not meant for. {why}"
        return Finding("not-allowed", says, [*_shown(call, "You gave it")], call.place)
    if trial.halted:
        known = COMMON.get(trial.halted, COMMON["never-ends"])
        return Finding(known.id, known.says, place=place)
    stopped = Line("It stopped with", f"{type(error).__name__}: {error}"[:300])
    if raiser := next((each for each in attempt.calls if each.error is error), None):
        says = f"A right `{name}` raises an error when it is given this, and that stops your test."
        return Finding("subject-raises", says, [*_shown(raiser, "You gave it"), stopped], place)
    if not isinstance(error, AssertionError):
        kind, words = trial.explanation or ("raises-an-error", "")
        says = f"Your test stops with an error, even when `{name}` is right. {words}"
        return Finding(kind, says.strip(), [stopped], place)
    if not attempt.calls:
        says = f"Your test fails before it has called `{name}`, so it would fail a right one too."
        return Finding("fails-before-calling", says, place=place)
    says = f"Your test fails when it is given a right `{name}`."
    if attempt.code != exercise.subject:
        says += " It accepts another right one, so it asks for more than the exercise promises."
    behind = _behind(attempt, place)
    label = "You gave it" if behind else "Last, you gave it"
    lines = [line for call in behind or [attempt.calls[-1]] for line in _shown(call, label)]
    return Finding("rejects-a-right-one", says, lines, place)


def _behind(attempt: Attempt, place: Place | None) -> list[Call]:
    """The calls in a failed assert's line, or else those whose results it names."""
    found: list[Call] = []
    for call in reversed(attempt.calls):
        if call.place != place or (found and call.offset >= found[0].offset):
            break
        found.insert(0, call)
    if found or not place:
        return found
    kept = {}
    for call in attempt.calls:
        if assigned := re.match(r"\s*(\w+) *= *\w+\(", linecache.getline(*call.place)):
            kept[assigned[1]] = call
    used = re.findall(r"\w+", re.sub(r"""(["']).*?\1""", "", linecache.getline(*place)))
    return [call for name, call in kept.items() if name in used]


def _shown(call: Call, label: str) -> Iterator[Line]:
    texts = [each.text for each in call.given]
    texts += [f"{name}={each.text}" for name, each in call.options.items()]
    only = call.given[0].plain if len(texts) == len(call.given) == 1 else None
    yield Line(label, ", ".join(texts) or "nothing", only)
    if call.result:
        yield Line("It rightly gave", call.result.text, call.result.plain)


def _flaws(exercise: Exercise, test: Any, testing: Testing, name: str) -> Iterator[Finding]:
    """What makes a test, or one of its asserts, unable to fail."""
    calls, returned = testing.right.calls, testing.right.trial.returned
    if inspect.isgenerator(returned):
        yield Finding("yields", "Your test has a `yield`, so calling it runs none of its lines.")
    if not calls:
        says = (
            f"Your test never calls `{name}`, the function that it is given, so it cannot tell a "
            "right one from a faulty one."
        )
        yield Finding("never-calls", says)
    if isinstance(returned, bool):
        says = (
            f"Your test returns `{returned}`, but nothing looks at what a test returns. To fail, "
            "it must stop: put `assert` in front of each comparison, and leave out `return`."
        )
        yield Finding("returns-a-comparison", says)
    source = definitions(test)
    nodes = [(each, node) for each in source for node in ast.walk(each.tree)]
    can_fail = any(isinstance(node, ast.Assert | ast.Raise) for _, node in nodes)
    if source and not can_fail and testing.missed == exercise.fault:
        says = (
            f"Your test calls `{name}`, but has no `assert`. A comparison that is printed, or "
            "stands alone, cannot make a test fail."
        )
        yield Finding("asserts-nothing", says)
    gives_text = all(c.result and isinstance(c.result.plain, str) and c.result.plain for c in calls)
    for each, node in nodes:
        if isinstance(node, ast.Assert) and (why := _always_true(node, name, gives_text)):
            yield Finding("always-true", why, place=each.place(node.lineno))


def _always_true(node: ast.Assert, name: str, gives_text: bool) -> str:
    match node.test:
        case ast.Tuple(elts=[_, *_]):
            return (
                "One `assert` can never fail: its brackets and comma make a tuple, and a tuple "
                "with anything in it counts as true."
            )
        case ast.BoolOp(op=ast.Or(), values=[*_, ast.Constant(value=value)]) if value:
            return f"One `assert` can never fail: after `or`, `{value!r}` alone counts as true."
        case ast.Call(func=ast.Name(id=called)) if called == name and gives_text:
            return (
                f"One `assert` compares nothing. `{name}` gives text, and any text but an empty "
                "one counts as true. Use `==` to say which text you expect."
            )
    return ""


def quoted_line(found: Finding, test: Any) -> tuple[int | None, tuple[str, str] | None]:
    """The report's line number, if it is in the test's own cell, and the line to show."""
    if not found.place or not (text := linecache.getline(*found.place).strip()[:200]):
        return None, None
    filename, number = found.place
    if filename == home(test):
        return number, (f"line {number}", text)
    return None, (f"line {number} of another cell", text)


def problems_in(exercise: Exercise) -> Iterator[str]:
    """For the exercise's author: its own tests must pass, and its mistakes must not."""
    if len(signature(exercise).parameters) != 1:
        yield "a test takes one parameter, which is the function to be tested."
        return
    compile(exercise.allowed or "True", "allowed", "eval")
    tests = [("the answer", exercise.answer)]
    tests += [("a test in also_right", code) for code in exercise.also_right]
    for what, code in tests:
        right = (testing := _of(exercise, code)).right
        if right.refused:
            yield f"{what} makes a call that does not fit the subject, or that allowed refuses."
        elif not right.accepts:
            why = right.trial.halted or repr(right.trial.error)
            yield f"{what} fails on a right version of the subject: {why}."
        elif testing.missed:
            yield f"{what} does not catch the fault {testing.missed[0].id}."
    if _of(exercise, exercise.starter).passed:
        yield "the starter passes as it is."
    for mistake in exercise.mistake:
        if not _of(exercise, mistake.code).missed:
            yield f"the mistake {mistake.id} must accept the subject, and miss a fault."
