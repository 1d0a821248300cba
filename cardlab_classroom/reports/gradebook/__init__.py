"""Fills marks into a copy of a Canvas export or a Moodle grading worksheet."""

from collections import Counter
from collections.abc import Sequence

from cardlab.display.svg import safe
from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.reports.gradebook import columns
from cardlab_classroom.reports.gradebook.register import Register
from cardlab_classroom.reports.gradebook.table import Person, Table
from cardlab_classroom.rows import Row, tidy
from cardlab_classroom.spreadsheets import as_text, number
from cardlab_tutor.exercises import Catalogue, Exercise


class Gradebook:
    """A `ValueError` on making one says why it cannot be filled, before any marking is done."""

    MOST_MEGABYTES = 20

    def __init__(
        self,
        name: str,
        content: bytes,
        exercises: Sequence[Exercise],
        catalogue: Catalogue,
        *,
        column: str | None = None,
        scale: bool = False,
        overwrite: bool = False,
    ) -> None:
        self._overwrite = overwrite
        self.clashes: list[str] = []
        """Once it is filled: the marks that were there, and that differ from the new ones."""
        self._table = Table(name, content)
        sheets = {exercise.sheet for exercise in exercises}
        self._column = columns.find(self._table, column, sheets, catalogue)
        self._total = tidy(sum(exercise.points for exercise in exercises))
        self._point = self._table.decimal_point()
        self._maximum = columns.maximum(self._table, self._column)
        if scale and not self._maximum:
            raise ValueError(
                "The gradebook does not give a maximum, so there is nothing to --scale to."
            )
        self._scaled_to = self._maximum if scale else None

    @property
    def people(self) -> list[str]:
        return list(map(Register(self._table).label, self._table.people))

    def fill(self, rows: Sequence[Row]) -> tuple[bytes, list[str]]:
        """The filled-in file, and remarks. A row whose owner is in doubt is told so."""
        table, register = self._table, Register(self._table)
        matches = {row: register.match(row) for row in rows}
        # A stray picture that is named for someone does not dispute their mark.
        work = [row for row in rows if row.student.has_work]
        claims = Counter(person for row in work for person in matches[row].people)
        remarks, filled = [], 0
        for row, match in matches.items():
            row.group = list(map(register.label, match.people)) if len(match.people) > 1 else []
            who = f"{row.name} ({row.paths[-1]})"
            shared = [person for person in match.people if claims[person] > 1]
            if doubt := match.doubt or (shared and f"Another hand-in also matches {shared[0]}."):
                row.owner_doubts.append(doubt)
                row.candidates = row.candidates or list(map(register.label, match.candidates))
                remarks.append(f"Could not match {who}: it needs attention.")
            elif not match.people and not row.owner_doubts:
                remarks.append(f"Could not match {who}: not in the gradebook.")
            elif row.score is None:
                remarks.append(f"No new mark for {who}: it needs attention.")
            else:
                if len(match.people) > 1:
                    members = "; ".join(map(str, match.people))
                    row.notes.append(f"A group's mark, for {members}.")
                value = (
                    row.score * self._scaled_to / (row.out_of or 1)
                    if self._scaled_to
                    else row.score
                )
                filled += sum([self._enter(person, value, remarks) for person in match.people])
                for person in match.people:
                    self._comment(person, row, remarks)
        found = {person for match in matches.values() for person in match.people}
        remarks += [f"No hand-in matched {each}." for each in table.people if each not in found]

        title = table.header[self._column].strip()
        done = f"gradebook-filled.csv: {filled} of {len(table.people)} marks in {title!r}."
        if not found:
            done += " Is it the right gradebook?"
        if self.clashes and not self._overwrite:
            remarks.append("To replace the marks or comments that were kept, add --overwrite.")
        totals = sorted({row.out_of for row in rows if row.score is not None} or {self._total})
        listed = " or ".join(map(str, totals))
        if any(totals) and self._maximum and not self._scaled_to and totals != [self._maximum]:
            remarks.append(
                f"Careful: these marks are out of {listed}, and {table.platform} expects "
                f"them out of {self._maximum:g}. Add --scale to convert them."
            )
        elif len(totals) > 1 and not self._scaled_to:
            remarks.append(f"Careful: these marks are out of {listed}. The notes say whose.")
        return table.as_bytes(), [printable(remark) for remark in (done, *remarks)]

    def _enter(self, person: Person, score: float, remarks: list[str]) -> bool:
        value = round(score, 2)
        mark = f"{value:.2f}".rstrip("0").rstrip(".").replace(".", self._point)
        held = {line[self._column].strip() for line in person.lines} - {"", "-"}
        for cell in held:
            if number(cell) is None:  # such as EX, for excused
                remarks.append(f"Kept {cell!r} for {person}, whose work would get {mark}.")
                return False
        for cell in sorted(cell for cell in held if number(cell) != value):
            self.clashes.append(printable(f"{person} has {cell}, and would get {mark}."))
            if not self._overwrite:
                remarks.append(f"Kept {cell} for {person}, whose work would get {mark}.")
                return False
            remarks.append(f"Replaced {cell} with {mark} for {person}.")
        for line in person.lines:
            line[self._column] = mark
        return True

    def _comment(self, person: Person, row: Row, remarks: list[str]) -> None:
        column = columns.for_comments(self._table)
        said = [f"{name}: {text}" if name else text for name, text in row.comments.items()]
        if column is None or not said:
            return
        html = as_text("<br>".join(map(safe, "\n".join(said).split("\n"))))
        for line in person.lines:
            if line[column].strip() not in ("", html) and not self._overwrite:
                self.clashes.append(printable(f"{person} has another comment."))
                remarks.append(f"Kept the comment that the gradebook has for {person}.")
            else:
                line[column] = html
