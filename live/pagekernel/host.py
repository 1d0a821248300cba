"""The worker's JavaScript, as Python sees it."""

import json
from typing import Any

import _worker
from pyodide.ffi import can_run_sync, run_sync, to_js

_LONGEST_WAIT = 5  # seconds; a browser may end a service worker that takes longer
_CANNOT_WAIT = (
    "This browser cannot wait for input() here. That can happen in a private window, when the "
    "book's address does not start with https, or when the computer that serves the book has "
    "stopped. If none of those is so, reload the page. "
    'Or put your answer in the code instead, as in: name = "Ada"'
)


def post(kind: str, buffers: Any = None, **fields: Any) -> None:
    """Send a message to the page."""
    binary = to_js([bytes(buffer) for buffer in buffers]) if buffers else None
    _worker.post(json.dumps({"type": kind, **fields}), binary)


def limit_stack() -> None:
    """Have Python raise RecursionError before the browser's own stack runs out."""
    _worker.limitStack()


def listen(seconds: float = 0) -> set[str]:
    """Let the page be heard, and return what has been pressed: "stop", "keep-going"."""
    if _worker.hasMailbox():
        _worker.lookInMailbox(seconds * 1000)
    elif can_run_sync():
        run_sync(_worker.pause(seconds * 1000))
    return set(_worker.pressed)


def _can_listen() -> bool:
    return bool(_worker.hasMailbox() or can_run_sync())


def ask(prompt: str) -> str | None:
    """A line typed by the reader, or None if they pressed Stop."""
    if _can_listen():
        _worker.ask(prompt)
    while _can_listen():
        if "stop" in set(_worker.pressed):
            return None
        if isinstance(_worker.answer, str):
            return _worker.answer
        listen(_LONGEST_WAIT)
    raise RuntimeError(_CANNOT_WAIT)


def ticking(on: bool) -> None:
    """Start or stop the signal that interrupts Python several times a second."""
    _worker.ticking(on)
