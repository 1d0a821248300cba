"""Dataclasses as JSON, in a file or between Pythons. What is read is checked for its types."""

import json
import math
from collections.abc import Mapping
from dataclasses import Field, fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import PurePath
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

Record = TypeVar("Record")


def saved(record: object, what: str, version: int) -> bytes:
    return json.dumps({"cardlab": what, "version": version} | to_data(record)).encode()


def opened(kind: type[Record], what: str, version: int, name: str, content: bytes) -> Record:
    """The record in the file called `name`, or a `ValueError` that says what is wrong."""
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        raise ValueError(f"{name} is not a cardlab {what} file, or it is cut short.") from None
    if not isinstance(data, dict) or data.get("cardlab") != what:
        raise ValueError(f"{name} is not a cardlab {what} file.")
    if isinstance(data.get("version"), int) and data["version"] > version:
        raise ValueError(f"{name} is from a newer cardlab. Open it with that one.")
    try:
        return from_data(kind, data)
    except (TypeError, ValueError, OverflowError):
        raise damaged(name) from None


def damaged(name: str) -> ValueError:
    return ValueError(f"{name} has been changed or damaged. Use an earlier copy.")


def to_data(value: Any, brief: bool = False) -> Any:
    """If `brief`, a field that has its default is left out."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [to_data(each, brief) for each in value]
    if hasattr(value, "to_data"):
        return value.to_data()
    if is_dataclass(value):
        kept = (
            each
            for each in _fields(cast(Any, type(value)))
            if not (brief and _is_default(value, each))
        )
        return {each.name: to_data(getattr(value, each.name), brief) for each in kept}
    if isinstance(value, Mapping):
        return {key: to_data(each, brief) for key, each in value.items()}
    return str(value)  # a path


@cache
def _fields(kind: Any) -> list[Field[Any]]:
    return [each for each in fields(kind) if each.init]


def _is_default(record: Any, field: Field[Any]) -> bool:
    value = getattr(record, field.name)
    return value is field.default or (field.default_factory in (list, dict) and not value)


def from_data(kind: type[Record], data: Any) -> Record:
    """A `TypeError` or a `ValueError` if the data is not of that kind."""
    return cast(Record, _reader(cast(Any, kind))(data))


@cache
def _reader(kind: Any) -> Any:
    """A function from data to a value of that kind."""
    shape, inner = get_origin(kind), [*map(_reader, get_args(kind))]
    if shape is UnionType:  # with None
        return lambda data: None if data is None else inner[0](data)
    if shape is list:
        return lambda data: [*map(inner[0], _exactly(list, data))]
    if shape in (dict, Mapping):
        return lambda data: {key: inner[1](each) for key, each in _exactly(dict, data).items()}
    if hasattr(kind, "from_data") or issubclass(kind, Enum | PurePath):
        return getattr(kind, "from_data", kind)
    if not (is_dataclass(kind) or issubclass(kind, tuple)):
        return lambda data: _exactly(kind, data)
    hints = get_type_hints(kind)
    if issubclass(kind, tuple):
        return lambda data: kind(*map(_exactly, hints.values(), _exactly(list, data)))
    readers = {each.name: _reader(hints[each.name]) for each in _fields(kind)}
    return lambda data: kind(
        **{k: readers[k](data[k]) for k in _exactly(dict, data) if k in readers}
    )


def _exactly(kind: Any, data: Any) -> Any:
    is_number = kind is float and type(data) in (int, float) and math.isfinite(data)
    if kind is Any or is_number or (type(data) is kind and kind is not float):
        return data
    raise TypeError(kind)
