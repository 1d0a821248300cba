"""Exercises, and a checker that says what went wrong."""

from cardlab._running.errors import explain
from cardlab.practice.checker import answer, check, hint, load, load_packed, progress
from cardlab.practice.reports import Progress, Report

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
]
