"""Finds and undoes what a call did to a learner's variables, so that it spoils no other answer."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from types import FunctionType
from typing import Any

from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.source.source_lookup import names_used

_MOST_OBJECTS = 100_000
_OUTWARD = ("open", "globals", "vars", "eval", "exec", "__import__")
_TABLES = (dict, defaultdict, Counter, OrderedDict)


def stands_alone(task: Task, answer: Any) -> bool:
    """Whether it uses nothing that a call or a cell could change, so that one try is enough."""
    if type(answer) is not FunctionType or task.classes or vars(answer):
        return False
    used = set(names_used(answer.__code__)) - {task.name}
    holds_state = answer.__defaults__ or answer.__kwdefaults__ or answer.__closure__
    is_itself = answer.__globals__.get(task.name) is answer
    outward = {*answer.__globals__, *_OUTWARD, *sys.modules, *dir(answer)}  # even its own `__doc__`
    return is_itself and not (holds_state or used & outward)


@contextmanager
def put_back(names: dict[str, Any]) -> Iterator[None]:
    """Afterwards the names, and the collections that they lead to, hold what they hold now."""
    saved = list(_collections(names))
    try:
        yield
    finally:
        for collection, contents in saved:
            collection.clear()
            if isinstance(collection, dict):
                for key, value in contents:  # a Counter's `update` would add
                    collection[key] = value
            elif isinstance(collection, set):
                collection.update(contents)
            else:
                collection.extend(contents)


def _collections(names: dict[str, Any]) -> Iterator[tuple[Any, list[Any]]]:
    yield names, list(names.items())
    seen = {id(names)}
    waiting = deque(value for name, value in names.items() if not name.startswith("__"))
    for _ in range(_MOST_OBJECTS):
        if not waiting:
            return
        if id(value := waiting.popleft()) in seen:
            continue
        seen.add(id(value))
        if type(value) in (list, set, deque, *_TABLES):
            yield value, list(value.items() if type(value) in _TABLES else value)
        waiting += islice(_inside(value, names), _MOST_OBJECTS - min(len(waiting), _MOST_OBJECTS))


def _inside(value: Any, names: dict[str, Any]) -> Iterator[Any]:
    kind = type(value)
    if kind in _TABLES:
        yield from value.values()
    elif kind in (list, tuple, deque):
        yield from value
    elif kind is FunctionType and value.__globals__ is names:
        yield from (value.__defaults__, value.__kwdefaults__, vars(value))
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # it has no value yet
                yield cell.cell_contents
    elif kind is type and value.__module__ == "__main__":
        yield from vars(value).values()
    elif kind.__module__ in ("__main__", "cardlab.pile") and hasattr(value, "__dict__"):
        yield vars(value)
