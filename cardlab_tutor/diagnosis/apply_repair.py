"""Adds to a report what the search for a repair finds."""

import linecache
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cardlab_tutor.diagnosis.reliance import reliance
from cardlab_tutor.diagnosis.repair import Finding, search
from cardlab_tutor.diagnosis.repair.editing import changes
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.source_lookup import home, text_of
from cardlab_tutor.views.reports import Report

NO_CAUSE = "Here is an example that goes wrong."
_EXPLAINED_BY_ERRORS = ("append-takes-one", "unknown-name", "not-imported", "square-for-round")
_HAS_CODE_TO_MEND = ("wrong", "unfair", "keeps-state")


def pointed(verdict: Verdict, plain: Report, meanwhile: Callable[[Report], object]) -> Report:
    """`meanwhile` is given the plain report, if the search is not over at once."""
    if verdict.problem not in _HAS_CODE_TO_MEND or verdict.exercise.kind == "predict":
        return plain
    used = reliance(verdict)
    if used.unstarted:
        says = f"Your code uses `{used.unstarted[0]}`, which is not started. Write that first."
        return replace(plain, message=says, mistake="unwritten-helper", line=None, _quoted=None)
    made = _with_a_repair(verdict, plain, meanwhile, used.sound)
    if used.failing and not made.repair:
        says = f"Your code uses `{used.failing[0]}`, which does not pass yet. Start there."
        return replace(made, message=f"{says} {made.message}")
    return made


def _with_a_repair(
    verdict: Verdict, plain: Report, meanwhile: Callable[[Report], object], sound: set[str]
) -> Report:
    finding = None
    with suppress(Exception):  # code too odd to edit must still get its verdict
        finding = search(verdict, lambda: meanwhile(plain), sound)
    if not finding:
        return plain
    own, (filename, number) = home(verdict.function), finding.place
    where = f"line {number}"
    if filename != own:
        helper = next(each.name for each in finding.repaired if each.filename == filename)
        where += f" of the cell that defines `{helper}`"
    more = "" if finding.is_all else " There is more to mend after that."
    # An error's explanation has often said it all already.
    is_said = plain.line == number and filename == own and finding.slip in _EXPLAINED_BY_ERRORS
    is_said = is_said and any(trial.explanation for trial in verdict.wrong[:1])
    question = "" if is_said else f" {finding.question}"
    # A loop of one lap may be harmless, as the repair then shows.
    is_beside_the_point = plain.mistake == "returns-in-loop" != finding.slip
    symptom = "" if plain.message == NO_CAUSE or is_beside_the_point else f"{plain.message} "
    is_vague = plain.mistake in (None, "raises-an-error") or is_beside_the_point
    return replace(
        plain,
        message=f"{symptom}Look at {where}.{question}{more}",
        mistake=finding.slip if is_vague else plain.mistake,
        line=number if filename == own else None,
        repair=_whole_text(finding, own),
        _quoted=(where.replace("`", ""), linecache.getline(filename, number).strip()[:200]),
        _repaired=_as_advice(finding, own),
    )


def _whole_text(finding: Finding, filename: str) -> str | None:
    if any(each.filename != filename for each in finding.repaired):
        return None
    whole = text_of(filename)
    for each in sorted(finding.repaired, key=lambda each: -each.first):
        whole = each.within(whole, finding.repaired[each])
    return whole


def _as_advice(finding: Finding, own: str) -> str:
    parts = []
    for each, text in finding.repaired.items():
        cell = "" if each.filename == own else f" of the cell that defines {each.name}"
        for line, old, new in changes(each.text, text):
            first = each.place(line)[1]
            span = f"line {first}" if len(old) < 2 else f"lines {first} to {first + len(old) - 1}"
            if not old:
                parts += [f"# After line {first - 1}{cell}, add:", *new]
            else:
                parts += (
                    [f"# In place of {span}{cell}:", *new] if new else [f"# Remove {span}{cell}."]
                )
    return "\n".join(parts)
