"""Picks out of a student's cells the statements that one answer needs, so nothing else is run."""

import ast
import builtins
import linecache
import re
import textwrap
from dataclasses import dataclass, field
from itertools import pairwise
from types import CodeType

_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
_STARTS_A_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_BOUND_IN_TEXT = re.compile(r"(?:def|class)\s+(\w+)|(\w+)\s*=")
_SCOPES = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda


@dataclass(eq=False)
class Statement:
    where: str
    code: CodeType | None = None
    fault: str = ""
    """Its syntax error, if it has one."""
    defines: str = ""
    is_import: bool = False
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)


def statements(cells: list[str]) -> list[Statement]:
    """Every top-level statement, with a syntax error confined to the one that holds it."""
    found = []
    for number, cell in enumerate(cells, start=1):
        if not _OTHER_LANGUAGE.match(cell):
            found += _in_cell(cell, f"<cell {number}>")
    return found


def _in_cell(cell: str, name: str) -> list[Statement]:
    lines = cell.split("\n")
    linecache.cache[name] = (len(cell), None, [line + "\n" for line in lines], name)
    plain = _MAGIC.sub(r"\1pass", textwrap.dedent(cell))
    for text in (cell, plain):
        try:
            return _parsed(text, name)
        except (SyntaxError, ValueError):
            continue

    lines = plain.split("\n")
    starts = [i for i, line in enumerate(lines) if i == 0 or _STARTS_A_STATEMENT.match(line)]
    pieces, found = list(pairwise([*starts, len(lines)])), []
    while pieces:
        start = pieces[0][0]
        faults = []
        # A decorator or a string of several lines makes one statement out of several pieces.
        for taken, (_, end) in enumerate(pieces[:20], start=1):
            try:
                found += _parsed("\n" * start + "\n".join(lines[start:end]), name)
                del pieces[:taken]
                break
            except (SyntaxError, ValueError) as error:
                faults.append(error)
        else:
            found.append(_broken(lines, pieces.pop(0)[0], faults[0]))
    return found


def _broken(lines: list[str], start: int, error: Exception) -> Statement:
    number = min(getattr(error, "lineno", None) or start + 1, len(lines))
    match = _BOUND_IN_TEXT.match(lines[start].strip())
    return Statement(
        where=f"line {number}: {lines[number - 1].strip()[:200]}",
        fault=f"{type(error).__name__}: {getattr(error, 'msg', error)}",
        defines=match[1] or "" if match else "",
        binds={match[1] or match[2]} if match else set(),
    )


def _parsed(text: str, name: str) -> list[Statement]:
    found = []
    for node in ast.parse(text, name).body:
        statement = Statement(
            f"line {node.lineno}: {linecache.getline(name, node.lineno).strip()[:200]}"
        )
        try:
            statement.code = compile(ast.Module([node], []), name, "exec")
        except SyntaxError as error:
            statement.fault = f"SyntaxError: {error.msg}"
        statement.is_import = isinstance(node, ast.Import | ast.ImportFrom)
        match node:
            case ast.FunctionDef(name=defined) | ast.Assign([ast.Name(defined)], ast.Lambda()):
                statement.defines = defined
        statement.reads = _reads(node)
        called = [each.func for each in ast.walk(node) if isinstance(each, ast.Call)]
        statement.calls = {each.id for each in called if isinstance(each, ast.Name)}
        _note_effects(node, statement)
        found.append(statement)
    return found


def _reads(node: ast.AST) -> set[str]:
    """The global names that it may use. A function's own variables are not among them."""
    names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
    if not isinstance(node, ast.FunctionDef):
        return names
    own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
            own.add(each.id)
    shared = {
        name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names
    }
    return names - own | shared | _reads(node.args)


def _note_effects(node: ast.AST, statement: Statement) -> None:
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(name, ast.Store()):
            statement.binds.add(name)
        case ast.alias(name, asname):
            statement.binds.add(asname or name.partition(".")[0])
        case (
            ast.Subscript(ast.Name(name), ctx=ast.Store())
            | ast.Attribute(ast.Name(name), ctx=ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
        ):
            statement.changes.add(name)
    for child in [] if isinstance(node, _SCOPES) else ast.iter_child_nodes(node):
        _note_effects(child, statement)


def needed_for(name: str, everything: list[Statement]) -> list[Statement]:
    """The statements that define `name` and what it uses, in the student's order."""
    last = {statement.defines: statement for statement in everything if statement.defines}
    imported = {each for statement in everything if statement.is_import for each in statement.binds}
    chosen: set[Statement] = set()
    wanted, seen = {name}, set()
    while wanted:
        seen.add(each := wanted.pop())
        if each in last:
            makers = [last[each]]
        elif hasattr(builtins, each) and any(each in statement.calls for statement in chosen):
            # An experiment such as `list = [1, 2]` must not spoil an answer that calls list().
            makers = [s for s in everything if s.is_import and each in s.binds]
        else:
            changers = [] if each in imported else [s for s in everything if each in s.changes]
            makers = [s for s in everything if s.binds & {each, "*"}] + changers
        chosen.update(makers)
        wanted |= {read for maker in makers for read in maker.reads} - seen
    return [statement for statement in everything if statement in chosen]
