"""One student's marks, and the table of everybody's."""

import csv
import io
from dataclasses import dataclass, field

from cardlab.grading.students import Student


@dataclass(frozen=True)
class Mark:
    status: str
    mistake: str | None
    message: str


@dataclass(eq=False)
class Row:
    student: Student
    page: str
    """The file name of their feedback."""
    marks: dict[str, Mark] = field(default_factory=dict)

    @property
    def score(self) -> int | None:
        passes = sum(mark.status == "passed" for mark in self.marks.values())
        return None if self.student.problem else passes

    @property
    def is_blank(self) -> bool:
        return {mark.status for mark in self.marks.values()} == {"not started"}

    @property
    def note(self) -> str:
        blank = "Nothing has been started: was the file saved?" * self.is_blank
        return " ".join(filter(None, [self.student.problem, blank, *self.student.notes]))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def grades_csv(rows: list[Row], exercises: list[str]) -> bytes:
    table = io.StringIO()
    # Quoting all text keeps a ; in a name from starting a new cell where Excel splits on those.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(table).writerow(["student", "file", "status", "score", "out_of", "note", *exercises])
    for row in rows:
        files = "; ".join(str(file.path) for file in row.student.files)
        status = "needs attention" if row.score is None else "graded"
        marks = [int(row.marks[e].status == "passed") if row.marks else "" for e in exercises]
        who = [_as_text(row.student.name), _as_text(files), status]
        writer.writerow([*who, row.score, len(exercises), _as_text(row.note), *marks])
    return table.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8
