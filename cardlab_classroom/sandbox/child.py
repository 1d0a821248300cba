"""Runs in a process of its own. It says each step before it takes it, and then its reply."""

import json
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from cardlab._guard.watch import MOST_SECONDS
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.worker import perform

MOST_MEMORY = 1024**3
_MOST_WRITTEN = 10_000_000
_MOST_SECONDS_IN_ALL = 300
OUT_OF_MEMORY = 86


def _limit_myself() -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_AS: (MOST_MEMORY, MOST_MEMORY),
        resource.RLIMIT_FSIZE: (_MOST_WRITTEN, _MOST_WRITTEN),
        resource.RLIMIT_CPU: (_MOST_SECONDS_IN_ALL, _MOST_SECONDS_IN_ALL + 5),
        resource.RLIMIT_CORE: (0, 0),
    }
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses the first
            resource.setrlimit(kind, limit)


class _ProcessHost(MarkingHost):
    def __init__(self) -> None:
        # What is said goes out on a private copy of the pipe, and what a student writes is lost.
        self._pipe, self._pid = (
            os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1),
            os.getpid(),
        )
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def say(self, line: str) -> None:
        if os.getpid() != self._pid:  # the student's code forked
            os._exit(0)
        # The guard cannot see a loop inside C. This ends the process, by its processor time.
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 2 * MOST_SECONDS)
        self._pipe.write(f"{line}\n")

    def heartbeat(self) -> None:
        self.say("")

    def step(self, name: str) -> None:
        self.say(json.dumps(name))

    def end(self, why: str) -> NoReturn:
        os._exit(OUT_OF_MEMORY)


def main() -> None:
    _limit_myself()
    host = _ProcessHost()
    host.say(perform(sys.stdin.read(), host))
    os._exit(0)  # without waiting for any thread that the student started
