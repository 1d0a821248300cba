"""What is known about one student once their work is marked."""

from dataclasses import dataclass, field

from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.handins.whose import Student
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.views.reports import Report

WHOLE = ""
"""Stands where an exercise's name would, for the hand-in as a whole."""
WRITTEN = "for the teacher"
NOT_SET = "not set"
"""The status of an exercise that an older copy of the worksheet lacks."""
_NO_VERDICT = ("cannot tell", WRITTEN, NOT_SET)


def tidy(points: float) -> float:
    """To two places, and whole if it can be, so that it prints as a teacher would write it.

    >>> tidy(0.1 + 0.2), tidy(4.0)
    (0.3, 4)
    """
    rounded = round(points, 2)
    return int(rounded) if rounded == int(rounded) else rounded


@dataclass(eq=False)
class Row:
    student: Student
    paths: list[str]
    """The files that it is about."""
    worth: dict[str, float]
    """Each exercise's points."""
    reports: dict[str, Report] = field(default_factory=dict)
    """By exercise. There are none if no file could be marked."""
    answers: dict[str, str] = field(default_factory=dict)
    behaviours: dict[str, str] = field(default_factory=dict)
    """By exercise, something that is the same for two answers that do the same."""
    forms: dict[str, Exercise] = field(default_factory=dict)
    """Each exercise that varies, as this student was asked it."""
    made_for: list[str] = field(default_factory=list)
    """Whose forms those are, if they say."""
    doubts: list[str] = field(default_factory=list)
    """Why the work cannot be given a score, if it cannot."""
    owner_doubts: list[str] = field(default_factory=list)
    """Why it is not known whose score it is. These may name other students."""
    notes: list[str] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    """The teacher's, by exercise or for the `WHOLE`."""
    comments: dict[str, str] = field(default_factory=dict)
    """The teacher's, likewise."""
    owners: list[str] = field(default_factory=list)
    """Whose it is, if the teacher or their class list says."""
    is_assigned: bool = False
    """Whether it was the teacher who said."""
    is_stranger: bool = False
    """Whether there is a class list, and nobody like them is on it."""
    group: list[str] = field(default_factory=list)
    """Who shares the mark, if the gradebook says that it is a group's."""
    candidates: list[str] = field(default_factory=list)
    """Whose it might be."""

    @property
    def name(self) -> str:
        return " & ".join(self.owners) or self.student.name

    @property
    def is_left_out(self) -> bool:
        """Whether the teacher has said that it is nobody's."""
        return self.name.casefold() == "nobody"

    @property
    def out_of(self) -> float:
        return tidy(sum(self.worth.values()))

    def most(self, exercise: str) -> float:
        """What an exercise is worth, or the `WHOLE`."""
        return self.out_of if exercise == WHOLE else tidy(self.worth[exercise])

    def status(self, exercise: str) -> str:
        if exercise not in self.worth:
            return NOT_SET
        return self.reports[exercise].status if exercise in self.reports else "cannot tell"

    def found(self, exercise: str) -> float | None:
        """What the marking gave, before the teacher had a say."""
        if (status := self.status(exercise)) in _NO_VERDICT:
            return None
        if (points := self.reports[exercise].points) is not None:
            return tidy(points)
        return self.most(exercise) if status == "passed" else 0

    def earned(self, exercise: str) -> float | None:
        return self.marks.get(exercise, self.found(exercise))

    def is_full(self, exercise: str) -> bool:
        return self.earned(exercise) == self.most(exercise)

    def is_overruled(self, exercise: str) -> bool:
        """Whether the teacher has passed a failure, or had to supply the verdict."""
        if exercise not in self.marks or self.status(exercise) == "passed":
            return False
        return self.found(exercise) is None or self.is_full(exercise)

    def fault(self, exercise: str) -> str:
        """What the marking found wrong, if anything."""
        report = self.reports[exercise]
        return report.message if report.status in ("failed", "cannot tell") else ""

    @property
    def unmarked(self) -> list[str]:
        """The written answers that its score is waiting for."""
        written = [name for name, report in self.reports.items() if report.status == WRITTEN]
        return [] if WHOLE in self.marks else [name for name in written if name not in self.marks]

    @property
    def has_doubts(self) -> bool:
        return bool(self.doubts or self.owner_doubts)

    @property
    def score(self) -> float | None:
        return None if self.has_doubts or self.unmarked else self._points

    @property
    def _points(self) -> float:
        return self.marks.get(WHOLE, tidy(sum(self.earned(name) or 0 for name in self.worth)))

    @property
    def is_blank(self) -> bool:
        statuses = {report.status for report in self.reports.values()}
        return statuses == {"not started"} and not self.marks

    @property
    def waiting(self) -> str:
        listed = ", ".join(self.unmarked)
        return listed and f"No score yet: the teacher has still to mark {listed}."

    @property
    def note(self) -> str:
        sentences = [*self.doubts, *self.owner_doubts, *filter(None, [self.waiting])]
        if self.owner_doubts and not (self.doubts or self.unmarked):
            # For a teacher who does know whose it is.
            sentences.append(f"The work itself earns {self._points} of {self.out_of}.")
        if self.is_blank and not self.doubts:
            sentences.append("Nothing has been started: was the file saved?")
        return printable(" ".join(dict.fromkeys(sentences + self.notes)).replace("\n", " "))
