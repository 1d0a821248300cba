"""An argument of a type that the function cannot use."""

import ast

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.origins import fact
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.suspects import operands, suspect
from cardlab_tutor.errors.words import code, kind, text, type_of


@on(TypeError, r"^'([\w.]+)' object cannot be interpreted as an integer", at=ast.Call)
def _needs_whole_number(scene: Scene, call: ast.Call, type_name: str) -> Explanation | None:
    node, function = suspect(scene, type_name), text(call.func).rpartition(".")[2]
    what = fact(scene, node, type_name) if node else f"It was given {kind(type_name)}."
    name, advice = text(node) if node else "…", ""
    if type_name == "float":
        advice = "To divide and get a whole number, use `//`, not `/`."
        advice = "" if isinstance(node, ast.Constant) else advice
    elif function == "pop":
        advice = "`pop` takes a position. To take out a value, use `remove`."
    elif function == "insert":
        advice = "The position goes first, and then the item."
    elif type_name == "str":
        advice = "`int(…)` makes a number from a string of digits."
    elif function == "range" and type_name in ("list", "tuple", "Pile"):
        advice = f"Loop over `{name}` itself for its items, or `range(len({name}))` for positions."
    return say("needs-whole-number", f"{code(call.func)} needs a whole number here.", what, advice)


@on(TypeError, r"^sequence item (\d+): expected str instance, ([\w.]+) found")
def _joins_only_strings(scene: Scene, place: str, type_name: str) -> Explanation:
    parts = operands(scene.node)
    items = code(parts[0]) if len(parts) == 1 else "its argument"
    return say(
        "join-needs-strings",
        f"`join` joins only strings, but item {place} of {items} is {kind(type_name)}.",
        "Use `str(…)` on each item first.",
    )


@on(TypeError, r"^can only join an iterable")
def _nothing_to_join(scene: Scene) -> Explanation:
    facts = [fact(scene, part) for part in operands(scene.node)[:1]]
    return say("not-iterable", "`join` needs a list of strings.", *facts)


@on(ValueError, r"^non-integer .* for randrange")
def _random_fraction(scene: Scene) -> Explanation:
    node = suspect(scene, "float")
    rule = "The ends of a random range must be whole numbers."
    return say("needs-whole-number", rule, fact(scene, node) if node else "")


@on(TypeError, r"^(?:int|float)\(\) argument must be .* not '([\w.]+)'", at=ast.Call)
@on(
    TypeError,
    r"^must be real number, not ([\w.]+)|^type ([\w.]+) doesn't define __round__",
    at=ast.Call,
)
def _needs_one_number(scene: Scene, call: ast.Call, *type_names: str | None) -> Explanation | None:
    type_name = next(filter(None, type_names))
    if not (node := suspect(scene, type_name)):
        return None
    several = "It works on one value at a time." if type_name in ("list", "tuple") else ""
    rule = f"{code(call.func)} cannot use {kind(type_name)} as a number."
    return say("argument-type", rule, fact(scene, node, type_name), several)


@on(TypeError, r"must be str(?: or \w+)?(?: or a tuple of str)?, not ([\w.]+)", at=ast.Call)
def _needs_a_string(scene: Scene, call: ast.Call, type_name: str) -> Explanation | None:
    if not (node := suspect(scene, type_name)):
        return None
    return say(
        "argument-type", f"{code(call.func)} needs a string here.", fact(scene, node, type_name)
    )


@on(TypeError, r"^__(str|repr)__ returned non-string \(type (\w+)\)")
def _text_not_returned(scene: Scene, method: str, type_name: str) -> Explanation:
    rule = f"`__{method}__` must `return` a string, and this one gave {kind(type_name)}."
    return say("special-method", rule)


@on(TypeError, r"^exceptions must derive from")
def _raised_no_error(scene: Scene) -> Explanation:
    if isinstance(scene.node, ast.Raise) and scene.value(scene.node.exc) is NotImplemented:
        advice = "`return` it. The error with a name like that is `NotImplementedError`."
        return say("raise", "`NotImplemented` is a value, and not an error, so", advice)
    return say("raise", '`raise` needs an error, as in `raise ValueError("your words")`.')


@on(Exception, at=ast.Call)
def _given_to_random(scene: Scene, call: ast.Call) -> Explanation | None:
    if scene.library != "random" or not call.args:
        return None
    function, first = text(call.func).rpartition(".")[2], call.args[0]
    type_name = type_of(scene.value(first))
    advice = f"`list({text(first)})` makes a list of it."
    if function == "shuffle" and "item assignment" in scene.message:
        type_name = scene.message.split("'")[1]
        rule = "`shuffle` moves items about, so it needs a list, which can be changed."
        return say("immutable", rule, fact(scene, first, type_name), advice)
    if function == "shuffle" and text(first) == "self":
        return say("argument-type", "`shuffle` needs a list. Give it the one inside `self`.")
    unordered = type_name in ("set", "dict", "dict_keys", "dict_values", "dict_items")
    if function in ("shuffle", "choice", "sample") and unordered:
        rule = f"`{function}` needs items in numbered places, as in a list."
        return say("no-positions", rule, fact(scene, first), advice)
    if function in ("shuffle", "choice", "sample") and type_name in ("NoneType", "int"):
        return say("argument-type", f"`{function}` needs a list.", fact(scene, first))
    return None
