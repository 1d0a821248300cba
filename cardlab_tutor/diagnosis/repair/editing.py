"""Changes to a definition's text, which leave its comments and layout as they were."""

import ast
import difflib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cardlab_tutor.source.cells import parse

_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.ListComp)


@dataclass(frozen=True)
class Edit:
    slip: str
    """The id of the slip that it would mend."""
    node: Any
    """The code that the learner is asked about."""
    text: str
    """The whole definition, changed."""


Edits = Iterator[Edit]


@dataclass(frozen=True)
class Clues:
    """What the failing example suggests trying."""

    words: list[str] = field(default_factory=list)
    """The strings in the model answer."""
    when_empty: dict[int, str] = field(default_factory=dict)
    """For each argument that was empty, by its position, the right result."""
    unknown: str = ""
    """The name or attribute that Python could not find."""
    known: list[str] = field(default_factory=list)
    """Those that it could have found."""


class Code:
    def __init__(self, text: str, clues: Clues) -> None:
        self.lines, self.clues = text.split("\n"), clues
        self.root: Any = parse(text).body[0]
        nodes: list[Any] = list(ast.walk(self.root))
        self.parent: dict[Any, Any] = {c: n for n in nodes for c in ast.iter_child_nodes(n)}
        self.nodes = sorted((n for n in nodes if hasattr(n, "lineno")), key=lambda n: n.lineno)
        self.parameters = [n.arg for n in nodes if isinstance(n, ast.arg)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        self.variables = list(dict.fromkeys([*self.parameters, *stored]))

    def _around(self, node: Any) -> tuple[str, str]:
        # Python counts columns in bytes.
        start = self.lines[node.lineno - 1].encode()[: node.col_offset].decode()
        end = self.lines[node.end_lineno - 1].encode()[node.end_col_offset :].decode()
        above, below = self.lines[: node.lineno - 1], self.lines[node.end_lineno :]
        return "\n".join([*above, start]), "\n".join([end, *below])

    def __getitem__(self, node: Any) -> str:
        before, after = self._around(node)
        return "\n".join(self.lines).removeprefix(before).removesuffix(after)

    def atom(self, node: Any) -> str:
        """Its text, in brackets if an operator beside it could pull it apart."""
        return self[node] if isinstance(node, _ATOMS) else f"({self[node]})"

    def above(self, node: Any) -> Iterator[Any]:
        while node := self.parent.get(node):
            yield node

    def loop_around(self, node: Any) -> Any:
        return next((n for n in self.above(node) if isinstance(n, ast.For | ast.While)), None)

    def block(self, statement: Any) -> list[Any]:
        blocks = (getattr(self.parent.get(statement), name, []) for name in ("body", "orelse"))
        return next((b for b in blocks if isinstance(b, list) and statement in b), [statement])

    def indent(self, statement: Any) -> str:
        line: str = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def put(self, slip: str, node: Any, *texts: str, about: Any = None) -> Edit:
        """Replace a node. Several texts go on a line each."""
        before, after = self._around(node)
        return Edit(slip, about or node, before + f"\n{self.indent(node)}".join(texts) + after)

    def between(self, slip: str, node: Any, left: Any, right: Any, old: str, new: str) -> Edit:
        """Replace the operator that is between two nodes."""
        whole = "\n".join(self.lines)
        start, end = len(whole) - len(self._around(left)[1]), len(self._around(right)[0])
        return Edit(slip, node, whole[:start] + whole[start:end].replace(old, new, 1) + whole[end:])

    def add(self, slip: str, node: Any, after: int, *lines: str) -> Edit:
        return Edit(slip, node, "\n".join([*self.lines[:after], *lines, *self.lines[after:]]))

    def move(self, slip: str, statement: Any, after: int, indent: str, first: int = 0) -> Edit:
        """Put a statement after a line, and remove whatever stood from line `first` to its end."""
        old, lines = self.indent(statement), list(self.lines)
        start, end = statement.lineno - 1, statement.end_lineno
        moved = [indent + line.removeprefix(old) for line in lines[start:end]]
        gone = range((first or statement.lineno) - 1, end)
        kept = [[] if place in gone else [line] for place, line in enumerate(lines)]
        kept.insert(after, moved)
        return Edit(slip, statement, "\n".join(line for part in kept for line in part))


def changes(old: str, new: str) -> list[tuple[int, list[str], list[str]]]:
    """Each run of lines that differs: where it starts, what it was, and what it becomes."""
    first, second = old.split("\n"), new.split("\n")
    runs = difflib.SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return [(a + 1, first[a:b], second[c:d]) for kind, a, b, c, d in runs if kind != "equal"]


def lines_changed(old: str, new: str) -> int:
    """As written or as Python would lay it out, whichever is more."""
    tidied = [ast.unparse(parse(text)) for text in (old, new)]
    counts = (changes(old, new), changes(*tidied))
    return max(sum(max(len(was), len(now)) for _, was, now in each) for each in counts)
