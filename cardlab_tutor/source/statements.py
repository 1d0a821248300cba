"""A cell's top-level statements, with a syntax error confined to the one that holds it."""

import __future__

import ast
import linecache
import re
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType

from cardlab_tutor.source.cells import (
    CELL_MARK,
    UNREADABLE,
    Cell,
    as_python,
    defined_in,
    parse,
    without_commands,
)
from cardlab_tutor.source.global_names import Names, names_in

_NEXT_START = re.compile(r"\n(?!(?:else|elif|except|finally)\b)(?=[^\s#)\]}])")
_PART = re.compile(
    r"""#.*|\"\"\"(?s:\\.|.)*?\"\"\"|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    r"|\\\n|[][(){}\n]"
)
_DEEPEST = 20
# Python 3.14, which the page runs, leaves annotations alone until they are asked for.
_FLAGS = __future__.annotations.compiler_flag if sys.version_info < (3, 14) else 0


@dataclass(eq=False)
class Statement:
    line: int
    text: str
    code: CodeType | None = None
    error: BaseException | None = None
    """Why Python cannot read it, if there is no `code`."""
    imports: tuple[str, ...] = ()
    cell: Sequence[str] = ()
    """The lines of the cell that it is in."""

    @property
    def written(self) -> str:
        """Its text, with the comments straight above it and those that end its body."""
        start = first = self.line - 1
        end = last = first + self.text.count("\n") + 1
        while (
            start
            and self.cell[start - 1].startswith("#")
            and not CELL_MARK.match(self.cell[start - 1])
        ):
            start -= 1
        while end < len(self.cell) and re.fullmatch(r"\s+#.*|\s*", self.cell[end]):
            end += 1
        return "\n".join([*self.cell[start:first], self.text, *self.cell[last:end]]).strip()

    @cached_property
    def names(self) -> Names:
        found = names_in(self.text) if self.code else None
        return found or Names(binds=frozenset(defined_in([Cell(self.text)])))

    @property
    def where(self) -> str:
        """Its first line, or the line of its syntax error."""
        lines = self.text.split("\n")
        offset = min(getattr(self.error, "lineno", None) or 1, len(lines)) - 1
        return f"line {self.line + offset}: {lines[offset].strip()[:200]}"


def remember(filename: str, text: str) -> None:
    """Keep some code where a traceback will look for it."""
    lines = [line + "\n" for line in text.split("\n")]
    linecache.cache[filename] = (len(text), None, lines, filename)


def statements(cell: str, filename: str) -> list[Statement]:
    text = as_python(cell)
    remember(filename, text)
    with warnings.catch_warnings(action="ignore"):
        try:
            found = _compiled(text, 1, filename)
        except UNREADABLE:
            found = list(_piece_by_piece(text, filename))
    lines = text.split("\n")
    for statement in found:
        statement.cell = lines
    return found


def _compiled(text: str, line: int, filename: str) -> list[Statement]:
    found, lines = [], text.split("\n")
    for node in parse(text).body:
        first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        statement = Statement(line + first - 1, "\n".join(lines[first - 1 : node.end_lineno]))
        match node:
            case ast.Import(names=aliases):
                statement.imports = tuple(alias.name for alias in aliases)
            case ast.ImportFrom(module=module):
                statement.imports = (module or "",)
        try:
            alone = ast.Module([ast.increment_lineno(node, line - 1)], [])
            statement.code = compile(alone, filename, "exec", _FLAGS, dont_inherit=True)
        except UNREADABLE as error:  # such as a `return` outside any function
            if isinstance(error, SyntaxError) and error.lineno:
                error.lineno -= statement.line - 1
            statement.error = error.with_traceback(None)
        found.append(statement)
    return found


def _piece_by_piece(text: str, filename: str) -> Iterator[Statement]:
    start, line = 0, 1
    while start < len(text):
        following = _NEXT_START.search(text, start)
        shortest = following.end() if following else len(text)
        broken = None
        for end in dict.fromkeys([_end_of_statement(text, start) or shortest, shortest]):
            try:
                yield from _compiled(without_commands(text[start:end]), line, filename)
                break
            except UNREADABLE as error:
                whole = text[start:end].rstrip()
                broken = broken or Statement(line, whole, error=error.with_traceback(None))
        else:
            assert broken
            yield broken
        line += text.count("\n", start, end)
        start = end


def _end_of_statement(text: str, start: int) -> int | None:
    """Allows for brackets, long strings and decorators. None if a bracket is never closed."""
    depth, line_start = 0, start
    for part in _PART.finditer(text, start):
        depth += (part[0] in "([{") - (part[0] in ")]}")
        if not 0 <= depth <= _DEEPEST:
            return None
        if part[0] == "\n" and _NEXT_START.match(text, part.start()):
            if depth and text.startswith(("def ", "class ", "import "), part.end()):
                return None
            if not depth and text[line_start] != "@":
                return part.end()
            line_start = line_start if depth else part.end()
    return None if depth else len(text)
