"""Marks hand-ins from a Python that runs none of them.

One fresh Python makes the keys, and then another runs each hand-in. A host does, for `KEYS` and
then for each job: `while not batch.record_attempt(n, *in_a_fresh_python(batch.request(n)))`.
"""

import json
from collections import defaultdict
from collections.abc import Sequence

from cardlab._guard.watch import Halted
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.runner.observations import Attempt
from cardlab_tutor.stored import from_data, to_data

KEYS = -1
MOST_RESTARTS = 12
Endings = Sequence[Sequence[str]]
"""For each Python that did not finish: the last step that it began, and what ended it."""


def why_give_up(endings: Endings) -> str:
    """Empty if it is worth starting again, with each of those steps left out."""
    steps = [step for step, _ in endings]
    if not all(how for _, how in endings):  # that was no fault of the step's
        return "Its code was still working when it was stopped."
    if {"", "reporting"} & set(steps) or len(steps) > min(len(set(steps)), MOST_RESTARTS):
        return "Python could not get through it without crashing."
    return ""


def left_out(endings: Endings) -> dict[str, Halted]:
    return {step: Halted(how) for step, how in endings}


class Batch:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self._jobs = jobs
        self._exercises = list(dict.fromkeys(each for job in jobs for each in job.exercises))
        self._keys: dict[Exercise, Key] = {}
        self._endings: dict[int, list[tuple[str, str]]] = defaultdict(list)
        self.markings: dict[int, Marking] = {}

    def request(self, number: int) -> str:
        """For `worker.perform`."""
        if number == KEYS:
            files = {each.sheet.name: each.sheet.text for each in self._exercises}
            names = [[each.sheet.name, each.name] for each in self._exercises]
            return json.dumps({"compile": {"files": files, "exercises": names}})
        orders = self._jobs[number].orders(self._keys, left_out(self._endings[number]))
        return json.dumps({"run": to_data(orders, brief=True)})

    def record_attempt(self, number: int, said: str | bytes, step: str, how: str) -> bool:
        """Whether it is done. `said` is the Python's reply, if it gave one."""
        if number == KEYS:
            self._record_keys(said, step)
        elif said:
            self.markings[number] = self._judged(self._jobs[number], said)
        else:
            self._endings[number].append((step, how))
            if why := why_give_up(self._endings[number]):
                self.markings[number] = self._jobs[number].abandoned(why)
        return number == KEYS or number in self.markings

    def _record_keys(self, said: str | bytes, step: str) -> None:
        ended = f"in exercise {step}, the code" if step else "their code"
        reply = json.loads(said) if said else {"failure": f"{ended} hangs or crashes Python."}
        if "failure" in reply:
            raise ValueError(
                f"Nothing was marked, since the exercises cannot be used: {reply['failure']} "
                "Marking is done in an empty folder, with none of your own files in it."
            )
        for exercise, data in zip(self._exercises, reply["result"], strict=True):
            self._keys[exercise] = key = from_data(Key, data)
            key.exercise = exercise

    def _judged(self, job: Job, said: str | bytes) -> Marking:
        try:
            reply = json.loads(said)
            if "failure" in reply:
                return job.abandoned(f"The marking broke down: {reply['failure']}"[:300])
            return job.judged(self._keys, from_data(list[Attempt], reply["result"]))
        except Exception:  # a student's code had the chance to write anything at all
            return job.abandoned("What came back from running it could not be understood.")
