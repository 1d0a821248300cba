"""The report's pages, from `templates/`. Each is one plain file, with no scripts."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt

from cardlab_classroom.handins.platforms import ROOM
from cardlab_classroom.reports import ClassReport, answers, returning
from cardlab_classroom.rows import WHOLE, WRITTEN, Row
from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.exercises import Catalogue, Exercise
from cardlab_tutor.views.reports import Report, prose

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
# A picture would tell its server who had opened their feedback.
markdown = MarkdownIt("js-default", {"html": False}).disable("image").render

_TEMPLATES = Environment(
    loader=PackageLoader("cardlab_classroom.reports"),
    autoescape=lambda name: not str(name).endswith(".txt"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# These escape what they are given, and nothing else may be marked `safe` in a template.
_TEMPLATES.filters.update(prose=prose, markdown=markdown, boxed=Report._html)
_TEMPLATES.globals.update(ROOM=ROOM, WHOLE=WHOLE, WRITTEN=WRITTEN, grouped=answers.grouped)
_TEMPLATES.globals.update(commonest_mistakes=answers.commonest_mistakes, passes=answers.passes)


def all_pages(report: ClassReport, address: str | None) -> dict[str, bytes]:
    """By file name. `address` is where students can read the book, if the teacher has said."""
    exercises, feedback = report.group.exercises, _feedback_names(report.rows)
    section_for = partial(_section, report.group.work.catalogue, address)
    page = partial(_page, exercises=exercises, section_for=section_for)
    pages = {name: page("feedback.html", row=row) for row, name in feedback.items()}
    names = [exercise.name for exercise in exercises]
    for name in ("class.html", "answers.html", "answers-nameless.html"):
        pages[name] = page(name, report=report, rows=report.rows, names=names, feedback=feedback)
    as_html, as_text = (lambda row: pages[feedback[row]], lambda row: page("feedback.txt", row=row))
    return pages | returning.zips(report.addresses, as_html, as_text)


def feedback_page(report: ClassReport, row: Row) -> str:
    section_for = partial(_section, report.group.work.catalogue, None)
    return _page(
        "feedback.html", row=row, exercises=report.group.exercises, section_for=section_for
    ).decode()


def _page(template: str, **values: object) -> bytes:
    return _CONTROLS.sub("\ufffd", _TEMPLATES.get_template(template).render(values)).encode()


def _feedback_names(rows: Sequence[Row]) -> dict[Row, str]:
    """A file name for each student that is safe, and different, on every system."""
    encoding = sys.getfilesystemencoding()
    seen: Counter[str] = Counter()
    names = {}
    for row in rows:
        stem = re.sub(r"\W+", "-", row.name.casefold()).strip("-")[:50]
        stem = stem.encode(encoding, "ignore").decode(encoding) or "student"
        seen[stem] += 1
        number = f"-{seen[stem]}" if seen[stem] > 1 else ""
        names[row] = f"feedback/{stem}-feedback{number}.html"
    return names


def _section(
    catalogue: Catalogue, address: str | None, exercise: Exercise, mistake: str | None
) -> dict[str, str | None] | None:
    """The title of the part of the book that teaches this, and perhaps a link to it."""
    known = (COMMON | {each.id: each for each in exercise.mistake}).get(mistake or "")
    page, _, anchor = ((known and known.section) or exercise.section).partition("#")
    if not page:
        return None
    sheet = catalogue.worksheets.get(page)
    title = f"the chapter “{sheet.title if sheet else page}”"
    if anchor:
        title = f"“{anchor.replace('-', ' ').capitalize()}” in {title}"
    link = address and f"{address.rstrip('/')}/book/{quote(page)}.html#{quote(anchor)}"
    return {"title": title, "link": link}
