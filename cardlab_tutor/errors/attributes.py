"""A dot, followed by something that the value does not have."""

import ast
from types import ModuleType

from cardlab_tutor.errors.class_slips import in_definitions
from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.origins import fact
from cardlab_tutor.errors.peeking import attribute_names, is_a, keys
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.words import FUNCTION_TYPES, code, kind, listed, nearest, text, type_of

_MISSING = r"'([\w.]+)' object has no attribute '(\w+)'"
_BUILT_IN = {kind.__name__: kind for kind in (list, str, tuple, dict, set, int, float, range)}
_SIZED = "list str tuple dict set range Pile"
# The types, the words that people try on them, and what Python has instead.
_INSTEAD = [
    (_SIZED, "length len size", "To count its items, write `len({0})`."),
    (_SIZED, "contains includes has has_key containsKey", "To look for one, write `… in {0}`."),
    (_SIZED, "isEmpty is_empty empty", "To see if it is empty, write `len({0}) == 0`."),
    (_SIZED, "forEach each map filter", "To go through it, write `for item in {0}:`."),
    ("list tuple Pile", "sum max min sorted reversed", "That is a function: `{1}({0})`."),
    ("list Pile", "push add", "To add an item, use `append`."),
    ("list Pile", "shuffle", "To shuffle it, write `random.shuffle({0})`."),
    ("list tuple Pile", "indexOf find", "To find an item's place, use `index`."),
    ("list Pile", "delete discard erase", "To take an item out, use `remove` or `pop`."),
    ("list Pile", "shift popleft", "To take the first item, use `pop(0)`."),
    ("list tuple Pile", "first last get", "`{0}[0]` is the first item, and `{0}[-1]` the last."),
    ("list tuple", "join", 'The separator goes first: `", ".join({0})`.'),
    ("list tuple", "keys values items", "`{1}` is for dictionaries."),
    ("list tuple", "split upper lower strip replace title", "`{1}` works on one string at a time."),
    ("iterator", "pop next", "To take its next item, write `next({0})`."),
    ("set", "append push", "To add to a set, use `add`."),
    ("dict", "append add push put insert", "To add to a dictionary, write `{0}[key] = value`."),
    ("dict", "remove", "To take a key out, use `pop`."),
    ("dict set dict_keys dict_values dict_items", "sort", "`sorted({0})` makes a sorted list."),
    ("str", "toUpperCase uppercase toUpper upcase", "Python's word is `upper`."),
    ("str", "toLowerCase lowercase toLower downcase", "Python's word is `lower`."),
    ("str", "trim", "Python's word is `strip`."),
    ("str", "indexOf", "Python's word is `find`."),
    ("str", "charAt substring substr slice", "Use square brackets: `{0}[0]` or `{0}[1:3]`."),
    ("str", "append add push", "A string cannot be changed, but `+` makes a longer one."),
    (
        "str tuple range",
        "append extend insert remove pop sort reverse clear",
        "It cannot be changed. `list({0})` makes a list, which can.",
    ),
    ("str int float list tuple", "equals", "To compare, use `==`."),
    ("int float list tuple", "toString to_s str", "To make a string, write `str({0})`."),
    (
        "tuple",
        "rank suit",
        "A plain tuple's parts have numbers, not names: `{0}[0]`, `{0}[1]`. "
        "A `Card`, from `cardlab`, has both.",
    ),
]


@on(AttributeError, _MISSING, at=ast.Attribute)
def _missing(scene: Scene, node: ast.Attribute, type_name: str, name: str) -> Explanation | None:
    if node.attr != name:
        return None
    owner, what = scene.value(node.value), fact(scene, node.value, type_name)
    if type_name == "NoneType":
        return say("none", f"`None` has no `{name}`.", what)
    if type_name in FUNCTION_TYPES:
        return say("not-called", what)
    lacks, sort = f"It has no `{name}`.", kind(type_name).removeprefix("an ")
    for types, words, advice in _INSTEAD:
        if {type_name, sort} & {*types.split()} and name in words.split():
            return say("wrong-method", what, lacks, advice.format(text(node.value), name))
    if name in [key for key in keys(owner) if type(key) is str]:
        way = f'`{text(node.value)}["{name}"]`'
        return say("dot-for-key", what, f"Its keys go in square brackets, not after a dot: {way}.")
    known = attribute_names(owner if type_of(owner) == type_name else _BUILT_IN.get(type_name))
    if unset := _never_set(scene, type_name, name):
        return say("attribute-not-set", f"{code(node.value)} has no `{name}`.", unset)
    if close := nearest(name, known):
        return say("misspelt-attribute", what, lacks, f"Did you mean `{close}`?")
    has = [other for other in ("list", "str", "dict") if name in vars(_BUILT_IN[other])]
    belongs = f"That is for {kind(has[0])}." if has and type_name in _BUILT_IN else ""
    own = [f"`{other}`" for other in known if other[0] != "_" and other not in vars(tuple)]
    if type_name not in _BUILT_IN and type_of(owner) == type_name and 0 < len(own) <= 6:
        belongs = f"It has {listed(own)}."
    return say("no-attribute", what, lacks, belongs)


def _never_set(scene: Scene, type_name: str, name: str) -> str:
    classes = [n for n in scene.parents if isinstance(n, ast.ClassDef) and n.name == type_name]
    methods = [n for kind in classes[-1:] for n in kind.body if isinstance(n, ast.FunctionDef)]
    for method in methods:
        stored = [n for n in ast.walk(method) if isinstance(getattr(n, "ctx", None), ast.Store)]
        targets = [text(node) for node in stored]
        if f"self.{name}" in targets:
            if misspelt := in_definitions(classes[-1], "__init__"):
                return misspelt
            return f"`{method.name}` sets `self.{name}`, but that line has to run first."
        if method.name == "__init__" and name in targets + [a.arg for a in method.args.args]:
            return f"In `__init__`, `{name}` is a local variable. To keep it, set `self.{name}`."
    return ""


@on(
    AttributeError, r"^(?:module|type object) '([\w.]+)' has no attribute '(\w+)'", at=ast.Attribute
)
def _missing_from_module_or_class(
    scene: Scene, node: ast.Attribute, owner: str, name: str
) -> Explanation | None:
    if node.attr != name:
        return None
    value = scene.value(node.value)
    if close := nearest(name, attribute_names(value)):
        return say("misspelt-attribute", f"`{owner}` has no `{name}`. Did you mean `{close}`?")
    if is_a(value, ModuleType):
        return say("no-attribute", f"The module has no `{name}`. `dir({owner})` lists what it has.")
    return say(
        "class-for-object",
        f"`{owner}` is the class itself, which has no `{name}`.",
        f"Did you mean an object made from it, with `{owner}(…)`?",
    )


@on(AttributeError, r"can't set attribute|has no setter|is read-only|cannot assign to field")
def _read_only(scene: Scene) -> Explanation | None:
    match scene.node:
        case ast.Attribute(owner, name, ast.Store()):
            if type_of(scene.value(scene.node)) in FUNCTION_TYPES:
                return say(
                    "assigned-to-method", f"`{name}` is a method: call it, with `{name}(…)`."
                )
            return say("read-only", f"The `{name}` of {code(owner)} can be read, but not changed.")
    return None
