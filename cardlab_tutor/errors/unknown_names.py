"""A name that has no value."""

import ast
import inspect
import keyword
import re
import sys

from cardlab_tutor.errors.bindings import bindings, in_scope
from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.peeking import attribute_names, is_a, keys, length
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.words import code, listed, nearest, text, type_of

_UNDEFINED = r"name '(\w+)' is not defined"
QUOTES_ADVICE = r"If it is meant as text, it needs quotes: `[^`]*`\."
_FOREIGN = {
    **dict.fromkeys(("null", "nil", "NULL", "undefined", "none"), "`None`"),
    **dict.fromkeys(("println", "printf", "console", "System", "puts", "echo", "cout"), "`print`"),
    **dict.fromkeys(("true", "TRUE"), "`True`"),
    **dict.fromkeys(("false", "FALSE"), "`False`"),
    **{"this": "`self`", "xrange": "`range`", "raw_input": "`input`", "Math": "`math`"},
}
_FOREIGN_CALLS = {
    **dict.fromkeys(("length", "size", "strlen"), "`len`"),
    **dict.fromkeys(("String", "string", "toString"), "`str`"),
    **dict.fromkeys(("parseInt", "integer", "Number"), "`int`"),
    **{"sort": "`sorted`", "reverse": "`reversed`", "typeof": "`type`", "prompt": "`input`"},
}
_NUMBERED = ("list", "tuple", "str", "Pile", "Card")
_NOT_TEXT = ("int", "float", "list", "tuple")
_MODULES = ("random", "math", "itertools", "collections", "time", "statistics", "string", "cardlab")
_FROM_MODULES = {
    "random": ("shuffle", "choice", "randint", "randrange", "sample", "seed", "choices"),
    "math": ("sqrt", "floor", "ceil", "pi", "factorial", "comb"),
    "itertools": ("product", "combinations", "permutations", "cycle", "islice", "chain"),
    "collections": ("Counter", "deque", "defaultdict", "namedtuple"),
    "time": ("sleep",),
    "statistics": ("mean", "median"),
    "dataclasses": ("dataclass",),
    "cardlab": ("Card", "Pile", "new_deck", "shuffled_deck", "parse_cards"),
}


@on(NameError, _UNDEFINED)
def _member_without_self(scene: Scene, name: str) -> Explanation | None:
    method = scene.enclosing(ast.FunctionDef)
    if not method or not isinstance(scene.parents[method], ast.ClassDef):
        return None
    if name == "self":
        return say("no-self", f"`{method.name}` uses `self`, but does not list it as a parameter.")
    first = method.args.args[0].arg if method.args.args else ""
    if first == "self" and name in attribute_names(scene.named(first)):
        return say("needs-self", f"`{name}` belongs to the object, so it is `self.{name}` here.")
    return None


@on(NameError, _UNDEFINED)
def _made_elsewhere(scene: Scene, name: str) -> Explanation | None:
    if made := [n for n in bindings(name, scene.tree) if getattr(n, "name", "") != "*"]:
        return _not_yet(scene, name, made)
    for node in scene.parents:
        if isinstance(node, ast.FunctionDef) and bindings(name, node.args, *node.body):
            if any(isinstance(n, ast.Global) and name in n.names for n in ast.walk(node)):
                return say("not-yet", f"`{name}` has no value until `{node.name}` gives it one.")
            if bindings(name, node.args):
                advice = "Outside, it needs a value of its own."
            else:
                advice = "To use its value outside, `return` it and keep what the call gives."
            inside = f"The `{name}` in `{node.name}` is local: it exists only inside that function."
            return say("local-name", f"`{name}` has no value here.", inside, advice)
    return None


def _not_yet(scene: Scene, name: str, made: list[ast.AST]) -> Explanation:
    lines = [getattr(node, "lineno", 0) for node in made]
    if any(isinstance(getattr(node, "ctx", None), ast.Del) for node in made):
        return say("deleted-name", f"`{name}` has no value here. `del {name}` takes the name away.")
    if lines[0] == scene.line and scene.enclosing(ast.Assign, ast.AugAssign):
        return say(
            "no-starting-value",
            f"Line {scene.line} works out `{name}` from its old value, but it has none yet.",
            f"Give it a starting value before this, as in `{name} = 0` for a count or a total.",
        )
    # A function's line may rightly use a global that is defined further down.
    if lines[0] > scene.line and (scene.frame.f_code.co_name == "<module>" or scene.is_local(name)):
        return say(
            "not-yet",
            f"`{name}` is used on line {scene.line}, before line {lines[0]} has defined it.",
            "Python runs from the top down.",
        )
    loop = scene.parents[made[0]]
    loop = scene.parents[loop] if isinstance(loop, ast.Tuple) else loop
    if isinstance(loop, ast.For) and len(made) == 1 and scene.is_local(name):
        never = f"The loop on line {loop.lineno} would give it one, but has not gone round at all."
        empty = f"{code(loop.iter)} is empty." if length(scene.value(loop.iter)) == 0 else ""
        return say("never-assigned", f"`{name}` has no value here.", never, empty)
    forks = [node for node in scene.around(made[-1]) if isinstance(node, ast.If)]
    is_open = forks and not forks[0].orelse and forks[0] not in scene.around(scene.node)
    would = f"Line {lines[0]} would give it one, but only if that line runs before this one."
    advice = "If no test is true, no branch runs. Add an `else`, or a starting value."
    return say("never-assigned", f"`{name}` has no value here.", would, advice if is_open else "")


@on(NameError, _UNDEFINED)
def _unknown(scene: Scene, name: str) -> Explanation:
    use = _Use(scene, name)
    id, *advice = use.as_a_slip() or use.as_an_import() or use.as_a_misspelling() or use.as_unset()
    return say(id, f"Python does not know the name `{name}`.", *advice)


class _Use:
    """One use of an unknown name. Each `as_` method gives an id and advice, if it fits."""

    def __init__(self, scene: Scene, name: str) -> None:
        self.scene, self.name = scene, name
        self.parent = parent = scene.parents.get(scene.node) if scene.node else None
        self.call = parent if isinstance(parent, ast.Call) and parent.func is scene.node else None
        self.is_dotted = isinstance(parent, ast.Attribute)
        own = [*scene.frame.f_locals, *keys(scene.frame.f_globals)]
        self.own = [n for n in own if type(n) is str and n[:1] != "_" and n not in ("In", "Out")]
        fitting = [n for n in self.own if not self.call or callable(scene.named(n))]
        # A test's `category` stands for `poker_category`.
        functions = (n for n in scene.parameters if self.call and callable(scene.named(n)))
        self.close = next((n for n in functions if name.endswith(f"_{n}")), nearest(name, fitting))

    def as_a_slip(self) -> list[str]:
        name = self.name
        if joined := re.fullmatch(r"(return|if|elif|while|not|in)(\d+)", name):
            return ["misspelt-name", f"Put a space after `{joined[1]}`."]
        if ours := _FOREIGN.get(name) or (self.call and _FOREIGN_CALLS.get(name)):
            capital = ", with a capital letter" if ours.lower() == f"`{name}`" else ""
            return ["foreign-name", f"In Python the word is {ours}{capital}."]
        return []

    def as_an_import(self) -> list[str]:
        name, own = self.name, self.own
        is_a_module = name in _MODULES or (name in sys.stdlib_module_names and not self.close)
        if self.is_dotted and is_a_module:
            return ["not-imported", f"To use that module, run `import {name}` first."]
        classes = [n for n in own if n.endswith(name) and is_a(self.scene.named(n), type)]
        if classes and name.istitle():  # as `WhistCard` is for `Card`
            return ["misspelt-name", f"Did you mean `{min(classes, key=len)}`?"]
        for module, members in _FROM_MODULES.items():
            if name in members and (self.call or not self.close):
                imported = f"`from {module} import {name}` first"
                way = f"`{module}.{name}`" if module in own else imported
                return ["not-imported", f"`{module}` has one: to use it, write {way}."]
        return []

    def as_a_misspelling(self) -> list[str]:
        if self.call and not self.close and _fits_a_method(self.scene, self.call, self.name):
            return ["method-as-function", f"The method goes after a dot: `….{self.name}(…)`."]
        built_in = [n for n in self.scene.frame.f_builtins if self.call and n.islower()]
        stands_alone = isinstance(self.parent, ast.Expr) or self.call
        words = keyword.kwlist if stands_alone else ["True", "False", "None"]
        if close := self.close or nearest(self.name, [*built_in, *words]):
            capitals = "Capital letters matter." if close.lower() == self.name.lower() else ""
            return ["misspelt-name", f"Did you mean `{close}`?", capitals]
        return []

    def as_unset(self) -> list[str]:
        scene, parent = self.scene, self.parent
        is_alone = isinstance(parent, ast.Compare) and isinstance(scene.parents[parent], ast.Expr)
        if is_alone and parent and text(parent).startswith(f"{self.name} == "):
            return ["comparison-for-equals", "`==` compares. One `=` gives a value."]
        loops = [node.target for node in scene.parents if isinstance(node, ast.comprehension)]
        if bindings(self.name, *loops):
            inside = "The name after `for` in a comprehension exists only inside its brackets."
            return ["local-name", inside]
        not_run = "Has the code that defines or imports it been run?"
        if self.call:
            return ["unknown-name", not_run, "Code on another page does not count."]
        if self.is_dotted:
            return ["unknown-name", _parameters(scene), not_run]
        quotes = f'If it is meant as text, it needs quotes: `"{self.name}"`.'
        variable = "If it is a variable, the line that gives it a value must be run first."
        could_be_text = _could_be_text(scene, parent)
        return ["unknown-name", _parameters(scene), quotes if could_be_text else "", variable]


def _fits_a_method(scene: Scene, call: ast.Call, name: str) -> bool:
    """Whether its first argument has such a method, which could take the others."""
    if name in ("append", "extend", "pop"):
        return True
    owner = type(scene.value(call.args[0])) if call.args else None
    if owner not in (list, str) or name not in vars(owner):
        return False
    try:
        inspect.signature(vars(owner)[name]).bind(*call.args)
    except TypeError:
        return False
    except ValueError:  # it has no signature
        return len(call.args) > 1
    return True


def _parameters(scene: Scene) -> str:
    function = scene.enclosing(ast.FunctionDef)
    names = [f"`{each.arg}`" for each in function.args.args] if function else []
    if not function or not (names := [each for each in names if each != "`self`"]):
        return ""
    return f"What `{function.name}` is given is called {listed(names)}."


def _could_be_text(scene: Scene, parent: ast.AST | None) -> bool:
    """Whether a word in quotes would make sense where the unknown name stands."""
    match parent:
        case ast.Subscript(owner):
            return owner is not scene.node and type_of(scene.value(owner)) not in _NUMBERED
        case ast.BinOp(left, ast.Add(), right) | ast.Compare(left, _, [right]):
            return not any(type_of(scene.value(side)) in _NOT_TEXT for side in (left, right))
        case ast.Call(ast.Name(function)):
            return function not in ("len", "range", "sum", "sorted", "enumerate", "int", "list")
    needs_a_value = ast.BinOp | ast.UnaryOp | ast.Slice | ast.For | ast.comprehension
    return not isinstance(parent, needs_a_value | ast.If | ast.While)


@on(UnboundLocalError, r"variable '(\w+)'")
def _unbound(scene: Scene, name: str) -> Explanation | None:
    function = scene.enclosing(ast.FunctionDef)
    if not function or not (made := bindings(name, *function.body)):
        return None
    if (member := _member_without_self(scene, name)) and member.id == "needs-self":
        return member
    line = getattr(made[0], "lineno", 0)
    outer = [n for n in scene.around(function) if isinstance(n, ast.FunctionDef)][1:]
    enclosed = any(bindings(name, other.args, *other.body) for other in outer)
    hidden = enclosed or name in scene.frame.f_globals or name in scene.frame.f_builtins
    deleted = any(isinstance(n, ast.Delete) for part in function.body for n in in_scope(part))
    if not hidden or line < scene.line or deleted:
        return _not_yet(scene, name, made)
    if name in scene.frame.f_builtins or callable(scene.frame.f_globals.get(name)):
        advice = "Give the variable a name of its own."
    else:
        word = "nonlocal" if enclosed else "global"
        advice = f"Pass the value in and `return` the new one, or declare `{word} {name}`."
    return say(
        "local-hides-global",
        f"Line {line} assigns to `{name}`, so `{function.name}` has a local `{name}` of its own,",
        "separate from the one outside. It has no value yet.",
        advice,
    )
