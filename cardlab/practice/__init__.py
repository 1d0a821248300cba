"""Exercises, and a checker that says what went wrong."""

from cardlab.practice.checker import answer, check, hint, load, load_packed, progress
from cardlab.practice.reports import Progress, Report

__all__ = ["Progress", "Report", "answer", "check", "hint", "load", "load_packed", "progress"]
