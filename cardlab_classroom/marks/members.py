"""One student of a class, and the teacher's decisions about them."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlab_classroom.handins.whose import Student
from cardlab_classroom.rows import WHOLE, Row
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.source.quoting import MOST_CHARACTERS


@dataclass(frozen=True)
class Decision:
    mark: float | None = None
    comment: str = ""
    owner: str = ""
    """Whose hand-in it is. A group's names have `;` between them."""
    work: str = ""
    """The fingerprint of what the teacher was looking at."""
    when: float = field(default=0, compare=False)
    items: list[str] = field(default_factory=list)
    """The ids of those in the rubric that apply."""
    is_apart: bool = False
    """Whether the teacher has taken it out of its group."""

    def __bool__(self) -> bool:
        return self.mark is not None or bool(self.comment or self.owner or self.items)


@dataclass(eq=False)
class Member:
    student: Student
    markings: dict[str, Marking] = field(default_factory=dict)
    """By `job_key`."""
    decisions: dict[str, Decision] = field(default_factory=dict)
    """By exercise, or for the `WHOLE` hand-in."""

    def copy(self) -> "Member":
        return Member(self.student, dict(self.markings), dict(self.decisions))


def digest(value: object) -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return "w" + hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def job_key(job: Job) -> str:
    cells = [[cell.kind, cell.source] for cell in job.cells]
    exercises = [[exercise.name, exercise.sheet.text] for exercise in job.exercises]
    newer = [each for each in [job.program, *(e.sheet.form for e in job.exercises)] if each]
    return digest([cells, exercises, sorted(job.modules.items()), *newer])


def work_of(student: Student) -> str:
    return digest(sorted({file.digest for file in student.files}))


def fingerprint(row: Row, exercise: str) -> str:
    """Changes if the answer does, or its verdict, or its worth; and not for another answer."""
    if exercise == WHOLE:
        return digest([work_of(row.student), row.out_of])
    answer = row.answers.get(exercise, "")
    work = answer if 0 < len(answer) < MOST_CHARACTERS else work_of(row.student)
    return digest([work, row.found(exercise), float(row.worth[exercise])])


def labels(members: Sequence[Member]) -> list[str]:
    """What each is called in the teacher's decisions: their name, and more if that is shared."""
    names = Counter(member.student.name.casefold() for member in members)
    seen: Counter[str] = Counter()
    found = []
    for student in (member.student for member in members):
        label = student.name
        if names[label.casefold()] > 1:
            which = f"{student.platform} {student.id}" if student.id else student.files[0].path
            label += f" ({which})"
        seen[label] += 1
        found.append(label if seen[label] == 1 else f"{label} {seen[label]}")
    return found
