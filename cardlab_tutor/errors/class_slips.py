"""The slips that are made in writing a class, as an error from one of its objects proves them."""

import ast
import dis
import inspect
import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Any

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.source import bytecode, classes
from cardlab_tutor.source.source_lookup import Place, definitions, home

_SELF_TWICE = r"super\(\)\.__init__\(self[,)]"
_GAVE_NONE = {
    "__len__": "'NoneType' object cannot be interpreted as an integer",
    "__repr__": "__repr__ returned non-string (type NoneType)",
    "__str__": "__str__ returned non-string (type NoneType)",
}
"""Python's own words, when a special method gives None."""


def class_slip(
    kind: Any,
    error: BaseException,
    place: Place | None,
    given: int | None,
    parent: str,
    members: Collection[str],
) -> Explanation:
    """`place` is the learner's line that failed, and `given` the number of arguments if known.
    `parent` and `members` are what the exercise's own class has."""
    if _passes_self_again(kind):
        says = "`super()` passes `self` along by itself, so take `self` out of the call's brackets."
        return say("self-twice", says)
    if isinstance(error, AttributeError) and isinstance(error.obj, kind) and error.name:
        if hasattr(kind, error.name):
            return Explanation()
        return _from_a_parent(kind, error.name, parent) or _lacking(
            kind, error.name, place, members
        )
    if not isinstance(error, TypeError) or place:
        return Explanation()
    for name, function in classes.methods(kind).items():
        is_plain = inspect.getattr_static(kind, name) is function
        has_self = "self" in bytecode.signature(function).parameters
        if is_plain and not has_self and f".{name}() takes" in str(error):
            return say("missing-self", f"`{name}` needs `self` as its first parameter.")
        if _GAVE_NONE.get(name) == str(error) and not bytecode.gives_something(function):
            says = f"`{name}` returns nothing. It must hand its answer back, with `return`."
            return say("special-method-gives-none", says)
    misfits = given is not None and not bytecode.takes(kind, given)
    if misfits or str(error) == f"{kind.__name__}() takes no arguments":
        return say(
            "wrong-parameters",
            "Your class cannot be made with these arguments. Compare your `__init__` with the",
            "starter's: it has two underscores at each end, and `self` comes first.",
        )
    return Explanation()


def in_definitions(tree: ast.AST, name: str = "") -> str:
    """A `def` that is never used, though Python does not complain. With a `name`, only that one."""
    for holder in (each for each in ast.walk(tree) if isinstance(each, ast.ClassDef | ast.Module)):
        names = [
            n.name for n in holder.body if isinstance(n, ast.FunctionDef) and not n.decorator_list
        ]
        for each in (each for each in names if name in ("", each) and names.count(each) > 1):
            return f"`{each}` is defined twice, and the second `def` replaces the first."
        is_unmade = name in ("", "__init__") and "__init__" not in names
        for each in names if is_unmade and isinstance(holder, ast.ClassDef) else []:
            word = each.strip("_").lower()
            if word in ("init", getattr(holder, "name", "").lower()) or (
                each[0] == "_" and _is_like_init(word)
            ):
                return f"Python runs only `__init__` by itself, spelt just so. Yours is `{each}`."
    return ""


def _is_like_init(word: str) -> bool:
    return bool(get_close_matches(word, ["init"], cutoff=0.7))


def _passes_self_again(kind: type) -> bool:
    own = [each for each in definitions(kind) if each.filename == home(kind)]
    return any(re.search(_SELF_TWICE, ast.unparse(each.tree)) for each in own)


def _from_a_parent(kind: type, name: str, parent: str) -> Explanation:
    """`parent` is the exercise's, which the student may have left out."""
    if kind.__bases__ == (object,) and hasattr(classes.names_around(kind).get(parent), name):
        return say(
            "missing-parent",
            f"Your class has no `{name}`. It would inherit one from `{parent}`, if it began",
            f"`class {kind.__name__}({parent}):`.",
        )
    base = kind.__bases__[0]
    own, inherited = (classes.methods(each).get("__init__") for each in (kind, base))
    if not own or not inherited or own is inherited or "__init__" in own.__code__.co_names:
        return Explanation()
    if name not in [i.argval for i in dis.get_instructions(inherited) if i.opname == "STORE_ATTR"]:
        return Explanation()
    return say(
        "missing-super",
        f"`.{name}` is set by `{base.__name__}`'s `__init__`, which yours replaces. Call that one",
        f"first, with `super().__init__({'' if bytecode.takes(base, 0) else '…'})`.",
    )


def _lacking(kind: type, name: str, place: Place | None, members: Collection[str]) -> Explanation:
    """Why an object has nothing called `name`."""
    if name in members:
        return say("missing-method", f"Your class has no `{name}`.", _astray(kind, name))
    if not place:
        says = f"Your object has no `{name}`. Does `__init__` set `self.{name}`, spelt like that?"
        return say("missing-attribute", says)
    if re.search(rf"\.{name}\s*\(", place.text):
        return say(
            "missing-method",
            f"Your code calls `.{name}(…)`, but neither your class nor a parent of it has a",
            "method of that name.",
        )
    if method := _with_that_parameter(kind, name, place):
        return say(
            "parameter-as-attribute",
            f"This object has no `{name}`, but `{method}` has a parameter of that name.",
            "A parameter is written with no `self.` in front.",
        )
    return say(
        "missing-attribute",
        f"Your code reads `.{name}`, which this object has not been given. Check its",
        f"spelling, and that `self.{name} = ...` runs first.",
    )


def _astray(kind: type, name: str) -> str:
    """Where the `def` of a missing method has got to, if it is wrongly indented."""
    for method, function in classes.methods(kind).items():
        if any(getattr(each, "co_name", "") == name for each in function.__code__.co_consts):
            return f"Its `def` is inside `{method}`: line it up with `def {method}`."
    outside = getattr(classes.names_around(kind).get(name), "__code__", None)
    if outside and outside.co_varnames[:1] == ("self",) and outside.co_filename == home(kind):
        return "Its `def` is outside the class: indent it, and its lines, like the other methods."
    return ""


def _with_that_parameter(kind: type, name: str, place: Place) -> str:
    """The method that stopped at `self.name`, if `name` is one of its parameters."""
    for method, function in classes.methods(kind).items():
        code = function.__code__
        lines = {(code.co_filename, line) for *_, line in code.co_lines()}
        stopped_here = f"self.{name}" in place.text and place[:2] in lines
        if stopped_here and name in code.co_varnames[: code.co_argcount]:
            return method
    return ""
