"""Which column takes the marks, what it is out of, and where comments go."""

import re
from collections.abc import Sequence

from cardlab_classroom.handins.spelling import words
from cardlab_classroom.reports.gradebook.table import CANVAS_NUMBER, Entry, Table, maximum_column
from cardlab_classroom.spreadsheets import number
from cardlab_tutor.exercises import built_in

_BRIGHTSPACES = re.compile(r" Points Grade.*")
_BRIGHTSPACE_MAXIMUM = re.compile(r"MaxPoints:([\d.]+)")
_CANVAS_TOTAL = re.compile(r"(current|final|override) (score|points|grade)$", re.IGNORECASE)
_BRACKETED = re.compile(r"[(（].+[)）]")
# As Moodle's languages start their "No".
_NO = re.compile(r"n|н|ei$|hayır|όχι|いいえ|否|아니|لا|לא", re.IGNORECASE)


def _bare(title: str) -> str:
    return _BRIGHTSPACES.sub("", CANVAS_NUMBER.sub("", title))


def _plain(title: str) -> str:
    return " ".join(title.casefold().split())


def find(table: Table, wanted: str | None, titles: Sequence[str]) -> int:
    """The column that is asked for, or the only one that it can be. `titles` are the work's."""
    header = table.header
    free = [n for n, title in enumerate(header) if title.strip() and n not in table.details]
    choices = _assignments(table, free)
    if wanted:
        found = [n for n in free if _plain(wanted) in (_plain(header[n]), _plain(_bare(header[n])))]
    elif table.platform == "Moodle":
        found = choices
    else:
        found = [n for n in choices if any(_is_titled(header[n], each) for each in titles)]
        if not (found or table.platform):
            return table.add_column(titles[0])
        if not found and len(choices) == 1 and not _is_other_work(header[choices[0]], titles):
            found = choices
    if len(found) != 1:
        listed = ", ".join(repr(header[n]) for n in found or choices or free)
        advice = f"Give --column one of: {listed}." if listed else "It has none for an assignment."
        raise ValueError(f"Which column of {table.name} takes the marks? {advice}")
    return found[0]


def _assignments(table: Table, free: list[int]) -> list[int]:
    if table.platform == "Moodle":
        titled = [n for n in free if _plain(table.header[n]) == "grade"]
        return titled or [most - 1 for most in [_moodles_maximum(table)] if most]
    if table.platform == "Brightspace":
        return [n for n in free if _BRIGHTSPACES.search(table.header[n])]
    numbered = [n for n in free if CANVAS_NUMBER.search(table.header[n])]
    # One that the teacher has added has no number.
    with_points = [n for n in free if any(re.match(r"\d", line[n]) for line in table.above)]
    others = [n for n in free if not _CANVAS_TOTAL.search(table.header[n])]
    return sorted({*numbered, *with_points}) or others


def _is_titled(column: str, title: str) -> bool:
    """Quiz 2 is not Quiz 3, though Week 5: Cutting is Cutting."""
    parts = [_bare(column), *re.split(r":| [-–] ", _bare(column))]
    return any([w for w in words(part) if w != "worksheet"] == words(title) for part in parts)


def _is_other_work(column: str, titles: Sequence[str]) -> bool:
    def without_numbers(text: str) -> list[str]:
        return [word for word in words(text) if not word.isdigit()]

    books = (text for sheet in built_in() for text in (sheet.name, sheet.title))
    numbered = (each for each in titles if without_numbers(each) != words(each))
    is_renumbered = without_numbers(_bare(column)) in map(without_numbers, numbered)
    is_numbered = without_numbers(_bare(column)) != words(_bare(column))
    return (is_renumbered and is_numbered) or any(_is_titled(column, each) for each in books)


def _moodles_maximum(table: Table) -> int | None:
    titles = list(map(_plain, table.header))
    titled = (n for n, title in enumerate(titles) if title in ("maximum grade", "scale"))
    body = [line for person in table.people for line in person.lines]
    return next(titled, None) or maximum_column(body, len(titles))


def maximum(table: Table, column: int, point: str) -> float | None:
    if found := _BRIGHTSPACE_MAXIMUM.search(table.header[column]):
        return number(found[1])
    if table.platform != "Moodle":
        return next(filter(None, (number(line[column], point) for line in table.above)), None)
    cells = table.cells(most) if (most := _moodles_maximum(table)) else []
    if any("\n" in cell for cell in cells):
        raise ValueError(
            f"{table.name} is graded on a named scale, and a number would mean nothing there. Set "
            "the assignment's grade type to Point and export it again, or leave out --gradebook."
        )
    return number(cells[0], point) if cells else None


def _dates(table: Table) -> list[int]:
    """Moodle's two Last modified columns, whose titles end in brackets in every language."""
    return [n for n, title in enumerate(table.header) if _BRACKETED.search(title)]


def for_comments(table: Table) -> int | None:
    titles = list(map(_plain, table.header))
    if "feedback comments" in titles:
        return titles.index("feedback comments")
    after = [date + 1 for date in _dates(table)[-1:] if date + 1 < len(titles)]
    return after[0] if table.platform == "Moodle" and after else None


def is_locked(table: Table, person: Entry) -> bool:
    """Moodle's Grade can be changed comes just before its dates."""
    titles = list(map(_plain, table.header))
    titled = [n for n, title in enumerate(titles) if title == "grade can be changed"]
    most = _moodles_maximum(table) if table.platform == "Moodle" else None
    placed = [date - 1 for date in _dates(table)[:1] if most and date - 1 > most]
    return any(_NO.match(person.lines[0][column].strip()) for column in titled or placed)
