"""The source behind a learner's answer: its own definition, and those that it uses."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from cardlab_tutor.source import bytecode, classes
from cardlab_tutor.source.cells import UNREADABLE, as_python, parse
from cardlab_tutor.source.programs import Program, as_function, as_script


class Place(NamedTuple):
    """A line in a cell or file."""

    filename: str
    line: int
    text: str


def place_in(filename: str, line: int) -> Place:
    return Place(filename, line, linecache.getline(filename, line).strip()[:200])


@dataclass(frozen=True)
class Definition:
    """A `def`, a `class` or a constant, at the top level of a cell or file; or a whole program."""

    name: str
    filename: str
    first: int
    text: str

    @property
    def is_program(self) -> bool:
        """Then its text is `as_function`, whose heading comes before the first line."""
        return self.first == 0

    @cached_property
    def tree(self) -> ast.stmt:
        return parse(self.text).body[0]

    def place(self, line: int) -> Place:
        text = "".join(self.text.split("\n")[line - 1 : line])
        return Place(self.filename, self.first + line - 1, text.strip()[:200])

    def within(self, whole: str, text: str) -> str:
        """The whole cell, with other text in the place of this."""
        if self.is_program:
            return as_script(text)
        lines, start = whole.split("\n"), self.first - 1
        lines[start : start + self.text.count("\n") + 1] = text.split("\n")
        return "\n".join(lines)


@dataclass
class AnswerSource:
    """What can be read from an answer without running it. It may explain a mark, and earns none."""

    home: str = ""
    definitions: list[Definition] = field(default_factory=list)
    parameter: str = ""
    """The name of its first."""
    reads_rank_or_suit: bool = False
    has_one_lap_loop: bool = False
    has_repr: bool = True


def source_of(answer: Any) -> AnswerSource:
    found = AnswerSource()
    with suppress(Exception):  # code too odd to read must still get its verdict
        found.home, found.has_repr = home(answer), answer.__repr__ is not object.__repr__
        if type(answer) is FunctionType and answer.__code__.co_argcount:
            found.parameter = answer.__code__.co_varnames[0]
        found.reads_rank_or_suit = _reads_rank_or_suit(answer)
        found.has_one_lap_loop = bytecode.has_one_lap_loop(answer)
        found.definitions = definitions(answer)
    return found


def text_of(filename: str) -> str:
    return "".join(linecache.getlines(filename))


def functions_in(value: Any) -> list[FunctionType]:
    if isinstance(value, type):
        found = [each for each in classes.methods(value).values() if type(each) is FunctionType]
        return [f for f in found if f.__code__.co_qualname.startswith(f"{value.__name__}.")]
    return [value] if type(value) is FunctionType else []


def names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_used(constant)


def home(answer: Any) -> str:
    """The cell or file that holds it."""
    if isinstance(answer, Program):
        return answer.filename
    return next((each.__code__.co_filename for each in functions_in(answer)), "")


def reached(answer: Any) -> dict[str, Any]:
    """The global names that it may use, itself or through the learner's other code."""
    names, waiting = classes.names_around(answer), [answer]
    found = answer.borrowed() if isinstance(answer, Program) else {}
    waiting += found.values()
    for value in waiting:
        bases = value.__bases__ if isinstance(value, type) else ()
        found |= {each.__name__: each for each in bases if names.get(each.__name__) is each}
        waiting += bases
        for function in functions_in(value):
            used = names_used(function.__code__) if function.__globals__ is names else ()
            new = {name: names[name] for name in used if name in names and name not in found}
            found |= new
            waiting += new.values()
    return found


def _reads_rank_or_suit(answer: Any) -> bool:
    functions = [f for value in (answer, *reached(answer).values()) for f in functions_in(value)]
    return any({"rank", "suit"} & set(names_used(each.__code__)) for each in functions)


def definitions(answer: Any) -> list[Definition]:
    """The answer's own comes first. There are none if its source cannot be found."""
    if not (own := _definition(answer)):
        return []
    found, names = [own], classes.names_around(answer)
    for name, value in reached(answer).items():
        if not (functions := functions_in(value)):
            found += [] if own.is_program else _constant(name, value, own.filename)
        elif functions[0].__globals__ is names and name != own.name:
            found += [each] if (each := _definition(value)) and each.name == name else []
    return found


def body_of(function: Any) -> list[ast.stmt] | None:
    """None if its source cannot be found."""
    definition = _definition(function)
    return getattr(definition.tree, "body", None) if definition else None


def _statements(text: str) -> list[ast.stmt]:
    try:
        return parse(as_python(text)).body
    except UNREADABLE:
        return []


def _cut_out(name: str, filename: str, node: ast.stmt) -> Definition:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    lines = text_of(filename).split("\n")[first - 1 : node.end_lineno]
    return Definition(name, filename, first, "\n".join(lines))


def _definition(value: Any) -> Definition | None:
    if isinstance(value, Program):
        return Definition(value.__name__, value.filename, 0, as_function(value.text))
    for code in [function.__code__ for function in functions_in(value)[:1]]:
        for node in _statements(text_of(code.co_filename)):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name == value.__name__:
                found = _cut_out(node.name, code.co_filename, node)
                if _is_source_of(found, code):
                    return found
    return None


def _is_source_of(definition: Definition, running: CodeType) -> bool:
    """A file may have been edited since it was run."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Python gave those when the cell was run
            codes = [compile(ast.Module([definition.tree], []), "", "exec", dont_inherit=True)]
    except UNREADABLE:
        return False
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return any(
        code.co_qualname == running.co_qualname
        and definition.place(code.co_firstlineno)[1] == running.co_firstlineno
        and _gist(code) == _gist(running)
        for code in codes
    )


def _gist(code: CodeType) -> tuple[Any, ...]:
    # Not the instructions, which depend on what else the cell imports.
    literals = [each for each in code.co_consts if type(each) in (int, float)]
    return code.co_names, code.co_varnames, literals


def _constant(name: str, value: Any, filename: str) -> Iterator[Definition]:
    for node in reversed(_statements(text_of(filename))):
        match node:
            case ast.Assign(targets=[ast.Name(id=target)], col_offset=0) if target == name:
                try:
                    written, found = ast.literal_eval(node.value), _cut_out(name, filename, node)
                except (ValueError, TypeError):
                    return
                if type(written) is type(value) and written == value and ";" not in found.text:
                    yield found
                return
