"""Which column takes the marks, and what it is out of."""

import re
from collections.abc import Collection

from cardlab_classroom.handins.spelling import words
from cardlab_classroom.reports.gradebook.table import Table
from cardlab_classroom.spreadsheets import number
from cardlab_tutor.exercises import Catalogue, Worksheet

_CANVAS_ID = re.compile(r"\s*\(\d+\)$")
_GRADE = {"grade", "bewertung", "note", "calificación", "valutazione", "cijfer", "nota", "ocena"}
_SCALE = {"scale", "skala", "barème", "escala", "scala", "schaal", "asteikko"}
_FILLER = {"a", "the", "worksheet", "chapter", "week", "homework", "hw", "lab", "assignment"}


def find(
    table: Table, wanted: str | None, sheets: Collection[Worksheet], catalogue: Catalogue
) -> int:
    """The column that is asked for, or the only one that it can be."""
    titles = {
        i: " ".join(title.casefold().split())
        for i, title in enumerate(table.header)
        if title.strip() and i not in table.details
    }
    if wanted:
        asked = " ".join(wanted.casefold().split())
        choices = found = [i for i, t in titles.items() if asked in (t, _CANVAS_ID.sub("", t))]
    elif table.platform == "Moodle":
        choices = found = _moodle_grades(table, titles)
    else:
        choices = _assignments(table, titles)
        found = _for_worksheet({i: titles[i] for i in choices}, sheets, catalogue)
    if len(found) != 1:
        listed = ", ".join(repr(table.header[i]) for i in choices or titles)
        advice = f"Give --column one of: {listed}." if listed else "It has none for an assignment."
        raise ValueError(f"Which column of {table.name} takes the marks? {advice}")
    return found[0]


def maximum(table: Table, column: int) -> float | None:
    if table.platform == "Canvas":
        return next(filter(None, (number(line[column]) for line in table.above)), None)
    # Moodle says what a grade may be in the next column, unless that has been moved.
    titles = [title.strip().casefold() for title in table.header]
    known = (i for i, title in enumerate(titles) if title == "maximum grade" or title in _SCALE)
    limits = next(known, column + 1)
    if _is_scale(table, limits):
        raise ValueError(
            f"{table.name} is graded on a named scale, and a number would mean nothing there. Set "
            "the assignment's grade type to Point and export it again, or leave out --gradebook."
        )
    return _same_number(table, limits)


def for_comments(table: Table) -> int | None:
    is_there = table.platform == "Moodle" and "feedbackcomments" in table.titles
    return table.titles.index("feedbackcomments") if is_there else None


def _moodle_grades(table: Table, titles: dict[int, str]) -> list[int]:
    """Grade comes just before Maximum grade, which is the same number for everybody."""
    found = [i for i, title in titles.items() if title in _GRADE]
    return found or [i for i in titles if _same_number(table, i + 1) or _is_scale(table, i + 1)]


def _same_number(table: Table, column: int) -> float | None:
    values = set(map(number, table.cells(column)))
    return values.pop() if len(values) == 1 else None


def _is_scale(table: Table, column: int) -> bool:
    """Moodle lists a scale's steps, a line each, in the cell where the maximum would be."""
    cells = set(table.cells(column))
    is_titled = bool(cells) and table.header[column].strip().casefold() in _SCALE
    return is_titled or (len(cells) == 1 and "\n" in cells.pop())


def _assignments(table: Table, titles: dict[int, str]) -> list[int]:
    """Canvas gives each an id and points. One that the teacher has added may lack either."""
    found = [
        i
        for i, title in titles.items()
        if _CANVAS_ID.search(title) or any(number(line[i]) is not None for line in table.above)
    ]
    if found or "section" not in map(str.casefold, table.header):
        return found
    is_total = re.compile(r"(current|final) (score|points|grade)$").search
    return [i for i, title in titles.items() if not is_total(title)]


def _subject(title: str) -> set[str]:
    return {word for word in words(title) if not word.isdigit()} - _FILLER


def _for_worksheet(
    titles: dict[int, str], sheets: Collection[Worksheet], catalogue: Catalogue
) -> list[int]:
    """That a column is empty says nothing: next week's is empty too."""

    def subjects(among: Collection[Worksheet]) -> list[set[str]]:
        return [found for s in among for name in (s.name, s.title) if (found := _subject(name))]

    ours = subjects(sheets)
    if len(titles) == 1:
        others = [each for each in subjects(catalogue.worksheets.values()) if each not in ours]
        return [i for i, title in titles.items() if not ours or _subject(title) not in others]
    alike = [i for i, title in titles.items() if any(each <= _subject(title) for each in ours)]
    is_plain = len(sheets) == len(alike) == 1 and _subject(titles[alike[0]]) in ours
    return alike if is_plain and not _numbers_clash(titles[alike[0]], *sheets) else []


def _numbers_clash(title: str, sheet: Worksheet) -> bool:
    """Quiz 2 is not Quiz 3, though Week 5: Cutting may well be 04-cutting."""
    theirs, ours = (
        {int(word[:9]) for word in words(text) if word.isdigit()}
        for text in (_CANVAS_ID.sub("", title), sheet.title)
    )
    return ours.isdisjoint(theirs) if ours else bool(theirs) and "quiz" in _subject(title)
