"""Tables, as spreadsheets read and write them."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

# Unicode, and what Excel writes in Western and in Central Europe. A class list is too short to
# tell more code pages apart: each one added makes the others less often right.
CODE_PAGES = ("cp1252", "cp1250")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", *CODE_PAGES)
_SEPARATORS = ",;\t|"
_MOST_UNZIPPED = 50_000_000
_MOST_ROWS, _MOST_COLUMNS = 20_000, 500
_LIKE_A_FORMULA = re.compile(r"'*\s*[=+@-]")


def number(cell: str, point: str = "") -> float | None:
    """If the decimal `point` is known, the other sign may mark thousands.

    >>> number("1,5"), number("1,000", "."), number("1.000,50", ","), number("1,5", ".")
    (1.5, 1000.0, 1000.5, 1.5)
    """
    text = cell.strip()
    if point and re.fullmatch(rf"-?\d{{1,3}}([^\d{point}]\d{{3}})+([{point}]\d+)?", text):
        text = re.sub(rf"[^\d{point}-]", "", text)
    return float(text.replace(",", ".")) if re.fullmatch(r"-?\d+([.,]\d+)?", text) else None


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


class Spreadsheet:
    """A CSV file or a workbook. A `ValueError` says if it is neither."""

    def __init__(self, name: str, content: bytes) -> None:
        if content.startswith(b"PK"):
            self.name, self.text, self.encoding = name, _from_workbook(name, content), "utf-8-sig"
            return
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
            raise ValueError(
                f"{name} is not a CSV or .xlsx file. In a spreadsheet, save it as CSV UTF-8."
            )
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


def _from_workbook(name: str, content: bytes) -> str:
    """The sheet that was showing, as CSV."""
    import openpyxl  # as for chardet

    text = io.StringIO()
    try:
        with zipfile.ZipFile(stream := io.BytesIO(content)) as archive:
            is_huge = sum(item.file_size for item in archive.infolist()) > _MOST_UNZIPPED
        if not is_huge:
            with warnings.catch_warnings(action="ignore"):  # about styles
                sheet = openpyxl.load_workbook(stream, read_only=True, data_only=True).active
            sheet.reset_dimensions()  # which some programs get wrong
            rows = islice(sheet.iter_rows(values_only=True), _MOST_ROWS)
            csv.writer(text).writerows(row[:_MOST_COLUMNS] for row in rows)
    except Exception:  # openpyxl has a different one for each kind of damage
        raise ValueError(f"{name} is not a whole .xlsx file. Save it as CSV UTF-8.") from None
    if is_huge:
        raise ValueError(f"{name} holds over {_MOST_UNZIPPED // 10**6} MB. Save one sheet as CSV.")
    return text.getvalue()


def _split(text: str, separator: str) -> list[list[str]]:
    # Moodle puts a whole text box in one cell.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
