"""The teacher's reusable comments, each with points. A decision holds their ids, and no copy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardlab_classroom.rows import Row, tidy
from cardlab_classroom.spreadsheets import number

MOST_ITEMS = 50
"""For one exercise."""
_MOST_TEXT = 1000


@dataclass(frozen=True)
class RubricItem:
    exercise: str
    text: str
    points: float | None = None
    """What it adds to the marking's points, or takes away. None for a comment alone."""
    added: float = 0
    changed: float = 0
    is_removed: bool = False
    """It stays, so that an older file cannot bring it back, and so that this can be undone."""

    def __str__(self) -> str:
        return self.text if not self.points else f"{self.text} ({tidy(self.points):+})".strip()


Rubric = dict[str, RubricItem]
"""By id."""


def read(text: str, points: str, most: float) -> tuple[str, float | None]:
    """From what was typed, or a `ValueError`."""
    typed = points.strip().replace("−", "-").replace("–", "-")
    size = typed.lstrip("+-").strip()
    value = number(f"0{size}" if size.startswith((".", ",")) else size)
    if typed and (value is None or not 0 <= value <= most):
        raise ValueError(f"An item's points are from -{most} to {most}, not {points[:30]!r}.")
    if len(text) > _MOST_TEXT:
        raise ValueError(f"An item can have {_MOST_TEXT:,} characters, and this has more.")
    return " ".join(text.split()), value and tidy(-value if typed[0] == "-" else value)


def for_exercise(rubric: Mapping[str, RubricItem], exercise: str) -> Rubric:
    """In the order in which they were added."""
    own = sorted(rubric.items(), key=lambda each: (each[1].added, each[0]))
    return {id: item for id, item in own if item.exercise == exercise and not item.is_removed}


def merged(one: Rubric, other: Rubric) -> Rubric:
    """With the later change to each."""
    return {id: max(e, one.get(id, e), key=lambda i: i.changed) for id, e in (one | other).items()}


def mark_from(items: Sequence[RubricItem], row: Row, exercise: str) -> float | None:
    """None if they give no points, or only take some from an answer that has none yet."""
    points, found = [each.points for each in items if each.points is not None], row.found(exercise)
    if not points or (found is None and max(points) < 0):
        return None
    return tidy(min(max((found or 0) + sum(points), 0), row.most(exercise)))
