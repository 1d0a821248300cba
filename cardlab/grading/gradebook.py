"""Fills marks into a copy of a Canvas or Moodle export.

Headers come in any language, so columns are recognised by what they hold.
"""

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import product
from pathlib import Path

from cardlab._files import decode, read_small
from cardlab.grading.marks import Row
from cardlab.grading.students import Student

_MOST_MEGABYTES = 20
_PARTICIPANT = re.compile(r"[^\d]+(\d+)")
_CANVAS_ID = re.compile(r"(\d+)(?:[.,]0+)?")
_CANVAS_ASSIGNMENT = re.compile(r".*\(\d+\)")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_GRADE = {"grade", "bewertung", "note", "calificación", "valutazione", "cijfer", "nota", "ocena"}


class Gradebook:
    def __init__(self, path: Path, column: str | None) -> None:
        content = read_small(path, _MOST_MEGABYTES)
        if content.startswith((b"PK", b"\xd0\xcf")):
            raise ValueError(f"{path.name} is a spreadsheet file. Use the platform's CSV export.")
        self._name = path.name
        text, self._encoding = decode(content)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._separator = max(",;\t|", key=lambda separator: _columns(text, separator))
        try:
            self._table, self._order = _split(text, self._separator)
        except csv.Error as error:
            raise ValueError(f"{path.name} cannot be read as CSV: {error}.") from None

        self._find_people()
        self._column = self._find_column(column)
        self.column = self._header[self._column].strip()
        self.maximum = self._find_maximum()

    def _find_people(self) -> None:
        rows = [row for row in self._table if sum(bool(cell.strip()) for cell in row) >= 2]
        start = next((i for i, row in enumerate(rows) if _id_in(row)), None)
        above = [row for row in rows[:start] if sum(bool(cell.strip()) for cell in row[:3]) == 3]
        above = above or rows[:start]
        if start is None or not above:
            raise ValueError(
                f"{self._name} is not a Canvas gradebook export or a Moodle grading worksheet: it "
                "needs a header, then rows that start with a name and an ID, or 'Participant 123'."
            )
        self._header = above[0]
        self._points = rows[rows.index(self._header) + 1 : start]
        self.platform = "Canvas" if _CANVAS_ID.fullmatch(rows[start][1].strip()) else "Moodle"
        self._people = [row for row in rows[start:] if _id_in(row)]
        for row in self._points + self._people:
            row += [""] * (len(self._header) - len(row))

    def _find_column(self, wanted: str | None) -> int:
        titles = [title.strip().casefold() for title in self._header]
        places = range(len(titles))
        if wanted:
            short = [re.sub(r"\s*\(\d+\)$", "", title) for title in titles]
            found = [i for i in places if wanted.strip().casefold() in (titles[i], short[i])]
        elif self.platform == "Moodle":
            # Grade comes just before Maximum grade, which is the same number for everybody.
            found = [i for i in places if titles[i] in _GRADE]
            found = found or [i - 1 for i in places[2:] if self._constant(i)][-1:]
        else:
            found = [i for i in places if _CANVAS_ASSIGNMENT.fullmatch(titles[i])]
            after = titles.index("section") + 1 if "section" in titles else len(titles)
            found = found or [i for i in places[after:] if titles[i]]
            found = found or [i for i in places if any(_number(row[i]) for row in self._points)]
            empty = [i for i in found if not any(row[i].strip() for row in self._people)]
            found = empty if len(empty) == 1 else found
        if len(found) != 1:
            choices = ", ".join(repr(self._header[i]) for i in found or places[2:])
            raise ValueError(
                f"Which column of {self._name} takes the marks? Give --column one of: {choices}."
            )
        return found[0]

    def _constant(self, column: int) -> float | None:
        values = {_number(row[column]) if column < len(row) else None for row in self._people}
        return values.pop() if len(values) == 1 else None

    def _find_maximum(self) -> float | None:
        if self.platform == "Moodle":
            return self._constant(self._column + 1)
        return next(filter(None, (_number(row[self._column]) for row in self._points)), None)

    def fill(self, rows: list[Row], factor: float) -> tuple[bytes, list[str]]:
        """The filled-in file, and lines that say who has a new mark and who has not."""
        matches = {row: self._match(row.student) for row in rows}
        claims = Counter(id(person) for people in matches.values() for person in people)
        left, filled = [], 0
        for row, people in matches.items():
            who = f"{row.student.name} ({row.student.files[-1].path})"
            if len(people) != 1 or claims[id(people[0])] > 1:
                why = "more than one person has this name" if people else "not in the gradebook"
                left.append(f"Could not match {who}: {why}.")
            elif row.score is None:
                left.append(f"No new mark for {who}: it needs attention.")
            else:
                filled += 1
                mark = f"{round(row.score * factor, 2):g}"
                people[0][self._column] = mark.replace(".", ",") if self._separator == ";" else mark
        absent = [person for person in self._people if id(person) not in claims]
        left += [f"No hand-in matched {self._name_of(person)}." for person in absent]

        done = f"gradebook-filled.csv: {filled} of {len(self._people)} marks in {self.column!r}."
        done += " Is it the right gradebook?" * (not filled)
        text = io.StringIO()
        as_given = sorted(range(len(self._order)), key=self._order.__getitem__)
        writer = csv.writer(text, delimiter=self._separator, lineterminator=self._newline)
        writer.writerows(_rearranged(row, as_given) for row in self._table)
        return text.getvalue().encode(self._encoding), [done, *left]

    def _name_of(self, person: list[str]) -> str:
        return person[self.platform == "Moodle"].strip()

    def _match(self, student: Student) -> list[list[str]]:
        if student.platform == self.platform:
            return [person for person in self._people if _id_in(person) == int(student.id)]
        names = {
            _words(name) for name in (student.name, *(f.signed for f in student.files)) if name
        }
        return [
            person
            for person in self._people
            if _words(self._name_of(person)) in names
            or student.id in {cell.partition("@")[0] for cell in person[2:5] if cell}
        ]


def _split(text: str, separator: str) -> tuple[list[list[str]], list[int]]:
    """The rows, with the two columns that say who is who moved to the front, and their order."""
    table = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    for row, leading in product(table[:10], [("student", "id"), ("identifier", "full name")]):
        titles = [title.strip().casefold() for title in row]
        if set(leading) <= set(titles):
            order = list(dict.fromkeys([*map(titles.index, leading), *range(len(row))]))
            return [_rearranged(each, order) for each in table], order
    return table, []


def _rearranged(row: list[str], order: list[int]) -> list[str]:
    return [row[i] for i in order] + row[len(order) :] if len(row) >= len(order) else row


def _columns(text: str, separator: str) -> int:
    """How many rows would hold a student if this were the separator."""
    try:
        return sum(bool(_id_in(row)) for row in _split(text[:20_000], separator)[0])
    except csv.Error:
        return 0


def _id_in(row: list[str]) -> int | None:
    if len(row) < 3 or not row[0].strip():
        return None
    found = _CANVAS_ID.fullmatch(row[1].strip()) or _PARTICIPANT.fullmatch(row[0].strip())
    return int(found[1]) if found and row[1].strip() else None


def _number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


def _words(name: str) -> tuple[str, ...]:
    """A name without its order, capitals or accents: "Lee, Zoë" is "zoe lee"."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return tuple(sorted(re.findall(r"[^\W_]+", bare)))
