"""Stops the reader's code when it runs too long or when they ask, keeping their variables."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import host
from .tracebacks import is_readers

SECONDS_ALLOWED = 10
# A check has limits of its own, and on a slow computer the first can take longer than a cell may.
_CHECKS_SHARE = 0.1

_monitoring: Any = getattr(sys, "monitoring", None)  # newer than the Python that checks the types
_TOOL = 3
_block = time.sleep


class Stopped(KeyboardInterrupt):
    """Raised in the reader's code. `except Exception` does not catch it."""


def _do(work: Callable[[], None]) -> None:
    work()


def is_watched(frame: FrameType | None) -> bool:
    """Whether that frame is part of the work, so that `Stopped` raised there will be caught.

    A flag cannot say: while the work is suspended, Pyodide runs callbacks on other stacks, and
    an exception in one of those ends Python. Nor may the guard interrupt itself.
    """
    while frame and frame.f_code.co_filename != _do.__code__.co_filename:
        frame = frame.f_back
    return frame is not None and frame.f_code is _do.__code__


class Guard:
    """Watches one piece of work at a time. `on_tick` is called while it runs."""

    def __init__(self, on_tick: Callable[[], None]) -> None:
        self._on_tick = on_tick
        self._deadline = self._last_tick = 0.0
        self.patient = self._is_checking = False
        self.stopped_for: str | None = None
        signal.signal(signal.SIGINT, self._on_signal)
        _monitoring.use_tool_id(_TOOL, "cardlab page")
        _monitoring.register_callback(_TOOL, _monitoring.events.LINE, self._stop_again)

    def watch(self, work: Callable[[], None], patient: bool) -> None:
        """Do the work under guard. A `patient` guard has no time limit."""
        self.patient, self.stopped_for, self._is_checking = patient, None, False
        self._start_the_clock()
        try:
            host.ticking(True)
            _do(work)
        finally:
            host.ticking(False)
            _monitoring.set_events(_TOOL, 0)

    @contextmanager
    def checking(self) -> Iterator[None]:
        was_checking, self._is_checking = self._is_checking, True
        try:
            yield
        finally:
            self._is_checking = was_checking

    def _start_the_clock(self) -> None:
        self._last_tick = time.monotonic()
        self._deadline = self._last_tick + SECONDS_ALLOWED

    def stop(self, reason: str) -> NoReturn:
        self.stopped_for = self.stopped_for or reason
        # A bare `except:` would swallow one exception, so raise at each of the reader's lines.
        _monitoring.set_events(_TOOL, _monitoring.events.LINE)
        raise Stopped

    def _stop_again(self, code: CodeType, line: int) -> None:
        if is_readers(code.co_filename) and is_watched(sys._getframe(1)):
            raise Stopped

    def _on_signal(self, _: int, frame: FrameType | None) -> None:
        if is_watched(frame):  # if not, the signal comes again at once
            self._tick()

    def _tick(self, seconds: float = 0) -> None:
        try:
            host.ticking(False)
            self._on_tick()
            host.post("alive")
            pressed = host.listen(seconds)
            before, self._last_tick = self._last_tick, time.monotonic()
            if self._is_checking:
                self._deadline += (self._last_tick - before) * (1 - _CHECKS_SHARE)
        finally:  # deep in the reader's recursion, there may be no room for those calls
            host.ticking(True)
        self.patient |= "keep-going" in pressed
        if "stop" in pressed:
            self.stop("asked")
        if not self.patient and time.monotonic() > self._deadline:
            self.stop("time")

    def sleep(self, seconds: float) -> None:
        """`time.sleep`, in steps short enough for output and Stop to get through."""
        _block(min(seconds, 0))  # refuses what the real one refuses
        end = time.monotonic() + seconds
        pass_time = self._tick if is_watched(sys._getframe(1)) else _block
        while (left := end - time.monotonic()) > 0:
            pass_time(min(left, 0.1))

    def ask(self, prompt: str) -> str:
        """A line from the reader. The clock starts again when they have typed it."""
        self._on_tick()
        try:
            host.ticking(False)
            answer = host.ask(prompt)
            self._start_the_clock()
        finally:
            host.ticking(is_watched(sys._getframe(1)))
        return self.stop("asked") if answer is None else answer
