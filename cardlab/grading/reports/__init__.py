"""Marks in, the report's files out. Nothing here touches a disk."""

from collections.abc import Sequence

from cardlab.grading.reports import class_page, feedback
from cardlab.grading.reports.gradebook import Gradebook
from cardlab.grading.reports.grades import grades_csv
from cardlab.grading.reports.pages import Book
from cardlab.grading.rows import Row
from cardlab.practice.exercises import Exercise

__all__ = ["Book", "Gradebook", "report"]


def report(
    rows: Sequence[Row], exercises: Sequence[Exercise], book: Book, gradebook: Gradebook | None
) -> tuple[dict[str, bytes], list[str]]:
    """The files by name, and remarks on the gradebook, which may add doubts and notes to rows."""
    files, remarks = {}, list[str]()
    if gradebook:
        files["gradebook-filled.csv"], remarks = gradebook.fill(rows)
    pages = dict(zip(rows, feedback.page_names(rows), strict=True))
    files |= {name: feedback.page(row, exercises, book) for row, name in pages.items()}
    files["grades.csv"] = grades_csv(rows, [exercise.name for exercise in exercises])
    files["class.html"] = class_page.page(pages, exercises, book, remarks)
    return files, remarks
