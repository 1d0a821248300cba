"""One hand-in's marking, as JSON in and JSON out. The command, the desk and the page all use it."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from typing import Any, Self

import cardlab.practice
from cardlab._guard.stand_ins import replace
from cardlab_tutor import checker
from cardlab_tutor.diagnosis.feedback import report
from cardlab_tutor.diagnosis.outcome import outcome
from cardlab_tutor.diagnosis.quoting import capped, quoted
from cardlab_tutor.exercises import Catalogue, Exercise, parse
from cardlab_tutor.runner.notebook import Run, Steps
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.views.reports import Line, Report
from cardlab_tutor.views.reports.html import drawing
from cardlab_tutor.views.reports.parts import STATUSES

_parsed = cache(parse)


@dataclass(frozen=True)
class Job:
    cells: Sequence[Cell]
    exercises: Sequence[Exercise]
    modules: Mapping[str, str] = field(default_factory=dict)
    """The student's other files, which their cells may import."""

    def to_json(self) -> str:
        sheets = dict.fromkeys(exercise.sheet for exercise in self.exercises)
        return json.dumps(
            {
                "cells": [asdict(cell) for cell in self.cells],
                "exercises": [[each.sheet.name, each.name] for each in self.exercises],
                "files": {sheet.name: sheet.text for sheet in sheets},
                "modules": dict(self.modules),
            }
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        sheets = [_parsed(file, name) for name, file in fields["files"].items()]
        known = {(sheet.name, each.name): each for sheet in sheets for each in sheet.exercise}
        exercises = [known[sheet, name] for sheet, name in fields["exercises"]]
        return cls([Cell(**cell) for cell in fields["cells"]], exercises, fields["modules"])


@dataclass(frozen=True)
class Marking:
    reports: list[Report]
    """One for each exercise, in order."""
    doubts: list[str] = field(default_factory=list)
    """Why the work cannot be given a score."""
    notes: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    """By exercise, what the student wrote for it. Empty if they wrote nothing."""

    def to_json(self) -> str:
        reports = [
            [
                each.name,
                each.status,
                each.message,
                each.mistake,
                list(map(_plain, each._all_lines())),
            ]
            for each in self.reports
        ]
        rest = {"doubts": self.doubts, "notes": self.notes, "answers": self.answers}
        return json.dumps({"reports": reports, **rest})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """A `ValueError` if it is not a marking: a student's code had the chance to write it."""
        try:
            fields = json.loads(text)
            reports = [_report(*each) for each in fields["reports"]]
            doubts, notes = (list(map(str, fields[key])) for key in ("doubts", "notes"))
            answers = {name: capped(str(each)) for name, each in fields.get("answers", {}).items()}
            return cls(reports, doubts, notes, answers)
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError("This is not a marking.") from error

    @classmethod
    def abandoned(cls, job: Job, why: str) -> Self:
        reports = [report(each, "cannot tell", why) for each in job.exercises]
        # Written answers can be found with nothing run.
        unrun = Run(job.exercises, lambda _: "")
        return cls(reports, [why], answers=quoted(job.exercises, unrun, job.cells))


def _plain(line: Line) -> list[Any]:
    return [line.label, line.text, line.cards if drawing(line) else None]


def _report(name: Any, status: Any, message: Any, mistake: Any, lines: Any) -> Report:
    if status not in STATUSES:
        raise ValueError(f"There is no status {status!r}.")
    return Report(
        name=str(name),
        status=status,
        message=str(message),
        mistake=mistake and str(mistake),
        _lines=[Line(str(label), str(text), cards) for label, text, cards in lines],
    )


def mark(job: Job, steps: Steps = lambda _: "") -> Marking:
    """Run the student's code, in this Python. Whoever calls this should have a fresh one."""
    run = Run(job.exercises, steps)
    with _checks_put_off(job, run.names):
        run.through(job.cells, job.modules)
    steps("reporting")
    outcomes = [outcome(exercise, run, job.cells) for exercise in job.exercises]
    return Marking(
        [each.report for each in outcomes],
        [each.doubt for each in outcomes if each.doubt],
        [each.note for each in outcomes if each.note],
        quoted(job.exercises, run, job.cells),
    )


class _PutOff:
    """A report that is worked out only if the student's code looks at it, as few do."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self._make = make

    @cached_property
    def _made(self) -> Any:
        return self._make()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._made, name)

    def __bool__(self) -> bool:
        return bool(self._made)


@contextmanager
def _checks_put_off(job: Job, names: dict[str, Any]) -> Iterator[None]:
    stand_ins = {
        "check": lambda function: _PutOff(lambda: checker.check_among(names, function)),
        "progress": lambda worksheet, edition=None: _PutOff(
            lambda: checker.progress_among(names, worksheet, edition)
        ),
        # A student can change the exercises that their worksheet carries, so those are ignored.
        "load": lambda path: None,
        "load_packed": lambda name, packed: None,
    }
    with ExitStack() as undo:
        replace(undo, vars(checker), "known", Catalogue(each.sheet for each in job.exercises))
        for name, stand_in in stand_ins.items():
            replace(undo, vars(cardlab.practice), name, stand_in)
        yield
