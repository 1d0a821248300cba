"""What a report is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_STARTED = "not started"
    CANNOT_TELL = "cannot tell"
    FOR_THE_TEACHER = "for the teacher"

    __repr__ = str.__repr__  # a learner who looks at one sees the text


STATUSES: dict[str, tuple[str, str]] = {
    Status.PASSED: ("✓", "passes"),
    Status.FAILED: ("✗", "is not right yet"),
    Status.NOT_STARTED: ("○", "is not started"),
    Status.CANNOT_TELL: ("?", "cannot be marked here"),
    Status.FOR_THE_TEACHER: ("✎", "is for your teacher to mark"),
}
# Lines with these labels are more than text to a page.
YOUR_RUN, RIGHT_RUN, PARTS, POINTS = "Your program", "It should be", "Parts", "Points"
MARKED = "→ "


@dataclass(frozen=True)
class Line:
    """One line of an example."""

    label: str
    text: str
    cards: Any = None
    """The value behind the text, to be drawn if it turns out to be cards."""
