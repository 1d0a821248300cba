"""Fills marks into a copy of a Canvas export or a Moodle grading worksheet."""

from cardlab_classroom.reports.gradebook.filling import Gradebook

__all__ = ["Gradebook"]
