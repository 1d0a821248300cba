"""The Python inside a sandbox, which makes some keys or runs one hand-in."""

import _thread
import ast
import os
import subprocess
import threading
from collections.abc import Callable
from os import read, write
from typing import NoReturn

import cardlab.practice  # noqa: F401 (every hand-in imports it, so it is in the snapshot)
from cardlab._guard.watch import Halted
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.worker import perform

_HOST_FILE = 3
"""Opened by scripts/host.js."""
ast.unparse(ast.Pass())  # which loads a module at its first use, so that is in the snapshot too


def _lacking(module: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise ModuleNotFoundError(f"The sandbox has no {module}.", name=module)

    return refuse


def _say(kind: str, text: str = "") -> None:
    write(_HOST_FILE, f"{kind}{text}".encode(errors="replace"))


class SandboxHost(MarkingHost):
    def __init__(self) -> None:
        # Code that needs a thread or a process may be right, so it must not merely fail.
        self.stand_ins = [
            (threading.Thread, "start", _lacking("threading")),
            (threading.Condition, "wait", lambda _, timeout=None: self._wait(timeout)),
            (_thread, "start_new_thread", _lacking("threading")),
            (subprocess.Popen, "__init__", _lacking("subprocess")),
            (os, "fork", _lacking("multiprocessing")),
        ]

    def _wait(self, timeout: float | None) -> bool:
        """There is no other thread to end the wait."""
        return False if timeout is not None else self.end(Halted.WAITS)

    def clock(self) -> float:
        return float(read(_HOST_FILE, 50))

    def heartbeat(self) -> None:
        _say("a")

    def step(self, name: str) -> None:
        _say("s", name)

    def end(self, why: str) -> NoReturn:
        _say("e", why)  # which does not return
        raise SystemExit


def run(request: str) -> None:
    _say("r", perform(request, SandboxHost()))
