"""Marks a whole class, a few students at a time."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from cardlab_classroom.sandbox import processes
from cardlab_classroom.sandbox.signals import held_back
from cardlab_tutor.job import Job, Marking

_MOST_AT_ONCE = 4


def mark_all(jobs: Sequence[Job], done: Callable[[int], None]) -> list[Marking]:
    """A marking for each job. `done` hears how many there are so far."""
    stop = threading.Event()
    markings = []
    with held_back(then_stop=True) as interruptions:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
        try:
            for marking in [pool.submit(processes.run, job, stop) for job in jobs]:
                while not (marking.done() or interruptions):
                    wait([marking], timeout=0.1)
                if interruptions:
                    break
                markings.append(marking.result())
                done(len(markings))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return markings
