"""What the checker hands back."""

from cardlab.practice.reports.html import prose
from cardlab.practice.reports.parts import Line
from cardlab.practice.reports.report import Note, Progress, Report

__all__ = ["Line", "Note", "Progress", "Report", "prose"]
