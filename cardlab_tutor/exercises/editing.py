"""Changes one value in an exercise file's text, and keeps its comments and all the rest."""

from collections.abc import Sequence
from typing import Any

import tomlkit
from tomlkit.items import AoT

from cardlab_tutor.exercises.reading import as_table

_CANNOT = "The form cannot change this file safely, for how it is laid out. Edit its text instead."


def edited(text: str, path: Sequence[str | int], value: Any) -> str:
    """None removes what is at `path`. A place just past the end of a list adds to it."""
    wanted, document = as_table(text), tomlkit.parse(text)
    try:
        _put(wanted, path, value, value)
        _put(document, path, value, _as_toml(value))
        made = tomlkit.dumps(document)
        is_faithful = _tidied(as_table(made)) == _tidied(wanted)
    except (LookupError, TypeError, ValueError):
        is_faithful = False
    if not is_faithful:
        raise ValueError(_CANNOT)
    return made.lstrip("\n")


def with_picks(text: str, picks: Sequence[str]) -> str:
    """With more of the book's exercises in its `use`."""
    used = as_table(text).get("use", [])
    return edited(text, ["use"], [*dict.fromkeys([*used, *picks])]) if picks else text


def _put(whole: Any, path: Sequence[Any], value: Any, form: Any) -> None:
    holder, (*steps, last) = whole, path
    for step in steps:
        if isinstance(step, str) and step not in holder:
            is_of_tables = isinstance(value, dict) and type(holder) is not dict
            holder[step] = tomlkit.aot() if is_of_tables else []
        holder = holder[step]
    if value is None and steps == ["exercise"] and len(holder) == 1:
        del whole["exercise"]  # or it would be left as a list, which takes no headings
    elif value is None:
        if isinstance(last, int) or last in holder:
            del holder[last]
    elif last == len(holder):
        holder.append(_as_table(value) if isinstance(holder, AoT) else form)
    else:
        holder[last] = form


def _as_table(value: dict[str, Any]) -> Any:
    table = tomlkit.table()
    table.update({key: _as_toml(each) for key, each in value.items()})
    table.trivia.indent = "\n"
    return table


def _as_toml(value: Any) -> Any:
    """Code is written as it reads, so that a backslash in it needs no second one."""
    is_long = isinstance(value, str) and "\n" in value
    if is_long and "'''" not in value and value.replace("\n", "").replace("\t", "").isprintable():
        ending = "" if value.endswith("\n") else "\n"
        return tomlkit.value(f"'''\n{value}{ending}'''")
    return value


def _tidied(value: Any) -> Any:
    """Reading the file drops a text's last newline, and an empty list means none."""
    if isinstance(value, dict):
        return {key: _tidied(each) for key, each in value.items() if each != []}
    if isinstance(value, list):
        return [*map(_tidied, value)]
    return value.removesuffix("\n") if isinstance(value, str) else value
