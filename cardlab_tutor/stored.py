"""Dataclasses in a versioned JSON file. What is read back is checked against their types."""

import json
import math
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import PurePosixPath
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from cardlab_tutor.reading_files import decode

Record = TypeVar("Record")
_hints = cache(get_type_hints)


def saved(record: object, what: str, version: int) -> bytes:
    def plain(value: Any) -> Any:
        if is_dataclass(value):
            return {each.name: getattr(value, each.name) for each in fields(value)}
        return str(value)  # a path

    return json.dumps({"cardlab": what, "version": version} | plain(record), default=plain).encode()


def opened(kind: type[Record], what: str, version: int, name: str, content: bytes) -> Record:
    """The record in the file called `name`, or a `ValueError` that says what is wrong."""
    try:
        data = json.loads(decode(content)[0])
    except (ValueError, RecursionError):
        raise ValueError(f"{name} is not a cardlab {what} file, or it is cut short.") from None
    if not isinstance(data, dict) or data.get("cardlab") != what:
        raise ValueError(f"{name} is not a cardlab {what} file.")
    if isinstance(data.get("version"), int) and data["version"] > version:
        raise ValueError(f"{name} is from a newer cardlab. Open it with that one.")
    try:
        return cast(Record, _built(kind, data))
    except (TypeError, OverflowError):
        raise damaged(name) from None


def damaged(name: str) -> ValueError:
    return ValueError(f"{name} has been changed or damaged. Use an earlier copy.")


def _built(kind: Any, data: Any) -> Any:
    shape, inner = get_origin(kind), get_args(kind)
    if kind is Any:
        return data
    if shape is UnionType:  # with None
        return None if data is None else _built(inner[0], data)
    if shape is list and isinstance(data, list):
        return [_built(inner[0], each) for each in data]
    if shape is dict and isinstance(data, dict):
        return {key: _built(inner[1], each) for key, each in data.items()}
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(data, dict):
        hints = _hints(kind)
        return kind(**{key: _built(hints[key], data[key]) for key in hints.keys() & data})
    if kind is PurePosixPath:
        return PurePosixPath(data)
    is_number = kind is float and type(data) in (int, float) and math.isfinite(data)
    if is_number or (type(data) is kind and kind is not float):
        return data
    raise TypeError(kind)
