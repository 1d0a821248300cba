"""Settles what may be said about some wrong trials: only what has been shown to be so."""

import re
from dataclasses import dataclass, replace

from cardlab_tutor.diagnosis import evidence
from cardlab_tutor.diagnosis.common_mistakes import COMMON, FROM_ERRORS, in_terms_of
from cardlab_tutor.diagnosis.observing import observation
from cardlab_tutor.errors.class_slips import in_definitions
from cardlab_tutor.errors.unknown_names import QUOTES_ADVICE
from cardlab_tutor.exercises import Mistake
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.observations import Problem
from cardlab_tutor.source.source_lookup import AnswerSource, Place

_JUST_A_VALUE = (
    "The names in the question do not exist in this cell. After `return`, write the value that "
    "you expect. Only text needs quotes."
)
_A_NUMBER = "A number is written in digits, and `True` and `False` with capitals."
_AS_DRAWN = "Draw the very value that you need, with nothing to add to it afterwards."
_ELSEWHERE = "It stopped inside `{}`. The fault may be there, or in what this cell gave it."


@dataclass(frozen=True)
class Diagnosis:
    id: str = ""
    says: str = ""
    place: Place | None = None


def diagnose(verdict: Verdict, mistake: Mistake | None) -> Diagnosis:
    """`mistake` is the one whose symptoms the trials have, if any."""
    if not mistake and verdict.problem is Problem.WRONG and verdict.exercise.kind != "predict":
        mistake = observation(verdict)
    made = Diagnosis(mistake.id, mistake.says) if mistake else Diagnosis()
    if verdict.exercise.kind == "predict":
        return replace(made, says=_JUST_A_VALUE) if made.id == "unknown-name" else made
    is_at_the_end = made.id in ("out-of-input", "end-of-input") and verdict.exercise.is_program
    if is_at_the_end or made.id == "wrong-error" or any(e.same_error for e in verdict.wrong[:1]):
        return made  # the error is no surprise, and needs no explaining
    if made.id == "misdraws":
        trial = verdict.failures[0]
        why = f"{trial.misdraw}, which is what this run draws. {_AS_DRAWN}"
        return replace(made, says=f"{made.says} {why}")
    if verdict.failures and not verdict.failures[0].finished:
        made = _with_the_error(made, verdict)
        if (inside := verdict.failures[0].inside) and made.says:
            made = replace(made, says=f"{made.says} {_ELSEWHERE.format(inside)}")
    elif made.id in ("no-return", "prints-instead", "gives-none") and _is_a_plain_call(verdict):
        made = _without_a_return(made, verdict.seen.source)
    for each in verdict.seen.source.definitions[:1]:
        if (note := in_definitions(each.tree)) and note not in made.says:
            made = replace(made, id=made.id or "method-name", says=f"{made.says} {note}".strip())
    if not made.place and verdict.problem in (Problem.WRONG, Problem.UNFAIR):
        return replace(made, place=evidence.only_line(verdict.seen.source))
    return made


def _without_a_return(made: Diagnosis, source: AnswerSource) -> Diagnosis:
    prints = evidence.found(r"^print\(", source) if "prints" in made.id else []
    if place := prints[0] if len(prints) == 1 else evidence.runs_off_the_end(source):
        ending = "" if prints else " It gets to its end without reaching a `return`."
        return Diagnosis(made.id, made.says + ending, place)
    return made


def _is_a_plain_call(verdict: Verdict) -> bool:
    """The None that a script ends in need not be what the function returned."""
    return bool(verdict.wrong) and not verdict.wrong[0].case.script


def _with_the_error(made: Diagnosis, verdict: Verdict) -> Diagnosis:
    trial, exercise = verdict.failures[0], verdict.exercise
    name = trial.error.name if trial.error and trial.error.kind == "NameError" else None
    # Any other error may have been caused by an earlier line, if one ran.
    first = trial.places[0] if trial.error and trial.places and trial.steps == 1 else None
    place = evidence.only_use(name, verdict.seen.source) if name else first
    if name != exercise.name and any(each.name == name for each in exercise.sheet.exercise):
        says = f"Your code uses `{name}`, from another exercise. Write that, and run its cell."
        return Diagnosis("unwritten-helper", says, place)
    if trial.error and (explanation := trial.error.explanation):
        kind, words = explanation.id, explanation.text
        if verdict.wrong and verdict.wrong[0].expected.result_type in ("int", "float", "bool"):
            is_result = place and place.text == f"return {name}"
            words = re.sub(QUOTES_ADVICE, _A_NUMBER, words) if is_result else words
        symptom = "" if made.id in FROM_ERRORS else made.says
        return Diagnosis(made.id or kind, f"{symptom} {words}".strip(), place)
    if trial.error and trial.places and not made.id:
        says = in_terms_of(exercise.noun, COMMON["raises-an-error"]).says
        return Diagnosis("raises-an-error", says, place)
    return replace(made, place=place)
