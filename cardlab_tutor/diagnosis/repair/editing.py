"""Changes to a definition's text, which leave its comments and layout as they were."""

import ast
import difflib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, pairwise, takewhile
from typing import Any, NamedTuple

from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.glimpses import is_pure
from cardlab_tutor.source.cells import parse

_SCOPES = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda)
_LOOSER_THAN_A_SUM = r" or | if | and |not |[<>=,]| in | is "
LEAVES = (ast.Return, ast.Break, ast.Continue, ast.Raise)
_NESTED = re.compile(r"""\([^()]*\)|\[[^][]*\]|\{[^{}]*\}|"[^"]*"|'[^']*'""")


class Edit(NamedTuple):
    slip: str
    """The id of the slip that it would mend."""
    node: Any
    """The code that the learner is asked about."""
    text: str
    """The whole definition, changed."""
    line: int = 0
    """If it is not the node's first."""
    matters: bool = True
    """False if it is known to be of no use to the example."""
    spans: tuple[tuple[int, int, str], ...] = ()
    """Where it replaces some text, and with what, if that is all that it does."""
    about: str = ""
    """What to quote, if not the node."""


Edits = Iterator[Edit]


class Gap(NamedTuple):
    """Where a statement could go."""

    after: int
    indent: str
    holder: Any
    line: int
    """The one beside it."""
    last: Any = None
    """The statement before it, if that ends its block."""
    opening: tuple[str, ...] = ()
    """The `else:` that it needs, if it is in a branch that has not been written."""


@lru_cache(maxsize=4096)
def _outside_brackets(text: str) -> str:
    return text if text == (shorter := _NESTED.sub("_", text)) else _outside_brackets(shorter)


def words_in(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+|[^\w\s'\"()]+", text))


def looser_than(parent: Any, node: Any) -> str:
    """A pattern for the signs that would need brackets, in the place of a node."""
    match parent:
        case ast.BoolOp():
            return r" or | if |,"
        case ast.BinOp(op=ast.Add() | ast.Sub()) if parent.left is node:
            return _LOOSER_THAN_A_SUM
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return _LOOSER_THAN_A_SUM
        case ast.BinOp() | ast.UnaryOp() | ast.Attribute() | ast.Subscript():
            return "" if getattr(parent, "slice", None) is node else r"[^\w.]"
    return "," if isinstance(parent, ast.Call | ast.List | ast.Tuple) else ""


def bracketed(text: str, looser: str = r"[^\w.]") -> str:
    return f"({text})" if looser and re.search(looser, _outside_brackets(text)) else text


class Code:
    def __init__(self, text: str, clues: Clues, root: Any = None) -> None:
        self.text, self.lines, self.clues = text, text.split("\n"), clues
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.root: Any = root or parse(text).body[0]
        nodes: list[Any] = list(ast.walk(self.root))
        self.parent: dict[Any, Any] = {c: n for n in nodes for c in ast.iter_child_nodes(n)}
        self.nodes = sorted((n for n in nodes if hasattr(n, "lineno")), key=lambda n: n.lineno)
        self.spans = {
            n: (self._at(n.lineno, n.col_offset), self._at(n.end_lineno, n.end_col_offset))
            for n in self.nodes
        }
        self._pure: dict[Any, Any] = {}
        self.parameters = [n.arg for n in nodes if isinstance(n, ast.arg)]
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        self.variables = list(dict.fromkeys([*self.parameters, *stored]))
        body: Any = self.root.body if isinstance(self.root, ast.FunctionDef) else [None]
        self.first = body[len(body) > 1 and ast.get_docstring(nodes[0]) is not None]

    def _at(self, line: int, column: int) -> int:
        """Python counts columns in bytes."""
        start = self.lines[line - 1].encode()[:column]
        return self._starts[line - 1] + len(start.decode(errors="ignore"))

    def __getitem__(self, node: Any) -> str:
        return self.text[slice(*self.spans[node])]

    def above(self, node: Any) -> Iterator[Any]:
        while node := self.parent.get(node):
            yield node

    def statement(self, node: Any) -> Any:
        return node if isinstance(node, ast.stmt) else self.statement(self.parent[node])

    def is_value(self, node: Any) -> bool:
        """Whether another expression could stand in its place."""
        parent = self.parent.get(node)
        is_read = isinstance(node, ast.expr) and type(getattr(node, "ctx", ast.Load())) is ast.Load
        is_text = isinstance(parent, ast.JoinedStr | ast.Expr) or isinstance(node, ast.Slice)
        return is_read and not is_text and getattr(parent, "func", None) is not node

    def is_test(self, node: Any) -> bool:
        parent = self.parent.get(node)
        is_asked = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
        return is_asked or type(parent) is ast.BoolOp or type(node) in (ast.Compare, ast.BoolOp)

    def loop_around(self, node: Any) -> Any:
        return next((n for n in self.above(node) if isinstance(n, ast.For | ast.While)), None)

    def block(self, statement: Any) -> list[Any]:
        blocks = (getattr(self.parent.get(statement), name, []) for name in ("body", "orelse"))
        return next((b for b in blocks if isinstance(b, list) and statement in b), [statement])

    def indent(self, statement: Any) -> str:
        line: str = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def starts_a_line(self, node: Any) -> bool:
        is_first = isinstance(node, ast.stmt) and node.col_offset == len(self.indent(node))
        return is_first and node is not self.root and not self[node].startswith("elif")

    @cached_property
    def gaps(self) -> list[Gap]:
        found = []
        for node in filter(self.starts_a_line, self.nodes):
            indent, holder, end = self.indent(node), self.parent[node], node.end_lineno
            if node is self.block(node)[0]:
                found.append(Gap(node.lineno - 1, indent, holder, node.lineno))
            if not isinstance(node, LEAVES):
                later = [each.lineno for each in self.block(node) if each.lineno > end]
                beside = end if end == node.lineno or not later else later[0]
                found.append(Gap(end, indent, holder, beside, None if later else node))
        for node in (n for n in self.nodes if isinstance(n, ast.If) and not n.orelse):
            last: Any = node.body[-1]
            if self.starts_a_line(last) and not isinstance(last, LEAVES):
                end, opening = last.end_lineno, (f"{self.indent(node)}else:",)
                found.append(Gap(end, self.indent(last), node, end, last, opening))
        return [each for each in found if not isinstance(each.holder, ast.ClassDef)]

    def kind(self, text: str, near: Any) -> type | None:
        """The type that an expression has there, in the example. None if it cannot be told."""
        return self.clues.seen.kind(text, self.statement(near).lineno)

    def splice(
        self, slip: str, node: Any, start: int, end: int, new: str, about: Any = None
    ) -> Edit:
        """Change some of a node's text."""
        if node not in self._pure:
            holders = [node, *takewhile(lambda n: not isinstance(n, ast.stmt), self.above(node))]
            pure = [each for each in holders if is_pure(each)][-1:]
            is_inside = any(isinstance(n, _SCOPES) for each in pure for n in self.above(each))
            self._pure[node] = pure[0] if pure and not is_inside else None
        matters = True
        if whole := self._pure[node]:
            first, last = self.spans[whole]
            changed = self.text[first:start] + new + self.text[end:last]
            matters = self.clues.seen.matters(self[whole], changed, self.statement(node).lineno)
        text = self.text[:start] + new + self.text[end:]
        return Edit(slip, about or node, text, 0, matters, ((start, end, new),))

    def with_repeats(self, edits: Iterable[Edit]) -> Edits:
        """The edits, and then each that fits a few places at several. People repeat their slips."""
        alike = defaultdict(list)
        for edit in edits:
            yield edit
            for start, end, new in edit.spans:
                old, now = words_in(self.text[start:end]), words_in(new)
                alike[edit.slip, frozenset(old - now), frozenset(now - old)].append(edit)
        groups = [each for each in alike.values() if len(each) < 5]
        for group in (g for each in groups for size in (2, 3, 4) for g in combinations(each, size)):
            spans, text = sorted(each.spans[0] for each in group), self.text
            if all(a[1] <= b[0] for a, b in pairwise(spans)):
                for start, end, new in reversed(spans):
                    text = text[:start] + new + text[end:]
                yield max(group, key=lambda e: e.matters)._replace(text=text, spans=(*spans,))

    def put(self, slip: str, node: Any, *texts: str, about: Any = None) -> Edit:
        """Replace a node. Several texts go on a line each."""
        (start, end), parent = self.spans[node], self.parent.get(node)
        new = f"\n{self.indent(node)}".join(texts)
        if getattr(parent, "iter", None) is node and new == f"[{self[node]}]":
            return Edit(slip, node, "", matters=False)  # a loop of one trip only hides the fault
        if self.text[start - 1] + self.text[end : end + 1] != "()":
            new = bracketed(new, looser_than(parent, node))
        return self.splice(slip, node, start, end, new, about)

    def add(self, slip: str, node: Any, gap: Gap, text: str) -> Edit:
        lines = [gap.indent + line for line in text.split("\n")]
        whole = [*self.lines[: gap.after], *gap.opening, *lines, *self.lines[gap.after :]]
        return Edit(slip, node, "\n".join(whole), gap.line)

    def unindented(self, statement: Any) -> str:
        text = self[statement]
        return text.replace(f"\n{self.indent(statement)}", "\n") if "\n" in text else text

    def remove(self, slip: str, statement: Any, gap: Gap | None = None) -> Edit:
        """With a `gap`, it goes there. An `else` that is left empty goes too."""
        lines, first = [[line] for line in self.lines], statement.lineno - 1
        first -= len(self.block(statement)) == 1 and self.lines[first - 1].strip() == "else:"
        lines[first : statement.end_lineno] = [[] for _ in range(first, statement.end_lineno)]
        if gap:
            moved = [gap.indent + each for each in self.unindented(statement).split("\n")]
            lines.insert(gap.after, moved)
        return Edit(slip, statement, "\n".join(line for part in lines for line in part))


def runs(old: str, new: str) -> list[tuple[int, list[str], list[str]]]:
    """Each run of lines that differs: where it starts, what it was, and what it becomes."""
    first, second = old.split("\n"), new.split("\n")
    runs = difflib.SequenceMatcher(None, first, second, autojunk=False).get_opcodes()
    return [(a + 1, first[a:b], second[c:d]) for kind, a, b, c, d in runs if kind != "equal"]


def lines_changed(old: str, new: str) -> int:
    """As written or as Python would lay it out, whichever is more."""
    tidied = [ast.unparse(parse(text)) for text in (old, new)]
    counts = (runs(old, new), runs(*tidied))
    return max(sum(max(len(was), len(now)) for _, was, now in each) for each in counts)
