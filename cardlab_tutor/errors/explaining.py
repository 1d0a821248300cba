"""Asks each kind of rule in turn."""

import warnings

from cardlab_tutor.errors import (
    arguments,
    attributes,
    calls,
    handlers,
    indexing,
    iterating,
    operators,
    surroundings,
    syntax,
    unknown_names,
    values,
)
from cardlab_tutor.errors.explanation import Explanation
from cardlab_tutor.errors.scene import scene_of

_KINDS = (
    handlers,
    unknown_names,
    attributes,
    calls,
    indexing,
    iterating,
    operators,
    values,
    arguments,
    surroundings,
)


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
    found = (said for kind in _KINDS for said in kind.rules.applied(scene)) if scene else iter(())
    return next(found, Explanation())
