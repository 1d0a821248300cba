"""What a run of a learner's cells comes to: a report on each exercise, and any doubt about it."""

import builtins
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.diagnosis.feedback import for_the_teacher, mark, missing, report, report_on
from cardlab_tutor.diagnosis.prose import written_answer
from cardlab_tutor.errors import explain
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.judge.choosing import may_be_right
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.notebook import Answer, Run, Trouble
from cardlab_tutor.source.cells import UNREADABLE, Cell
from cardlab_tutor.source.newer_python import needs
from cardlab_tutor.source.reach import Reach
from cardlab_tutor.source.statements import remember
from cardlab_tutor.views.reports import Line, Report

_LIMITS = {
    "never-ends": "the limit on steps or processor time",
    "recursion": "the limit on recursion",
    "runaway-memory": "the limit on memory",
}
_HALTS = {
    "asks-for-input": "It calls input().",
    "exits": "It calls exit().",
    "crashes-python": "Python crashed or quit.",
    "waits": "It was still waiting for something when it was stopped.",
} | {halt: f"It was stopped at {limit}." for halt, limit in _LIMITS.items()}
_MOST_TROUBLES = 3


@dataclass(frozen=True)
class Outcome:
    report: Report
    doubt: str = ""
    """Why it has no mark, if it has none."""
    note: str = ""
    """The limit that may have cost it the mark."""


def outcome(exercise: Exercise, run: Run, cells: Sequence[Cell]) -> Outcome:
    if exercise.kind == "written":
        return _of_writing(exercise, cells)
    if exercise.kind == "choice":
        return _of_a_choice(exercise, run, cells)
    name, answer = exercise.name, run.answers.get(exercise.name)
    if answer and answer.passed:
        return Outcome(report(exercise, "passed", ""))
    involved = Reach(run.statements).behind(name) if run.troubles else set()
    troubles = [trouble for trouble in run.troubles if trouble.statement in involved]
    verdict = _most_telling(answer) if answer else None
    made = _report(exercise, run, verdict, troubles)

    trials = [trial for each in (answer.verdicts if answer else []) for trial in each.wrong]
    wants = [needs(each.error, each.statement.text) for each in troubles if each.error]
    wants += [needs(trial.error) for trial in trials if trial.error]
    halts = [each.problem for each in (answer.verdicts if answer else [])]
    if "waits" in [*halts, *(each.halted for each in troubles)]:
        doubt = f"{name}, or code that it uses, was still waiting or working when it was stopped."
    elif any(wants):
        doubt = f"{name} needs {next(filter(None, wants))}."
    else:
        doubt = _out_of_place(exercise, cells) if made.status == "not started" else ""
    if doubt:
        return _doubted(made, doubt)

    own = [trial.halted for trial in trials] + [verdict.problem if verdict else ""]
    if limit := next((_LIMITS[halt] for halt in own if halt in _LIMITS), ""):
        return Outcome(made, note=f"{name} was stopped at {limit}.")
    if limit := next((_LIMITS[each.halted] for each in troubles if each.halted in _LIMITS), ""):
        return Outcome(made, note=f"Code that {name} may need was stopped at {limit}.")
    return Outcome(made)


def _doubted(made: Report, doubt: str) -> Outcome:
    return Outcome(replace(made, status="cannot tell", message=doubt, mistake=None), doubt)


def _of_writing(exercise: Exercise, cells: Sequence[Cell]) -> Outcome:
    text = written_answer(exercise, cells)
    if text is None:
        doubt = f"The place for the written answer to {exercise.name} is not in this file."
        return _doubted(for_the_teacher(exercise), doubt)
    if not text:
        return Outcome(report(exercise, "not started", "Nothing is written under the question."))
    return Outcome(for_the_teacher(exercise))


def _of_a_choice(exercise: Exercise, run: Run, cells: Sequence[Cell]) -> Outcome:
    name, answer = exercise.name, run.answers.get(exercise.name)
    made = mark(exercise, answer.function) if answer else missing(exercise, ())
    if made.passed:
        return Outcome(made)
    is_read = made.status == "failed" and made.mistake != "not-a-choice"
    unread = answer.statement.written if answer and not is_read else ""
    if broken := run.later_attempt(name):
        unread, lines = broken.statement.written, _said(broken)
        message = "Python could not read your choice. Put its letter between straight quotes."
        made = report(exercise, "failed", message, "not-a-choice", lines)
    given = unread.replace(exercise.starter.partition("#")[2], "").partition("=")[2]
    if may_be_right(exercise, given):
        return _doubted(made, f"{name} is not given as a letter in quotes, so it cannot be read.")
    doubt = _out_of_place(exercise, cells) if made.status == "not started" else ""
    return _doubted(made, doubt) if doubt else Outcome(made)


def _most_telling(answer: Answer) -> Verdict:
    """What the learner saw under their cell, unless that only lacked something from below."""
    first, last = answer.verdicts[0], answer.verdicts[-1]
    return last if any(isinstance(trial.error, NameError) for trial in first.wrong) else first


def _report(
    exercise: Exercise, run: Run, verdict: Verdict | None, troubles: list[Trouble]
) -> Report:
    name, answer = exercise.name, run.answers.get(exercise.name)
    lines = [line for trouble in troubles[:_MOST_TROUBLES] for line in _said(trouble)]
    attempts = [trouble for trouble in troubles if name in trouble.statement.names.binds]
    if attempts and (not verdict or verdict.problem == "not-started"):
        lines = _said(attempts[-1])
        if attempts[-1].statement.code is None:
            message = f"Python could not read your code. {_why_unreadable(attempts[-1])}".strip()
            return report(exercise, "failed", message, "syntax-error", lines)
        return report(exercise, "failed", f"Your {exercise.noun} could not be made.", lines=lines)
    if not answer or not verdict:
        if name in run.names:
            return report_on(judge(exercise, run.names[name]))
        own = (each for each, value in run.names.items() if callable(value))
        return missing(exercise, set(own) - set(vars(builtins)))
    if verdict.problem in _HALTS:
        known = COMMON.get(verdict.problem, COMMON["never-ends"])
        made = report(exercise, "failed", known.says, known.id)
    else:
        made = report_on(verdict)
    if answer.replaces:
        twice = f"This {exercise.noun} is defined more than once. The last one counts."
        lines.append(Line("Note", twice))
    return replace(made, _lines=[*made._lines, *lines])


def _why_unreadable(trouble: Trouble) -> str:
    """Read the statement again at its place in the cell, so that line numbers are the cell's."""
    text = "\n" * (trouble.statement.line - 1) + trouble.statement.text
    remember("<unreadable>", text)
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "<unreadable>", "exec", dont_inherit=True)
    except UNREADABLE as error:
        return str(explain(error)) if isinstance(error, SyntaxError) else ""
    return ""


def _said(trouble: Trouble) -> list[Line]:
    error = trouble.error
    why = _HALTS.get(trouble.halted) or f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    return [Line("This could not run", trouble.statement.where), Line("because", why[:300])]


def _out_of_place(exercise: Exercise, cells: Sequence[Cell]) -> str:
    """Why an answer that seems to be there was not run."""
    forms = {
        "function": r"\bdef +{0} *\(|^\s*{0} *= *lambda\b",
        "class": r"\bclass +{0} *[(:]",
        "answer": r"^\W*{0} *=",
    }
    heading = re.compile(forms[exercise.noun].format(exercise.name), re.MULTILINE)
    given = [exercise.sheet.intro, exercise.sheet.closing, exercise.starter]
    given += [each.prompt for each in exercise.sheet.exercise]
    for cell in cells:
        if cell.is_python or not heading.search(text := cell.source):
            continue
        for each in given:
            text = text.replace(each, "")
        if heading.search(text):
            places = {"markdown": "a Markdown cell", "raw": "a raw cell"}
            place = places.get(cell.kind, f"a cell that starts with {cell.source.split()[0][:30]}")
            return f"{exercise.name} is written in {place}, which is not run as Python."
    return ""
