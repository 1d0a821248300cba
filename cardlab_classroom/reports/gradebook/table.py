"""Reads an export, finds its people, and writes it back as it was.

Headers come in any language, so what is not known by its title is known by what it holds.
"""

import csv
import io
import re
from dataclasses import dataclass
from itertools import takewhile

from cardlab_classroom.handins.spelling import printable, squeezed
from cardlab_classroom.spreadsheets import NUMBER, CsvFile

_PARTICIPANT = re.compile(r"(\D+)(\d{1,18})")
_CANVAS_ID = re.compile(r"(\d{1,18})(?:[.,]0+)?")
_NAMES = {"student", "studentname", "fullname", "lastname", "firstname", "surname", "name"}
_GROUPS = {"group", "groupname", "gruppe", "groupe", "grupo", "gruppo", "groep", "grupa", "ryhma"}
_LOGINS = {"sisuserid", "sisloginid", "username", "idnumber"}
_OTHER_DETAILS = {"id", "identifier", "section", "integrationid", "rootaccount", "status"}


@dataclass(eq=False)
class Person:
    id: str
    name: str
    """Empty if the marking is blind."""
    called: str
    """What Moodle calls anyone, such as "Participant"."""
    group: str
    logins: set[str]
    lines: list[list[str]]
    """One, unless they are listed once for each section."""

    def __str__(self) -> str:
        return printable(self.name or f"{self.called} {self.id}")


Layout = tuple[int, str, int, list[int]]
"""The header's line, the platform, the column of ids, and the columns of names."""


class Table:
    def __init__(self, name: str, content: bytes) -> None:
        if content.startswith((b"PK", b"\xd0\xcf")):
            raise ValueError(f"{name} is a spreadsheet file. Use the platform's CSV export.")
        self.name, self.file = name, CsvFile(name, content)
        for separator, every_line in self.file.readings():
            self.separator, self._lines = separator, every_line
            lines = [line for line in every_line if sum(bool(cell.strip()) for cell in line) >= 2]
            if layout := _by_titles(lines) or _by_contents(lines):
                top, self.platform, self._id, self._names = layout
                self.header, self._body = lines[top], lines[top + 1 :]
                if any(map(self._id_in, self._body)):
                    break
        else:
            raise ValueError(
                f"{name} is not a Canvas gradebook export or a Moodle grading worksheet: it "
                "needs a header, then rows that start with a name and an ID, or 'Participant 123'."
            )
        self._find_people()

    def _id_in(self, line: list[str]) -> str:
        pattern = _CANVAS_ID if self.platform == "Canvas" else _PARTICIPANT
        match = pattern.fullmatch(line[self._id].strip()) if len(line) > self._id else None
        return str(int(match.groups()[-1])) if match else ""

    def _find_people(self) -> None:
        titles = self.titles = list(map(squeezed, self.header))
        groups = [i for i, title in enumerate(titles) if title in _GROUPS]
        logins = [i for i, title in enumerate(titles) if title in _LOGINS or "email" in title]
        others = [i for i, title in enumerate(titles) if title in _OTHER_DETAILS]
        self.details = {self._id, *self._names, *groups, *logins, *others}
        """The columns that say who someone is."""
        self.above = list(takewhile(lambda line: not self._id_in(line), self._body))
        """Lines such as Canvas's Points Possible."""
        people: dict[str, Person] = {}
        for line in self.above:
            line += [""] * (len(titles) - len(line))
        for line in filter(self._id_in, self._body):
            if any(cell.strip() for cell in line[len(titles) :]):
                raise ValueError(
                    f"In {self.name}, the row that starts {line[0]!r} has more cells than the "
                    "header, so its columns cannot be trusted. Export it again."
                )
            line += [""] * (len(titles) - len(line))
            person = Person(
                self._id_in(line),
                ", ".join(filter(None, (line[i].strip() for i in self._names))),
                line[self._id].strip().rstrip("0123456789").strip(),
                line[groups[0]].strip() if groups else "",
                {line[i].partition("@")[0].strip().casefold() for i in logins} - {""},
                [],
            )
            first = people.setdefault(person.id, person)
            if first.name != person.name:
                raise ValueError(f"In {self.name}, {first} and {person} have the same ID.")
            first.lines.append(line)
        self.people = list(people.values())

    def cells(self, column: int) -> list[str]:
        """What the people have in a column. There is nothing beyond the last."""
        lines = (line for person in self.people for line in person.lines)
        return [line[column].strip() for line in lines] if column < len(self.header) else []

    def decimal_point(self) -> str:
        """As its own numbers have it, or else as its separator implies."""
        columns = [i for i in range(len(self.header)) if i not in self.details]
        lines = self.above + [person.lines[0] for person in self.people]
        found = (NUMBER.fullmatch(line[i].strip()) for line in lines for i in columns)
        # In 1,000 the comma may not be one.
        points = (match[1][0] for match in found if match and match[1] and len(match[1]) != 4)
        return next(points, "," if self.separator == ";" else ".")

    def as_bytes(self) -> bytes:
        text, newline = io.StringIO(), "\r\n" if "\r\n" in self.file.text else "\n"
        csv.writer(text, delimiter=self.separator, lineterminator=newline).writerows(self._lines)
        # A comment, which Moodle reads as HTML, may hold what the encoding lacks.
        return text.getvalue().encode(self.file.encoding, "xmlcharrefreplace")


def _by_titles(lines: list[list[str]]) -> Layout | None:
    for top, line in enumerate(lines[:20]):
        titles = list(map(squeezed, line))
        names = [i for i, title in enumerate(titles) if title in _NAMES]
        if "identifier" in titles:
            return top, "Moodle", titles.index("identifier"), names
        if "id" in titles and names:
            return top, "Canvas", titles.index("id"), names
    return None


def _by_contents(lines: list[list[str]]) -> Layout | None:
    """The header is the first line with three cells filled, and a person's is soon after it."""
    top = next((n for n, line in enumerate(lines) if len(line) > 2 and all(line[:3])), len(lines))
    for number, line in enumerate(lines[top + 1 : 20], start=top + 1):
        if len(line) < 3 or not line[0].strip():
            continue
        if _is_moodle(lines[number:]):
            return top, "Moodle", 0, [1]
        for id in (1, 2):  # after a name in one column, or in two
            if _CANVAS_ID.fullmatch(line[id].strip()):
                return top, "Canvas", id, list(range(id))
    return None


def _is_moodle(lines: list[list[str]]) -> bool:
    """Every line starts with the same word, and then a number."""
    found = [_PARTICIPANT.fullmatch(line[0].strip()) for line in lines]
    return bool(found[0]) and len({match[1] for match in found if match}) == 1
