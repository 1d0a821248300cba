"""Marks a whole class, a few students at a time."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

from cardlab.grading.job import Marking
from cardlab.grading.local import processes
from cardlab.grading.local.signals import held_back
from cardlab.grading.plan import Plan
from cardlab.grading.rows import Row

_MOST_AT_ONCE = 4


def mark_all(plans: Sequence[Plan], done: Callable[[int], None]) -> list[Row]:
    """A row for each plan. `done` hears how many students have been marked."""
    stop = threading.Event()

    def mark(plan: Plan) -> list[Marking]:
        return [processes.run(job, stop) for job in plan.jobs if not stop.is_set()]

    rows = []
    with held_back(then_stop=True) as interruptions:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE))
        try:
            for plan, marking in [(plan, pool.submit(mark, plan)) for plan in plans]:
                while not (marking.done() or interruptions):
                    wait([marking], timeout=0.1)
                if interruptions:
                    break
                rows.append(plan.row(marking.result()))
                done(len(rows))
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    return rows
