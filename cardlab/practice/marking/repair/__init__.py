"""Finds the line at fault, by trying small changes to the learner's own code until one passes."""

from cardlab.practice.marking.repair.search import Finding, search

__all__ = ["Finding", "search"]
