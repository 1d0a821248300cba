"""Going through, or unpacking, something that does not have the items for it."""

import ast
import re

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.origins import fact
from cardlab_tutor.errors.peeking import UNKNOWN, is_a, is_sequence, length
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import COMPREHENSIONS, Scene
from cardlab_tutor.errors.suspects import suspect
from cardlab_tutor.errors.words import code, count, described, is_iterator, text


@on(TypeError, r"^'([\w.]+)' object is not (?:iterable|reversible)")
def _not_iterable(scene: Scene, type_name: str) -> Explanation | None:
    node = scene.node
    if "reversible" in scene.message and type_name not in ("NoneType", "int"):
        return say(
            "no-positions", "`reversed` needs items in numbered places: use `list(…)` first."
        )
    looped = scene.instruction in ("GET_ITER", "FOR_ITER")
    source = _looped_over(scene, type_name) if looped else suspect(scene, type_name)
    if not source:
        return None
    what, advice = fact(scene, source, type_name), ""
    if type_name == "int" and looped:
        advice = f"To repeat that many times, loop over `range({text(source)})`."
    elif isinstance(node, ast.AugAssign) or (
        isinstance(node, ast.Call) and text(node.func).endswith(".extend")
    ):
        advice = "To add one item to a list, use `append`." if type_name != "NoneType" else ""
    elif isinstance(node, ast.Call) and text(node.func) == "sum" and len(node.args) == 2:
        advice = "`sum` takes its numbers in one list: `sum([…, …])`."
    elif _is_learners_class(scene, type_name):
        advice = "Use a list that it holds, or give its class an `__iter__` method."
    needs = "A loop needs" if looped else "This needs"
    rule = f"{needs} something with items to go through, such as a list."
    return say("none" if type_name == "NoneType" else "not-iterable", rule, what, advice)


def _is_learners_class(scene: Scene, name: str) -> bool:
    return any(isinstance(node, ast.ClassDef) and node.name == name for node in scene.parents)


def _looped_over(scene: Scene, type_name: str) -> ast.AST | None:
    """Python 3.11 points at the whole loop, and later versions at what it goes through."""
    node = scene.node
    parent = scene.parents.get(node) if node else None
    if isinstance(node, ast.For):
        return node.iter
    if isinstance(node, COMPREHENSIONS):
        return suspect(scene, type_name, [loop.iter for loop in node.generators])
    return node if isinstance(parent, ast.For | ast.comprehension) else None


@on(TypeError, r"^argument of type '([\w.]+)' is not (?:a container or )?iterable")
def _nothing_to_look_in(scene: Scene, type_name: str) -> Explanation | None:
    match scene.node:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [right]):
            rule = "`in` looks through something with items, such as a list."
            id = "none" if type_name == "NoneType" else "not-iterable"
            return say(id, rule, fact(scene, right, type_name))
    return None


@on(TypeError, r"^object of type '([\w.]+)' has no len")
def _no_length(scene: Scene, type_name: str) -> Explanation | None:
    if not (node := suspect(scene, type_name)):
        return None
    what = fact(scene, node, type_name)
    if is_iterator(type_name):
        advice = "It makes its items one at a time, so it has no length. `list(…)` collects them."
        return say("no-length", what, advice)
    if _is_learners_class(scene, type_name):
        return say("no-length", what, "Its class needs a `__len__` method to have a length.")
    id = "none" if type_name == "NoneType" else "no-length"
    return say(id, "This needs something with a length, such as a list or a string.", what)


@on(TypeError, r"^cannot unpack non-iterable ([\w.]+) object", at=ast.Tuple | ast.List)
@on(ValueError, r"^(?:too many|not enough) values to unpack()", at=ast.Tuple | ast.List)
def _does_not_unpack(
    scene: Scene, names: ast.Tuple | ast.List, type_name: str
) -> Explanation | None:
    if ast.Starred in map(type, names.elts):
        return None
    wanted = (
        f"`{', '.join(map(text, names.elts))}` needs exactly {count(len(names.elts), 'value')}."
    )
    how_many = "more than that"
    if got := re.search(r"^not enough.*got (\d+)", scene.message):
        how_many = f"only {got[1]}" if int(got[1]) else "none"
    match scene.parents.get(names):
        case ast.Assign(value=value) if type_name:
            return say("unpacking", wanted, fact(scene, value, type_name))
        case ast.Assign(value=value):
            size = length(scene.value(value))
            size = None if size == len(names.elts) else size
            noun = "character" if type(scene.value(value)) is str else "item"
            has = how_many if size is None else count(size, noun)
            return say("unpacking", wanted, f"{code(value)} has {has}.")
        case ast.For(iter=source) | ast.comprehension(iter=source):
            return say("unpacking", wanted, _each_item(scene, source, type_name, how_many))
    return say("unpacking", wanted)


def _each_item(scene: Scene, source: ast.expr, type_name: str, how_many: str) -> str:
    items = scene.value(source)
    if is_a(items, dict):
        pairs = f"`{text(source)}.items()`"
        return f"A loop over a dictionary gives only its keys. For keys with values, use {pairs}."
    wrong = "is a single value" if type_name else f"has {how_many}"
    has_any = is_sequence(items) and len(items[:1] if type(items) is range else items)
    first = items[0] if has_any else UNKNOWN
    example = f" The first is {described(first)}." if type(first) in (int, str, tuple) else ""
    takes = f"The loop takes one item of {code(source)} at a time"
    return f"{takes}, and has met one that {wrong}.{example}"


@on(TypeError, r"^'([\w.]+)' object is not an iterator")
def _not_an_iterator(scene: Scene, type_name: str) -> Explanation | None:
    if not (node := suspect(scene, type_name)):
        return None
    makes = "`iter(…)` makes one from a list, or from anything else with items."
    return say("not-an-iterator", "`next` needs an iterator.", fact(scene, node, type_name), makes)


@on(StopIteration)
def _used_up(scene: Scene) -> Explanation | None:
    match scene.node:
        case ast.Call(function, [source]) if scene.value(function) is next:
            return say(
                "used-up",
                f"{code(source)} has no items left. An iterator gives each of its items only once.",
                f"`next({text(source)}, None)` gives `None` in place of this error.",
            )
    return None
