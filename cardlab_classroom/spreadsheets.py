"""CSV as spreadsheets read and write it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from cardlab_tutor.reading_files import decode

SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_LIKE_A_FORMULA = re.compile(r"'*\s*[=+@-]")


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if _LIKE_A_FORMULA.match(cell) else cell


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell


def written(header: Sequence[str], lines: Iterable[Sequence[str | float | None]]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerow(map(as_text, header))
    # Quoting all text keeps a ; in a name from starting a new cell where Excel splits on those.
    csv.writer(table, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in line] for line in lines
    )
    return table.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8


def split(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def width(text: str, separator: str) -> int:
    """How many cells the first lines would have, if this were the separator."""
    try:
        return sum(map(len, split(text[:20_000], separator)))
    except csv.Error:
        return 0


def readings(name: str, content: bytes) -> list[list[list[str]]]:
    """A file's lines as each separator would divide them, the likeliest first."""
    text = decode(content)[0]
    if content.startswith((b"PK\x03", b"\xd0\xcf", b"%PDF")) or "\0" in text:
        raise ValueError(f"{name} is not a CSV file. In your spreadsheet, save it as CSV.")
    try:
        return [split(text, each) for each in sorted(SEPARATORS, key=lambda s: -width(text, s))]
    except csv.Error as error:
        raise ValueError(f"{name} cannot be read as CSV: {error}.") from None
