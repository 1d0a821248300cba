"""Asks each kind of rule in turn."""

import warnings
from importlib import import_module

from cardlab_tutor.errors import syntax
from cardlab_tutor.errors.explanation import Explanation
from cardlab_tutor.errors.rules import first_to_speak
from cardlab_tutor.errors.scene import scene_of

_KINDS = ["surroundings", "unknown_names", "messages", "attributes", "calls", "indexing"]
_KINDS += ["iterating", "operators", "values", "arguments"]
_MODULES = [import_module(f".{each}", __package__) for each in _KINDS]


def explain(error: BaseException) -> Explanation:
    """Plain words for the cause of an error, with the names and values that led to it.

    `str` gives the words, which are empty when there is nothing true to add to Python's own.
    Call it soon after the error, as it reads variables as they are now.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            return diagnose(error)
    except Exception:  # an explanation must never take the place of the error
        return Explanation()


def diagnose(error: BaseException) -> Explanation:
    if isinstance(error, SyntaxError):
        return syntax.diagnose(error)
    scene = scene_of(error)
    found = (first_to_speak(each.__name__, scene) for each in _MODULES if scene)
    return next(filter(None, found), Explanation())
