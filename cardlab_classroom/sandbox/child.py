"""Runs in a student's own process. It says each step before it takes it, and then the marking."""

import json
import os
import signal
import sys
from contextlib import suppress

from cardlab._guard.watch import MOST_SECONDS, Watch
from cardlab_tutor.job import Job, Marking, mark
from cardlab_tutor.runner.notebook import OutOfMemory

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


def _wind_up() -> None:
    """The guard cannot see a loop inside C. This ends the process, by its processor time."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 2 * MOST_SECONDS)


def main() -> None:
    _limit_myself()
    ended: dict[str, str] = json.loads(sys.stdin.readline())
    job = Job.from_json(sys.stdin.read())
    # What is said goes out on a private copy of the pipe, and what the student writes goes nowhere.
    pipe, me = os.dup(1), os.getpid()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    with os.fdopen(pipe, "w", encoding="ascii", buffering=1) as said:

        def steps(step: str) -> str:
            if os.getpid() != me:  # the student's code forked
                os._exit(0)
            _wind_up()
            said.write(f"{json.dumps(step)}\n")
            return ended.get(step, "")

        def still_going() -> None:
            _wind_up()
            said.write("\n")

        Watch.still_going = still_going
        try:
            marking = mark(job, steps)
        except OutOfMemory:
            os._exit(OUT_OF_MEMORY)
        except Exception as error:
            why = f"The marking broke down: {type(error).__name__}: {error}"[:300]
            marking = Marking.abandoned(job, why)
        said.write(f"{marking.to_json()}\n")
    os._exit(0)  # without waiting for any thread that the student started
