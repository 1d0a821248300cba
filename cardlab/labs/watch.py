"""Runs a learner's code so that it cannot hang, ask, quit, print or disturb `random`.

It guards against accidents, with a trace function: no threads or signals, so it works anywhere.
"""

import builtins
import dis
import io
import itertools
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import CodeType, FrameType
from typing import Any, NoReturn

from cardlab._arguments import as_random

MOST_STEPS = 150_000
_MOST_SECONDS = 2
_DEEPEST = 250
_LIBRARIES = sys.stdlib_module_names | {"cardlab", "ipywidgets", "traitlets", "IPython", "comm"}
_LIBRARIES |= {"pagekernel", "pyodide", "_pyodide"}


class Halt(BaseException):
    """Ends the learner's call. `except Exception` does not catch it."""


def is_learners(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    return package not in _LIBRARIES and "site-packages" not in frame.f_code.co_filename


def _jumps_on_the_spot(code: CodeType) -> bool:
    """Whether an instruction jumps to itself, as `while True: pass` does without a new line."""
    steps = dis.get_instructions(code)
    return any("BACKWARD" in step.opname and step.argval == step.offset for step in steps)


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() < 2000:
            super().write(text[:2000])
        return len(text)


class Watch:
    """Counts the lines that run during a call, and halts it if there are too many."""

    def __init__(self, forbidden: list[str]) -> None:
        self._forbidden = set(forbidden)
        self._kinds: dict[Any, str] = {}
        self.printed = _Printed()
        self.halted = self.borrowed = ""
        self.halted_at: tuple[str, int] | None = None
        self.steps = self._depth = 0
        self._deadline = 0.0

    def call(self, work: Callable[..., Any], *arguments: Any) -> Any:
        self.halted, self.halted_at, self.steps, self._depth = "", None, 0, 0
        self._deadline = time.perf_counter() + _MOST_SECONDS
        before = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            result = work(*arguments)
        finally:
            self._deadline = 0
            sys.settrace(before)
        if self.halted:
            raise Halt
        return result

    def halt(self, reason: str) -> NoReturn:
        if not self.halted:
            frame: FrameType | None = sys._getframe()
            while frame and not is_learners(frame):
                frame = frame.f_back
            self.halted = reason
            self.halted_at = frame and (frame.f_code.co_filename, frame.f_lineno)
        raise Halt

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        kind = self._kinds.get(code)
        if kind is None:
            name = f"{frame.f_globals.get('__name__')}.{code.co_name}"
            kind = "learner" if is_learners(frame) else name if name in self._forbidden else ""
            kind = "spinner" if kind == "learner" and _jumps_on_the_spot(code) else kind
            self._kinds[code] = kind
        if kind in ("learner", "spinner"):
            self._depth += 1
            if kind == "spinner":
                frame.f_trace, frame.f_trace_opcodes = self._on_step, True
                sys.settrace(self._on_call)  # Python 3.12 only notices the request at this call
            return self._on_step
        self.borrowed = self.borrowed or kind
        return None

    def _on_step(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event in ("line", "opcode"):
            self.steps += 1
            if self.steps > MOST_STEPS or self.halted or time.perf_counter() > self._deadline:
                self._halt_for_good(frame, "never-ends")
            if self._depth > _DEEPEST:
                self._halt_for_good(frame, "recursion")
        elif event == "return":
            self._depth -= 1
        return None  # which keeps this function in place

    def _halt_for_good(self, frame: FrameType, reason: str) -> None:
        if self._deadline:
            frame.f_trace = _Tripwire(self, frame)
            self.halt(reason)

    def resume(self, frame: FrameType) -> None:
        if self._deadline:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_step


class _Tripwire:
    """Switches tracing back on after a halt.

    When a trace function raises, Python stops tracing, so a bare `except:` inside a loop would run
    free. It also drops the frame's `f_trace`, and this object is put there to notice.
    """

    def __init__(self, watch: Watch, frame: FrameType) -> None:
        self._watch, self._frame = watch, frame

    def __call__(self, *_: Any) -> None:
        """Python calls `f_trace`, if it has not dropped it."""

    def __del__(self) -> None:
        self._watch.resume(self._frame)


@contextmanager
def watching(names: dict[str, Any], forbidden: list[str]) -> Iterator[Watch]:
    """A watch, and harmless stand-ins for whatever the code with these global `names` may call."""
    watch = Watch(forbidden)

    def bounded(endless: Callable[..., Iterator[Any]]) -> Callable[..., Iterator[Any]]:
        # list(cycle(deck)) runs no line of Python, so the trace function would never see it.
        def stand_in(*arguments: Any, **options: Any) -> Iterator[Any]:
            for count, item in enumerate(endless(*arguments, **options)):
                yield item if count < MOST_STEPS else watch.halt("never-ends")

        return stand_in

    class Keyboard(io.StringIO):
        def readline(self, *_: Any) -> NoReturn:
            watch.halt("asks-for-input")

        read = readline

    stand_ins: list[tuple[Any, str, Any]] = [
        (builtins, "input", lambda *_: watch.halt("asks-for-input")),
        (builtins, "breakpoint", lambda *_, **__: None),
        (builtins, "display", lambda *values, **_: print(*values)),
        *((builtins, name, lambda *_: watch.halt("exits")) for name in ("exit", "quit")),
        (sys, "stdin", Keyboard()),
        (time, "sleep", lambda _: None),
        *((itertools, n, bounded(getattr(itertools, n))) for n in ("count", "cycle", "repeat")),
    ]
    with ExitStack() as undo:
        for module, name, stand_in in stand_ins:
            real = getattr(module, name, stand_in)
            # Jupyter keeps an input and an exit of its own among the learner's names.
            own = (
                module is builtins
                and "ipy" in str(getattr(names.get(name), "__module__", "")).lower()
            )
            for alias in [key for key, value in names.items() if value is real] + [name] * own:
                _replace(undo, names, alias, stand_in)
            _replace(undo, vars(module), name, stand_in)
        own_sources = [value for value in names.values() if type(value) is random.Random]
        for source in [as_random(None), *own_sources]:
            undo.callback(source.setstate, source.getstate())
            source.seed(0)
        undo.enter_context(redirect_stdout(watch.printed))
        undo.enter_context(redirect_stderr(watch.printed))
        yield watch


def _replace(undo: ExitStack, names: dict[str, Any], name: str, value: Any) -> None:
    if name in names:
        undo.callback(names.__setitem__, name, names[name])
    else:
        undo.callback(names.pop, name, None)
    names[name] = value
