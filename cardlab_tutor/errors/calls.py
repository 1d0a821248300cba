"""Round brackets after something that is no function, or with too few or too many arguments."""

import ast
import builtins
from types import FunctionType, MethodType

from cardlab_tutor.errors.class_slips import in_definitions
from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.origins import fact
from cardlab_tutor.errors.peeking import UNKNOWN, attribute, attribute_names, is_a
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene, read, source_of_function
from cardlab_tutor.errors.words import code, count, kind, listed, nearest, text

_INDEXED = ("list", "tuple", "str", "dict", "range", "Pile", "Card", "deque", "Counter")


@on(TypeError, r"^'([\w.]+)' object is not callable", at=ast.Call)
def _not_callable(scene: Scene, call: ast.Call, type_name: str) -> Explanation | None:
    if scene.library:
        return None
    called, name = call.func, text(call.func)
    if callable(scene.value(called)):
        key = next((word.value for word in call.keywords if word.arg == "key"), None)
        if not key:
            return None
        return say(
            "key-not-function",
            "`key=` takes a function, with no brackets after its name.",
            fact(scene, key, type_name),
        )
    what = fact(scene, called, type_name)
    defined = any(isinstance(n, ast.FunctionDef) and n.name == name for n in scene.tree.body)
    if isinstance(called, ast.Name) and (name in vars(builtins) or defined):
        whose = "the" if defined else "Python's own"
        return say(
            "hidden-function",
            what,
            f"That hides {whose} function `{name}`, so give the variable another name.",
            f"Then run `del {name}` once." if not defined and name in scene.frame.f_globals else "",
        )
    if type_name == "module":
        inside = name in attribute_names(scene.value(called))
        example = f"`{name}.{name}(…)`" if inside else f"`{name}.…(…)`"
        return say("module-called", what, f"Call a function that is in it, as in {example}.")
    is_quoted = type_name == "str" and isinstance(called, ast.Constant | ast.JoinedStr)
    if isinstance(called, ast.Tuple | ast.List) or (is_quoted and len(call.args) > 1):
        return say("not-callable", what, "Is a comma missing before the `(` that follows it?")
    if type_name in _INDEXED and not is_quoted and _could_pick(scene, call, type_name):
        way = f"`{name}[{text(call.args[0])}]`"
        return say("round-for-square", what, f"To pick an item, use square brackets: {way}.")
    if isinstance(called, ast.Name) and name in scene.parameters and _takes_no_number(scene, call):
        advice = "To pass a function, give its name with no brackets after it."
        return say("not-callable", what, "It is called here as a function.", advice)
    if type_name in ("int", "float") and len(call.args) == 1 and not _takes_no_number(scene, call):
        return say(
            "not-callable", what, "It cannot be called. To multiply, put `*` before the `(`."
        )
    return say(
        "not-callable", what, "Round brackets after it try to call it, but it is no function."
    )


def _takes_no_number(scene: Scene, call: ast.Call) -> bool:
    values = [scene.value(argument) for argument in call.args]
    return any(each is not UNKNOWN and not is_a(each, int, float) for each in values)


def _could_pick(scene: Scene, call: ast.Call, type_name: str) -> bool:
    """Whether square brackets could take what these round ones hold."""
    if len(call.args) != 1:
        return False
    place = scene.value(call.args[0])
    return type_name in ("dict", "Counter") or place is UNKNOWN or is_a(place, int)


@on(TypeError, r"(\w+)\(\) (?:missing|takes|got)")
def _defined_twice(scene: Scene, name: str) -> Explanation | None:
    called = scene.value(getattr(scene.node, "func", None))
    called = attribute(called, "__init__") if is_a(called, type) else called
    called = called.__func__ if type(called) is MethodType else called
    source = source_of_function(called) if type(called) is FunctionType else scene.source
    words = in_definitions(read(source)[0], name)
    return say("defined-twice", words) if "twice" in words else None


@on(TypeError, r"([\w.]+)\(\) missing \d+ required [\w-]+ arguments?: (.*)", at=ast.Call)
def _too_few(scene: Scene, call: ast.Call, name: str, missing: str) -> Explanation | None:
    if not _calls(scene, call, name):
        return None
    if isinstance(call.func, ast.Attribute) and "'self'" in missing:
        owner = call.func.value
        if is_a(scene.value(owner), type):
            return say(
                "class-for-object",
                f"{code(owner)} is a class, and `{call.func.attr}` needs an object to work on.",
                "To make an object, put round brackets after the name of the class.",
            )
    names = missing.replace("'", "`")
    lacks = f"{code(call)} has too few arguments: it gives no value for {names}."
    return say("too-few-arguments", lacks, _parameters(scene, call), _one_tuple(call))


@on(TypeError, r"([\w.]+)\(\) takes (?:from \d+ to )?(\d+) positional .* but (\d+) w", at=ast.Call)
def _too_many(scene: Scene, call: ast.Call, name: str, most: str, given: str) -> Explanation | None:
    if not _calls(scene, call, name):
        return None
    unseen = int(given) - len(call.args)
    if unseen not in (0, 1) or ast.Starred in map(type, call.args):
        return None
    first = _parameter_names(scene, call)[0][:1]
    if unseen and (most == "0" or first not in ((), ("self",), ("cls",))):
        return say(
            "no-self",
            f"Python passes the object itself to `{name}`, before any other argument.",
            "Its `def` needs `self` as the first parameter, to receive it.",
        )
    if unseen and int(given) - int(most) == 1 and _starts_with_its_owner(call):
        return say(
            "self-twice",
            f"Python passes the object to `{name}` by itself, so take `self` out of this call.",
        )
    room = count(int(most) - unseen, "argument")
    surplus = f"{code(call.func)} has room for {room}, but this call gives it {len(call.args)}."
    in_list = "Put the choices in one list: `[…, …]`." if name == "Random.choice" else ""
    return say("too-many-arguments", surplus, in_list or _parameters(scene, call))


def _starts_with_its_owner(call: ast.Call) -> bool:
    match call:
        case ast.Call(ast.Attribute(owner), [ast.Name("self"), *_]):
            return text(owner) in ("self", "super()")
    return False


@on(TypeError, r"([\w.]+)\(\) got an unexpected keyword argument '(\w+)'", at=ast.Call)
@on(TypeError, r"^()'(\w+)' is an invalid keyword argument", at=ast.Call)
def _unknown_keyword(scene: Scene, call: ast.Call, name: str, word: str) -> Explanation | None:
    if word not in [given.arg for given in call.keywords]:
        return None
    known = list(_parameter_names(scene, call)[0])
    if text(call.func).endswith(("sort", "sorted", "print")) and not known:
        known = ["sep", "end"] if text(call.func) == "print" else ["key", "reverse"]
    advice = f"Did you mean `{close}`?" if (close := nearest(word, known)) else ""
    lacks = f"{code(call.func)} has no parameter called `{word}`."
    return say("unknown-keyword", lacks, advice or _parameters(scene, call))


@on(TypeError, r"^(\w+)\(\) takes no arguments$", at=ast.Call)
def _no_constructor(scene: Scene, call: ast.Call, name: str) -> Explanation | None:
    made = scene.value(call.func)
    if not is_a(made, type) or made is object:
        return None
    methods = [each for each in vars(made).values() if type(each) is FunctionType]
    spelt = in_definitions(read(source_of_function(methods[0]))[0], "__init__") if methods else ""
    lacks = f"`{name}` has no `__init__` method to receive these arguments."
    return say("no-init", lacks, spelt)


@on(
    TypeError,
    r"([\w.]+)\(\) takes (?:exactly )?((?:at \w+ )?\w+) (?:positional )?argument",
    at=ast.Call,
)
@on(TypeError, r"^(\w+) expected ((?:at \w+ )?\d+) arguments?, got", at=ast.Call)
def _wrong_number_for_built_in(
    scene: Scene, call: ast.Call, name: str, wanted: str
) -> Explanation | None:
    if not _calls(scene, call, name) or ast.Starred in map(type, call.args):
        return None
    gives = f"This call gives {code(call.func)} {count(len(call.args), 'argument')}."
    short = name.rpartition(".")[2]
    if short in ("append", "add") and len(call.args) > 1:
        advice = "It adds one item. To add a pair, put the pair in brackets of its own: `((…, …))`."
    elif short in ("sort", "sorted") and len(call.args) > (short == "sorted"):
        advice = "It takes its options by name: `key=…` and `reverse=True`."
    elif short == "insert":
        advice = "It needs two: the place, and then the item."
    elif short in ("sum", "join", "list", "set", "tuple") and len(call.args) > 1:
        advice = "To give it several values, put them in one list: `[…, …]`."
    else:
        advice = f"It takes {'none' if wanted == 'no' else wanted}."
    return say("argument-count", gives, advice)


@on(TypeError, r"^unbound method (\w+)\.(\w+)|^descriptor '(?:\w+)' for '(\w+)' objects")
def _method_of_a_type(scene: Scene, owner: str | None, *others: str | None) -> Explanation | None:
    match scene.node:
        case ast.Call(ast.Attribute(value, name)) if is_a(kind_of := scene.value(value), type):
            return say(
                "class-for-object",
                f"{code(value)} is the type `{kind_of.__name__}` itself,",
                f"and `{name}` needs {kind(kind_of.__name__)} to work on.",
            )
    return None


def _calls(scene: Scene, call: ast.Call, name: str) -> bool:
    """Whether this is the call complained of, and not one made inside it, as by `key=`."""
    parts = name.split(".")
    return not scene.library and text(call.func).rpartition(".")[2] in parts[-2:]


def _parameter_names(scene: Scene, call: ast.Call) -> tuple[tuple[str, ...], int]:
    """Those that go by position, and how many of them Python fills in by itself."""
    function, filled = scene.value(call.func), 0
    if is_a(function, type):
        function, filled = attribute(function, "__init__"), 1
    elif type(function) is MethodType:
        function, filled = function.__func__, 1
    if type(function) is not FunctionType:
        return (), 0
    return function.__code__.co_varnames[: function.__code__.co_argcount], filled


def _parameters(scene: Scene, call: ast.Call) -> str:
    names, filled = _parameter_names(scene, call)
    written = listed(f"`{name}`" for name in names[filled:])
    takes = "In order, it takes" if len(names) - filled > 1 else "It takes"
    return written and f"{takes} {written}."


def _one_tuple(call: ast.Call) -> str:
    packed = [node for node in call.args if isinstance(node, ast.Tuple)]
    return f"{code(packed[0])} counts as one argument." if packed else ""
