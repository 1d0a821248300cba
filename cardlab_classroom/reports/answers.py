"""Everybody's answer to each exercise, grouped by what went wrong."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardlab.display.svg import safe
from cardlab_classroom.reports.pages import code, whole_page
from cardlab_classroom.rows import WRITTEN, Row, tidy
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.views.reports import prose

_TITLES = {
    WRITTEN: "For you to mark",
    "cannot tell": "Could not be marked here",
    "failed": "Other wrong answers",
    "passed": "Right",
    "not started": "Not started",
}


@dataclass(frozen=True)
class Group:
    title: str
    status: str
    rows: list[Row]


@dataclass(frozen=True)
class Specimen:
    """An answer with no name on it."""

    text: str
    verdict: str
    count: int


def grouped(rows: Sequence[Row], exercise: str) -> list[Group]:
    """The commonest mistake comes first. A teacher's mark moves nobody, so as not to lose them."""
    found = defaultdict(list)
    for row in rows:
        if exercise in row.reports:
            report = row.reports[exercise]
            mistake = report.mistake if report.status == "failed" else None
            found[report.status, mistake or ""].append(row)
    order = list(_TITLES)
    ranked = sorted(found, key=lambda k: (order.index(k[0]), not k[1], -len(found[k]), k[1]))
    return [
        Group(
            mistake.replace("-", " ").capitalize() or _TITLES[status],
            status,
            found[status, mistake],
        )
        for status, mistake in ranked
    ]


def specimens(group: Group, exercise: str, scrub: Callable[[str], str]) -> list[Specimen]:
    """Each different answer once, in an order that says nothing about whose it is."""
    if group.status == "not started":
        return []
    counts = Counter(
        (scrub(row.answers.get(exercise, "")), scrub(verdict(row, exercise))) for row in group.rows
    )
    ranked = sorted(counts, key=lambda each: (-counts[each], each))
    return [Specimen(text, said, counts[text, said]) for text, said in ranked]


def verdict(row: Row, exercise: str) -> str:
    report = row.reports[exercise]
    return report.message if report.status in ("failed", "cannot tell") else ""


def page(rows: Sequence[Row], exercises: Sequence[Exercise]) -> bytes:
    def shown(group: Group, name: str) -> str:
        if group.status == "not started":
            return f"<p>{safe(', '.join(row.name for row in group.rows))}</p>"
        return "".join(_answer(row, name) for row in group.rows)

    return whole_page("The class’s answers", _sections(rows, exercises, shown))


def nameless_page(
    rows: Sequence[Row], exercises: Sequence[Exercise], scrub: Callable[[str], str]
) -> bytes:
    def shown(group: Group, name: str) -> str:
        return "".join(
            f"{code(each.text)}<p>{f'<b>{each.count} wrote this.</b> ' if each.count > 1 else ''}"
            f"{prose(each.verdict)}</p>"
            for each in specimens(group, name, scrub)
        )

    return whole_page("Our answers", _sections(rows, exercises, shown, scrub))


def _sections(
    rows: Sequence[Row],
    exercises: Sequence[Exercise],
    shown: Callable[[Group, str], str],
    scrub: Callable[[str], str] = str,
) -> str:
    names = [exercise.name for exercise in exercises]
    links = " · ".join(f'<a href="#e{n}">{safe(name)}</a>' for n, name in enumerate(names))
    body = f"<p>{links}</p>"
    for number, name in enumerate(names):
        body += f'<h2 id="e{number}">{safe(name)}</h2>'
        for group in grouped(rows, name):
            body += f"<h3>{safe(scrub(group.title))} ({len(group.rows)})</h3>{shown(group, name)}"
    return body


def _answer(row: Row, exercise: str) -> str:
    earned = row.earned(exercise)
    points = "no mark yet" if earned is None else f"{earned} of {tidy(row.worth[exercise])}"
    whose = ", your mark" if exercise in row.marks else ""
    said = f"<b>{safe(row.name)}</b> ({points}{whose}) {prose(verdict(row, exercise))}"
    comment = row.comments.get(exercise, "")
    return f"<p>{said}</p>{code(row.answers.get(exercise, ''))}" + (
        comment and f'<p class="comment">{safe(comment)}</p>'
    )
