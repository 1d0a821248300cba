"""What an expression is, and the line that made it so, where only one line can have."""

import ast
from types import FunctionType

from cardlab_tutor.errors.bindings import bindings, in_other_cells, reaching
from cardlab_tutor.errors.peeking import UNKNOWN, is_a
from cardlab_tutor.errors.returning import about_call
from cardlab_tutor.errors.scene import FUNCTIONS, Place
from cardlab_tutor.errors.words import FUNCTION_TYPES, code, described, kind, listed, text, type_of

_LITERALS = (ast.Constant, ast.List, ast.Tuple)


def fact(place: Place, node: ast.AST, type_name: str = "") -> str:
    """A sentence or two: "`deck` is `None`, because…". The error's message gives `type_name`."""
    value = place.value(node)
    if type_name and type_of(value) != type_name.rpartition(".")[2]:
        value = UNKNOWN
    type_name = type_name or type_of(value)
    if not type_name:
        return ""
    what = kind(type_name) if value is UNKNOWN or type(node) in _LITERALS else described(value)
    if isinstance(node, ast.Call):
        return f"{code(node)} gives {what}.{about_call(place, node, type_name)}"
    if type_name in (*FUNCTION_TYPES, "type") and isinstance(node, ast.Name):
        binding = latest(place, node, type_name)
        match binding and place.parents[binding]:
            case ast.Assign(value=ast.Name() | ast.Attribute() as named, lineno=line):
                forgot = f"line {line} names {code(named)} without round brackets to call it"
                return f"{code(node)} is {what}, because {forgot}."
    is_own_name = text(node) == place.frame.f_code.co_name
    if type_name in FUNCTION_TYPES and is_own_name and place.parameters:
        given = listed(f"`{name}`" for name in place.parameters)
        return f"{code(node)} is this function's own name. What it was given is in {given}."
    if type_name in FUNCTION_TYPES and isinstance(node, ast.Name | ast.Attribute):
        way = f"`{text(node)}(…)`"
        return f"{code(node)} is a function, and it has not been called: that takes {way}."
    if isinstance(node, ast.Constant) and node.value is None:
        return "It was given `None`."
    origin = _origin(place, node, type_name) if isinstance(node, ast.Name) else ""
    if type_name == "NoneType" and isinstance(node, ast.Attribute | ast.Subscript):
        origin = _stored(place, node)
    return f"{code(node)} is {what}{origin or '.'}"


def _origin(place: Place, name: ast.Name, type_name: str) -> str:
    binding = latest(place, name, type_name)
    match binding and place.parents[binding]:
        case ast.Assign(value=ast.Call() as call, lineno=line):
            more = about_call(place, call, type_name)
            if more or type_name in ("NoneType", *FUNCTION_TYPES):
                return f", because line {line} assigned it what {code(call.func)} returns.{more}"
            return f", from line {line}."
        case ast.Assign(value=ast.BinOp(op=ast.Div()), lineno=line) if type_name == "float":
            return f", because line {line} divides with `/`."
        case ast.Assign(value=ast.Tuple([_]), lineno=line):
            return f", because the comma on line {line} makes a tuple."
        case ast.Assign(lineno=line):
            return f", from line {line}."
        case ast.For(iter=source, lineno=line) if is_a(place.value(source), dict):
            return f", because the loop on line {line} gives the keys of {code(source)}."
        case ast.For(iter=source, lineno=line):
            return f", because the loop on line {line} gives it each item of {code(source)}."
        case ast.arguments() as parameters if type_name == "NoneType":
            return _passed(place, name.id, parameters)
        case None if type_name == "NoneType":
            return _from_afar(place, name)
    return ""


def _stored(place: Place, node: ast.Attribute | ast.Subscript) -> str:
    stores = [n for n in place.parents if isinstance(n, ast.Assign) and _may_give(n, "NoneType")]
    stores = [store for store in stores if text(store.targets[0]) == text(node)]
    return _quoted(place, stores[0], f"Line {stores[0].lineno}") if len(stores) == 1 else ""


def _from_afar(place: Place, name: ast.Name) -> str:
    """A global may have been set from anywhere, so this quotes a line without blaming it."""
    if place.is_local(name.id) or place.named(name.id) is not None:
        return ""
    here = [place.parents[node] for node in bindings(name.id, place.tree)]
    here = [node for node in here if node not in place.around(name) and _may_give(node, "NoneType")]
    if len(here) == 1:
        return _quoted(place, here[0], f"Line {getattr(here[0], 'lineno', 0)}")
    return "" if here else _quoted(place, in_other_cells(place, name.id), "Another cell")


def _quoted(place: Place, statement: ast.AST | None, where: str) -> str:
    match statement:
        case ast.Assign(value=ast.Call() as call) if more := about_call(place, call, "NoneType"):
            return f". {where} has {code(statement)}.{more}"
    return ""


def latest(place: Place, name: ast.Name, type_name: str) -> ast.AST | None:
    """The one binding that can have given the name a value of this type."""
    shared = (n for n in place.parents if isinstance(n, ast.Global | ast.Nonlocal | ast.NamedExpr))
    if place.is_comprehensions(name) or any(name.id in _shared_by(node) for node in shared):
        return None
    found, scope = reaching(place, name.id, name)
    if isinstance(scope, FUNCTIONS):
        found += bindings(name.id, scope.args)
    elif scope:
        return None  # another cell may have set it
    possible = {node for node in found if _may_give(place.parents[node], type_name)}
    return possible.pop() if len(possible) == 1 else None


def _shared_by(node: ast.Global | ast.Nonlocal | ast.NamedExpr) -> list[str]:
    return [node.target.id] if isinstance(node, ast.NamedExpr) else node.names


def _may_give(statement: ast.AST, type_name: str) -> bool:
    match statement:
        case ast.Assign(value=ast.Constant(value)):
            return type_of(value) == type_name
        case ast.Assign(value=ast.List() | ast.ListComp()):
            return type_name == "list"
        case ast.Assign(value=ast.Dict() | ast.DictComp()):
            return type_name == "dict"
    return True


def _passed(place: Place, name: str, parameters: ast.arguments) -> str:
    caller = place.caller
    if not caller or not isinstance(call := caller.node, ast.Call):
        return ""
    function = caller.value(call.func)
    if type(function) is not FunctionType or function.__code__ is not place.frame.f_code:
        return ""
    if caller.frame.f_code is function.__code__ or ast.Starred in map(type, call.args):
        return ""
    names = [parameter.arg for parameter in parameters.posonlyargs + parameters.args]
    given = dict(zip(names, call.args, strict=False)).get(name)
    if given is None or isinstance(given, ast.Constant):
        return ""
    return f", because of the call {code(call)}. There, {fact(caller, given, 'NoneType')}"
