"""Runs changed copies of a learner's code, where they can touch nothing of the learner's."""

import __future__

import ast
import builtins
import gc
import sys
import warnings
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from enum import Enum
from functools import lru_cache
from random import Random
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from cardlab._guard.watch import Halted, Watch
from cardlab.cards import Card
from cardlab_tutor.diagnosis.repair.glimpses import MOST_VISITS, Glimpses
from cardlab_tutor.runner import casekit, libraries
from cardlab_tutor.runner.files import open_scratch
from cardlab_tutor.runner.reach import reaches_out
from cardlab_tutor.runner.running import guarded, isolated, run_cell
from cardlab_tutor.runner.state import put_back
from cardlab_tutor.source import classes
from cardlab_tutor.source.programs import Program, as_script
from cardlab_tutor.source.source_lookup import Definition, functions_in, reached
from cardlab_tutor.source.statements import remember

_COLLECTIONS = {list, tuple, set, frozenset, deque, dict, defaultdict, Counter}
_LONGEST = 20_000
# One line can square the length of a string, as `a.replace("", a)` does.
_MOST_BYTES = dict.fromkeys(_COLLECTIONS, 8 * _LONGEST) | {str: 4000, int: 300}
_DEEPEST, _WIDEST = 12, 500


class RepairGuard(Watch):
    """Also halts a value that keeps doubling, as `a += a` does.

    It halts a collection that holds itself too, as comparing two ends a browser's Python.
    """

    def _on_step(self, frame: FrameType, event: str, arg: Any) -> Any:
        if _has_run_away(values := [*frame.f_locals.values(), arg]):  # `arg` may be what it returns
            self.steps += sum(sys.getsizeof(e) for e in values if type(e) in _MOST_BYTES) // 1000
            self._halt_for_good(frame, Halted.NEVER_ENDS)
        return super()._on_step(frame, event, arg)


class Glimpser(RepairGuard):
    """Notes the variables at each line, by file."""

    def __init__(self, forbidden: list[str], most_steps: int) -> None:
        super().__init__(forbidden, most_steps)
        self.seen: dict[str, Glimpses] = defaultdict(Glimpses)

    def _on_step(self, frame: FrameType, event: str, arg: Any) -> Any:
        seen = self.seen[frame.f_code.co_filename]
        is_inner = frame.f_code.co_name[0] == "<" and frame.f_code.co_name != "<module>"
        visits = seen.visits.setdefault(frame.f_lineno, [])
        if event == "line" and len(visits) < MOST_VISITS and not is_inner:
            everything = frame.f_globals | dict(frame.f_locals)
            names = {k: v for k, v in everything.items() if k[:2] != "__"}
            plain = {k: v for k, v in names.items() if k == "range" or _is_plain(v)}
            visits.append(casekit.fresh(plain, named=False))
            seen.unseen |= names.keys() - plain.keys()
        return super()._on_step(frame, event, arg)


def _is_plain(value: Any, depth: int = 0) -> bool:
    if type(value) in (list, tuple, set, dict, casekit.Pair):
        items = [*value, *value.values()] if type(value) is dict else value
        return len(value) < 100 and depth < 4 and all(_is_plain(e, depth + 1) for e in items)
    return type(value) in (int, float, str, bool, type(None))


def _short_range(*ends: int) -> range:
    """`sum(range(n))` runs no line that a guard could count."""
    if len(whole := range(*ends)) > 50 * _LONGEST:
        raise MemoryError
    return whole


class _SmallPowers(ast.NodeTransformer):
    """Nor does `n ** n`."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        call = ast.Call(ast.Name("pow", ast.Load()), [node.left, node.right], [])
        return ast.copy_location(call, node) if isinstance(node.op, ast.Pow) else node


def _with_small_powers(tree: ast.Module) -> ast.Module:
    return ast.fix_missing_locations(ast.Module([*map(_SmallPowers().visit, tree.body)], []))


def _small_power(base: Any, power: Any, *more: Any) -> Any:
    if type(base) is type(power) is int and base.bit_length() * power > _LONGEST:
        raise MemoryError
    return pow(base, power, *more)


def with_limits(names: dict[str, Any]) -> dict[str, Any]:
    return {"range": _short_range, "pow": _small_power, "open": open_scratch} | names


def _has_run_away(values: Iterable[Any]) -> bool:
    for _ in range(_DEEPEST):
        holders = {}
        for each in values:
            if (kind := type(each)) in _MOST_BYTES and each.__sizeof__() > _MOST_BYTES[kind]:
                return True
            if kind in _COLLECTIONS:  # a dictionary hides its keys if they are all strings
                holders[id(each)] = (*each, *each.values()) if isinstance(each, dict) else each
        if not holders:
            return False
        values = gc.get_referents(*holders.values())[:_WIDEST]
    return True


def is_contained(answer: Any, written: list[Definition], has_files: bool) -> bool:
    """Whether all that it can reach is known to stay inside the check, however often it is run."""
    names, values = classes.names_around(answer), [*reached(answer).values()]
    values += [] if isinstance(answer, Program) else [answer]
    own = [f for value in values for f in functions_in(value) if f.__globals__ is names]
    defaults = [[*(f.__defaults__ or ()), *(f.__kwdefaults__ or {}).values()] for f in own]
    rebuilt = {each.name for each in written}
    return (
        not reaches_out(ast.Module([each.tree for each in written], []), has_files)
        and not any(map(_runs_code_when_made, written))
        and all(function.__code__.co_qualname.split(".")[0] in rebuilt for function in own)
        and all(_is_harmless(each) for each in defaults)
        and all(
            any(f in own for f in functions_in(value)) or _is_harmless(value) for value in values
        )
    )


def _runs_code_when_made(definition: Definition) -> bool:
    """Decorators and default values are worked out again with each copy."""
    for node in ast.walk(definition.tree):
        marks = {ast.unparse(each) for each in getattr(node, "decorator_list", [])}
        given = [part for each in getattr(node, "defaults", []) for part in ast.walk(each)]
        if marks - {"property", "staticmethod"} or any(type(p) is ast.Call for p in given):
            return True
    return False


def _is_harmless(value: Any, depth: int = 0) -> bool:
    if type(value) in _COLLECTIONS:
        items = [*value, *value.values()] if isinstance(value, dict) else value
        is_small = len(value) < 1000 and depth < 5
        return is_small and all(_is_harmless(item, depth + 1) for item in items)
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] in libraries.COMPUTING
    if isinstance(value, BuiltinFunctionType | FunctionType | type):
        return str(value.__module__).lstrip("_").partition(".")[0] in libraries.COMPUTING
    owner = getattr(value, "__self__", value) if isinstance(value, MethodType) else value
    kinds = (int, float, str, range, Enum, Card, Random, type(None))
    return isinstance(owner, kinds)


class Bench:
    def __init__(self, answer: Any) -> None:
        self.answer = answer
        self._name, self._is_program = answer.__name__, isinstance(answer, Program)
        module = classes.names_around(answer).get("__name__", "__main__")
        self._names = with_limits(reached(answer))
        self._names |= {"__name__": module, "__builtins__": builtins}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        with ExitStack() as undo:
            undo.enter_context(warnings.catch_warnings(action="ignore"))
            undo.enter_context(isolated(self._names))
            if widgets := sys.modules.get("ipywidgets"):  # a widget that is never opened is cheap
                undo.callback(setattr, widgets.Widget, "open", widgets.Widget.open)
                widgets.Widget.open = lambda _: None
            yield

    @contextmanager
    def built(self, texts: Mapping[str, str]) -> Iterator[Any]:
        """The answer that these definitions make, or None. Each is in a file named `<its name>`."""
        with put_back(self._names):
            ending = guarded(Watch(most_steps=1000), self._define, texts)
            yield ending.value

    def _define(self, texts: Mapping[str, str]) -> Any:
        for name, text in reversed([*texts.items()]):
            if self._is_program and name == self._name:
                return changed_program(name, text, self._names)
            remember(f"<{name}>", text)
            run_cell(compiled(name, text), self._names)
        return self._names[self._name]


def changed_program(name: str, text: str, names: dict[str, Any]) -> Program:
    """From a text that is `as_function`, whose lines keep their numbers."""
    program = _ChangedProgram(name, f"\n{as_script(text)}", f"<{name}>", names)
    program.code()
    return program


class _ChangedProgram(Program):
    def tree(self) -> ast.Module:
        return _with_small_powers(super().tree()) if "**" in self.text else super().tree()

    def borrowed(self) -> dict[str, Any]:
        return with_limits(super().borrowed())


@lru_cache(maxsize=16)
def compiled(name: str, text: str) -> CodeType:
    tree = _with_small_powers(ast.parse(text)) if "**" in text else text
    code: CodeType = compile(tree, f"<{name}>", "exec", __future__.annotations.compiler_flag, True)
    return code
