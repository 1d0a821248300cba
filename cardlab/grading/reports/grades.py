"""grades.csv: everybody's marks, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from cardlab.grading.rows import Row


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def grades_csv(rows: Sequence[Row], exercises: Sequence[str]) -> bytes:
    table = io.StringIO()
    # Quoting all text keeps a ; in a name from starting a new cell where Excel splits on those.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(table).writerow(["student", "file", "status", "score", "out_of", "note", *exercises])
    for row in rows:
        status = "needs attention" if row.score is None else "graded"
        marks = ["" if row.score is None else int(row.reports[name].passed) for name in exercises]
        who = [_as_text(row.student.name), _as_text("; ".join(row.paths)), status]
        writer.writerow([*who, row.score, len(exercises), _as_text(row.note), *marks])
    return table.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8
