"""Harmless stand-ins, so that guarded code cannot ask, quit, wait, print or disturb `random`."""

import builtins
import io
import itertools
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from cardlab._guard.host import current_host
from cardlab._guard.keyboard import KEYBOARD
from cardlab._guard.watch import Watch

MOST_PRINTED = 200_000
# From the module's own generator, because a learner may have written `random.seed = 7`.
_CHANCE: random.Random = vars(random)["_inst"]
seed, get_state, set_state = _CHANCE.seed, _CHANCE.getstate, _CHANCE.setstate


class Printed(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        if self.tell() < MOST_PRINTED:
            super().write(text[:MOST_PRINTED])
        return len(text)

    def close(self) -> None:
        """A learner's `with sys.stdout:` must not end the marking."""


def _counted(item: Any) -> Any:
    if Watch.current:
        Watch.current.step()
    return item


def _bounded(endless: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
    # list(cycle(deck)) runs no line of Python, so the guard would never see it.
    return lambda *arguments, **options: map(_counted, endless(*arguments, **options))


STAND_INS: list[tuple[Any, str, Any]] = [
    (builtins, "input", KEYBOARD.input),
    (builtins, "breakpoint", lambda *_, **__: None),
    (builtins, "display", lambda *values, **_: print(*values)),
    *((builtins, name, lambda code=None: sys.exit(code)) for name in ("exit", "quit")),
    (sys, "stdin", KEYBOARD),
    (time, "sleep", lambda _: None),
    *((itertools, n, _bounded(getattr(itertools, n))) for n in ("count", "cycle", "repeat")),
]


@contextmanager
def standing_in(names: dict[str, Any]) -> Iterator[Printed]:
    """Stand in for whatever the code with these global `names` may call. Gives what it prints."""
    with ExitStack() as undo:
        for module, name, stand_in in STAND_INS:
            real = getattr(module, name, stand_in)
            # Jupyter keeps an input and an exit of its own among the learner's names.
            maker = str(getattr(names.get(name), "__module__", "")).lower()
            aliases = [key for key, value in names.items() if value is real]
            for alias in [*aliases, name] if module is builtins and "ipy" in maker else aliases:
                replace(undo, names, alias, stand_in)
            replace(undo, vars(module), name, stand_in)
        for owner, name, stand_in in current_host().stand_ins:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, stand_in)
        undo.callback(set_state, get_state())
        seed(0)
        for source in [value for value in names.values() if type(value) is random.Random]:
            undo.callback(source.setstate, source.getstate())
            source.seed(0)
        undo.enter_context(redirect_stderr(Printed()))
        yield undo.enter_context(redirect_stdout(Printed()))


def replace(undo: ExitStack, names: dict[str, Any], name: str, value: Any) -> None:
    """Give a name another value until `undo` closes."""
    if name in names:
        undo.callback(names.__setitem__, name, names[name])
    else:
        undo.callback(names.pop, name, None)
    names[name] = value
