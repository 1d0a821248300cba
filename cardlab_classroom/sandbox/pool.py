"""Marks a whole class, a few students at a time."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path

from cardlab_classroom.sandbox.deno import Sandbox
from cardlab_classroom.sandbox.signals import held_back
from cardlab_tutor.batch import Batch
from cardlab_tutor.job import Job, Marking

_MOST_AT_ONCE = 4


def mark_all(jobs: Sequence[Job], runtime: Path, done: Callable[[int], None]) -> list[Marking]:
    """A marking for each job. `done` hears how many there are so far."""
    batch, stop, waiting = Batch(jobs), threading.Event(), [*reversed(range(len(jobs)))]
    lanes = min(os.cpu_count() or 1, _MOST_AT_ONCE)
    running: dict[Future[tuple[str, str, str]], tuple[int, Sandbox]] = {}
    with held_back(then_stop=True) as interruptions, ExitStack() as undo:
        idle = [undo.enter_context(closing(Sandbox(runtime, stop))) for _ in range(lanes)]
        pool = undo.enter_context(ThreadPoolExecutor(lanes))
        undo.callback(stop.set)
        while (waiting or running) and not interruptions:
            while waiting and idle:
                number, sandbox = waiting.pop(), idle.pop()
                running[pool.submit(sandbox.run, batch.request(number))] = number, sandbox
            for each in wait(running, 0.1, FIRST_COMPLETED).done:
                number, sandbox = running.pop(each)
                idle.append(sandbox)
                if batch.record_attempt(number, *each.result()):
                    done(len(batch.markings))
                else:
                    waiting.append(number)
    return [batch.markings[number] for number in range(len(jobs))]
