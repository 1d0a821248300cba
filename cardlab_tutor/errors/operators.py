"""Arithmetic and comparisons between values that do not go together."""

import ast

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.origins import fact
from cardlab_tutor.errors.peeking import length
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.suspects import operands
from cardlab_tutor.errors.words import FUNCTION_TYPES, code, kind, text

_NUMBERS = {"int", "float", "bool", "Rank"}


def _facts(scene: Scene, left: str, right: str) -> str:
    parts = operands(scene.node)
    if isinstance(scene.node, ast.Call) or len(parts) != 2 or scene.library:
        return ""
    pairs = list(zip(parts, (left, right), strict=True))
    # A literal speaks for itself. If one side is `None` or a function, the other does not matter.
    odd = [pair for pair in pairs if pair[1] in ("NoneType", *FUNCTION_TYPES)]
    told = odd[:1] or [pair for pair in pairs if not isinstance(pair[0], ast.Constant)] or pairs
    return " ".join(fact(scene, *pair) for pair in told if pair[1])


def _id(*type_names: str) -> str:
    if "NoneType" in type_names:
        return "none"
    return "not-called" if set(type_names) & set(FUNCTION_TYPES) else "mixed-types"


@on(TypeError, r'^can only concatenate (\w+) \(not "([\w.]+)"\)')
def _cannot_join(scene: Scene, left: str, right: str) -> Explanation | None:
    return _unsupported(scene, "+", left, right)


@on(TypeError, r"^unsupported operand type\(s\) for (\S+?)=?(?: or pow\(\))?: '(.+)' and '(.+)'")
def _unsupported(scene: Scene, sign: str, left: str, right: str) -> Explanation | None:
    rule = f"`{sign}` does not work between {kind(left)} and {kind(right)}."
    if isinstance(call := scene.node, ast.Call):
        if scene.value(call.func) is sum and len(call.args) == 1:
            holds = f"`sum` adds up numbers, but {code(call.args[0])} has {kind(right)} in it."
            return say("mixed-types", holds) if left in _NUMBERS else None
        return say(
            "mixed-types", f"Inside {code(call.func)}, {rule}", _arguments(scene, left, right)
        )
    return say(
        _id(left, right), rule, _facts(scene, left, right), _advice(scene, sign, left, right)
    )


def _arguments(scene: Scene, *type_names: str) -> str:
    odd = set(type_names) - _NUMBERS
    parts = [part for part in operands(scene.node) if type(scene.value(part)).__name__ in odd]
    return fact(scene, parts[0]) if parts else ""


def _is_used_as_a_number(scene: Scene) -> bool:
    """Then joined text would only fail again."""
    match scene.parents.get(scene.node) if scene.node else None:
        case ast.BinOp(op=ast.Sub() | ast.Div() | ast.FloorDiv() | ast.Mod() | ast.Pow()):
            return True
        case ast.Call(ast.Name("range")) | ast.Slice():
            return True
        case ast.Subscript(owner):
            return type(scene.value(owner)) in (list, tuple, str)
    return False


def _advice(scene: Scene, sign: str, left: str, right: str) -> str:
    types = {left, right}
    if _id(left, right) != "mixed-types":
        return ""
    if sign in ("&", "|"):
        return "To combine conditions, Python uses the words `and` and `or`."
    if sign == "^":
        return "For a power, write `**`."
    if sign in (">>", "<<"):
        return ""
    if "str" in types and types & _NUMBERS:
        parts = operands(scene.node)
        names = [text(part) for part in parts] if len(parts) == 2 else ["…", "…"]
        string = scene.value(parts[right == "str"]) if len(parts) == 2 else None
        numeric = type(string) is not str or string[:50].strip().lstrip("-").isdecimal()
        converts = f"`int({names[right == 'str']})` makes a number from a string of digits."
        if sign == "+" and not _is_used_as_a_number(scene):
            joins = f"To join them as text, write `str({names[left == 'str']})`."
            is_joined = any(isinstance(part, ast.BinOp) for part in parts)
            return f"{joins} {converts}" if numeric and not is_joined else joins
        return converts if numeric else ""
    if sign == "+" and left == "list":
        return "To add one item to a list, use `append`, or put the item in square brackets."
    if sign == "+" and left == "str":
        return "`str(…)` makes text of any value."
    if sign == "-" and left == "list":
        return "To take an item out of a list, use `remove`."
    if types & {"tuple", "list", "Card"} and types & _NUMBERS:
        return "Did you mean just one of its items? Square brackets pick one."
    return ""


@on(TypeError, r"^'([<>]=?)' not supported between instances of '(.+)' and '(.+)'")
def _cannot_compare(scene: Scene, sign: str, left: str, right: str) -> Explanation:
    pair = f"{kind(left)} or {'another' if left == right else kind(right)}"
    rule = f"Python cannot tell which is greater, {pair}."
    if isinstance(call := scene.node, ast.Call):
        advice = "`key=` can say what to compare them by." if left == right else ""
        return say("cannot-compare", f"{code(call.func)} has to compare values.", rule, advice)
    # Lists and tuples are compared item by item, so the types named may be those of their items.
    parts = [scene.value(part) for part in operands(scene.node)]
    known = [type(part).__name__ in (left, right) for part in parts]
    scalar = any(isinstance(part, ast.Constant) for part in operands(scene.node)) or any(known)
    is_whole = scalar and not all(length(part) and type(part) is not str for part in parts)
    facts = _facts(scene, left, right) if is_whole else ""
    id = _id(left, right).replace("mixed-types", "cannot-compare")
    return say(id, rule, facts, _advice(scene, sign, left, right) if facts else "")


@on(TypeError, r"^can't multiply sequence by non-int of type '([\w.]+)'")
def _cannot_repeat(scene: Scene, type_name: str) -> Explanation:
    facts = [fact(scene, part) for part in operands(scene.node) if type(part) is not ast.Constant]
    strings = type_name == "str" or str in [type(scene.value(p)) for p in operands(scene.node)]
    rule = f"`*` can repeat a string or a list only by a whole number, not by {kind(type_name)}."
    advice = "To multiply, first make the string a number, with `int(…)` or `float(…)`."
    return say(_id(type_name), rule, *facts, advice if strings else "")


@on(TypeError, r"^bad operand type for (?:unary )?(\S+?)(?:\(\))?: '([\w.]+)'")
def _bad_operand(scene: Scene, sign: str, type_name: str) -> Explanation | None:
    match scene.node:
        case ast.UnaryOp(ast.UAdd(), operand) as node:
            assigned = isinstance(scene.parents.get(node), ast.Assign)
            advice = "To add to a variable, write `+=`, with the plus first." if assigned else ""
            rule = "This `+` has nothing on its left to add to."
            return say("stray-plus", rule, fact(scene, operand, type_name), advice)
        case ast.UnaryOp(_, operand) | ast.Call(ast.Name("abs"), [operand]):
            return say(_id(type_name), f"`{sign}` needs a number.", fact(scene, operand, type_name))
    return None


@on(TypeError, r"^'in <string>' requires string as left operand, not (\w+)")
def _not_text_in_text(scene: Scene, type_name: str) -> Explanation:
    rule = "`in` can look for only a string inside a string."
    return say("mixed-types", rule, _facts(scene, type_name, "str"))


@on(TypeError, r"^not (?:all arguments converted|enough arguments for format)")
def _percent_on_text(scene: Scene) -> Explanation | None:
    if not isinstance(scene.node, ast.BinOp | ast.AugAssign):
        return None
    left = operands(scene.node)[0]
    value = scene.value(left)
    if type(value) is str and "%" in value:
        return say("format", "The string needs exactly one value for each of its `%` marks.")
    rule = (
        "After a string, `%` fills in a template. For a remainder it needs a number: use `int(…)`."
    )
    return say("mixed-types", fact(scene, left, "str"), rule)


@on(ZeroDivisionError)
def _by_zero(scene: Scene) -> Explanation | None:
    match scene.node:
        case ast.BinOp(_, op, divisor) | ast.AugAssign(_, op, divisor) if type(op) is not ast.Pow:
            rule = "Nothing can be divided by zero"
            match divisor:
                case ast.Constant():
                    return say("zero-division", f"{rule}.")
                case ast.Call(function, [items]) if scene.value(function) is len:
                    empty = f"{code(items)} is empty, so `{text(divisor)}` is 0."
                    return say("zero-division", f"{rule}.", empty)
            return say("zero-division", f"{rule}, and {code(divisor)} is 0 here.")
    return None
