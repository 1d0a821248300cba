"""Adds to a report what its answer earns, part by part."""

from dataclasses import replace

from cardlab_tutor.exercises.layout import figure
from cardlab_tutor.judge.points import earned
from cardlab_tutor.judge.verdict import Verdict
from cardlab_tutor.views.reports import Line, Report, Status
from cardlab_tutor.views.reports.parts import PARTS, POINTS


def with_points(verdict: Verdict, made: Report) -> Report:
    exercise, found = verdict.exercise, earned(verdict)
    if made.status is Status.NOT_STARTED or not (found.parts or found.near_miss):
        return made
    rows = [
        f"? {part.title}: {figure(part.points)} more, when your teacher marks it"
        if is_earned is None
        else f"{'✓' if is_earned else '✗'} {part.title}: "
        f"{figure(part.points if is_earned else 0)} of {figure(part.points)}"
        for part, is_earned in found.parts.items()
    ]
    total = f"{figure(found.points)} of {figure(exercise.points)}"
    total += " so far" if None in found.parts.values() else ""
    if found.near_miss:
        lines = [Line(POINTS, f"{total}, for a near miss")]
        made = replace(made, mistake=found.near_miss.id, message=found.near_miss.says)
    else:
        lines = [Line(PARTS, "\n".join(rows)), Line(POINTS, total)]
    return replace(made, points=found.points, _lines=[*made._lines, *lines])
