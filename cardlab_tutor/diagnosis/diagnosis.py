"""Settles what may be said about some wrong trials: only what has been shown to be so."""

from dataclasses import dataclass, replace

from cardlab_tutor.diagnosis import evidence
from cardlab_tutor.diagnosis.common_mistakes import COMMON, FROM_ERRORS
from cardlab_tutor.diagnosis.observing import observation
from cardlab_tutor.exercises import Mistake
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.runner.source_lookup import Place

_JUST_A_VALUE = (
    "The names in the question do not exist in this cell. After `return`, write the value that "
    "you expect. Only text needs quotes."
)
_ELSEWHERE = "It stopped inside `{}`. The fault may be there, or in what this cell gave it."


@dataclass(frozen=True)
class Diagnosis:
    id: str = ""
    says: str = ""
    place: Place | None = None


def diagnose(verdict: Verdict, mistake: Mistake | None) -> Diagnosis:
    """`mistake` is the one whose symptoms the trials have, if any."""
    if not mistake and verdict.problem == "wrong" and verdict.exercise.kind != "predict":
        mistake = observation(verdict)
    made = _cited(mistake, verdict) if mistake else Diagnosis()
    if verdict.exercise.kind == "predict":
        return replace(made, says=_JUST_A_VALUE) if made.id == "unknown-name" else made
    if verdict.wrong and not verdict.wrong[0].finished:
        made = _with_the_error(made, verdict)
        if (inside := verdict.wrong[0].inside) and made.says:
            made = replace(made, says=f"{made.says} {_ELSEWHERE.format(inside)}")
    elif made.id in ("no-return", "prints-instead", "gives-none") and _is_a_plain_call(verdict):
        prints = evidence.found(r"^print\(", verdict.function) if "prints" in made.id else []
        if place := prints[0] if len(prints) == 1 else evidence.runs_off_the_end(verdict.function):
            ending = "" if prints else " It gets to its end without reaching a `return`."
            made = Diagnosis(made.id, made.says + ending, place)
    if not made.place and verdict.problem in ("wrong", "unfair"):
        return replace(made, place=evidence.only_line(verdict.function))
    return made


def _is_a_plain_call(verdict: Verdict) -> bool:
    """The None that a script ends in need not be what the function returned."""
    return bool(verdict.wrong) and not verdict.wrong[0].case.script


def _cited(mistake: Mistake, verdict: Verdict) -> Diagnosis:
    places = evidence.found(mistake.finds, verdict.function) if mistake.finds else []
    if not places:
        return Diagnosis(mistake.id, mistake.says)
    says = f"{mistake.says} {mistake.because}".strip()
    return Diagnosis(mistake.id, says, places[0] if len(places) == 1 else None)


def _with_the_error(made: Diagnosis, verdict: Verdict) -> Diagnosis:
    trial, exercise = verdict.wrong[0], verdict.exercise
    place = made.place or evidence.stopped_at(trial, verdict.function)
    name = trial.error.name if type(trial.error) is NameError else None
    if name != exercise.name and any(each.name == name for each in exercise.sheet.exercise):
        says = f"Your code uses `{name}`, from another exercise. Write that, and run its cell."
        return Diagnosis("unwritten-helper", says, place)
    if trial.explanation:
        kind, words = trial.explanation
        symptom = "" if made.id in FROM_ERRORS else made.says
        return Diagnosis(made.id or kind, f"{symptom} {words}".strip(), place)
    if trial.error and trial.places and not made.id:
        says = COMMON["raises-an-error"].says
        return Diagnosis("raises-an-error", says, place)
    return replace(made, place=place)
