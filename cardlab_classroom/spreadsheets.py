"""CSV as spreadsheets read and write it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

# Unicode, and what Excel writes in Western and in Central Europe. A class list is too short to
# tell more code pages apart: each one added makes the others less often right.
CODE_PAGES = ("cp1252", "cp1250")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES)
_SEPARATORS = ",;\t|"
NUMBER = re.compile(r"-?\d+([.,]\d+)?")
_LIKE_A_FORMULA = re.compile(r"'*\s*[=+@-]")


def number(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell.strip()) else None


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


class CsvFile:
    """A file as a spreadsheet or a platform saved it. A `ValueError` says if it is no CSV."""

    def __init__(self, name: str, content: bytes) -> None:
        import chardet  # slow to load, and many classes are marked with no CSV

        found = chardet.detect(
            content,
            include_encodings=_ENCODINGS,
            max_bytes=len(content) + 1,
            no_match_encoding=None,
            compat_names=False,
        )["encoding"]
        try:
            self.text = content.decode(found or "ascii")
        except UnicodeError:
            found = None
        if not found or "\0" in self.text:
            raise ValueError(f"{name} is not a CSV file. In a spreadsheet, save it as CSV UTF-8.")
        self.name, self.encoding = name, "utf-8" if found == "ascii" else found

    def cautions(self) -> list[str]:
        """A code page is only ever a guess, so the teacher is shown a word for each letter."""
        if self.encoding not in CODE_PAGES:
            return []
        words = re.findall(r"(?:\w|[^\x00-\x7f]){1,40}", self.text)
        examples = {letter: word for word in words for letter in word if not letter.isascii()}
        return [
            f"{self.name} is not UTF-8, so its accented letters are a guess: "
            f"{', '.join(dict.fromkeys(examples.values()))}. If any is wrong, save the file as "
            "CSV UTF-8 with the right ones, and use it again."
        ]

    def readings(self) -> Iterator[tuple[str, list[list[str]]]]:
        """Each separator, and the lines as it would divide them, the likeliest first."""
        for separator in sorted(_SEPARATORS, key=self._width, reverse=True):
            try:
                yield separator, _split(self.text, separator)
            except csv.Error as error:
                raise ValueError(f"{self.name} cannot be read as CSV: {error}.") from None

    def _width(self, separator: str) -> int:
        """How many cells the first lines would have."""
        return sum(map(len, _split(self.text[:20_000], separator)))


def _split(text: str, separator: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
