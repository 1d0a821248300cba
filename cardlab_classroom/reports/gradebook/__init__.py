"""Fills marks into a copy of a Canvas export or a Moodle grading worksheet."""

from collections import Counter
from collections.abc import Sequence

from cardlab.display.svg import safe
from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.reports.gradebook import columns
from cardlab_classroom.reports.gradebook.register import Owners, Register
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
        self._overwrite, self._table = overwrite, Table(name, content)
        self._register = Register(self._table)
        self.people = list(map(self._register.label, self._table.people))
        self.clashes: list[str] = []
        """Once it is filled: the marks that were there, and that differ from the new ones."""
        self._remarks = self._table.file.cautions()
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

    def fill(self, rows: Sequence[Row]) -> tuple[bytes, list[str]]:
        """The filled-in file, and remarks. A row whose owner is in doubt is told so."""
        owners = {row: self._register.match(row) for row in rows}
        # A stray picture that is named for someone does not dispute their mark.
        claims = Counter(p for row in rows if row.student.has_work for p in owners[row].people)
        filled = 0
        for row in rows:
            self._tell(row, owners[row], claims)
            filled += self._fill_row(row, owners[row])
        everyone = self._table.people
        matched = {person for each in owners.values() for person in each.people}
        self._remarks += [f"No hand-in matched {each}." for each in everyone if each not in matched]
        if self.clashes and not self._overwrite:
            self._remarks.append(
                "To replace the marks or comments that were kept, add --overwrite."
            )
        if not self._scaled_to:
            self._compare_totals(rows)

        title = self._table.header[self._column].strip()
        done = f"gradebook-filled.csv: {filled} of {len(everyone)} marks in {title!r}."
        if not matched:
            done += " Is it the right gradebook?"
        return self._table.as_bytes(), list(map(printable, [done, *self._remarks]))

    def _tell(self, row: Row, owners: Owners, claims: Counter[Person]) -> None:
        """Put on a row what the gradebook says about whose it is."""
        if len(owners.people) > 1:
            row.group = list(map(self._register.label, owners.people))
        if shared := [person for person in owners.people if claims[person] > 1]:
            owners.doubt = f"Another hand-in also matches {shared[0]}."
        if owners.doubt:
            row.owner_doubts.append(owners.doubt)
            row.candidates = row.candidates or list(map(self._register.label, owners.candidates))

    def _fill_row(self, row: Row, owners: Owners) -> int:
        """How many people are given its mark."""
        who, score = f"{row.name} ({row.paths[-1]})", row.score
        if owners.doubt:
            self._remarks.append(f"Could not match {who}: it needs attention.")
        elif not owners.people and not row.owner_doubts:
            self._remarks.append(f"Could not match {who}: not in the gradebook.")
        elif score is None:
            self._remarks.append(f"No new mark for {who}: it needs attention.")
        else:
            if row.group:
                row.notes.append(f"A group's mark, for {'; '.join(map(str, owners.people))}.")
            if self._scaled_to:
                score = score * self._scaled_to / (row.out_of or 1)
            entered = [self._enter(person, score) for person in owners.people]
            for person in owners.people:
                self._comment(person, row)
            return sum(entered)
        return 0

    def _compare_totals(self, rows: Sequence[Row]) -> None:
        totals = sorted({row.out_of for row in rows if row.score is not None} or {self._total})
        careful = f"Careful: these marks are out of {' or '.join(map(str, totals))}"
        if any(totals) and self._maximum and totals != [self._maximum]:
            self._remarks.append(
                f"{careful}, and {self._table.platform} expects them out of {self._maximum:g}. "
                "Add --scale to convert them."
            )
        elif len(totals) > 1:
            self._remarks.append(f"{careful}. The notes say whose.")

    def _enter(self, person: Person, score: float) -> bool:
        value = round(score, 2)
        mark = f"{value:.2f}".rstrip("0").rstrip(".").replace(".", self._point)
        held = {line[self._column].strip() for line in person.lines} - {"", "-"}
        for cell in held:
            if number(cell) is None:  # such as EX, for excused
                self._remarks.append(f"Kept {cell!r} for {person}, whose work would get {mark}.")
                return False
        for cell in sorted(cell for cell in held if number(cell) != value):
            self.clashes.append(printable(f"{person} has {cell}, and would get {mark}."))
            if not self._overwrite:
                self._remarks.append(f"Kept {cell} for {person}, whose work would get {mark}.")
                return False
            self._remarks.append(f"Replaced {cell} with {mark} for {person}.")
        for line in person.lines:
            line[self._column] = mark
        return True

    def _comment(self, person: Person, row: Row) -> None:
        column = columns.for_comments(self._table)
        said = [f"{name}: {text}" if name else text for name, text in row.comments.items()]
        if column is None or not said:
            return
        html = as_text("<br>".join(map(safe, "\n".join(said).split("\n"))))
        for line in person.lines:
            if line[column].strip() not in ("", html) and not self._overwrite:
                self.clashes.append(printable(f"{person} has another comment."))
                self._remarks.append(f"Kept the comment that the gradebook has for {person}.")
            else:
                line[column] = html
