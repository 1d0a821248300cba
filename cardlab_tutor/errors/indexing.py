"""Square brackets that pick nothing."""

import ast
from typing import Any

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.origins import fact
from cardlab_tutor.errors.peeking import SIMPLE, is_a, is_sequence, keys, length
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.words import (
    FUNCTION_TYPES,
    code,
    count,
    is_iterator,
    kind,
    listed,
    nearest,
    shown,
    text,
)


def _picked(scene: Scene) -> tuple[ast.expr, ast.expr] | None:
    """What an item was asked of, and by what."""
    match scene.part:
        case ast.Call(ast.Attribute(owner, "pop" | "remove"), [at]) | ast.Subscript(owner, at):
            return None if scene.library else (owner, at)
    return None


@on(TypeError, r"^(?:type )?'([\w.]+)' (?:object )?is not subscriptable", at=ast.Subscript)
def _has_no_items(scene: Scene, node: ast.Subscript, type_name: str) -> Explanation | None:
    name = text(node.value)
    if type_name in FUNCTION_TYPES or scene.message.startswith("type "):
        what = f"`{name}` is {kind(type_name if type_name in FUNCTION_TYPES else 'type')}."
        return say("square-for-round", what, f"To call it, use round brackets: `{name}(…)`.")
    what = fact(scene, node.value, type_name)
    if type_name == "NoneType":
        return say("none", "`None` has no items for square brackets to pick.", what)
    if is_iterator(type_name) or type_name.startswith(("set", "dict_")):
        advice = f"Its items have no numbers. `list({name})` makes a list, whose items do."
        return say("no-positions", what, advice)
    return say("no-items", what, "It has no items for square brackets to pick.")


@on(
    TypeError,
    r"^'([\w.]+)' object does(?: not|n't) support item (?:assignment|deletion)",
    at=ast.Subscript,
)
def _cannot_be_changed(scene: Scene, node: ast.Subscript, type_name: str) -> Explanation | None:
    what = fact(scene, node.value, type_name)
    if type_name in ("str", "tuple", "range", "Card"):
        advice = f"Make a new one, or work on a list: `list({text(node.value)})`."
        return say("immutable", what, f"{kind(type_name).capitalize()} cannot be changed.", advice)
    id = "none" if type_name == "NoneType" else "no-items"
    return say(id, what, "It has no items to change.")


@on(TypeError, r"indices must be integers(?: or slices)?, not '?(\w+)", at=ast.Subscript)
def _index_is_no_number(scene: Scene, node: ast.Subscript, type_name: str) -> Explanation | None:
    owner = scene.value(node.value)
    rule = f"The position in `{text(node.value)}[…]` must be a whole number."
    what, advice = fact(scene, node.slice, type_name), ""
    loop_items = [(text(n.target), text(n.iter)) for n in scene.around(node) if type(n) is ast.For]
    if isinstance(node.value, ast.List):
        advice = "If these are meant as two lists, a comma is missing between them."
    elif (text(node.slice), text(node.value)) in loop_items:
        advice = f"So {code(node.slice)} is already the item, and there is no need to look it up."
    elif isinstance(node.slice, ast.Tuple):
        advice = "For a slice use a colon, as in `[1:3]`. For a list in a list, write `[1][3]`."
    elif type_name == "float":
        advice = _divides(node.slice)
    elif type_name == "str":
        index = scene.value(node.slice)
        digits = type(index) is str and index[:20].strip().isdecimal()
        advice = "`int(…)` makes a number of it." if digits else fact(scene, node.value)
        advice = advice if digits or is_sequence(owner) else ""
    return say("index-type", rule, what, advice)


@on(TypeError, r"^slice indices must be integers", at=ast.Subscript)
def _slice_is_no_number(scene: Scene, node: ast.Subscript) -> Explanation | None:
    if not isinstance(ends := node.slice, ast.Slice):
        return None
    parts = [end for end in (ends.lower, ends.upper, ends.step) if end]
    wrong = [end for end in parts if type(scene.value(end)) in (float, str)]
    what = fact(scene, wrong[0]) if wrong else ""
    divides = not wrong or type(scene.value(wrong[0])) is float
    advice = _divides(ends) if divides else ""
    return say("index-type", "The ends of a slice must be whole numbers.", what, advice)


def _divides(node: ast.AST) -> str:
    if any(isinstance(part, ast.Div) for part in ast.walk(node)):
        return "`/` always gives a decimal number. `//` divides and gives a whole one."
    return "To divide and get a whole number, use `//`."


@on(IndexError, r"index out of range")
def _out_of_range(scene: Scene) -> Explanation | None:
    if not (picked := _picked(scene)):
        return None
    owner, place = picked
    size, index = length(scene.value(owner)), scene.value(place)
    stores = "assignment" in scene.message
    grow = "Assigning cannot make a list longer, but `append` can." if stores else ""
    if size is None or (type(index) is int and -size <= index < size):
        lacks = f"{code(owner)} has no item at position {code(place)}."
        return say("index-range", lacks, "Positions start at 0, and stop one short of the length.")
    if size == 0:
        return say("empty", f"{code(owner)} is empty, so it has no item at any position.", grow)
    noun = "character" if type(scene.value(owner)) is str else "item"
    span = f"at positions 0 to {size - 1}" if size > 1 else "at position 0"
    if type(index) is not int or not shown(index):
        asked = f"{code(place)} is outside that."
    elif text(place) == str(index):
        asked = f"There is no position {index}."
    else:
        asked = f"{code(place)} is {index}."
    has = f"{code(owner)} has {count(size, noun)}, {span}."
    is_meant = text(place) in (str(size), f"len({text(owner)})")  # a loop may only have overrun
    zero = "Counting starts at 0, so the last is one less than the length." if is_meant else ""
    return say("index-range", has, asked, grow or _shrinks(scene, owner) or zero)


def _shrinks(scene: Scene, owner: ast.AST) -> str:
    name, loop = text(owner), scene.enclosing(ast.For)
    if not loop or f"len({name})" not in text(loop.iter):
        return ""
    removals = (f"{name}.pop(", f"{name}.remove(", f"del {name}[")
    parts = [node for node in ast.walk(loop) if isinstance(node, ast.Call | ast.Delete)]
    if any(text(node).startswith(removals) for node in parts):
        return "The loop takes items out, but its `range` was fixed before it began."
    return ""


@on(IndexError, r"^(?:pop from (?:an )?empty|Cannot choose from an empty)")
def _nothing_to_take(scene: Scene) -> Explanation | None:
    match scene.node:
        case ast.Call(ast.Attribute(owner, "pop" | "popleft")) | ast.Call(_, [owner]):
            return say(
                "empty",
                f"{code(owner)} is empty by this point, so there is nothing to take from it.",
                f"`if len({text(owner)}) > 0:` asks whether any are left.",
            )
    return None


@on(KeyError)
def _no_such_key(scene: Scene) -> Explanation | None:
    if not (picked := _picked(scene)) or len(scene.error.args) != 1:
        return None
    key, table = scene.error.args[0], scene.value(owner := picked[0])
    if type(key) is slice:
        return _unhashable(scene, "slice")
    if not is_a(table, dict):
        return say("missing-key", f"{shown(key) or 'That key'} is not in {code(owner)}.")
    lacks = f"The dictionary {code(owner)} has no key {shown(key) or 'like that'}."
    if isinstance(scene.node, ast.Subscript) and _is_updated(scene, scene.node):
        advice = (
            f"Give it a starting value first. For a count, `{text(owner)}.get(…, 0)` starts from 0."
        )
        return say("missing-key", lacks, "This line needs its old value.", advice)
    return say("missing-key", lacks, _other_keys(key, table))


def _is_updated(scene: Scene, node: ast.Subscript) -> bool:
    assignment = scene.enclosing(ast.Assign)
    targets = [text(target) for target in assignment.targets] if assignment else []
    return isinstance(node.ctx, ast.Store) or text(node) in targets


def _other_keys(key: Any, table: Any) -> str:
    known = keys(table)
    simple = [other for other in known if type(other) in SIMPLE and shown(other)]
    if type(key) in (str, int) and shown(key):
        for other in simple:
            if type(other) is not type(key) and str(other) == str(key):
                return f"It has {shown(other)}, but a number and a string are different keys."
    if type(key) is str and (close := nearest(key, [k for k in simple[:200] if type(k) is str])):
        return f"It has {shown(close)}, and a key must match exactly."
    written = [shown(other) for other in known[:7]]
    if not known or not all(written):
        return "" if known else "It is empty."
    by_key = "A dictionary finds things by key, not by position. " if type(key) is int else ""
    by_key = "" if int in map(type, known) else by_key
    return f"{by_key}It has {listed(written)}."


@on(TypeError, r"unhashable type: '(\w+)'")
def _unhashable(scene: Scene, type_name: str) -> Explanation:
    if type_name == "slice":
        return say("missing-key", "A dictionary cannot be sliced.")
    advice = "A tuple can, so use round brackets or `tuple(…)`." if type_name == "list" else ""
    what = kind(type_name)
    return say(
        "unhashable",
        f"{what[0].upper()}{what[1:]} cannot be a dictionary's key or an item of a set.",
        advice,
    )
