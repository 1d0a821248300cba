"""The slips that are made in writing a class, and the wording for a class of the other ones."""

import inspect
from dataclasses import replace
from typing import Any

from cardlab.practice.exercises import Mistake
from cardlab.practice.marking import bytecode, classes
from cardlab.practice.marking.common_mistakes import COMMON
from cardlab.practice.marking.trials import Trial

_INSTEAD = {
    "wrong-parameters": "Your class cannot be made with these arguments. Compare your `__init__` "
    "with the starter's: it has two underscores at each end, and `self` comes first.",
    "keeps-state": "One object of your class is affected by those made before it. Make its lists "
    "inside `__init__`, and not straight under the `class` line or as a default argument.",
}


def for_a_class(mistake: Mistake) -> Mistake:
    if mistake is not COMMON.get(mistake.id):
        return mistake
    says = _INSTEAD.get(mistake.id, mistake.says.replace("Your function", "Your code"))
    return replace(mistake, says=says)


def class_mistake(kind: Any, trial: Trial) -> Mistake | None:
    """A slip that the trial's error proves."""
    error, is_ours = trial.error, not trial.line  # our own line failed, and none of the student's
    if isinstance(error, AttributeError) and isinstance(error.obj, kind) and error.name:
        if hasattr(kind, error.name):
            return None
        if is_ours:
            return Mistake(id="missing-method", says=f"Your class has no `{error.name}`.")
        says = (
            f"Your code reads `.{error.name}`, which this object has not been given. Check its "
            f"spelling, and that `self.{error.name} = ...` runs first."
        )
        return Mistake(id="missing-attribute", says=says)
    if not isinstance(error, TypeError) or not is_ours:
        return None
    for name, function in classes.methods(kind).items():
        is_plain = inspect.getattr_static(kind, name) is function
        has_self = "self" in bytecode.signature(function).parameters
        if is_plain and not has_self and f".{name}() takes" in str(error):
            return Mistake(id="missing-self", says=f"`{name}` needs `self` as its first parameter.")
    case = trial.case
    if not case.script and not bytecode.takes(kind, len(trial.before)):
        return COMMON["wrong-parameters"]
    return None
