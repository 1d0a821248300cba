"""A teacher's list of who is in the class, and which hand-in is whose."""

from cardlab_classroom.roster.reading import MOST_MEGABYTES, Listed, read

__all__ = ["MOST_MEGABYTES", "Listed", "read"]
