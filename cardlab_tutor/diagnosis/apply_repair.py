"""Adds to a report what the search for a repair finds."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from cardlab._guard.host import current_host
from cardlab._guard.watch import Watch
from cardlab_tutor.diagnosis import evidence
from cardlab_tutor.diagnosis.examples import example, runnable
from cardlab_tutor.diagnosis.feedback import NO_CAUSE
from cardlab_tutor.diagnosis.reliance import reliance
from cardlab_tutor.diagnosis.repair import Finding, search
from cardlab_tutor.diagnosis.repair.bench import Bench
from cardlab_tutor.diagnosis.repair.editing import runs
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Problem
from cardlab_tutor.runner.running import isolated
from cardlab_tutor.runner.trials import Runner
from cardlab_tutor.runner.values import snapshot
from cardlab_tutor.source.classes import names_around
from cardlab_tutor.source.programs import as_script
from cardlab_tutor.source.source_lookup import Place, home, reached, text_of
from cardlab_tutor.views.reports import Line, Report

_EXPLAINED_BY_ERRORS = ("append-takes-one", "unknown-name", "not-imported", "square-for-round")
_HAS_CODE_TO_MEND = (Problem.WRONG, Problem.UNFAIR, Problem.KEEPS_STATE)


def data_reached(answer: Any) -> dict[str, Any]:
    """What the plain variables that it may use hold now."""
    kinds = (int, float, str, list, tuple, dict, set)
    found = reached(answer).items() if home(answer) else ()
    return {name: snapshot(value).plain for name, value in found if type(value) in kinds}


def with_repair(verdict: Verdict, answer: Any, plain: Report, started: float) -> Report:
    """The host is given the plain report, if the search is not over at once."""
    kind = verdict.exercise.kind
    if verdict.problem is Problem.NOT_STARTED and kind == "mend":
        return replace(plain, _lines=_first_example(verdict, answer))
    is_searched = verdict.problem in _HAS_CODE_TO_MEND and kind not in ("predict", "choice")
    if not is_searched or verdict.seen.overwrote:
        return plain
    used, repair = reliance(verdict.exercise, answer), None
    if used.unstarted:
        says = f"Your code uses `{used.unstarted[0]}`, which is not started. Write that first."
        return replace(plain, message=says, mistake="unwritten-helper", line=None, _quoted=None)
    with suppress(Exception):  # code too odd to edit must still get its verdict
        repair = search(verdict, answer, lambda: current_host().preview(plain), used.sound, started)
    made = _applied(repair, verdict, plain) if repair else plain
    if used.failing and not made.repair:
        says = f"Your code uses `{used.failing[0]}`, which does not pass yet. Start there."
        return replace(made, message=f"{says} {made.message}")
    return made


def _first_example(verdict: Verdict, answer: Any) -> list[Line]:
    """For code that is still to be mended. It is stored in worksheets, so it must be quick, and
    the same in every Python. The line is the learner's to find."""
    key, runner = verdict.key, Runner.for_answer(verdict.key.task, answer)
    with Bench(answer).in_use(), isolated(names_around(answer)):
        for case, expected in zip(key.task.cases, key.expected, strict=True):
            trial = runner.attempt(answer, case, Watch(most_steps=5_000 + 20 * expected.steps))
            if not (compared := Comparison(key, case, trial, expected)).is_right:
                vaguer = {
                    "It raised": trial.error and Line("It raised", trial.error.kind),
                    "It stopped at your": trial.halted
                    and Line("It did not finish", "we stopped it"),
                }
                lines = (vaguer.get(each.label, each) for each in example(compared, ""))
                return runnable(verdict, [each for each in lines if each])
    return []


def _where(place: Place, verdict: Verdict) -> str:
    source = verdict.seen.source
    helpers = [
        each.name for each in source.definitions if each.filename == place.filename != source.home
    ]
    return f"line {place.line}" + (f" of the cell that defines `{helpers[0]}`" if helpers else "")


def _applied(repair: Finding, verdict: Verdict, plain: Report) -> Report:
    own, (filename, number, text) = verdict.seen.source.home, repair.place
    where = _where(repair.place, verdict)
    plain = replace(plain, repair=_whole_text(repair, own), _repaired=_as_advice(repair, own))
    if repair.rival:
        both = " and at ".join(
            _where(each, verdict) for each in sorted([repair.place, repair.rival])
        )
        says = f"{plain.message.removeprefix(NO_CAUSE)} Look at {both}. The fault may be in either."
        return replace(plain, message=says.strip(), line=None, _quoted=None)
    more = " There is more to mend after that." if repair.has_more else ""
    known = next((each for each in verdict.exercise.mistake if each.id == plain.mistake), None)
    if known and known.finds and repair.place in evidence.found(known.finds, verdict.seen.source):
        fuller = f"{known.says} {known.because}".strip()
        plain = replace(plain, message=plain.message.replace(known.says, fuller))
    # An error's explanation has often said it all already.
    is_said = repair.slip in _EXPLAINED_BY_ERRORS and any(
        each.error and each.error.explanation and repair.place in each.places[-1:]
        for each in verdict.failures[:1]
    )
    question = "" if is_said else f" {repair.question}"
    # A loop of one lap may be harmless, as the repair then shows.
    is_harmless = plain.mistake == "returns-in-loop" and repair.slip not in ("", plain.mistake)
    symptom = "" if plain.message == NO_CAUSE or is_harmless else f"{plain.message} "
    is_vague = plain.mistake in (None, "raises-an-error") or is_harmless
    return replace(
        plain,
        message=f"{symptom}Look at {where}.{question}{more}",
        mistake=repair.slip if is_vague and repair.slip else plain.mistake,
        line=number if filename == own else None,
        _quoted=(where.replace("`", ""), text),
    )


def _whole_text(repair: Finding, filename: str) -> str | None:
    if {each.filename for each in repair.repaired} != {filename}:
        return None
    whole = text_of(filename)
    for each in sorted(repair.repaired, key=lambda each: -each.first):
        whole = each.within(whole, repair.repaired[each])
    return whole


def _as_advice(repair: Finding, own: str) -> str:
    parts = []
    for each, text in repair.repaired.items():
        cell = "" if each.filename == own else f" of the cell that defines {each.name}"
        for line, old, new in runs(each.text, text):
            new = as_script("\n".join(["", *new])).split("\n") if each.is_program and new else new
            first = each.place(line)[1]
            span = f"line {first}" if len(old) < 2 else f"lines {first} to {first + len(old) - 1}"
            if not old:
                parts += [f"# After line {first - 1}{cell}, add:", *new]
            else:
                parts += (
                    [f"# In place of {span}{cell}:", *new] if new else [f"# Remove {span}{cell}."]
                )
    return "\n".join(parts)
