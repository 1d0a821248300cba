"""Fills marks into a copy of a platform's export, or of any table of the class."""

from collections import Counter
from collections.abc import Sequence

from cardlab.display.svg import safe
from cardlab_classroom.handins.spelling import is_made_of, printable, squeezed, words
from cardlab_classroom.marks import owners
from cardlab_classroom.marks.assignment import Assignment, matcher_for
from cardlab_classroom.reports.gradebook import columns
from cardlab_classroom.reports.gradebook.table import Entry, Table
from cardlab_classroom.roster.matching import Match
from cardlab_classroom.rows import Row, tidy
from cardlab_classroom.spreadsheets import as_text, number


class Gradebook:
    """A `ValueError` on making one says why it cannot be filled, before any marking is done."""

    MOST_MEGABYTES = 20

    def __init__(
        self,
        name: str,
        content: bytes,
        assignment: Assignment,
        *,
        column: str | None = None,
        scale: bool = False,
        overwrite: bool = False,
    ) -> None:
        self._overwrite, self._table, work = overwrite, Table(name, content), assignment.work
        self.platform, self.people = self._table.platform, self._table.people
        self._matcher = matcher_for(self.people, assignment.students, work)
        self._by_id = {person.id: person for person in self.people}
        self._listed = {person.label: person for person in assignment.class_list}
        self.owners: dict[Row, list[Entry]] = {}
        self.clashes: list[str] = []
        """Once it is filled: the marks that were there, and that differ from the new ones."""
        self._remarks = self._table.file.cautions()
        sheets = work.own or list({exercise.sheet: None for exercise in work.exercises})
        titles = [text for sheet in sheets if not sheets[1:] for text in (sheet.name, sheet.title)]
        self._column = columns.find(self._table, column, [assignment.title, *titles])
        self._total = tidy(sum(exercise.points for exercise in work.exercises))
        self._point = self._table.decimal_point()
        self._maximum = columns.maximum(self._table, self._column, self._point)
        if scale and not self._maximum:
            raise ValueError(
                "The gradebook does not give a maximum, so there is nothing to --scale to."
            )
        self._scaled_to = self._maximum if scale else None

    def fill(self, rows: Sequence[Row]) -> tuple[bytes, list[str]]:
        """The filled-in file, and remarks. A row whose owner is in doubt is told so."""
        matches = {row: self._match(row) for row in rows}
        self.owners = {row: match.people for row, match in matches.items()}
        # A stray picture that is named for someone does not dispute their mark.
        claims = Counter(p for row in rows if row.student.has_work for p in self.owners[row])
        for row, match in matches.items():
            row.group = [person.label for person in match.people if match.people[1:]]
            shared = [person for person in match.people if claims[person] > 1]
            if shared and not row.owner_doubts:
                row.owner_doubts.append(owners.two_handins(shared[0].label))
            if match.why:
                owners.ask(
                    row,
                    Match(
                        [],
                        [*match.candidates],
                        f"In the gradebook, {match.why[0].lower()}{match.why[1:]}",
                    ),
                )
        filled = sum(map(self._fill_row, rows))
        matched = {person for people in self.owners.values() for person in people}
        self._remarks += [f"No hand-in matched {e.label}." for e in self.people if e not in matched]
        if self.clashes and not self._overwrite:
            self._remarks.append(
                "To replace the marks or comments that were kept, add --overwrite."
            )
        if not self._scaled_to:
            self._compare_totals(rows)

        title = self._table.header[self._column].strip()
        done = f"gradebook-filled.csv: {filled} of {len(self.people)} marks in {title!r}."
        if not matched:
            done += " Is it the right gradebook?"
        return self._table.as_bytes(self._column), list(map(printable, [done, *self._remarks]))

    def _match(self, row: Row) -> Match[Entry]:
        """The teacher's word comes first, then this platform's id, then the class list's word."""
        student = row.student
        if student.platform == self.platform in ("Canvas", "Moodle") and not row.is_assigned:
            return self._uploader(row)
        if not row.owners:
            return self._matcher.of(student)
        people = []
        for owner in row.owners:
            listed = self._listed.get(owner)
            emails = [each for each in (listed.ids if listed else []) if "@" in each]
            match = self._matcher.typed(emails)
            match = match if len(match.people) == 1 else self._matcher.typed([owner])
            if not match.people:
                near = match if match.why else self._matcher.near(owner)
                return (
                    near if near.why or not row.owners[1:] else Match(why=f"There is no {owner}.")
                )
            people += match.people
        return Match(list(dict.fromkeys(people)))

    def _uploader(self, row: Row) -> Match[Entry]:
        """A group's upload has its name, and a number that may be anybody's. So both must agree."""
        student = row.student
        name = student.name.removesuffix(f" {student.id}")
        person = self._by_id.get(student.id)
        is_listed = bool(row.owners) and self._matcher.typed(row.owners).people == [person]
        if person and (name == student.id or is_listed or _is_called(person, name)):
            return Match([person])
        cells = {p: c for p in self.people for c in p.lines[0] if squeezed(c) == squeezed(name)}
        members = [p for p in cells if self.platform == "Moodle" and not _is_called(p, name)]
        if members and len({cells[each] for each in members}) == 1:  # Group 1.1 is not Group 11
            return Match(members)
        # Canvas gives a group's name and one member's id. Only the signature has the rest.
        signed = self._matcher.of(student).people
        if self.platform == "Canvas" and signed[1:] and person in signed:
            return Match(signed)
        if not person:
            return Match()
        why = (
            f"{student.id} is {person.label}, but this is from {name}. If it is a group's, say "
            "whose it is, with ; between the names."
        )
        return Match([], [person], why)

    def _fill_row(self, row: Row) -> int:
        """How many people are given its mark."""
        who, score, people = f"{row.name} ({row.paths[-1]})", row.score, self.owners[row]
        if score is None:
            self._remarks.append(f"No new mark for {who}: it needs attention.")
            return 0
        if not people:
            self._remarks.append(f"Could not match {who}: not in the gradebook.")
        if row.group:
            row.notes.append(f"A group's mark, for {'; '.join(row.group)}.")
        if self._scaled_to:
            score = score * self._scaled_to / (row.out_of or 1)
        return sum(self._enter(person, row, round(score, 2)) for person in people)

    def _compare_totals(self, rows: Sequence[Row]) -> None:
        totals = sorted({row.out_of for row in rows if row.score is not None} or {self._total})
        careful = f"Careful: these marks are out of {' or '.join(map(str, totals))}"
        if any(totals) and self._maximum and totals != [self._maximum]:
            self._remarks.append(
                f"{careful}, and {self.platform} expects them out of {self._maximum:g}. "
                "Add --scale to convert them."
            )
        elif len(totals) > 1:
            self._remarks.append(f"{careful}. The notes say whose.")

    def _enter(self, person: Entry, row: Row, score: float) -> bool:
        who = person.label
        mark = f"{score:.2f}".rstrip("0").rstrip(".").replace(".", self._point)
        if columns.is_locked(self._table, person):
            self._remarks.append(
                f"Moodle has locked the grade of {who}, whose work would get {mark}."
            )
            return False
        self._comment(person, row)
        held = {line[self._column].strip() for line in person.lines} - {"", "-"}
        for cell in sorted(cell for cell in held if number(cell, self._point) != score):
            if number(cell, self._point) is None:  # such as EX, for excused
                self._remarks.append(f"Kept {cell!r} for {who}, whose work would get {mark}.")
                return False
            self.clashes.append(printable(f"{who} has {cell}, and would get {mark}."))
            if not self._overwrite:
                self._remarks.append(f"Kept {cell} for {who}, whose work would get {mark}.")
                return False
            self._remarks.append(f"Replaced {cell} with {mark} for {who}.")
        for line in person.lines:
            line[self._column] = mark
        return True

    def _comment(self, person: Entry, row: Row) -> None:
        said = [f"{name}: {text}" if name else text for name, text in row.comments.items()]
        if not said or self.platform != "Moodle":
            return
        if (column := columns.for_comments(self._table)) is None:
            self._remarks.append(f"It has no column for your comments on {person.label}.")
            return
        html = "<br>".join(map(safe, "\n".join(said).split("\n")))
        # Moodle would show the apostrophe that keeps a spreadsheet from running a formula.
        html = html if as_text(html) == html else f"&#{ord(html[0])};{html[1:]}"
        for line in person.lines:
            if line[column].strip() not in ("", html) and not self._overwrite:
                self.clashes.append(printable(f"{person.label} has another comment."))
                self._remarks.append(f"Kept the comment that the gradebook has for {person.label}.")
            else:
                line[column] = html


def _is_called(person: Entry, name: str) -> bool:
    """Whether the name in a platform's file name is this person's, and not their group's."""
    is_blind = any(squeezed(cell) == f"{squeezed(name)}{person.id}" for cell in person.lines[0])
    # Canvas drops all but ASCII from some names, and Moodle may add to them.
    known, plain = words(person.name), words(person.name.encode("ascii", "ignore").decode())
    return is_blind or set(known) <= set(words(name)) or is_made_of(name, known + plain)
