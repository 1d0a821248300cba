"""Finds the line at fault, by trying small changes to the learner's own code until one passes."""

from cardlab_tutor.diagnosis.repair.search import Repair, search

__all__ = ["Repair", "search"]
