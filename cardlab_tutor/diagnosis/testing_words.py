"""What to say about a learner's test."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.observations import SubjectCall, VersionRun
from cardlab_tutor.source.source_lookup import Place
from cardlab_tutor.views.reports import Line


@dataclass(frozen=True)
class Flaw:
    id: str
    says: str
    lines: list[Line] = field(default_factory=list)
    place: Place | None = None


def flaw_in(verdict: Verdict) -> Flaw:
    """Why a test does not pass."""
    key, exercise, runs = verdict.key, verdict.exercise, verdict.seen.versions
    name = verdict.seen.source.parameter or key.task.parameters[0]
    if verdict.rejected and len(runs) > len(key.task.right_versions):
        says = (
            f"Your test accepts a right `{name}` at first, but not when it is run again. Does it "
            "use up something that is made outside the `def`?"
        )
        return Flaw("keeps-state", says)
    if run := verdict.rejected:
        return _on_a_stop(run, name, exercise.refusal) or _on_an_assert(run, name, len(runs) > 1)
    count = len(exercise.fault)
    versions = "versions" if count > 1 else "version"
    lines = [Line("Caught", f"{count - len(verdict.missed)} of {count} faulty {versions}")]
    if flaw := next(_flaws(verdict, name), None):
        return replace(flaw, lines=lines)
    slipped = verdict.missed[0]
    says = f"A faulty `{name}` gets past your test. {slipped.says}"
    for mistake in exercise.mistake:
        if (seen := key.mistakes.get(mistake.id)) and judge(key, seen).missed == verdict.missed:
            return Flaw(mistake.id, f"{says} {mistake.says}", lines)
    return Flaw(f"misses-{slipped.id}", says, lines)


def _on_a_stop(run: VersionRun, name: str, refusal: str) -> Flaw | None:
    """If something other than an `assert` stopped it, on a right version."""
    error, place = run.trial.error, run.trial.places[-1] if run.trial.places else None
    if call := run.refused:
        why = f"It is called as `{name}{run.misfit}`." if run.misfit else refusal
        says = f"Your test gives `{name}` something that it is not meant for. {why}"
        return Flaw("not-allowed", says, [*_shown(call, "You gave it")], call.place)
    if not error:
        known = COMMON.get(run.trial.halted or "", COMMON["never-ends"])
        return Flaw(known.id, known.says, place=place)
    stopped = Line("It stopped with", str(error)[:300])
    if raiser := next((each for each in run.calls if each.ended_the_test), None):
        says = f"A right `{name}` raises an error when it is given this, and that stops your test."
        return Flaw("subject-raises", says, [*_shown(raiser, "You gave it"), stopped], place)
    if "AssertionError" in error.kinds:
        return None
    says = f"Your test stops with an error, even when `{name}` is right. {error.explanation}"
    return Flaw(error.explanation.id or "raises-an-error", says.strip(), [stopped], place)


def _on_an_assert(run: VersionRun, name: str, accepts_another: bool) -> Flaw:
    place = run.trial.places[-1] if run.trial.places else None
    if not run.calls:
        says = f"Your test fails before it has called `{name}`, so it would fail a right one too."
        return Flaw("fails-before-calling", says, place=place)
    says = f"Your test fails when it is given a right `{name}`."
    if accepts_another:
        says += " It accepts another right one, so it asks for more than the exercise promises."
    behind = _behind(run, place)
    label = "You gave it" if behind else "Last, you gave it"
    lines = [line for call in behind or [run.calls[-1]] for line in _shown(call, label)]
    return Flaw("rejects-a-right-one", says, lines, place)


def _behind(run: VersionRun, place: Place | None) -> list[SubjectCall]:
    """The calls in a failed assert's line, or else those whose results it names."""
    found: list[SubjectCall] = []
    for call in reversed(run.calls):
        if call.place != place or (found and call.offset >= found[0].offset):
            break
        found.insert(0, call)
    if found or not place:
        return found
    kept = {}
    for call in run.calls:
        if assigned := re.match(r"\s*(\w+) *= *\w+\(", call.place.text):
            kept[assigned[1]] = call
    used = re.findall(r"\w+", re.sub(r"""(["']).*?\1""", "", place.text))
    return [call for name, call in kept.items() if name in used]


def _shown(call: SubjectCall, label: str) -> Iterator[Line]:
    texts = [each.text for each in call.given]
    texts += [f"{name}={each.text}" for name, each in call.options.items()]
    only = call.given[0].plain if len(texts) == len(call.given) == 1 else None
    yield Line(label, ", ".join(texts) or "nothing", only)
    if call.result:
        yield Line("It rightly gave", call.result.text, call.result.plain)


def _flaws(verdict: Verdict, name: str) -> Iterator[Flaw]:
    """What makes a test, or one of its asserts, unable to fail."""
    calls, trial = verdict.seen.versions[0].calls, verdict.seen.versions[0].trial
    if trial.result_type == "generator":
        yield Flaw("yields", "Your test has a `yield`, so calling it runs none of its lines.")
    if not calls:
        says = (
            f"Your test never calls `{name}`, the function that it is given, so it cannot tell a "
            "right one from a faulty one."
        )
        yield Flaw("never-calls", says)
    if trial.result_type == "bool":
        says = (
            f"Your test returns `{trial.result.text}`, but nothing looks at what a test returns. "
            "To fail, it must stop: put `assert` in front of each comparison, and leave out "
            "`return`."
        )
        yield Flaw("returns-a-comparison", says)
    source = verdict.seen.source.definitions
    nodes = [(each, node) for each in source for node in ast.walk(each.tree)]
    can_fail = any(isinstance(node, ast.Assert | ast.Raise) for _, node in nodes)
    if source and not can_fail and verdict.missed == verdict.exercise.fault:
        says = (
            f"Your test calls `{name}`, but has no `assert`. A comparison that is printed, or "
            "stands alone, cannot make a test fail."
        )
        yield Flaw("asserts-nothing", says)
    gives_text = all(c.result and isinstance(c.result.plain, str) and c.result.plain for c in calls)
    for each, node in nodes:
        if isinstance(node, ast.Assert) and (why := _always_true(node, name, gives_text)):
            yield Flaw("always-true", why, place=each.place(node.lineno))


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
