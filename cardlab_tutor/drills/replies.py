"""Judges a reply to a question, and says why it is wrong."""

import itertools
import re
from dataclasses import dataclass, replace
from typing import Any

from cardlab._guard.watch import Watch
from cardlab.display.svg import safe
from cardlab_tutor import checker
from cardlab_tutor.diagnosis.examples import TO_TRY
from cardlab_tutor.drills.generators import Kind
from cardlab_tutor.drills.questions import Question
from cardlab_tutor.errors import explain
from cardlab_tutor.runner.files import scratch_folder
from cardlab_tutor.runner.running import MODULE, guarded, isolated, run_cell
from cardlab_tutor.source.statements import remember
from cardlab_tutor.tracer.steps import Recording
from cardlab_tutor.views.reports import Line, Status, html
from cardlab_tutor.views.stepping import runs
from cardlab_tutor.views.stepping.labels import letters
from cardlab_tutor.views.stepping.words import Narrator

_replies = itertools.count(1)
_NOT_STARTED = {
    Kind.PRINTS: "Type what you think it prints.",
    Kind.GAP: "Type what goes in the gap.",
    Kind.MEND: "The code is not right as it is. Change it first.",
    Kind.WRITE: "Replace the `...` with your code.",
}


@dataclass(frozen=True)
class Outcome:
    status: Status
    html: str
    line: int | None = None


def judged(question: Question, reply: str) -> Outcome:
    if reply.strip() in ("", question.code) and question.kind is not Kind.ORDER:
        return _said(Status.NOT_STARTED, _NOT_STARTED[question.kind])
    if question.kind is Kind.PRINTS:
        return _on_printing(question, reply)
    # A phone types curly quotes, unasked.
    reply = reply.translate(str.maketrans("‘’“”", "''\"\""))
    code = question.with_gap_as(reply.strip()) if question.kind is Kind.GAP else reply
    return _on_code(question, code)


def recording_of(question: Question) -> Recording:
    remember(filename := f"<question {next(_replies)}>", question.code)
    with isolated(names := {"__name__": MODULE}), scratch_folder():
        return runs.of_cell(question.code, names, filename).recording


def as_typed(text: str) -> str:
    """Neither the kind of quote nor the spaces round punctuation are what is being asked."""
    text = re.sub('["‘’“”]', "'", text.strip())
    return re.sub(r"\s*([][(){},:])\s*", r"\1", " ".join(text.split()))


def _on_printing(question: Question, reply: str) -> Outcome:
    recording = recording_of(question)
    mine, right = as_typed(reply), as_typed(recording.printed)
    if mine == right:
        return _said(Status.PASSED, "")
    why = question.table["why"]
    if mine.lower() == right.lower():
        why = "Only the capitals differ, and they matter to Python."
    elif mine.strip("'") == right:
        why = "`print` leaves the quotes off a string."
    narrator = Narrator(recording, letters(recording))
    steps = (" ".join(narrator.sentences(place)) for place in range(len(recording.steps)))
    listed = "".join(f"<li>{safe(step)}</li>" for step in steps)
    lines = [Line("You said", reply.strip()[:200]), Line("It prints", recording.printed.strip())]
    return _said(Status.FAILED, why, lines, html.folded("Step by step", f"<ol>{listed}</ol>"))


def _on_code(question: Question, code: str) -> Outcome:
    exercise, names = question.exercise, dict[str, Any](__name__=MODULE)
    shown = question.table["gap"] if question.kind is Kind.GAP else exercise.answer
    answer = html.folded("Show a right answer", html.code(shown))
    remember(filename := f"<reply {next(_replies)}>", code)
    with isolated(names):
        ending = guarded(Watch(), run_cell, code, names, filename)
    if error := ending.error:
        return _on_an_error(error, is_halted=bool(ending.halted), answer=answer)
    if exercise.name not in names:
        why = f"There is no {exercise.noun} called `{exercise.name}`. Keep the name as it was."
        return _said(Status.FAILED, why, help=answer)
    # In a gap or a puzzle, the learner did not write the lines, and so none is to blame.
    is_theirs = question.kind in (Kind.MEND, Kind.WRITE)
    report = checker.mark(exercise, names[exercise.name], search=is_theirs)
    report = report if is_theirs else replace(report, line=None, _quoted=None)
    if report.status is Status.NOT_STARTED:
        return _said(Status.NOT_STARTED, _NOT_STARTED[Kind.WRITE])
    lines = [line for line in report._all_lines() if line.label != TO_TRY]  # there is no cell
    made = _said(report.status, report.message, lines, "" if report else answer)
    return replace(made, line=report.line)


def _on_an_error(error: BaseException, is_halted: bool, answer: str) -> Outcome:
    if is_halted:
        return _said(Status.FAILED, "A line outside the function did not finish.", help=answer)
    is_unread = isinstance(error, SyntaxError)
    start = "Python cannot read that." if is_unread else "A line outside the function failed."
    lines = [Line("Python says", f"{type(error).__name__}: {getattr(error, 'msg', error)}"[:300])]
    return _said(Status.FAILED, f"{start} {explain(error)}".strip(), lines, answer)


def _said(status: Status, why: str, lines: list[Line] | None = None, help: str = "") -> Outcome:
    heading = {Status.PASSED: "✓ Right.", Status.FAILED: "✗ Not this time."}.get(status, "")
    inside = f"<div><b>{heading}</b> {html.prose(why)}</div>{html.rows(lines or [])}{help}"
    return Outcome(status, html.box(status, inside))
