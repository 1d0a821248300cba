"""Marks the page's cells with the grader's own code."""

from collections.abc import Sequence
from typing import Any

from cardlab._guard.watch import Watch
from cardlab.practice import Progress, Report
from cardlab_tutor import checker
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.packing import packed_in
from cardlab_tutor.job import Job, mark
from cardlab_tutor.runner.notebook import OutOfMemory
from cardlab_tutor.source.cells import Cell

from . import host


def reports_on(cells: Sequence[Any], exercises: list[Exercise]) -> list[Report]:
    """For a `progress()` of the reader's own, which cannot wait for a fresh Python."""
    try:
        return mark(Job([Cell(**fields) for fields in cells], exercises)).reports
    except OutOfMemory:
        raise MemoryError("One of this page's cells uses up all the memory.") from None


def answer(request: Any) -> Any:
    """For the progress box, which starts a fresh Python each time."""

    def steps(step: str) -> str:
        host.tell("step", name=step)
        return str(request["ended"].get(step, ""))

    Watch.still_going = lambda: host.tell("alive")
    try:
        for cell in request["cells"]:
            for arguments in packed_in(cell["source"]):
                checker.load_packed(*arguments)
        sheet = checker.known.worksheets[request["worksheet"]]
    except (ValueError, KeyError):
        return "no-checks"
    cells = [Cell(**fields) for fields in request["cells"]]
    try:
        marking = mark(Job(cells, sheet.as_of(request["edition"])), steps)
    except OutOfMemory:
        return "runaway-memory"
    return {
        "title": sheet.title,
        "html": Progress(title=sheet.title, reports=marking.reports)._repr_html_(),
        "reports": {r.name: {"status": r.status, "html": r._repr_html_()} for r in marking.reports},
    }
