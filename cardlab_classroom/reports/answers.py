"""Everybody's answer to each exercise, grouped by what went wrong."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.exercises import Exercise

_MOST_MISTAKES = 15
_TITLES = {
    WRITTEN: "For you to mark",
    "cannot tell": "Could not be marked here",
    "failed": "Other wrong answers",
    "passed": "Right",
    "not started": "Not started",
}


@dataclass(frozen=True)
class AnswerGroup:
    exercise: str
    status: str
    mistake: str
    rows: list[Row]

    @property
    def title(self) -> str:
        return self.mistake.replace("-", " ").capitalize() or _TITLES[self.status]

    def nameless(self, scrub: Callable[[str], str]) -> dict[str, object]:
        """Each different answer once, in an order that says nothing about whose it is."""
        counts = Counter(
            (scrub(row.answers.get(self.exercise, "")), scrub(row.fault(self.exercise)))
            for row in self.rows
            if self.status != "not started"
        )
        specimens = [
            {"text": text, "verdict": verdict, "count": counts[text, verdict]}
            for text, verdict in sorted(counts, key=lambda each: (-counts[each], each))
        ]
        return {"title": scrub(self.title), "count": len(self.rows), "specimens": specimens}


def grouped(rows: Sequence[Row], exercise: str) -> list[AnswerGroup]:
    """The commonest mistake comes first. A teacher's mark moves nobody, so as not to lose them."""
    found = defaultdict(list)
    for row in rows:
        if exercise in row.reports:
            report = row.reports[exercise]
            mistake = report.mistake if report.status == "failed" else None
            found[report.status, mistake or ""].append(row)
    order = list(_TITLES)
    return sorted(
        (AnswerGroup(exercise, status, mistake, who) for (status, mistake), who in found.items()),
        key=lambda each: (
            order.index(each.status),
            not each.mistake,
            -len(each.rows),
            each.mistake,
        ),
    )


def commonest_mistakes(
    rows: Sequence[Row], exercises: Sequence[Exercise]
) -> list[tuple[tuple[Exercise, str], list[Row]]]:
    """Each with those who made it, and lost points by it."""
    makers = defaultdict(list)
    for row in rows:
        for exercise in (each for each in exercises if each.name in row.worth):
            if (mistake := row.reports[exercise.name].mistake) and not row.is_full(exercise.name):
                makers[exercise, mistake].append(row)
    return sorted(makers.items(), key=lambda item: -len(item[1]))[:_MOST_MISTAKES]


def passes(rows: Sequence[Row], exercise: str) -> tuple[int, int]:
    """How many have full marks for it, and how many were set it."""
    are_full = [row.is_full(exercise) for row in rows if exercise in row.worth]
    return sum(are_full), len(are_full)
