"""Marks one hand-in, as `cardlab.grading.local.child` does for the command."""

import _thread
import json
import os
import subprocess
import threading
from collections.abc import Callable
from typing import Any, NoReturn

from cardlab._guard import watch as guard
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.job import Job, Marking, mark
from cardlab_tutor.runner.notebook import OutOfMemory


def prepare() -> None:
    """Do, before the snapshot is taken, the reading that every job would repeat."""
    Job.from_json(Job([], list(Catalogue().exercises.values())).to_json())


def run(orders: str, host: Any) -> str:
    """The marking. `host.end` has this Python ended, and says why."""
    first, _, rest = orders.partition("\n")
    ended, job = json.loads(first), Job.from_json(rest)

    def steps(step: str) -> str:
        host.step(step)
        return str(ended.get(step, ""))

    guard.Watch.still_going = host.alive
    vars(guard)["process_time"] = host.processorTime
    _admit_what_is_missing(host)
    try:
        return mark(job, steps).to_json()
    except OutOfMemory:
        return str(host.end("runaway-memory"))
    except Exception as error:
        why = f"The marking broke down: {type(error).__name__}: {error}"[:300]
        return Marking.abandoned(job, why).to_json()


def _admit_what_is_missing(host: Any) -> None:
    """Code that needs a thread or a process may be right, so it must not merely fail."""

    def lacking(module: str) -> Callable[..., NoReturn]:
        def refuse(*_: object, **__: object) -> NoReturn:
            raise ModuleNotFoundError(f"A browser has no {module}.", name=module)

        return refuse

    def wait(_: object, timeout: float | None = None) -> bool:
        if timeout is None:  # there is no other thread to end it
            host.end("waits")
        return False

    stand_ins = [
        (threading.Thread, "start", lacking("threading")),
        (threading.Condition, "wait", wait),
        (_thread, "start_new_thread", lacking("threading")),
        (subprocess.Popen, "__init__", lacking("subprocess")),
        (os, "fork", lacking("multiprocessing")),
    ]
    for owner, name, stand_in in stand_ins:
        setattr(owner, name, stand_in)
