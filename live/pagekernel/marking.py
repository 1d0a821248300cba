"""Marks the page's cells with the grader's own code."""

from collections.abc import Sequence
from typing import Any, NoReturn

from cardlab_tutor.batch import left_out, why_give_up
from cardlab_tutor.exercises import Catalogue, Exercise
from cardlab_tutor.exercises.catalogue import carried
from cardlab_tutor.exercises.compiling import BrokenExercise
from cardlab_tutor.exercises.packing import packed_in
from cardlab_tutor.job import Job, mark
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.views.reports import Progress, Report

from . import host


class _Marker(MarkingHost):
    def heartbeat(self) -> None:
        host.post("alive")

    def step(self, name: str) -> None:
        host.post("step", name=name)

    def end(self, why: str) -> NoReturn:
        raise _Ended(why)


class _Ended(BaseException):
    pass


def as_cells(pieces: Sequence[Any]) -> list[Cell]:
    return [Cell(each["source"], each["kind"], each["id"]) for each in pieces]


def reports_on(cells: Sequence[Any], exercises: Sequence[Exercise], *how: Any) -> list[Report]:
    """A `progress()` of the reader's own calls this, as it cannot wait for a fresh Python."""
    job = Job(as_cells(cells), exercises)
    try:
        return mark(job, *how).reports
    except BrokenExercise as error:
        return job.abandoned(f"Show this to your teacher: {error}").reports


def answer(request: Any) -> Any:
    """For the progress box, which starts a fresh Python each time, and again if that is ended."""
    if why_give_up(endings := request["endings"]):
        return "given-up"
    try:
        lines = [each for cell in request["cells"] for each in packed_in(cell["source"])]
        known = Catalogue(carried(*each) for each in lines)
        sheet = known.worksheets[request["worksheet"]]
    except (ValueError, KeyError):
        return "no-checks"
    try:
        exercises = sheet.as_of(request["edition"])
        reports = reports_on(request["cells"], exercises, _Marker(), left_out(endings))
    except _Ended as ended:
        return str(ended)
    return {
        "title": sheet.title,
        "html": Progress(title=sheet.title, reports=reports)._repr_html_(),
        "reports": {r.name: {"status": r.status, "html": r._repr_html_()} for r in reports},
    }
