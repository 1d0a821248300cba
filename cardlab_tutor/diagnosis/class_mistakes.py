"""The slips that are made in writing a class, and the wording for a class of the other ones."""

import dis
import inspect
import re
from dataclasses import replace
from typing import Any

from cardlab_tutor.diagnosis import evidence
from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.exercises import Mistake
from cardlab_tutor.runner import bytecode, classes
from cardlab_tutor.runner.cases import defined
from cardlab_tutor.runner.source_lookup import definitions, home
from cardlab_tutor.runner.trials import Trial

_INSTEAD = {
    "wrong-parameters": "Your class cannot be made with these arguments. Compare your `__init__` "
    "with the starter's: it has two underscores at each end, and `self` comes first.",
    "keeps-state": "One object of your class is affected by those made before it. Are its lists "
    "made inside `__init__`, and not straight under the `class` line or as a default argument? "
    "If it has a parent class, look there too.",
}
_GAVE_NONE = {
    "__len__": "'NoneType' object cannot be interpreted as an integer",
    "__repr__": "__repr__ returned non-string (type NoneType)",
    "__str__": "__str__ returned non-string (type NoneType)",
}
"""Python's own words, when a special method gives None."""
_NO_REPR = Mistake(
    id="missing-repr",
    says="Your class has no `__repr__`, so Python uses its own. The name has two underscores at "
    "each end.",
)
_SELF_TWICE = Mistake(
    id="self-twice",
    says="`super()` passes `self` along by itself, so take `self` out of the call's brackets.",
    finds=r"super\(\)\.__init__\(self[,)]",
)


def for_a_class(mistake: Mistake) -> Mistake:
    if mistake is not COMMON.get(mistake.id):
        return mistake
    says = _INSTEAD.get(mistake.id, mistake.says.replace("Your function", "Your code"))
    return replace(mistake, says=says)


def class_mistake(kind: Any, trial: Trial) -> Mistake | None:
    """A slip that the trial proves."""
    error, is_ours = trial.error, not trial.line  # our own line failed, and none of the student's
    if error and _passes_self_again(kind):
        return _SELF_TWICE
    if isinstance(error, AttributeError) and isinstance(error.obj, kind) and error.name:
        return None if hasattr(kind, error.name) else _lacking(kind, error.name, trial)
    if kind.__repr__ is object.__repr__ and _shows_pythons_repr(kind, trial):
        return _NO_REPR
    if not isinstance(error, TypeError) or not is_ours:
        return None
    for name, function in classes.methods(kind).items():
        is_plain = inspect.getattr_static(kind, name) is function
        has_self = "self" in bytecode.signature(function).parameters
        if is_plain and not has_self and f".{name}() takes" in str(error):
            return Mistake(id="missing-self", says=f"`{name}` needs `self` as its first parameter.")
        if _GAVE_NONE.get(name) == str(error) and not bytecode.gives_something(function):
            says = f"`{name}` returns nothing. It must hand its answer back, with `return`."
            return Mistake(id="special-method-gives-none", says=says)
    if str(error) == f"{kind.__name__}() takes no arguments":
        return COMMON["wrong-parameters"]
    if not trial.case.script and not bytecode.takes(kind, len(trial.before)):
        return COMMON["wrong-parameters"]
    return None


def _passes_self_again(kind: type) -> bool:
    own = {each.filename for each in definitions(kind)[:1]}
    return any(filename in own for filename, _ in evidence.found(_SELF_TWICE.finds, kind))


def _astray(kind: type, name: str) -> str:
    """Where the `def` of a missing method has got to, if it is wrongly indented."""
    for method, function in classes.methods(kind).items():
        if any(getattr(each, "co_name", "") == name for each in function.__code__.co_consts):
            return f" Its `def` is inside `{method}`: line it up with `def {method}`."
    outside = getattr(classes.names_around(kind).get(name), "__code__", None)
    if outside and outside.co_varnames[:1] == ("self",) and outside.co_filename == home(kind):
        return " Its `def` is outside the class: indent it, and its lines, like the other methods."
    return ""


def _with_that_parameter(kind: type, name: str, trial: Trial) -> str:
    """The method that stopped at `self.name`, if `name` is one of its parameters."""
    for method, function in classes.methods(kind).items():
        code = function.__code__
        lines = {(code.co_filename, line) for *_, line in code.co_lines()}
        stopped_here = f"self.{name}" in trial.line and trial.places[-1] in lines
        if stopped_here and name in code.co_varnames[: code.co_argcount]:
            return method
    return ""


def _shows_pythons_repr(kind: type, trial: Trial) -> bool:
    """Only where `repr` was asked for: elsewhere, `__str__` may be what is wanted."""
    is_asked = "repr(" in trial.case.script or any(s.name == "__repr__" for s in trial.case.steps)
    return is_asked and f".{kind.__name__} object" in trial.result.text


def _lacking(kind: type, name: str, trial: Trial) -> Mistake:
    """Why an object has nothing called `name`."""
    exercise = trial.case.exercise
    ours: Any = defined(exercise, exercise.answer)
    if parent := _parent_left_out(kind, ours, name):
        says = (
            f"Your class has no `{name}`. It would inherit one from `{parent}`, if it began "
            f"`class {exercise.name}({parent}):`."
        )
        return Mistake(id="missing-parent", says=says)
    if parent := _parent_never_started(kind, name):
        given = "" if bytecode.takes(kind.__bases__[0], 0) else "…"
        says = (
            f"`.{name}` is set by `{parent}`'s `__init__`, which yours replaces. Call that one "
            f"first, with `super().__init__({given})`."
        )
        return Mistake(id="missing-super", says=says)
    if hasattr(ours, name):
        return Mistake(
            id="missing-method", says=f"Your class has no `{name}`.{_astray(kind, name)}"
        )
    if re.search(rf"\.{name}\s*\(", trial.line):
        says = (
            f"Your code calls `.{name}(…)`, but neither your class nor a parent of it has a "
            "method of that name."
        )
        return Mistake(id="missing-method", says=says)
    if method := _with_that_parameter(kind, name, trial):
        says = (
            f"This object has no `{name}`, but `{method}` has a parameter of that name. "
            "A parameter is written with no `self.` in front."
        )
        return Mistake(id="parameter-as-attribute", says=says)
    if not trial.line:
        says = f"Your object has no `{name}`. Does `__init__` set `self.{name}`, spelt like that?"
        return Mistake(id="missing-attribute", says=says)
    says = (
        f"Your code reads `.{name}`, which this object has not been given. Check its "
        f"spelling, and that `self.{name} = ...` runs first."
    )
    return Mistake(id="missing-attribute", says=says)


def _parent_left_out(kind: type, ours: type, name: str) -> str:
    """The model's parent, if the student has it too, and `name` would have come from there."""
    parent = ours.__bases__[0].__name__
    if kind.__bases__ == (object,) and hasattr(classes.names_around(kind).get(parent), name):
        return parent
    return ""


def _parent_never_started(kind: type, name: str) -> str:
    """The parent whose `__init__` sets `name`, if the class has one that does not call it."""
    own, parent = classes.methods(kind).get("__init__"), kind.__bases__[0]
    inherited = classes.methods(parent).get("__init__")
    if not own or not inherited or own is inherited or "__init__" in own.__code__.co_names:
        return ""
    sets = [i.argval for i in dis.get_instructions(inherited) if i.opname == "STORE_ATTR"]
    return parent.__name__ if name in sets else ""
