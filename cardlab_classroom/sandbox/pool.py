"""Marks a whole class, a few students at a time."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from cardlab_classroom.sandbox import processes
from cardlab_classroom.sandbox.signals import held_back
from cardlab_tutor.batch import KEYS, Batch
from cardlab_tutor.job import Job, Marking

_MOST_AT_ONCE = 4


def mark_all(jobs: Sequence[Job], done: Callable[[int], None]) -> list[Marking]:
    """A marking for each job. `done` hears how many there are so far."""
    batch, stop = Batch(jobs), threading.Event()
    lanes, waiting = min(os.cpu_count() or 1, _MOST_AT_ONCE), [KEYS]
    running: dict[Future[tuple[bytes, str, str]], int] = {}
    with held_back(then_stop=True) as interruptions, ThreadPoolExecutor(lanes) as pool:
        try:
            while (waiting or running) and not interruptions:
                while waiting and len(running) <= lanes:
                    number = waiting.pop()
                    running[pool.submit(processes.run, batch.request(number), stop)] = number
                for each in wait(running, 0.1, FIRST_COMPLETED).done:
                    if not batch.record_attempt(number := running.pop(each), *each.result()):
                        waiting.append(number)
                    elif number == KEYS:
                        waiting += reversed(range(len(jobs)))
                    else:
                        done(len(batch.markings))
        finally:
            stop.set()
    return [batch.markings[number] for number in range(len(jobs))]
