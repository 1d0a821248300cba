"""Exercises, and a checker that says what went wrong."""

from cardlab_tutor.checker import answer, check, hint, load, load_packed, progress
from cardlab_tutor.errors import explain
from cardlab_tutor.views.puzzle import put_in_order
from cardlab_tutor.views.reports import Progress, Report
from cardlab_tutor.views.stepping import step_through, step_through_code

__all__ = [
    "Progress",
    "Report",
    "answer",
    "check",
    "explain",
    "hint",
    "load",
    "load_packed",
    "progress",
    "put_in_order",
    "step_through",
    "step_through_code",
]
