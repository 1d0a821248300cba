"""Marks hand-ins from a Python that runs none of them.

Whatever runs code, be it a hand-in or a model answer, is asked of a fresh Python. For each job, a
host does `while not batch.record_attempt(n, *in_a_fresh_python(batch.request(n)))`.
"""

import json
import re
from collections import defaultdict
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cardlab._guard.watch import Halted
from cardlab_tutor.exercises import Exercise, Worksheet, hiding
from cardlab_tutor.exercises.catalogue import used_by
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.runner.observations import Attempt, Observation
from cardlab_tutor.stored import from_data, to_data
from cardlab_tutor.views.reports import Status

MOST_RESTARTS = 12
_DEEPEST = 100
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^][{}"]++')
_GARBLED = "What came back from running it could not be understood."
Endings = Sequence[Sequence[str]]
"""For each Python that did not finish: the last step that it began, and what ended it."""
_Result = TypeVar("_Result")
_Asking = Generator[str, tuple[str, str, str], _Result]
"""Yields each request, and is sent the reply if any, the last step, and what ended that Python."""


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


class _Abandoned(Exception):
    """Says why a hand-in can be given no mark."""


class Batch:
    def __init__(self, jobs: Sequence[Job]) -> None:
        self._jobs = jobs
        self._keys: dict[Exercise, Key] = {}
        self._mistakes_known: set[Exercise] = set()
        self._under_way: dict[int, tuple[_Asking[Marking], str]] = {}
        self.markings: dict[int, Marking] = {}

    def request(self, number: int) -> str:
        """For `worker.perform`."""
        if number not in self._under_way:
            asking = self._marking(self._jobs[number])
            self._under_way[number] = asking, next(asking)
        return self._under_way[number][1]

    def record_attempt(self, number: int, said: str, step: str, how: str) -> bool:
        """Whether it is done. A `ValueError` if the exercises' own code does not work."""
        asking, _ = self._under_way.pop(number)
        try:
            self._under_way[number] = asking, asking.send((said, step, how))
        except StopIteration as done:
            self.markings[number] = done.value
        except _Abandoned as why:
            self.markings[number] = self._jobs[number].abandoned(str(why))
        return number in self.markings

    def _marking(self, job: Job) -> _Asking[Marking]:
        wanted = [each for each in job.exercises if each not in self._keys]
        for exercise, data in (yield from _compiled("keys", wanted)).items():
            key = from_data(Key, data)
            key.exercise = exercise
            self._keys.setdefault(exercise, key)
        attempts: dict[Exercise, Attempt] = {}
        for keys in hiding.apart([self._keys[each] for each in job.exercises]):
            attempts |= yield from _run(job, keys)

        # A known mistake matters only to a wrong answer, so no other is held up by running them.
        with_mistakes, marking = set(self._mistakes_known), self._judged(job, attempts)
        pairs = zip(job.exercises, marking.reports, strict=True)
        failed = {each for each, report in pairs if report.status is Status.FAILED}
        wanted = [e for e in job.exercises if e in failed - with_mistakes and e.mistake]
        for exercise, data in (yield from _compiled("mistakes", wanted)).items():
            self._keys[exercise].mistakes = from_data(dict[str, Observation], data)
            self._mistakes_known.add(exercise)
        return self._judged(job, attempts) if wanted else marking

    def _judged(self, job: Job, attempts: Mapping[Exercise, Attempt]) -> Marking:
        try:
            return job.judged(self._keys, [attempts[each] for each in job.exercises])
        except Exception:  # a student's code had the chance to write anything at all
            raise _Abandoned(_GARBLED) from None


def _compiled(part: str, exercises: Sequence[Exercise]) -> _Asking[dict[Exercise, Any]]:
    """That part of each one's key. The request has every file that is needed."""
    if not exercises:
        return {}
    by_sheet: dict[Worksheet, list[Exercise]] = defaultdict(list)
    for each in exercises:
        by_sheet[each.sheet].append(each)
    files = [
        [sheet.name, sheet.text, {e.name: e.text for e in used_by(sheet)}, sheet.form]
        + [[each.name for each in own]]
        for sheet, own in by_sheet.items()
    ]
    said, step, _ = yield json.dumps({"compile": {"part": part, "files": files}})
    ended = f"in exercise {step}, the code" if step else "their code"
    reply = json.loads(said) if said else {"failure": f"{ended} hangs or crashes Python."}
    if "failure" in reply:
        raise ValueError(
            f"Nothing was marked, since the exercises cannot be used: {reply['failure']} "
            "Marking is done in an empty folder, with none of your own files in it."
        )
    return dict(zip((e for own in by_sheet.values() for e in own), reply["result"], strict=True))


def _run(job: Job, keys: Sequence[Key]) -> _Asking[dict[Exercise, Attempt]]:
    endings: list[tuple[str, str]] = []
    while not (why := why_give_up(endings)):
        orders = job.orders([*map(hiding.blind, keys)], left_out(endings))
        said, step, how = yield json.dumps({"run": to_data(orders, brief=True)})
        if said:
            return _attempts(keys, said)
        endings.append((step, how))
    raise _Abandoned(why)


def _attempts(keys: Sequence[Key], said: str) -> dict[Exercise, Attempt]:
    try:
        reply = json.loads(_shallow(said))
        if "failure" not in reply:
            pairs = zip(keys, from_data(list[Attempt], reply["result"]), strict=True)
            return {
                key.exercise: replace(
                    made, observations=[hiding.unblind(key, each) for each in made.observations]
                )
                for key, made in pairs
            }
        why = f"The marking broke down: {reply['failure']}"[:300]
    except Exception:  # as in judging
        why = _GARBLED
    raise _Abandoned(why)


def _shallow(said: str) -> str:
    """Reading JSON that is nested without end would use up a browser's stack, and end the judge."""
    brackets = _ALL_BUT_BRACKETS.sub("", said)
    for _ in range(_DEEPEST):
        brackets = brackets.replace("[]", "").replace("{}", "")
    if brackets:
        raise ValueError("It is nested too deeply.")
    return said
