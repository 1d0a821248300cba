"""Where an error happened: the expression that failed, in the deepest call of the learner's own."""

import ast
import dis
import linecache
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from types import FrameType, FunctionType, TracebackType
from typing import Any, TypeVar

from cardlab_tutor.errors.peeking import UNKNOWN, peek

Node = TypeVar("Node", bound=ast.AST)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


@lru_cache(maxsize=4)
def read(source: str) -> tuple[ast.Module, dict[ast.AST, ast.AST]]:
    """The tree of some code, and the parent of each node."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        tree = ast.Module([], [])
    return tree, {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


class Place:
    """One call in a traceback, and the calls that led to it."""

    def __init__(self, calls: list[TracebackType]) -> None:
        self.calls = calls
        self.frame = calls[-1].tb_frame
        self.line = calls[-1].tb_lineno
        self.source = source_of(self.frame)
        self.tree, self.parents = read(self.source)

    @cached_property
    def caller(self) -> "Place | None":
        above = self.calls[:-1]
        return Place(above) if above and is_learners(above[-1].tb_frame) else None

    @cached_property
    def node(self) -> ast.AST | None:
        positions = islice(self.frame.f_code.co_positions(), self.calls[-1].tb_lasti // 2, None)
        line, end_line, column, end_column = next(positions)
        ending: list[Any] = [
            node
            for node in self.parents
            if isinstance(node, ast.expr | ast.stmt)
            and (node.end_lineno, node.end_col_offset) == (end_line, end_column)
        ]
        exact = [node for node in ending if (node.lineno, node.col_offset) == (line, column)]
        # A method on a later line than its owner is placed at its name.
        chained = [node for node in ending if isinstance(node, ast.Attribute | ast.Call)]
        found: ast.AST | None = (exact or chained or [None])[-1]
        return found

    @property
    def instruction(self) -> str:
        return dis.opname[self.frame.f_code.co_code[self.calls[-1].tb_lasti]]

    @property
    def parameters(self) -> tuple[str, ...]:
        return self.frame.f_code.co_varnames[: self.frame.f_code.co_argcount]

    def around(self, node: ast.AST | None) -> Iterator[ast.AST]:
        """The node, and all that holds it, from the inside out."""
        while node:
            yield node
            node = self.parents.get(node)

    def enclosing(self, *kinds: type[Node]) -> Node | None:
        return next((node for node in self.around(self.node) if isinstance(node, kinds)), None)

    def value(self, node: ast.AST | None) -> Any:
        return peek(node, self._look_up)

    def named(self, name: str) -> Any:
        return self.value(ast.Name(name))

    def is_local(self, name: str) -> bool:
        return name in self.frame.f_code.co_varnames + self.frame.f_code.co_cellvars

    def is_comprehensions(self, name: ast.Name) -> bool:
        return any(
            isinstance(part, ast.Name) and part.id == name.id
            for node in self.around(name)
            if isinstance(node, COMPREHENSIONS) and node.generators[0].iter not in self.around(name)
            for loop in node.generators
            for part in ast.walk(loop.target)
        )

    def _look_up(self, name: ast.Name) -> Any:
        frame = self.frame
        if self.is_comprehensions(name) and ".0" not in frame.f_code.co_varnames:
            return UNKNOWN  # from Python 3.12, an error puts back what the name was before
        if name.id in frame.f_locals or self.is_local(name.id):
            return frame.f_locals.get(name.id, UNKNOWN)
        return frame.f_globals.get(name.id, frame.f_builtins.get(name.id, UNKNOWN))


@dataclass
class Scene(Place):
    error: BaseException
    calls: list[TracebackType]
    library: str
    """The module that the learner's code called, if the error came from inside it."""

    def __post_init__(self) -> None:
        super().__init__(self.calls)

    @property
    def part(self) -> ast.AST | None:
        """The node, or what a `+=` assigns to. Only a call can answer for a library's error."""
        node = self.node.target if isinstance(self.node, ast.AugAssign) else self.node
        return node if isinstance(node, ast.Call) or not self.library else None

    @property
    def message(self) -> str:
        first = self.error.args[0] if self.error.args else ""  # str() might call a __repr__
        return first[:1000] if type(first) is str else ""


def scene_of(error: BaseException) -> Scene | None:
    """None if the message is somebody's own words: the learner's, or cardlab's."""
    calls, call = [], error.__traceback__
    while call:
        calls.append(call)
        call = call.tb_next
    beneath = []
    while calls and not is_learners(calls[-1].tb_frame):
        beneath.append(_package(calls.pop().tb_frame.f_globals))
    if not calls or ("cardlab" in beneath and type(error) not in (RecursionError, SystemExit)):
        return None
    scene = Scene(error, calls, beneath[-1] if beneath else "")
    if isinstance(scene.node, ast.Raise):
        return scene if type(error) is TypeError and "must derive from" in scene.message else None
    return scene


def source_of(frame: FrameType) -> str:
    return "".join(linecache.getlines(frame.f_code.co_filename))


def source_of_function(function: FunctionType) -> str:
    filename = function.__code__.co_filename
    own = _is_learners(_package(function.__globals__), filename)
    return "".join(linecache.getlines(filename)) if own else ""


def is_learners(frame: FrameType) -> bool:
    return _is_learners(_package(frame.f_globals), frame.f_code.co_filename)


def _is_learners(package: str, filename: str) -> bool:
    library = package == "cardlab" or package in sys.stdlib_module_names or "-packages" in filename
    return not library and bool(linecache.getlines(filename))


def _package(names: dict[str, Any]) -> str:
    name = names.get("__name__")
    return name.partition(".")[0] if type(name) is str else ""
