"""Finds the line at fault, by trying small changes to the learner's own code until one passes."""

from cardlab_tutor.diagnosis.repair.findings import Finding
from cardlab_tutor.diagnosis.repair.search import search

__all__ = ["Finding", "search"]
