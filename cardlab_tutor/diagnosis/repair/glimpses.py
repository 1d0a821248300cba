"""The variables at each line of the failing example. They rule out most changes unrun."""

import ast
import re
from dataclasses import dataclass, field
from typing import Any

from cardlab_tutor.runner.running import run_cell

MOST_VISITS = 10
_PURE = (
    "len|range|sum|min|max|abs|round|sorted|reversed|list|tuple|set|dict|str|int|float|bool|any|"
    "all|zip|enumerate|type|isinstance|ord|chr|divmod|index|count|find|get|keys|values|items|copy|"
    "lower|upper|title|strip|split|join|replace|startswith|endswith|isalpha|isdigit|isupper|islower"
)
_PURE_NAMES = set(_PURE.split("|"))
_IMPURE = rf"\*\*|lambda|:=|\b(?!(?:{_PURE})\()\w+\("
_FAILS = object()


def is_pure(node: ast.AST) -> bool:
    """Whether it is an expression that can be worked out again, and changes nothing."""
    calls = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
    is_read = isinstance(node, ast.expr) and type(getattr(node, "ctx", ast.Load())) is ast.Load
    return is_read and all(getattr(f, "id", getattr(f, "attr", "")) in _PURE_NAMES for f in calls)


@dataclass
class Glimpses:
    visits: dict[int, list[dict[str, Any]]] = field(default_factory=dict)
    """By line, copies of the plain values that were in reach as it began."""
    unseen: set[str] = field(default_factory=set)
    """The names of whatever could not be copied."""
    stopped: int = 0
    """The line at which the example crashed or was halted, if that is in this definition."""
    tried: dict[tuple[str, int], list[Any]] = field(default_factory=dict)

    def _values(self, text: str, line: int) -> list[Any]:
        if (text, line) not in self.tried:
            found = self.tried[text, line] = []
            # A power can take for ever, and no guard could stop it.
            if line not in self.visits or re.search(_IMPURE, text):
                return found
            try:
                code = compile(f"({text})", "<glimpse>", "eval")
            except SyntaxError:
                return found
            if self.unseen.intersection(re.findall(r"\w+", text)):
                return found
            for names in self.visits[line]:
                try:
                    found.append(run_cell(code, names))
                except Exception:
                    found.append(_FAILS)
                    break
        return self.tried[text, line]

    def kind(self, text: str, line: int) -> type | None:
        values = [each for each in self._values(text, line) if each is not _FAILS]
        return type(values[-1]) if values else None

    def fails(self, text: str, line: int, visits: int = MOST_VISITS) -> bool:
        return any(each is _FAILS for each in self._values(text, line)[:visits])

    def matters(self, old: str, new: str, line: int) -> bool:
        """False if the new expression fails at once, or would change nothing in the example."""
        before, after = self._values(old, line), self._values(new, line)
        is_whole = 0 < len(after) < MOST_VISITS and len(before) == len(after)
        # A copy of a list equals the list, and may still be the mend.
        is_same = is_whole and all(
            a is b or (type(a) is type(b) and a == b and not self._may_be_shared(a, line))
            for a, b in zip(before, after, strict=True)
        )
        return not is_same and not self.fails(new, line, 1)

    def _may_be_shared(self, value: Any, line: int) -> bool:
        named = (each for names in self.visits[line] for each in names.values())
        holds_lists = type(value) is list and list in map(type, value)
        return holds_lists or (type(value) in (list, dict, set) and any(value is e for e in named))
