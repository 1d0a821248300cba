"""Puts back what a learner's code rebinds in a library, as `random.seed = 7` does."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from gc import get_referents
from importlib.util import module_from_spec
from itertools import chain
from operator import is_
from types import BuiltinFunctionType, ModuleType
from typing import Any

from cardlab._guard.stand_ins import STAND_INS

COMPUTING = frozenset(
    {"random", "math", "statistics", "itertools", "string", "collections", "functools", "re"}
    | {"operator", "copy", "heapq", "bisect", "fractions", "decimal", "typing", "dataclasses"}
    | {"enum", "textwrap", "datetime", "time", "calendar", "json", "builtins"}
    | {"cardlab", "ipywidgets"}
)
"""The libraries that reach nothing outside. Others, such as `sys`, are rebound by Jupyter."""
# A second copy of these is harmless, and shows what was rebound before we first looked.
_CAN_BE_COPIED = ("random", "math", "statistics", "itertools", "string")
# A host or the guard rightly puts functions of its own in these places.
_STOOD_IN_FOR = {f"{owner.__name__}.{name}" for owner, name, _ in STAND_INS}
_STOOD_IN_FOR.add("ipywidgets.widgets.widget.Widget.open")
_IMMUTABLE_TYPE = 1 << 8


@dataclass
class _Namespace:
    label: str
    owner: Any
    originals: dict[str, Any]
    inherited: frozenset[str] = frozenset()
    """What a class has from its parents, and so must not be given."""


_seen: set[str] = set()
_namespaces: list[_Namespace] = []
_live: list[dict[str, Any]] = []
_names: list[str] = []
_values: list[Any] = []
"""All that `_live` held when it was last put back. `get_referents` lists that quickest."""


def put_back() -> list[str]:
    """Restore the libraries, and name what had been rebound, as in "random.seed"."""
    is_unchanged, known = _is_unchanged(), _live[:]
    rebound = [] if is_unchanged else _restore()  # first, since what follows uses built-ins
    for name in sorted(sys.modules.keys() - _seen):
        _seen.add(name)
        if name in COMPUTING or (name.startswith(("cardlab.", "ipywidgets.")) and "._" not in name):
            _remember(name, sys.modules[name])
    if has_more := len(_live) > len(known):
        rebound += _restore()
    if has_more or not is_unchanged:
        _names[:], _values[:] = chain(*_live), get_referents(*_live)
    return rebound


def put_back_quickly() -> list[str]:
    """For between calls. It misses only a value that claims to equal what it replaced."""
    with suppress(Exception):  # from the new value's own `==`
        if get_referents(*_live) == _values:
            return []
    return put_back()


def _is_unchanged(each: Any = map, every: Any = all) -> bool:
    return [*chain(*_live)] == _names and every(each(is_, get_referents(*_live), _values))


def _restore(
    pairs: Any = zip, assign: Any = setattr, delete: Any = delattr, is_function: Any = callable
) -> list[str]:
    """The built-ins are taken early, as they may be among what is rebound."""
    rebound = []
    for space, now in pairs(_namespaces, _live):
        for name, original in space.originals.items():
            if name not in now or now[name] is not original:
                label = f"{space.label}.{name}"
                if label not in _STOOD_IN_FOR or not is_function(now.get(name)):
                    assign(space.owner, name, original)
                    rebound.append(label)
        for name in space.inherited.intersection(now) if space.inherited else ():
            delete(space.owner, name)
            rebound.append(f"{space.label}.{name}")
    return rebound


def _remember(label: str, module: ModuleType) -> None:
    originals = {name: value for name, value in vars(module).items() if name[0] != "_"}
    if label == "builtins":  # Jupyter's own come and go
        originals = {
            k: v for k, v in originals.items() if isinstance(v, BuiltinFunctionType | type)
        }
    elif label in _CAN_BE_COPIED:
        originals |= _as_made(module, originals, label)
    found = [_Namespace(label, module, originals)]
    for name, kind in originals.items():
        if isinstance(kind, type) and kind.__module__ == label:
            inherited = {k for base in kind.__mro__[1:] for k in _members(base)} - vars(kind).keys()
            space = _Namespace(f"{label}.{name}", kind, _members(kind), frozenset(inherited))
            found += [] if kind.__flags__ & _IMMUTABLE_TYPE else [space]
    _namespaces.extend(found)
    _live.append(vars(module))
    _live.extend(get_referents(*(vars(each.owner) for each in found[1:])))  # not their proxies


def _members(kind: type) -> dict[str, Any]:
    """Its methods and fields. A class may rightly change its other attributes."""
    return {
        name: value
        for name, value in vars(kind).items()
        if isinstance(value, classmethod)
        or (callable(value) and not isinstance(value, type))
        or (name[0] != "_" and hasattr(type(value), "__set__"))
    }


def _as_made(module: ModuleType, found: dict[str, Any], label: str) -> dict[str, Any]:
    """The right value of each name that differs from a new copy of the module."""
    assert module.__spec__ and module.__spec__.loader
    module.__spec__.loader.exec_module(copy := module_from_spec(module.__spec__))
    twins = {id(value): getattr(module, name, None) for name, value in vars(copy).items()}
    right = {}
    for name, value in vars(copy).items():
        is_own = name in found and name in vars(copy).get("__all__", found)
        is_stand_in = f"{label}.{name}" in _STOOD_IN_FOR and callable(found.get(name))
        if is_own and not is_stand_in and _identity(value) != _identity(found[name]):
            # `random.seed` is a method of the module's own generator, and not of the copy's.
            owner = twins.get(id(getattr(value, "__self__", twins)))
            right[name] = getattr(owner, value.__name__) if owner else value
    return right


def _identity(value: Any) -> object:
    if type(value) in (int, float, str):
        return repr(value)
    return type(value).__name__, getattr(value, "__qualname__", "")


def in_words(names: list[str]) -> str:
    listed, have = ", ".join(f"`{name}`" for name in names[:5]), "have" if names[1:] else "has"
    return f"Your code overwrote {listed}, which {have} been put back."


def put_back_and_tell() -> None:
    if rebound := put_back():
        print(in_words(rebound).replace("`", ""), file=sys.stderr)
