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
    """Why the work cannot be given a score, if it cannot."""
    owner_doubts: list[str] = field(default_factory=list)
    """Why it is not known whose score it is. These may name other students."""
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> int | None:
        return None if self.doubts or self.owner_doubts else self._passes

    @property
    def _passes(self) -> int:
        return sum(report.passed for report in self.reports.values())

    @property
    def is_blank(self) -> bool:
        return {report.status for report in self.reports.values()} == {"not started"}

    @property
    def note(self) -> str:
        sentences = [*self.doubts, *self.owner_doubts]
        if self.owner_doubts and not self.doubts:  # for a teacher who does know whose it is
            sentences.append(f"The work itself passes {self._passes} of {len(self.reports)}.")
        if self.is_blank and not self.doubts:
            sentences.append("Nothing has been started: was the file saved?")
        return printable(" ".join(dict.fromkeys(sentences + self.notes)).replace("\n", " "))
