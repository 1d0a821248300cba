"""The worker's JavaScript, as Python sees it."""

import json
from typing import Any

import _worker
from pyodide.ffi import can_run_sync, run_sync, to_js


def post(kind: str, buffers: Any = None, **fields: Any) -> None:
    """Send a message to the page."""
    binary = to_js([bytes(buffer) for buffer in buffers]) if buffers else None
    _worker.post(json.dumps({"type": kind, **fields}), binary)


def can_wait() -> bool:
    """Whether this browser lets running Python wait for the page (WebAssembly's JSPI)."""
    return bool(can_run_sync())


def listen(seconds: float = 0) -> set[str]:
    """Let the page be heard, and return what has been pressed: "stop", "keep-going"."""
    if can_wait():
        run_sync(_worker.pause(seconds * 1000))
    return set(_worker.pressed)


def ask(prompt: str) -> str | None:
    """A line typed by the reader, or None if they pressed Stop."""
    answer = run_sync(_worker.ask(prompt))
    return answer if isinstance(answer, str) else None


def ticking(on: bool) -> None:
    """Start or stop the signal that interrupts Python several times a second."""
    _worker.ticking(on)
