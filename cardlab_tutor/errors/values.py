"""A value of the right type that a built-in function still cannot use."""

import ast
import re

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.peeking import length
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.suspects import operands
from cardlab_tutor.errors.words import code, count, kind, shown, text


@on(ValueError, r"^invalid literal for (int)\(\) with base 10: (.*)")
@on(ValueError, r"^could not convert string to (float): (.*)")
def _not_a_number(scene: Scene, function: str, written: str) -> Explanation:
    given = written[1:-1].strip()
    quoted = shown(given) if "\\" in given or "`" in given or len(given) > 50 else f"`{written}`"
    if not given:
        return say("not-a-number", f"`{function}` was given a string with no digits in it at all.")
    if function == "int" and re.fullmatch(r"-?\d*\.\d+", given):
        advice = "`float` can read a decimal point."
    elif re.fullmatch(r"\d+(?:[ ,]+\d+)+", given):
        advice = "It reads one number, with no spaces or commas inside."
    else:
        advice = "It can read only a number that is written in digits, such as `'12'`."
    whole = "a whole number" if function == "int" else "a number"
    return say("not-a-number", f"`{function}` cannot make {whole} of the string {quoted}.", advice)


@on(ValueError, r"not in (?:list|tuple|deque)$|^substring not found")
def _not_there(scene: Scene) -> Explanation | None:
    match scene.node:
        case ast.Call(ast.Attribute(owner, "remove" | "index" as method), [item]):
            value, items = shown(scene.value(item)), scene.value(owner)
            named = (
                f"{code(item)}, which is {value}," if value and value != code(item) else code(item)
            )
            holds = (
                f"{code(owner)} is {shown(items)}." if shown(items) not in ("", code(owner)) else ""
            )
            numbered = type(items) is list and items and type(scene.value(item)) is int
            by_place = numbered and method == "remove" and int not in map(type, items[:1000])
            by_place = by_place and 0 <= scene.value(item) < len(items)
            return say(
                "not-in-list",
                f"{named} is not in {code(owner)}.",
                f"{code(owner)} is empty." if length(items) == 0 else holds,
                "`remove` takes a value. To remove by position, use `pop`."
                if by_place
                else f"You can ask first, with `if {text(item)} in {text(owner)}:`.",
            )
    return None


@on(ValueError, r"^(max|min)\(\) (?:arg is an empty|iterable argument is empty)", at=ast.Call)
def _none_to_choose_from(_: Scene, call: ast.Call, function: str) -> Explanation | None:
    best = "largest" if function == "max" else "smallest"
    says = f"{code(call.args[0])} is empty, so it has no {best} item." if call.args else ""
    return say("empty", says) if text(call.func) == function and says else None


@on(ValueError, r"^Sample larger than population")
def _sample_too_large(scene: Scene) -> Explanation | None:
    match operands(scene.node):
        case [items, wanted] if (size := length(scene.value(items))) is not None:
            has = f"{code(items)} has {count(size, 'item')}, and `sample` never takes one twice."
            return say(
                "sample-size", has, f"It cannot take {shown(scene.value(wanted)) or code(wanted)}."
            )
    return say("sample-size", "`sample` can take from none up to all of the items, and no more.")


@on(ValueError, r"^empty range (?:for|in) rand")
def _nothing_in_range(scene: Scene) -> Explanation:
    rule = "There is no number to choose in that range. The lower end goes first."
    return say("empty-range", rule, *_values_of(scene, scene.node))


def _values_of(scene: Scene, node: ast.AST | None) -> list[str]:
    values = [(code(part), shown(scene.value(part))) for part in operands(node)]
    return [f"{name} is {value}." for name, value in values if value and value != name]


@on(ValueError, r"^math domain error|^expected a (?:nonnegative|positive) input")
def _outside_domain(scene: Scene) -> Explanation | None:
    match scene.node:
        case ast.Call(function, [number]):
            value = shown(scene.value(number)) or code(number)
            return say("math-domain", f"{code(function)} has no answer for {value}.")
    return None


@on(TypeError, r"^(%\w) format: .* is required, not (\w+)")
def _percent_needs_number(scene: Scene, mark: str, type_name: str) -> Explanation:
    return say("format", f"`{mark}` needs a number, not {kind(type_name)}. `%s` takes anything.")


@on(AssertionError, r"^$")
def _assertion(scene: Scene) -> Explanation | None:
    if not (statement := scene.enclosing(ast.Assert)) or scene.library:
        return None
    facts = _values_of(scene, statement.test) if isinstance(statement.test, ast.Compare) else []
    return say("assertion", f"`assert` found that {code(statement.test)} is not true.", *facts)
