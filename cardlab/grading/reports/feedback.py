"""A page for each student, with no hints or model answers in it."""

import re
import sys
from collections import Counter
from collections.abc import Sequence

from cardlab.display.svg import safe
from cardlab.grading.reports.pages import OPENING, Book, whole_page
from cardlab.grading.rows import Row
from cardlab.practice.exercises import Exercise

_TITLE = "Feedback for "


def page_names(rows: Sequence[Row]) -> list[str]:
    """A file name for each student that is safe, and different, on every system."""
    encoding = sys.getfilesystemencoding()
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        stem = re.sub(r"\W+", "-", row.student.name.casefold()).strip("-")[:50]
        stem = stem.encode(encoding, "ignore").decode(encoding) or "student"
        seen[stem] += 1
        number = f"-{seen[stem]}" if seen[stem] > 1 else ""
        names.append(f"feedback/{stem}-feedback{number}.html")
    return names


def is_ours(name: str, start: bytes) -> bool:
    """Whether cardlab wrote the file that has this name and starts like this."""
    is_named = re.fullmatch(r".*-feedback(-\d+)?\.html", name)
    return bool(is_named) and start.startswith((OPENING + _TITLE).encode())


def page(row: Row, exercises: Sequence[Exercise], book: Book) -> bytes:
    body = f"<p>From {safe(', '.join(row.paths))}</p>"
    if row.score is None:
        why = " ".join(dict.fromkeys(row.doubts))
        body += f"<p><b>This has not been marked yet.</b> {safe(why)}</p>"
    else:
        body += f"<p><b>{row.score} out of {len(exercises)}</b></p>"
        for exercise in exercises:
            report = row.reports[exercise.name]
            section = "" if report.passed else book.section(exercise, report.mistake)
            body += report._html(section and f"<div>To go over this, see {section}.</div>")
    return whole_page(_TITLE + row.student.name, body)
