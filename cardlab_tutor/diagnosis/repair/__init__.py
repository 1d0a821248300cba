"""Finds the line at fault, by trying small changes to the learner's own code until one passes."""

from cardlab_tutor.diagnosis.repair.search import Finding, search

__all__ = ["Finding", "search"]
