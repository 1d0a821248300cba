"""The book's exercises, and how a file of them is read. Nothing here runs an exercise's code."""

from cardlab_tutor.exercises.catalogue import Catalogue, built_in, examples, parse
from cardlab_tutor.exercises.definitions import Exercise, Mistake, Worksheet

__all__ = ["Catalogue", "Exercise", "Mistake", "Worksheet", "built_in", "examples", "parse"]
