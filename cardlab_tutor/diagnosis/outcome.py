"""What a run of a learner's cells comes to: a report on each exercise, and any doubt about it."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardlab._guard.watch import Halted
from cardlab_tutor.diagnosis.feedback import (
    for_the_teacher,
    missing,
    noting_overwritten,
    only_for_marking,
    report,
    report_on,
)
from cardlab_tutor.diagnosis.prose import written_answer
from cardlab_tutor.diagnosis.scoring import with_points
from cardlab_tutor.exercises import Exercise, layout
from cardlab_tutor.exercises.finding_programs import program_in, under_the_prompt
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.judge.choosing import chosen, may_be_right
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.judge.points import earned
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.observations import Attempt, Problem, Trouble
from cardlab_tutor.runner.printing import lines_compared
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.views.reports import Line, Report, Status

_LIMITS: dict[str | None, str] = {
    Halted.NEVER_ENDS: "the limit on steps or processor time",
    Halted.RECURSION: "the limit on recursion",
    Halted.MEMORY: "the limit on memory",
}
_HALTS: dict[str | None, str] = {
    Halted.ASKS: "It calls input().",
    Halted.EXITS: "It calls exit().",
    Halted.CRASHES: "Python crashed or quit.",
    Halted.WAITS: "It was still waiting for something when it was stopped.",
} | {halt: f"It was stopped at {limit}." for halt, limit in _LIMITS.items()}
_MOST_TROUBLES = 3


@dataclass(frozen=True)
class Outcome:
    report: Report
    note: str = ""
    """The limit that may have cost it the mark."""
    behaviour: str = ""
    """The same for two answers that do the same on every case. Empty if that cannot be told."""


def outcome(key: Key, attempt: Attempt, cells: Sequence[Cell]) -> Outcome:
    exercise, name = key.exercise, key.exercise.name
    if exercise.kind == "written":
        return Outcome(of_writing(exercise, cells))
    if key.is_for_marking_only:
        return Outcome(only_for_marking(exercise))
    # No more count than the runner makes, or guesses could be sent in bulk.
    counted = {"choice": slice(-1, None), "predict": slice(1), "program": slice(1)}
    seen = attempt.observations[counted.get(exercise.kind, slice(-2, None))]
    verdicts = [judge(key, each) for each in seen]
    if passed := next((each for each in verdicts if each.passed), None):
        return Outcome(with_points(passed, report(exercise, Status.PASSED, "")), behaviour="passes")
    if exercise.kind == "choice":
        made = _of_a_choice(exercise, attempt, verdicts, cells)
        return Outcome(made, behaviour=_behaviour(made, verdicts))
    trials = [trial for each in verdicts for trial in each.failures]
    own = [each.halted for each in trials] + [each.seen.detail for each in verdicts]
    others = [each.halted for each in attempt.troubles]
    wants = [each.needs for each in attempt.troubles] + [t.error.needs for t in trials if t.error]
    made = noting_overwritten(_report(exercise, attempt, verdicts), attempt.overwrote)
    if Halted.WAITS in [*own, *others]:
        doubt = f"{name}, or code that it uses, was still waiting or working when it was stopped."
    elif any(wants):
        doubt = f"{name} needs {next(filter(None, wants))}."
    else:
        doubt = _out_of_place(made, exercise, cells)
    note = _at_a_limit(name, own) or _at_a_limit(f"Code that {name} may need", others)
    return Outcome(made := _doubted(made, doubt), "" if doubt else note, _behaviour(made, verdicts))


def _behaviour(made: Report, verdicts: list[Verdict]) -> str:
    if made.status is Status.NOT_STARTED:
        return "not started"
    verdict = _most_telling(verdicts) if verdicts else None
    if made.status is not Status.FAILED or not verdict:
        return ""
    letters = verdict.seen.choice and chosen(verdict.exercise, verdict.seen.choice)
    # Two that crash on every case may have nothing else in common.
    did = [_did(each) for each in verdict.compared]
    is_telling = letters or any(each.got.finished for each in verdict.compared)
    breach = verdict.seen.breach
    rest = [verdict.problem, breach and breach.rule, verdict.exercise.values]
    whole = ascii([did, sorted(letters or []), rest]).encode()
    return hashlib.sha256(whole).hexdigest()[:12] if is_telling else ""


def _did(trial: Comparison) -> object:
    got = trial.got
    if trial.is_right or trial.by_chance:
        return trial.by_chance and (trial.by_chance.trait, trial.by_chance.event)
    said = "\n".join(turn.text for turn in got.talk if not turn.asks) if got.talk else got.printed
    printed = lines_compared(said, trial.key.exercise.matching) if trial.is_for_printing else []
    values = [each.text for each in [got.result, *got.after]]
    return got.halted or [got.error and got.error.kind, values, printed, got.written]


def _at_a_limit(what: str, halts: Sequence[str | None]) -> str:
    if Halted.CRASHES in halts:
        return f"{what} made Python crash or quit."
    return next((f"{what} was stopped at {_LIMITS[h]}." for h in halts if h in _LIMITS), "")


def _doubted(made: Report, doubt: str) -> Report:
    if not doubt:
        return made
    return replace(made, status=Status.CANNOT_TELL, message=doubt, mistake=None, points=None)


def of_writing(exercise: Exercise, cells: Sequence[Cell]) -> Report:
    text = written_answer(exercise, cells)
    if text == "":
        return report(exercise, Status.NOT_STARTED, "Nothing is written under the question.")
    doubt = f"The place for the written answer to {exercise.name} is not in this file."
    return _doubted(for_the_teacher(exercise), "" if text else doubt)


def _of_a_choice(
    exercise: Exercise, attempt: Attempt, verdicts: list[Verdict], cells: Sequence[Cell]
) -> Report:
    made = report_on(verdicts[-1]) if verdicts else missing(exercise, ())
    is_read = verdicts and verdicts[-1].problem is Problem.WRONG and not attempt.last_try_failed
    if attempt.last_try_failed:
        broken = [each for each in attempt.troubles if each.makes_the_answer][-1]
        message = "Python could not read your choice. Put its letter between straight quotes."
        made = report(exercise, Status.FAILED, message, Problem.NOT_A_CHOICE, _said(broken))
    given = attempt.last_try.replace(exercise.starter.partition("#")[2], "").partition("=")[2]
    if not is_read and may_be_right(exercise, given):
        doubt = f"{exercise.name} is not given as a letter in quotes, so it cannot be read."
        return _doubted(made, doubt)
    return _doubted(made, _out_of_place(made, exercise, cells))


def _most_telling(verdicts: list[Verdict]) -> Verdict:
    """What the learner saw under their cell, unless that only lacked something from below."""
    if len(points := {earned(each).points: each for each in verdicts}) > 1:
        return points[max(points)]
    lacked = any(each.error and "NameError" in each.error.kinds for each in verdicts[0].failures)
    return verdicts[-1 if lacked else 0]


def _report(exercise: Exercise, attempt: Attempt, verdicts: list[Verdict]) -> Report:
    verdict = _most_telling(verdicts) if verdicts else None
    tries = [each for each in attempt.troubles if each.makes_the_answer]
    is_unmade = (Problem.NOT_STARTED, Problem.NOT_A_FUNCTION, Problem.READY_MADE)
    if tries and (not verdict or verdict.problem in is_unmade):
        lines = _said(tries[-1])
        if tries[-1].unreadable is None:
            message = f"Your {exercise.noun} could not be made."
            return report(exercise, Status.FAILED, message, lines=lines)
        message = f"Python could not read your code. {tries[-1].unreadable}".strip()
        return report(exercise, Status.FAILED, message, "syntax-error", lines)
    if not verdict:
        return missing(exercise, attempt.others)
    made = report_on(verdict)
    lines = [line for trouble in attempt.troubles[:_MOST_TROUBLES] for line in _said(trouble)]
    if attempt.is_redefined:
        twice = f"This {exercise.noun} is defined more than once. The last one counts."
        lines.append(Line("Note", twice))
    return replace(made, _lines=[*made._lines, *lines])


def _said(trouble: Trouble) -> list[Line]:
    why = _HALTS.get(trouble.halted, trouble.error)
    return [Line("This could not run", trouble.where), Line("because", why)]


def _astray(exercise: Exercise, cells: Sequence[Cell]) -> str:
    own = program_in(exercise, cells)
    if any(cell.source != own for cell in under_the_prompt(exercise, cells)):
        return f"The program {exercise.name} may be in another cell than its own."
    is_a_worksheet = any(layout.HAND_IN in cell.source or cell.id == "stamp" for cell in cells)
    is_lost = own is None and is_a_worksheet
    return f"The cell for the program {exercise.name} is not in this file." if is_lost else ""


def _out_of_place(made: Report, exercise: Exercise, cells: Sequence[Cell]) -> str:
    """Why an answer that seems to be there was not run."""
    if exercise.is_program:
        return _astray(exercise, cells) if made.status == Status.NOT_STARTED else ""
    forms = {
        "function": r"\bdef +{0} *\(|^\s*{0} *= *lambda\b",
        "class": r"\bclass +{0} *[(:]",
        "answer": r"^\W*{0} *=",
    }
    heading = re.compile(forms[exercise.noun].format(exercise.name), re.MULTILINE)
    given = [exercise.sheet.intro, exercise.sheet.closing, exercise.starter]
    given += [each.prompt for each in exercise.sheet.exercise]
    for cell in cells if made.status == Status.NOT_STARTED else []:
        if cell.is_python or not heading.search(text := cell.source):
            continue
        for each in given:
            text = text.replace(each, "")
        if heading.search(text):
            places = {"markdown": "a Markdown cell", "raw": "a raw cell"}
            place = places.get(cell.kind, f"a cell that starts with {cell.source.split()[0][:30]}")
            return f"{exercise.name} is written in {place}, which is not run as Python."
    return ""
