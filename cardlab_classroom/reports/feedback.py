"""A page for each student, with no hints or model answers in it."""

import re
import sys
from collections import Counter
from collections.abc import Sequence

from cardlab.display.svg import safe
from cardlab_classroom.reports.pages import OPENING, Book, code, question, whole_page
from cardlab_classroom.rows import WHOLE, WRITTEN, Row, tidy
from cardlab_tutor.exercises import Exercise

_TITLE = "Feedback for "


def page_names(rows: Sequence[Row]) -> list[str]:
    """A file name for each student that is safe, and different, on every system."""
    encoding = sys.getfilesystemencoding()
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        stem = re.sub(r"\W+", "-", row.name.casefold()).strip("-")[:50]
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
    if row.has_doubts:
        why = " ".join(dict.fromkeys(row.doubts)) or "It is not clear whose work it is."
        body += f"<p><b>This has not been marked yet.</b> {safe(why)}</p>{_comment(row, WHOLE)}"
        for name in filter(None, row.comments):
            body += f"<h2>{safe(name)}</h2>{_comment(row, name)}"
    else:
        body += f"<p><b>{safe(row.waiting) or f'{row.score} out of {row.out_of}'}</b></p>"
        theirs = [each for each in exercises if each.name in row.worth]
        body += _comment(row, WHOLE) + "".join(_exercise(row, each, book) for each in theirs)
    return whole_page(_TITLE + row.name, body)


def _comment(row: Row, exercise: str) -> str:
    text = row.comments.get(exercise, "")
    return text and f'<p class="comment"><b>Your teacher says:</b> {safe(text)}</p>'


def _exercise(row: Row, exercise: Exercise, book: Book) -> str:
    name, worth = exercise.name, tidy(exercise.points)
    status, earned = row.status(name), row.earned(name)
    points = "" if earned is None else f": {earned} of {worth}"
    answer = row.answers.get(name, "") if status != "not started" else ""
    # A function's name recalls its exercise, but q2 does not.
    asked = "" if exercise.is_code else question(exercise.prompt)
    body = f"<h2>{safe(name)}{points}</h2>{asked}{answer and code(answer)}"
    if name in row.marks and earned != row.found(name):
        body += "<p>Your teacher gave this mark.</p>"
    # A verdict that the teacher has overruled, or has had to supply, would only mislead.
    is_overruled = name in row.marks and (row.found(name) is None or earned == worth)
    if status == WRITTEN and earned is None:
        body += "<p>This is for your teacher to mark.</p>"
    elif name in row.reports and (status == "passed" or not is_overruled):
        report = row.reports[name]
        section = "" if report.passed else book.section(exercise, report.mistake)
        body += report._html(section and f"<div>To go over this, see {section}.</div>")
    return body + _comment(row, name)
