"""grades.csv: everybody's marks, for a spreadsheet."""

from collections.abc import Sequence

from cardlab_classroom.rows import Row
from cardlab_classroom.spreadsheets import written


def grades_csv(rows: Sequence[Row], exercises: Sequence[str]) -> bytes:
    def line(row: Row) -> list[str | float | None]:
        status = "needs attention" if row.score is None else "graded"
        marks = [None if row.has_doubts else row.earned(name) for name in exercises]
        return [row.name, "; ".join(row.paths), status, row.score, row.out_of, row.note, *marks]

    header = ["student", "file", "status", "score", "out_of", "note", *exercises]
    return written(header, map(line, rows))
