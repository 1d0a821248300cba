r"""Reads and applies a table of changes. A row is `slip places: pattern => form | form`.

In a pattern a capital stands for any expression, or for one of its `CHOICES` if it has those, and
`*R` for the other arguments. In a form it stands for what it matched, or else for each of its
`CHOICES` in turn. `IT` is all that matched, and `\n` starts a line. Each of the `PLACES` must suit
the code. The place `line` means a whole statement, and a capital is what the question is about.
"""

import ast
import re
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from typing import Any

from cardlab_tutor.diagnosis.repair.choices import CHOICES, PLACES
from cardlab_tutor.diagnosis.repair.editing import Code, Edits, bracketed, looser_than

_CAPITAL = re.compile(r"\b([A-Z]|IT)\b")


def table(rows: str) -> Callable[[Code, Any], Edits]:
    return partial(_changes, rows)


@cache
def _rows(rows: str, kind: Any) -> list[tuple[str, list[str], Any, list[str]]]:
    """Those that a node of this kind could fit."""
    found = []
    for row in rows.strip().split("\n"):
        head, change = row.split(": ", 1)
        (slip, *places), (old, new) = head.split(), change.split(" => ")
        pattern: Any = ast.parse(old).body[0]
        pattern = pattern.value if type(pattern) is ast.Expr and "line" not in places else pattern
        if type(pattern) in (kind, ast.Name):
            found.append((slip, places, pattern, new.replace(r"\n", "\n").split(" | ")))
    return found


def _fits(code: Code, pattern: Any, part: Any, found: dict[str, str]) -> bool:
    letter = pattern.id if type(pattern) is ast.Name else pattern
    if type(letter) is str and _CAPITAL.fullmatch(letter):
        if not part or type(part) in (ast.Slice, ast.Starred):
            return False
        text = part if type(part) is str else code.unindented(part)
        is_allowed = letter not in CHOICES or text in CHOICES[letter](code, part)
        return is_allowed and found.setdefault(letter, text) == text
    if type(pattern) is list:
        fitting = map(partial(_fits, code, found=found), pattern, part)
        return len(pattern) == len(part) and all(fitting)
    if type(pattern) is not type(part) or not isinstance(pattern, ast.AST):
        return bool(pattern == part)
    pairs = [(getattr(pattern, f), getattr(part, f)) for f in pattern._fields if f != "ctx"]
    if type(pattern) is ast.Call and ast.Starred in map(type, pattern.args):
        given, count = [*part.args, *part.keywords], len(pattern.args) - 1
        found["R"] = ", ".join(code[each] for each in given[count:])
        pairs = [pairs[0], (pattern.args[:count], given[:count])]
    return all(_fits(code, *pair, found) for pair in pairs)


@cache
def _slots(form: str) -> tuple[list[str], list[str]]:
    """A form cut at its capitals, and for each of those, the signs that would need brackets."""
    tree = ast.parse(form)
    loose = {
        (child.lineno, child.col_offset): looser_than(node, child)
        for node in ast.walk(tree)
        for child in ast.iter_child_nodes(node)
        if type(child) is ast.Name and child.id != "R"
    }
    lines = enumerate(form.split("\n"), 1)
    places = [(number, each.start()) for number, line in lines for each in _CAPITAL.finditer(line)]
    return _CAPITAL.split(form), [loose.get(each, "") for each in places]


def _filled(form: str, values: dict[str, str]) -> str:
    pieces, loose = _slots(form)
    pieces = [*pieces]
    pieces[1::2] = map(bracketed, map(values.__getitem__, pieces[1::2]), loose)
    text = "".join(pieces)
    return re.sub(r"(?<=\(), |, (?=[,)])", "", text) if values.get("R") == "" else text


def _changes(rows: str, code: Code, node: Any) -> Edits:
    for slip, places, pattern, forms in _rows(rows, node.__class__):
        found: dict[str, str] = {}
        is_placed = (PLACES[each](code, node) for each in places if each in PLACES)
        if not (_fits(code, pattern, node, found) and all(is_placed)):
            continue
        found["IT"] = code.unindented(node)
        for form in forms:
            free = [each for each in dict.fromkeys(_slots(form)[0][1::2]) if each not in found]
            for chosen in product(*(CHOICES[each](code, node) for each in free)):
                values = found | dict(zip(free, chosen, strict=True))
                about = "".join(values.get(each, "") for each in places)
                edit = code.put(slip, node, *_filled(form, values).split("\n"))
                yield edit._replace(about=about) if about else edit
