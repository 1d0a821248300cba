"""Exercises, and a checker that says what went wrong."""

from cardlab._running.errors import explain
from cardlab.practice.checker import answer, check, hint, load, load_packed, progress
from cardlab.practice.puzzle import put_in_order
from cardlab.practice.reports import Progress, Report
from cardlab.practice.stepping import step_through, step_through_code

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
