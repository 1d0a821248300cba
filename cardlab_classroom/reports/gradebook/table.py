"""Reads an export, finds its people, and writes it back as it was.

Headers come in any language, so what is not known by its title is known by what it holds.
"""

import csv
import io
import re
from dataclasses import dataclass
from itertools import takewhile

from cardlab_classroom.handins.platforms import Platform
from cardlab_classroom.handins.spelling import printable, words
from cardlab_classroom.spreadsheets import SEPARATORS, split, width
from cardlab_tutor.reading_files import decode

_PARTICIPANT = re.compile(r"(\D+)(\d{1,18})")
_CANVAS_ID = re.compile(r"(\d{1,18})(?:[.,]0+)?")
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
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


class Table:
    def __init__(self, name: str, content: bytes) -> None:
        if content.startswith((b"PK", b"\xd0\xcf")):
            raise ValueError(f"{name} is a spreadsheet file. Use the platform's CSV export.")
        self.name = name
        text, self._encoding = decode(content)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        for self.separator in sorted(SEPARATORS, key=lambda each: -width(text, each)):
            try:
                self._lines = split(text, self.separator)
            except csv.Error as error:
                raise ValueError(f"{name} cannot be read as CSV: {error}.") from None
            if self._find_header():
                break
        else:
            raise ValueError(
                f"{name} is not a Canvas gradebook export or a Moodle grading worksheet: it "
                "needs a header, then rows that start with a name and an ID, or 'Participant 123'."
            )
        self._find_people()

    def _find_header(self) -> bool:
        lines = [line for line in self._lines if sum(bool(cell.strip()) for cell in line) >= 2]
        for index, line in enumerate(lines[:20]):
            titles = _titles(line)
            names = [i for i, title in enumerate(titles) if title in _NAMES]
            if "identifier" in titles:
                return self._use(lines, index, Platform.MOODLE, titles.index("identifier"), names)
            if "id" in titles and names:
                return self._use(lines, index, Platform.CANVAS, titles.index("id"), names)
        for index, line in enumerate(lines[:20]):
            full = [i for i in range(index) if len(lines[i]) > 2 and all(lines[i][:3])]
            if not full or len(line) < 3 or not line[0].strip():
                continue
            for id in (1, 2):  # after a name in one column, or in two
                if _CANVAS_ID.fullmatch(line[id].strip()) and not _is_moodle(lines[index:]):
                    return self._use(lines, full[0], Platform.CANVAS, id, list(range(id)))
            if _is_moodle(lines[index:]):
                return self._use(lines, full[0], Platform.MOODLE, 0, [1])
        return False

    def _use(
        self, lines: list[list[str]], header: int, platform: Platform, id: int, names: list[int]
    ) -> bool:
        self.header, self._body = lines[header], lines[header + 1 :]
        self.platform, self._id, self._names = platform, id, names
        return any(map(self._id_in, self._body))

    def _id_in(self, line: list[str]) -> str:
        pattern = _CANVAS_ID if self.platform == Platform.CANVAS else _PARTICIPANT
        match = pattern.fullmatch(line[self._id].strip()) if len(line) > self._id else None
        return str(int(match.groups()[-1])) if match else ""

    def _find_people(self) -> None:
        titles = _titles(self.header)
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
        found = (_NUMBER.fullmatch(line[i].strip()) for line in self._marked() for i in columns)
        # In 1,000 the comma may not be one.
        points = (match[1][0] for match in found if match and match[1] and len(match[1]) != 4)
        return next(points, "," if self.separator == ";" else ".")

    def _marked(self) -> list[list[str]]:
        return self.above + [person.lines[0] for person in self.people]

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.separator, lineterminator=self._newline)
        writer.writerows(self._lines)
        # A comment, which Moodle reads as HTML, may hold what the encoding lacks.
        return text.getvalue().encode(self._encoding, "xmlcharrefreplace")


def _titles(line: list[str]) -> list[str]:
    return ["".join(words(title)) for title in line]


def _is_moodle(lines: list[list[str]]) -> bool:
    """Every line starts with the same word, and then a number."""
    found = [_PARTICIPANT.fullmatch(line[0].strip()) for line in lines]
    return bool(found[0]) and len({match[1] for match in found if match}) == 1
