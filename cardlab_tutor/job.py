"""One hand-in to be marked, and what came of it. The command, the desk and the page all use it."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from cardlab._guard.host import Host, hosted_by
from cardlab_tutor.diagnosis.feedback import report
from cardlab_tutor.diagnosis.outcome import outcome
from cardlab_tutor.diagnosis.prose import written_answer
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.finding_programs import program_in
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.packing import without_packed
from cardlab_tutor.exercises.picking import given_with
from cardlab_tutor.judge.verdict import judge
from cardlab_tutor.runner.notebook import MarkingHost, Orders, run_notebook
from cardlab_tutor.runner.observations import Attempt, Observation
from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.source.quoting import capped, checksum, vouched_for
from cardlab_tutor.source.statements import statements
from cardlab_tutor.stored import from_data
from cardlab_tutor.views.reports import Line, Report, Status
from cardlab_tutor.views.reports.html import drawing


@dataclass(frozen=True)
class Job:
    cells: Sequence[Cell]
    exercises: Sequence[Exercise]
    modules: Mapping[str, str] = field(default_factory=dict)
    """The student's other files, which their cells may import."""
    program: str = ""
    """The exercise whose program is the whole of these cells, if they are not a worksheet."""

    @functools.cached_property
    def programs(self) -> dict[str, str]:
        """The text of each that can be found, by exercise."""
        found = {e.name: program_in(e, self.cells) for e in self.exercises if e.is_program}
        if self.program in found:
            found[self.program] = "\n".join(c.source for c in self.cells if c.kind == "code")
        return {name: text for name, text in found.items() if text is not None}

    def orders(self, tasks: Sequence[Task], left_out: Mapping[str, Any]) -> Orders:
        cells = [replace(cell, source=without_packed(cell.source)) for cell in self.cells]
        supplied = _supplied(tuple(self.exercises))
        programs = {t.name: self.programs[t.name] for t in tasks if t.name in self.programs}
        cells = [] if self.program and all(task.kind == "program" for task in tasks) else cells
        return Orders(cells, list(tasks), dict(self.modules), supplied, dict(left_out), programs)

    def judged(self, keys: Mapping[Exercise, Key], attempts: Sequence[Attempt]) -> "Marking":
        pairs = dict(zip(self.exercises, attempts, strict=True))
        outcomes = [outcome(keys[each], attempt, self.cells) for each, attempt in pairs.items()]
        reports = [each.report for each in outcomes]
        code = "\n\n".join(cell.source for cell in self.cells if cell.kind == "code")
        return Marking(
            reports,
            [each.message for each in reports if each.status is Status.CANNOT_TELL],
            [each.note for each in outcomes if each.note],
            {each.name: vouched_for(made.quoted, code) for each, made in pairs.items()}
            | self._written(),
            {each.report.name: each.behaviour for each in outcomes if each.behaviour},
        )

    def abandoned(self, why: str) -> "Marking":
        reports = [report(each, Status.CANNOT_TELL, why) for each in self.exercises]
        return Marking(reports, [why], answers=self._written())

    def _written(self) -> dict[str, str]:
        """These can be found with nothing run."""
        written = [each for each in self.exercises if each.kind == "written"]
        texts = {each.name: written_answer(each, self.cells) or "" for each in written}
        return {name: capped(text) for name, text in (texts | self.programs).items()}


@functools.lru_cache(maxsize=50)
def _supplied(exercises: tuple[Exercise, ...]) -> list[int]:
    texts = {text for each in exercises for text in (each.sheet.setup, each.starter)}
    texts |= {each.answer for each in given_with(exercises)}
    return sorted({checksum(each) for text in texts for each in statements(text, "<worksheet>")})


def mark(job: Job, host: Host | None = None, left_out: Mapping[str, Any] = {}) -> "Marking":
    """For practice: all of it in this Python, with the keys made before any of the cells runs."""
    with hosted_by(host := host or MarkingHost()):
        keys = {each: compile_key(each) for each in job.exercises}
    by_task = {key.task: key for key in keys.values()}

    def passes(task: Task, seen: Observation) -> bool:
        key = by_task[task]
        return key.is_for_marking_only or (task.kind != "choice" and judge(key, seen).passed)

    return job.judged(keys, run_notebook(job.orders([*by_task], left_out), host, passes))


@dataclass(frozen=True)
class Marking:
    reports: list[Report]
    """One for each exercise, in order."""
    doubts: list[str] = field(default_factory=list)
    """Why the work cannot be given a score."""
    notes: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    """By exercise, what the student wrote for it. Empty if they wrote nothing."""
    behaviours: dict[str, str] = field(default_factory=dict)
    """By exercise, something that is the same for two answers that do the same."""

    def to_json(self) -> str:
        """As `class.json` holds it."""
        reports = [
            [each.name, each.status, each.message, each.mistake, [*map(_plain, each._all_lines())]]
            + ([] if each.points is None else [each.points, each._is_hidden])
            for each in self.reports
        ]
        return json.dumps(vars(self) | {"reports": reports})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """A `ValueError` if it is not a marking."""
        try:
            fields = json.loads(text)
            reports = [_report(*each) for each in fields["reports"]]
            doubts, notes = (list(map(str, fields[key])) for key in ("doubts", "notes"))
            answers = {name: capped(str(each)) for name, each in fields.get("answers", {}).items()}
            behaviours = from_data(dict[str, str], fields.get("behaviours", {}))
            return cls(reports, doubts, notes, answers, behaviours)
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError("This is not a marking.") from error


def _plain(line: Line) -> list[Any]:
    return [line.label, line.text, line.cards if drawing(line) else None]


def _report(
    name: Any,
    status: Any,
    message: Any,
    mistake: Any,
    lines: Any,
    points: Any = None,
    hidden: Any = False,
) -> Report:
    return Report(
        name=str(name),
        status=Status(status),
        message=str(message),
        mistake=mistake and str(mistake),
        points=None if points is None else from_data(float, points),
        _is_hidden=bool(hidden),
        _lines=[Line(str(label), str(text), cards) for label, text, cards in lines],
    )
