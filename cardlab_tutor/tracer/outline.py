"""What the recorder needs to know about some source code."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab_tutor.source.cells import UNREADABLE, parse


@dataclass(frozen=True)
class Loop:
    """A `for` loop over a variable."""

    name: str
    last_line: int


class Outline:
    def __init__(self, lines: Sequence[str]) -> None:
        self.lines = lines
        self.loops: dict[int, Loop] = {}
        self._starts: dict[int, int] = {}
        try:
            self._tree = parse("\n".join(lines))
        except UNREADABLE:
            self._tree = ast.Module([], [])
        for node in ast.walk(self._tree):
            if isinstance(node, ast.stmt):
                body = getattr(node, "body", None)
                end = body[0].lineno - 1 if body else node.end_lineno or 0
                if not isinstance(node, ast.Match):
                    self._starts |= dict.fromkeys(range(node.lineno, end + 1), node.lineno)
            match node:
                case ast.For(
                    iter=ast.Name(id=name)
                    | ast.Call(func=ast.Name(id="enumerate"), args=[ast.Name(id=name), *_])
                ) if node.body[0].lineno == node.lineno + 1:
                    self.loops[node.lineno] = Loop(name, node.body[-1].end_lineno or 0)

    def start_of(self, line: int) -> int:
        """The first line of the statement, which Python may run in any order."""
        return self._starts.get(line, line)

    def assigned_first(self) -> dict[str, int]:
        """Each name that is assigned before it is read, and the line that does it."""
        found: dict[str, int] = {}
        read: set[str] = set()
        for statement in self._tree.body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                continue
            nodes = list(ast.walk(statement))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            added_to = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
            # On one line, the right of an `=` comes before its left.
            for node in sorted(names, key=lambda n: (self.start_of(n.lineno), _stores(n))):
                if not _stores(node) or node in added_to:
                    read.add(node.id)
                elif node.id not in read:
                    found.setdefault(node.id, node.lineno)
        return found


def _stores(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)
