"""Marks in, the report's files out. Nothing here touches a disk."""

from collections import defaultdict
from functools import cached_property
from statistics import fmean

from cardlab_classroom import spreadsheets
from cardlab_classroom.handins.entries import CLASS_FILE, DECISIONS_FILE
from cardlab_classroom.handins.spelling import key
from cardlab_classroom.marks import class_file, decisions_file
from cardlab_classroom.marks.assignment import Assignment
from cardlab_classroom.reports import alike, answers, returning
from cardlab_classroom.reports.gradebook import Gradebook
from cardlab_classroom.reports.nameless import Scrubber, names_in
from cardlab_classroom.rows import Row

__all__ = ["BY_HAND", "ClassReport", "Gradebook"]
BY_HAND = "Not in the platform's zip of feedback, so return these by hand"


class ClassReport:
    """A class as it stands. Filling the gradebook may add doubts and notes to its rows."""

    def __init__(self, group: Assignment, gradebook: Gradebook | None = None) -> None:
        self.group, self.gradebook = group, gradebook
        self.results = group.results()
        self.rows = self.results.rows
        self._filled, self.gradebook_remarks = gradebook.fill(self.rows) if gradebook else (b"", [])
        grouped = {key(name) for row in self.rows for name in row.group}
        self.results.missing = [e for e in self.results.missing if key(e.name) not in grouped]
        self.addresses = returning.addressed(self.rows, gradebook, group.class_list)

    @property
    def summary(self) -> str:
        """How many were graded, and how they did, in words."""
        scores = defaultdict(list)
        for row in self.rows:
            if row.score is not None:
                scores[row.out_of].append(row.score)
        waiting = sum(row.score is None for row in self.rows)
        said = f"{len(self.rows) - waiting} graded"
        if averages := [f"{fmean(scores[total]):.1f} out of {total}" for total in sorted(scores)]:
            said += f", averaging {' and '.join(averages)}"
        if waiting:
            said += f". {waiting} {'needs' if waiting == 1 else 'need'} attention"
        return f"{said}."

    @property
    def is_empty(self) -> bool:
        """Whether nobody's work could be marked, as when these are the wrong files."""
        return all(row.doubts for row in self.rows)

    @cached_property
    def lists(self) -> dict[str, list[str]]:
        """What there is to say beyond the rows, by heading."""
        lists = {
            "Not handed in": list(map(str, self.results.missing)),
            "Set aside": self.results.remarks,
            "The gradebook": self.gradebook_remarks,
            BY_HAND: [
                row.name
                for row in self.rows
                if self.addresses and not self.addresses.get(row) and row.score is not None
            ],
            "Alike in an unusual way": alike.among(self.rows, self.group.exercises),
        }
        return {heading: items for heading, items in lists.items() if items}

    @cached_property
    def _scrubber(self) -> Scrubber:
        people = [name for each in self.group.class_list for name in (each.name, *each.ids)]
        people += [each.name for each in self.gradebook.people] if self.gradebook else []
        people += names_in(list(self.results.everyone.values()), self.group.work)
        given = [t for e in self.group.exercises for t in (e.starter, e.answer, e.sheet.setup)]
        return Scrubber(people, given)

    def nameless(self, exercise: str) -> list[dict[str, object]]:
        """The class's answers, to put on a wall."""
        return [
            each.nameless(self._scrubber.scrub) for each in answers.grouped(self.rows, exercise)
        ]

    def files(self, address: str | None = None) -> dict[str, bytes]:
        """By name. `address` is where students can read the book."""
        # Jinja and Markdown are slow to load, and the desk needs them only for a download.
        from cardlab_classroom.reports.pages import all_pages

        files = {"gradebook-filled.csv": self._filled} if self.gradebook else {}
        files |= all_pages(self, address)
        files["grades.csv"] = self._grades()
        files[DECISIONS_FILE] = decisions_file.saved(self.group, self.results.everyone)
        files[CLASS_FILE] = class_file.saved(self.group)
        return files

    def feedback_for_a_room(self) -> tuple[dict[str, str], list[str]]:
        """Each page by its student's id there, and the names of those who have no score yet."""
        from cardlab_classroom.reports.pages import feedback_page  # as for `files`

        ids = {each.label: each.in_room for each in self.group.class_list if each.in_room}
        ready = [row for row in self.rows if row.score is not None]
        pages = {
            ids[name]: feedback_page(self, row)
            for row in ready
            for name in row.owners
            if name in ids
        }
        return pages, [row.name for row in self.rows if row.score is None]

    def _grades(self) -> bytes:
        names = [exercise.name for exercise in self.group.exercises]

        def line(row: Row) -> list[str | float | None]:
            status = "needs attention" if row.score is None else "graded"
            marks = [None if row.has_doubts else row.earned(name) for name in names]
            return [row.name, "; ".join(row.paths), status, row.score, row.out_of, row.note, *marks]

        header = ["student", "file", "status", "score", "out_of", "note", *names]
        return spreadsheets.written(header, map(line, self.rows))
