"""Halts a learner's code that runs too long. It counts lines and processor time, never the clock,
so that a busy computer gives the same result.

It guards against accidents, with a trace function: no threads or signals, so it works anywhere.
"""

import dis
import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, ClassVar, NoReturn

from cardlab._guard.host import current_host

MOST_STEPS = 500_000
MOST_SECONDS = 4
_DEEPEST = 500
_BACKWARD = {opcode for name, opcode in dis.opmap.items() if "BACKWARD" in name}
# A browser has only the clock, so there the time that plain lines can take is allowed on top.
_SECONDS_A_STEP = 2e-5 if sys.platform == "emscripten" else 0
_LIBRARIES = sys.stdlib_module_names | {"cardlab", "cardlab_tutor", "cardlab_classroom"}
_LIBRARIES |= {"ipywidgets", "traitlets", "IPython", "comm", "pagekernel", "pyodide", "_pyodide"}


class Halted(StrEnum):
    """Why some code was stopped."""

    NEVER_ENDS = "never-ends"
    RECURSION = "recursion"
    MEMORY = "runaway-memory"
    EXITS = "exits"
    ASKS = "asks-for-input"
    OUT_OF_INPUT = "out-of-input"
    MISDRAWS = "misdraws"
    # Only another Python can see these two.
    CRASHES = "crashes-python"
    WAITS = "waits"


class Halt(BaseException):
    """Ends the learner's call. `except Exception` does not catch it."""


class TooLate(BaseException):
    """Ends a whole block of calls, and says nothing about the code that was to be called."""


def _is_library(module: object, filename: object) -> bool:
    return str(module).partition(".")[0] in _LIBRARIES or "site-packages" in str(filename)


def is_learners(frame: FrameType) -> bool:
    return not _is_library(frame.f_globals.get("__name__"), frame.f_code.co_filename)


def maker_of(function: object) -> str:
    """The library that a function comes from ready-made, or nothing if it is the learner's own."""
    name = str(getattr(function, "__module__", ""))
    module = sys.modules.get(name)
    is_member = getattr(module, str(getattr(function, "__name__", "")), None) is function
    if is_member and _is_library(name, getattr(module, "__file__", "")):
        package = name.partition(".")[0]
        return "Python" if package in sys.stdlib_module_names else package.partition("_")[0]
    return ""


def _works_for_the_learner(frame: FrameType | None) -> bool:
    """The page's kernel also runs now and then during a call, and must not be halted."""
    while frame and not str(frame.f_globals.get("__name__")).startswith("pagekernel"):
        if is_learners(frame):
            return True
        frame = frame.f_back
    return False


def _jumps_on_the_spot(code: CodeType) -> bool:
    """Whether an instruction jumps to itself, as `while True: pass` does without a new line."""
    pairs = zip(code.co_code[::2], code.co_code[1::2], strict=True)
    if not any(distance <= 4 for opcode, distance in pairs if opcode in _BACKWARD):
        return False  # which spares `dis`, as it takes longer than most calls do
    steps = dis.get_instructions(code)
    return any(step.opcode in _BACKWARD and step.argval == step.offset for step in steps)


class Watch:
    """Counts the lines that run during a call, and halts it if there are too many."""

    current: ClassVar["Watch | None"] = None
    """The watch whose call is under way."""
    deadline: ClassVar[float] = math.inf
    _next_heartbeat: ClassVar[float] = 0

    def __init__(self, forbidden: Iterable[str] = (), most_steps: int = MOST_STEPS) -> None:
        self._forbidden, self._most_steps = set(forbidden), most_steps
        self._kinds: dict[CodeType, str] = {}
        self._host, self.borrowed = current_host(), ""
        self.halted: Halted | None = None
        self.halted_at: tuple[str, int] | None = None
        self.steps = self._depth = self._free_steps = self.library_calls = 0
        self._started = self._next_look = 0.0

    def call(self, work: Callable[..., Any], *arguments: Any) -> Any:
        self.halted, self.halted_at = None, None
        self.steps = self._depth = self._free_steps = 0
        self._beat()
        self._started, self._next_look = self._host.clock(), perf_counter() + MOST_SECONDS
        if self._started > Watch.deadline:
            raise TooLate
        outer, tracer = Watch.current, sys.gettrace()
        Watch.current = self
        sys.settrace(self._on_call)
        try:
            result = work(*arguments)
        finally:
            Watch.current = outer
            sys.settrace(tracer)
        if self.halted:
            raise Halt
        return result

    def halt(self, reason: Halted) -> NoReturn:
        if not self.halted:
            frame: FrameType | None = sys._getframe()
            while frame and not is_learners(frame):
                frame = frame.f_back
            self.halted = reason
            self.halted_at = frame and (frame.f_code.co_filename, frame.f_lineno)
        raise Halt

    def step(self) -> None:
        """Count some work that runs no line of the learner's."""
        self.steps += 1
        if self.steps > self._most_steps:
            self.halt(Halted.NEVER_ENDS)

    def names_used(self) -> set[str]:
        """Those in the learner's code that has run."""
        own = (code for code, kind in self._kinds.items() if kind in ("learner", "spinner"))
        return {name for code in own for name in code.co_names}

    def _beat(self) -> None:
        if perf_counter() > Watch._next_heartbeat:
            Watch._next_heartbeat = perf_counter() + 0.2
            self._host.heartbeat()

    def _is_out_of_time(self) -> bool:
        # Processor time is slow to read, and cannot pass faster than the clock.
        left = MOST_SECONDS + self.steps * _SECONDS_A_STEP - (self._host.clock() - self._started)
        self._next_look = perf_counter() + left
        return left <= 0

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
        self.library_calls += 1
        is_due = (
            self.library_calls % 64 == 0 and not self.halted and perf_counter() > self._next_look
        )
        if is_due and self._is_out_of_time() and _works_for_the_learner(frame):
            self._halt_for_good(frame, Halted.NEVER_ENDS)
        return None

    def _on_step(self, frame: FrameType, event: str, arg: Any) -> Any:
        if event == "return":
            self._depth -= 1
        elif event != "exception":
            self.steps += 1
            if self.steps > self._free_steps or self.halted or self._depth > _DEEPEST:
                self._take_stock(frame)
        return None  # which keeps this function in place

    def _take_stock(self, frame: FrameType) -> None:
        is_late = perf_counter() > self._next_look and self._is_out_of_time()
        if self.steps > self._most_steps or self.halted or is_late:
            self._halt_for_good(frame, Halted.NEVER_ENDS)
        if self._depth > _DEEPEST:
            self._halt_for_good(frame, Halted.RECURSION)
        # Reading the clock is slow, but a number that keeps doubling must be caught early.
        if self.steps >= 2000:
            self._free_steps = min(self.steps + 32, self._most_steps)
            self._beat()

    def _halt_for_good(self, frame: FrameType, reason: Halted) -> None:
        if Watch.current is self:
            frame.f_trace = _Tripwire(self, frame)
            self.halt(reason)

    def resume(self, frame: FrameType) -> None:
        if Watch.current is self:
            sys.settrace(self._on_call)
            frame.f_trace = self._on_step if is_learners(frame) else None


@contextmanager
def many_calls(deadline: float = math.inf) -> Iterator[None]:
    """A call that would start after the `deadline`, on the host's clock, raises `TooLate`."""
    outer, tracer = Watch.deadline, sys.gettrace()
    try:
        Watch.deadline = min(outer, deadline)
        # From Python 3.12, to switch tracing on or off rewrites every running function. So it
        # stays on between calls, with a built-in that takes any arguments and does nothing.
        if not tracer and sys.version_info >= (3, 12):
            sys.settrace(().__init__)
        yield
    finally:
        Watch.deadline = outer
        sys.settrace(tracer)


def halt(reason: Halted) -> NoReturn:
    """End whichever call is under way."""
    if Watch.current:
        Watch.current.halt(reason)
    raise Halt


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
