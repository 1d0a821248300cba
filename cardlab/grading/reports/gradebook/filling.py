"""Puts each mark in its person's cell, and says who has a new mark and who has not."""

from collections import Counter
from collections.abc import Sequence

from cardlab.grading.handins.names import printable
from cardlab.grading.reports.gradebook import columns
from cardlab.grading.reports.gradebook.matching import Register
from cardlab.grading.reports.gradebook.table import Person, Table, number
from cardlab.grading.rows import Row
from cardlab.practice.exercises import Catalogue, Exercise


class Gradebook:
    """A `ValueError` on making one says why it cannot be filled, before any marking is done."""

    def __init__(
        self,
        name: str,
        content: bytes,
        exercises: Sequence[Exercise],
        catalogue: Catalogue,
        *,
        column: str | None = None,
        scale: bool = False,
    ) -> None:
        self._table = Table(name, content)
        sheets = {exercise.sheet for exercise in exercises}
        self._column = columns.find(self._table, column, sheets, catalogue)
        self._total, self._point = len(exercises), self._table.decimal_point()
        self._maximum = columns.maximum(self._table, self._column)
        if scale and not self._maximum:
            raise ValueError(
                "The gradebook does not give a maximum, so there is nothing to --scale to."
            )
        self._out_of = self._maximum if scale and self._maximum else self._total

    def fill(self, rows: Sequence[Row]) -> tuple[bytes, list[str]]:
        """The filled-in file, and remarks. A row whose owner is in doubt is told so."""
        table, register = self._table, Register(self._table)
        matches = {row: register.match(row.student) for row in rows}
        # A stray picture that is named for someone does not dispute their mark.
        work = [row for row in rows if any(file.may_be_work for file in row.student.files)]
        claims = Counter(person for row in work for person in matches[row].people)
        remarks, filled = [], 0
        for row, match in matches.items():
            who = f"{row.student.name} ({row.paths[-1]})"
            shared = [person for person in match.people if claims[person] > 1]
            if doubt := match.doubt or (shared and f"Another hand-in also matches {shared[0]}."):
                row.doubt_the_owner(doubt)
                remarks.append(f"Could not match {who}: {doubt}")
            elif not match.people:
                remarks.append(f"Could not match {who}: not in the gradebook.")
            elif row.score is None:
                remarks.append(f"No new mark for {who}: it needs attention.")
            else:
                if len(match.people) > 1:
                    members = "; ".join(map(str, match.people))
                    row.notes.append(f"A group's mark, for {members}.")
                filled += sum([self._enter(person, row.score, remarks) for person in match.people])
        found = {person for match in matches.values() for person in match.people}
        remarks += [f"No hand-in matched {each}." for each in table.people if each not in found]

        title = table.header[self._column].strip()
        done = f"gradebook-filled.csv: {filled} of {len(table.people)} marks in {title!r}."
        if not found:
            done += " Is it the right gradebook?"
        if self._total and self._maximum and self._maximum != self._out_of:
            remarks.append(
                f"Careful: these marks are out of {self._total}, and {table.platform} expects "
                f"them out of {self._maximum:g}. Add --scale to convert them."
            )
        return table.as_bytes(), [printable(remark) for remark in (done, *remarks)]

    def _enter(self, person: Person, score: int, remarks: list[str]) -> bool:
        value = round(score * self._out_of / self._total, 2)
        mark = f"{value:.2f}".rstrip("0").rstrip(".").replace(".", self._point)
        held = {line[self._column].strip() for line in person.lines} - {"", "-"}
        for cell in held:
            if number(cell) is None:  # such as EX, for excused
                remarks.append(f"Kept {cell!r} for {person}, whose work would get {mark}.")
                return False
        remarks += [f"Replaced {c} with {mark} for {person}." for c in held if number(c) != value]
        for line in person.lines:
            line[self._column] = mark
        return True
