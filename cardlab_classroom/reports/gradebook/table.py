"""Reads an export, and finds its people.

Headers come in any language, so what is not known by its title is known by its place or contents.
"""

import csv
import io
import re
from dataclasses import dataclass, field

from cardlab_classroom import roster
from cardlab_classroom.handins.spelling import printable, squeezed
from cardlab_classroom.roster import Person, columns
from cardlab_classroom.spreadsheets import Spreadsheet, as_text, number

Lines = list[list[str]]
CANVAS_NUMBER = re.compile(r"\s*\(\d+\)$")
_IDS = {
    "Moodle": re.compile(r"[^\d#]+(\d{1,18})"),
    "Canvas": re.compile(r"(\d{1,18})(?:[.,]0+)?"),
    "Brightspace": re.compile(r"#(.+)"),
}
_CANVAS_NAMES = ("student", "studentname", "name", "lastname", "firstname")
_CANVAS_DETAILS = ("id", "sisuserid", "sisloginid", "integrationid", "rootaccount", "section")
_LINES_ABOVE = 20


@dataclass(eq=False)
class Entry(Person):
    id: str = ""
    """The platform's."""
    lines: Lines = field(default_factory=list)
    """One, unless they are listed once for each section."""


@dataclass
class _Shape:
    platform: str
    top: int
    """The header's line."""
    id: int
    names: list[int]
    details: list[int]
    """The columns that say who someone is."""


class Table:
    """Canvas's, Moodle's or Brightspace's export, or else any table of people."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name, self.file = name, Spreadsheet(name, content)
        self.above: Lines = []
        """Lines such as Canvas's Points Possible."""
        for self.separator, every in self.file.readings():  # noqa: B020
            lines = [line for line in every if sum(bool(cell.strip()) for cell in line) >= 2]
            if shape := _brightspace(lines) or _moodle(lines) or _canvas(lines):
                self._read_export(shape, lines)
                break
        else:
            self._read_list()
        roster.label(self.people)

    def _read_export(self, shape: _Shape, lines: Lines) -> None:
        self.platform, self.header, self.details = shape.platform, lines[shape.top], shape.details
        people: dict[str, Entry] = {}
        layout = columns.under(self.header, [], shape.names)
        for line in lines[shape.top + 1 :]:
            if any(cell.strip() for cell in line[len(self.header) :]):
                raise ValueError(
                    f"In {self.name}, the row that starts {line[0]!r} has more cells than the "
                    "header, so its columns cannot be trusted. Export it again."
                )
            line += [""] * (len(self.header) - len(line))
            if not (found := _IDS[self.platform].fullmatch(line[shape.id].strip())):
                self.above += [] if people else [line]
                continue
            id = found[1].lstrip("0")
            name = ", ".join(filter(None, (line[i].strip("# ") for i in shape.names)))
            person = Entry(printable(name or line[shape.id]), [id, *layout.ids_in(line)], id=id)
            first = people.setdefault(id, person)
            if first.name != person.name:
                raise ValueError(f"In {self.name}, {first.name} and {name} have the same ID.")
            first.lines.append(line)
        self.people = list(people.values())

    def _read_list(self) -> None:
        try:
            layout = columns.layout_of(self.file)
        except ValueError:
            raise ValueError(
                f"{self.name} is not an export from Canvas, Moodle or Brightspace, and it is not "
                "clear where its names are. Give it a header with First name and Last name."
            ) from None
        self.platform, self.separator = "", next(self.file.readings())[0]
        found = [(roster.person_in(line, layout), line) for line in layout.body]
        self.people = [Entry(each.name, each.ids, lines=[line]) for each, line in found if each]
        width = max((len(line) for _, line in found), default=0)
        self.header = layout.header or ["Name" if n in layout.names else "" for n in range(width)]
        self.details = [*layout.names, *layout.ids]

    def cells(self, column: int) -> list[str]:
        """What the people have in a column. There is nothing beyond the last."""
        lines = (line for person in self.people for line in person.lines)
        return [line[column].strip() for line in lines] if column < len(self.header) else []

    def add_column(self, title: str) -> int:
        self.header.append(title)
        for line in (line for person in self.people for line in person.lines):
            line.append("")
        return len(self.header) - 1

    def decimal_point(self) -> str:
        """As its own numbers have it, or else as its separator implies."""
        lines = self.above + [person.lines[0] for person in self.people]
        cells = (cell for line in lines for n, cell in enumerate(line) if n not in self.details)
        # In 1,000 the comma may not be one.
        found = (re.fullmatch(r"[\d.,\s']*\d([.,])(\d\d?|\d{4,})", cell.strip()) for cell in cells)
        return next((each[1] for each in found if each), "," if self.separator == ";" else ".")

    def as_bytes(self, column: int) -> bytes:
        lines = [line for person in self.people for line in person.lines]
        kept = list(range(len(self.header)))
        if self.platform in ("Canvas", "Brightspace"):
            # A blank is a change there, and would erase a mark that was given since the export.
            kept = sorted({*self.details, column})
            lines = [line for line in lines if line[column].strip()]
        table = [[line[n] for n in kept] for line in [self.header, *self.above, *lines]]
        if not self.platform:  # it will be opened in a spreadsheet
            table = [[c if number(c) is not None else as_text(c) for c in line] for line in table]
        text, newline = io.StringIO(), "\r\n" if "\r\n" in self.file.text else "\n"
        csv.writer(text, delimiter=self.separator, lineterminator=newline).writerows(table)
        # A comment, which Moodle reads as HTML, may hold what the encoding lacks.
        return text.getvalue().encode(self.file.encoding, "xmlcharrefreplace")


def _headers(lines: Lines) -> list[tuple[int, list[str]]]:
    return [(top, list(map(squeezed, line))) for top, line in enumerate(lines[:_LINES_ABOVE])]


def _column(lines: Lines, place: int) -> list[str]:
    return [line[place].strip() if place < len(line) else "" for line in lines]


def _brightspace(lines: Lines) -> _Shape | None:
    for top, titles in _headers(lines):
        if "endoflineindicator" in titles:
            names = [titles.index(t) for t in ("lastname", "firstname") if t in titles]
            logins = [titles.index(t) for t in ("username", "orgdefinedid") if t in titles]
            others = [n for n, title in enumerate(titles) if title in ("email", titles[-1])]
            return _Shape(
                "Brightspace",
                top,
                (logins or [0])[-1],
                names or logins[:1],
                names + logins + others,
            )
    return None


def _moodle(lines: Lines) -> _Shape | None:
    """Every line starts with one word and a number, and has the same maximum grade."""
    for top, titles in _headers(lines):
        body = [line for line in lines[top + 1 :] if line != lines[top]]
        id = titles.index("identifier") if "identifier" in titles else 0
        ids = [cell for cell in _column(body, id) if _IDS["Moodle"].fullmatch(cell)]
        is_one_word = len({cell.rstrip("0123456789") for cell in ids}) == 1
        most = maximum_column(body, len(titles))
        if not is_one_word or not (
            "identifier" in titles or (most and len(ids) == len(body) and len(lines[top]) > 3)
        ):
            continue
        # The name comes next. If the marking is blind, a status does, which people share.
        second = _column(body, 1)
        has_names = 2 * len(set(second)) > len(second) and (most or 0) > 3
        names = [titles.index("fullname")] if "fullname" in titles else []
        names = names or ([1] if has_names and "identifier" not in titles else [])
        return _Shape("Moodle", top, id, names, [id, *names])
    return None


def maximum_column(body: Lines, width: int) -> int | None:
    """Moodle's has the same decimal for everybody, or the steps of a scale, a line each."""

    def is_maximum(cells: set[str]) -> bool:
        return len(cells) == 1 and bool(re.fullmatch(r"[\d.,\s']+[.,]\d+|\D.*\n[^<]*", min(cells)))

    found = [n for n in range(2, width) if is_maximum(set(_column(body, n)))]
    return next((n for n in found if n + 1 not in found), None)


def _canvas(lines: Lines) -> _Shape | None:
    for top, titles in _headers(lines):
        numbered = [n for n, title in enumerate(lines[top]) if CANVAS_NUMBER.search(title)]
        names = [n for n, title in enumerate(titles) if title in _CANVAS_NAMES]
        if "id" in titles and names and (numbered or "section" in titles):
            details = [n for n, title in enumerate(titles) if title in _CANVAS_DETAILS]
            return _Shape("Canvas", top, titles.index("id"), names, names + details)
        for id in (1, 2) if numbered else ():  # after a name in one column, or in two
            if id < numbered[0] and _IDS["Canvas"].fullmatch(_column(lines[-1:], id)[0]):
                return _Shape("Canvas", top, id, list(range(id)), list(range(numbered[0])))
    return None
