"""What is known about one student once their work is marked."""

from dataclasses import dataclass, field

from cardlab.grading.handins.names import printable
from cardlab.grading.handins.students import Student
from cardlab.practice.reports import Report


@dataclass(eq=False)
class Row:
    student: Student
    paths: list[str]
    """The files that it is about."""
    reports: dict[str, Report] = field(default_factory=dict)
    """By exercise."""
    doubts: list[str] = field(default_factory=list)
    """Why it needs attention, if it does."""
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> int | None:
        return None if self.doubts else sum(report.passed for report in self.reports.values())

    @property
    def is_blank(self) -> bool:
        return {report.status for report in self.reports.values()} == {"not started"}

    @property
    def note(self) -> str:
        is_zero = self.is_blank and not self.doubts
        blank = ["Nothing has been started: was the file saved?"] if is_zero else []
        sentences = dict.fromkeys([*self.doubts, *blank, *self.notes])
        return printable(" ".join(sentences).replace("\n", " "))

    def doubt_the_owner(self, why: str) -> None:
        """Withhold the score, but keep it in the note for a teacher who knows whose it is."""
        if self.score is not None:
            self.notes.insert(0, f"The work itself passes {self.score} of {len(self.reports)}.")
        self.doubts.append(why)
