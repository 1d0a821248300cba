"""Makes the keys, or runs one hand-in, as `sandbox/child.py` does for the command."""

import _thread
import os
import subprocess
import threading
from collections.abc import Callable
from typing import Any, NoReturn

import cardlab.practice  # noqa: F401 (every hand-in imports it, so it is in the snapshot)
from cardlab._guard.watch import Halted
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.worker import perform


def _lacking(module: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise ModuleNotFoundError(f"A browser has no {module}.", name=module)

    return refuse


class SandboxHost(MarkingHost):
    def __init__(self, worker: Any) -> None:
        self._worker = worker
        # Code that needs a thread or a process may be right, so it must not merely fail.
        self.stand_ins = [
            (threading.Thread, "start", _lacking("threading")),
            (threading.Condition, "wait", lambda _, timeout=None: self._wait(timeout)),
            (_thread, "start_new_thread", _lacking("threading")),
            (subprocess.Popen, "__init__", _lacking("subprocess")),
            (os, "fork", _lacking("multiprocessing")),
        ]

    def _wait(self, timeout: float | None) -> bool:
        return (
            False if timeout is not None else self.end(Halted.WAITS)
        )  # no other thread can end it

    def clock(self) -> float:
        return float(self._worker.processorTime())

    def heartbeat(self) -> None:
        self._worker.alive()

    def step(self, name: str) -> None:
        self._worker.step(name)

    def end(self, why: str) -> NoReturn:
        raise SystemExit(self._worker.end(str(why)))  # which does not return


def run(request: str, worker: Any) -> str:
    return perform(request, SandboxHost(worker))
