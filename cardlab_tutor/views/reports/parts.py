"""What a report is made of."""

from dataclasses import dataclass
from typing import Any

STATUSES = {
    "passed": ("✓", "passes"),
    "failed": ("✗", "is not right yet"),
    "not started": ("○", "is not started"),
    "cannot tell": ("?", "cannot be marked here"),
    "for the teacher": ("✎", "is for your teacher to mark"),
}


@dataclass(frozen=True)
class Line:
    """One line of an example."""

    label: str
    text: str
    cards: Any = None
    """The value behind the text, to be drawn if it turns out to be cards."""
