"""Marks in, the report's files out. Nothing here touches a disk."""

from collections.abc import Callable
from functools import cached_property

from cardlab_classroom.handins.entries import CLASS_FILE, DECISIONS_FILE
from cardlab_classroom.handins.spelling import key
from cardlab_classroom.marks import class_file, decisions_file
from cardlab_classroom.marks.marked import Class
from cardlab_classroom.reports import alike, answers, class_page, feedback
from cardlab_classroom.reports.gradebook import Gradebook
from cardlab_classroom.reports.grades import grades_csv
from cardlab_classroom.reports.nameless import Scrubber
from cardlab_classroom.reports.pages import Book

__all__ = ["ClassReport", "Gradebook"]


class ClassReport:
    """A class as it stands. Filling the gradebook may add doubts and notes to its rows."""

    def __init__(self, group: Class, gradebook: Gradebook | None = None) -> None:
        self._group, self.gradebook = group, gradebook
        self.results = group.results()
        self.rows = self.results.rows
        self._filled, self.gradebook_remarks = gradebook.fill(self.rows) if gradebook else (b"", [])
        grouped = {key(name) for row in self.rows for name in row.group}
        self.results.missing = [e for e in self.results.missing if key(e.name) not in grouped]

    @property
    def summary(self) -> str:
        return class_page.summary(self.rows)

    @property
    def is_empty(self) -> bool:
        """Whether nobody's work could be marked, as when these are the wrong files."""
        return all(row.doubts for row in self.rows)

    @cached_property
    def alike(self) -> list[alike.Likeness]:
        return alike.among(self.rows, self._group.exercises)

    @cached_property
    def scrub(self) -> Callable[[str], str]:
        people = [name for each in self._group.class_list for name in (each.name, *each.ids)]
        people += self.gradebook.people if self.gradebook else []
        return Scrubber(list(self.results.everyone.values()), people, self._group.catalogue).scrub

    @property
    def lists(self) -> dict[str, list[str]]:
        """What there is to say beyond the rows, by heading."""
        lists = {
            "Not handed in": list(map(str, self.results.missing)),
            "Set aside": self.results.remarks,
            "The gradebook": self.gradebook_remarks,
        }
        return {heading: items for heading, items in lists.items() if items}

    def files(self, address: str | None = None) -> dict[str, bytes]:
        """By name. `address` is where students can read the book."""
        group, rows, exercises = self._group, self.rows, self._group.exercises
        book = Book(group.catalogue, address)
        files = {"gradebook-filled.csv": self._filled} if self.gradebook else {}
        pages = dict(zip(rows, feedback.page_names(rows), strict=True))
        files |= {name: feedback.page(row, exercises, book) for row, name in pages.items()}
        files["grades.csv"] = grades_csv(rows, [exercise.name for exercise in exercises])
        lists = self.lists | {alike.HEADING: alike.in_words(self.alike)}
        files["class.html"] = class_page.page(pages, exercises, book, lists)
        files["answers.html"] = answers.page(rows, exercises)
        files["answers-nameless.html"] = answers.nameless_page(rows, exercises, self.scrub)
        files[DECISIONS_FILE] = decisions_file.saved(group, self.results.everyone)
        files[CLASS_FILE] = class_file.saved(group)
        return files
