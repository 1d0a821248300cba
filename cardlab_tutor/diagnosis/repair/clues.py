"""Reads from a failing trial which changes are worth trying."""

import ast
import builtins

from cardlab_tutor.diagnosis.repair.editing import Clues
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.runner.trials import Trial, model
from cardlab_tutor.source.cells import parse


def clues_from(exercise: Exercise, trial: Trial | None, helpers: list[str]) -> Clues:
    constants = [n.value for n in ast.walk(parse(exercise.answer)) if isinstance(n, ast.Constant)]
    words = [each for each in constants if isinstance(each, str) and '"' not in each]
    if trial is None:
        return Clues(words)
    when_empty = {}
    if not exercise.shuffles and (right := model(trial.case)).finished:
        empty = [place for place, each in enumerate(trial.before) if each.plain in ([], "", {})]
        when_empty = dict.fromkeys(empty, right.result.text) if len(right.result.text) < 9 else {}
    match trial.error:
        case NameError(name=str(name)):
            return Clues(words, when_empty, name, [*helpers, *dir(builtins)])
        case AttributeError(name=str(name), obj=owner):
            return Clues(
                words, when_empty, name, [*dir(type(owner)), *getattr(owner, "__dict__", ())]
            )
    return Clues(words, when_empty)
