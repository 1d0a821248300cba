"""Puts back what a learner's code rebinds in a library, as `random.seed = 7` does."""

import sys
from contextlib import suppress
from importlib.util import module_from_spec
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from cardlab._guard.stand_ins import STAND_INS

COMPUTING = frozenset(
    {"random", "math", "statistics", "itertools", "string", "collections", "functools", "re"}
    | {"operator", "copy", "heapq", "bisect", "fractions", "decimal", "typing", "dataclasses"}
    | {"enum", "textwrap", "datetime", "time", "calendar", "json", "builtins", "cardlab"}
)
"""The libraries that only work things out. Others, such as `sys`, are rebound by Jupyter itself."""
# A second copy of these is harmless, and shows what was rebound before we first looked.
_CAN_BE_COPIED = ("random", "math", "statistics", "itertools", "string")
_METHODS = (FunctionType, property, classmethod, staticmethod)
_BUILT_IN = (BuiltinFunctionType, type)
_SKIPPED = {(owner, name) for owner, name, _ in STAND_INS}

_seen: set[str] = set()
_originals: list[tuple[str, Any, Any, dict[str, Any]]] = []
"""For each module and class: its name, itself, its live namespace, and what that should hold."""
_live: list[Any] = []
_copies: list[Any] = []


def put_back_quickly() -> list[str]:
    """For between calls. It misses only a value that claims to equal what it replaced."""
    with suppress(Exception):  # from the new value's own `==`
        if _live == _copies:
            return []
    return put_back()


def put_back() -> list[str]:
    """Restore the libraries, and name what had been rebound, as in "random.seed"."""
    rebound = _restore()  # first, since what follows uses built-ins
    new = [name for name in sys.modules.keys() - _seen if name.partition(".")[0] in COMPUTING]
    _seen.update(sys.modules)
    for name in new:
        if "._" not in name and (name in COMPUTING or name.startswith("cardlab.")):
            _remember(name, sys.modules[name])
    rebound += _restore() if new else []
    _live[:] = [now for _, _, now, _ in _originals]
    _copies[:] = [now.copy() for now in _live]
    return rebound


def _restore(set_attribute: Any = setattr) -> list[str]:
    rebound = []
    for label, owner, now, originals in _originals:
        for name, original in originals.items():
            if name not in now or now[name] is not original:
                set_attribute(owner, name, original)
                rebound.append(f"{label}.{name}")
    return rebound


def _remember(label: str, module: ModuleType) -> None:
    now = vars(module)
    originals = {k: v for k, v in now.items() if k[0] != "_" and (module, k) not in _SKIPPED}
    if label == "builtins":  # Jupyter's own come and go
        originals = {k: v for k, v in originals.items() if isinstance(v, _BUILT_IN)}
    elif label in _CAN_BE_COPIED:
        originals |= _as_made(module, originals)
    _originals.append((label, module, now, originals))
    for name, kind in originals.items():
        if isinstance(kind, type) and kind.__module__ == label:
            methods = {k: v for k, v in vars(kind).items() if isinstance(v, _METHODS)}
            _originals.extend([(f"{label}.{name}", kind, vars(kind), methods)] if methods else [])


def _as_made(module: ModuleType, found: dict[str, Any]) -> dict[str, Any]:
    """The right value of each name that differs from a new copy of the module."""
    assert module.__spec__ and module.__spec__.loader
    module.__spec__.loader.exec_module(copy := module_from_spec(module.__spec__))
    twins = {id(value): getattr(module, name, None) for name, value in vars(copy).items()}
    right = {}
    for name, value in vars(copy).items():
        is_own = name in found and name in vars(copy).get("__all__", found)
        if is_own and _identity(value) != _identity(found[name]):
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
