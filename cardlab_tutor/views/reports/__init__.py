"""What the checker hands back."""

from cardlab_tutor.views.reports.html import prose
from cardlab_tutor.views.reports.parts import Line, Status
from cardlab_tutor.views.reports.report import Note, Progress, Report

__all__ = ["Line", "Note", "Progress", "Report", "Status", "prose"]
