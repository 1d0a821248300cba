"""Marks a whole class, a few students at a time."""

import os
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cardlab.grading import pages
from cardlab.grading.assignment import Task, mismatch
from cardlab.grading.marks import Mark, Row, grades_csv
from cardlab.grading.runner import run_student
from cardlab.grading.students import Student

_MOST_AT_ONCE = 4


def grade(
    students: list[Student], tasks: list[Task], folder: Path, book: str, done: Callable[[int], None]
) -> list[Row]:
    """Write the report into `folder`. `done` hears how many students have been marked."""
    rows = [
        Row(student, page) for student, page in zip(students, _page_names(students), strict=True)
    ]
    stop = threading.Event()

    def mark(row: Row) -> None:
        student = row.student
        student.problem = student.problem or mismatch(student, tasks)
        reports = [] if student.problem else run_student(student, tasks, stop)
        row.marks = {each.name: Mark(each.status, each.mistake, each.message) for each in reports}
        (folder / "feedback" / row.page).write_bytes(pages.feedback(row, tasks, reports, book))

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
        try:
            for count, _ in enumerate(pool.map(mark, rows), start=1):
                done(count)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    (folder / "grades.csv").write_bytes(grades_csv(rows, [each.name for _, each in tasks]))
    (folder / "class.html").write_bytes(pages.class_page(rows, tasks, book))
    return rows


def _page_names(students: list[Student]) -> list[str]:
    """A file name for each student that is safe, and different, on every system."""
    encoding = sys.getfilesystemencoding()
    taken: dict[str, None] = {}
    for student in students:
        stem = re.sub(r"\W+", "-", student.name.casefold()).strip("-")[:50] or "student"
        stem = stem.encode(encoding, "ignore").decode(encoding)
        names = (f"{stem}-feedback{f'-{n}' * (n > 1)}.html" for n in range(1, len(students) + 1))
        taken[next(name for name in names if name not in taken)] = None
    return list(taken)
