"""class.html: what needs the teacher, what to reteach, and who passed what."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from urllib.parse import quote

from cardlab.display.svg import safe
from cardlab_classroom.reports.pages import Book, whole_page
from cardlab_classroom.rows import NOT_SET, Row
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.views.reports import prose

_SIGNS = {"passed": "✓", "failed": "✗", "not started": "○"}
_MOST_MISTAKES = 15


def summary(rows: Sequence[Row]) -> str:
    """How many were graded, and how they did, in words."""
    scores = defaultdict(list)
    for row in rows:
        if row.score is not None:
            scores[row.out_of].append(row.score)
    waiting = sum(row.score is None for row in rows)
    said = f"{len(rows) - waiting} graded"
    if averages := [f"{fmean(scores[total]):.1f} out of {total}" for total in sorted(scores)]:
        said += f", averaging {' and '.join(averages)}"
    if waiting:
        said += f". {waiting} {'needs' if waiting == 1 else 'need'} attention"
    return f"{said}."


def page(
    pages: Mapping[Row, str],
    exercises: Sequence[Exercise],
    book: Book,
    lists: Mapping[str, Sequence[str]],
) -> bytes:
    """`pages` has the address of each row's feedback. `lists` has more to say, by heading."""
    graded = [row for row in pages if row.score is not None]
    checked = [row for row in pages if row.reports and not row.has_doubts]
    body = f"<p>{summary(list(pages))}</p>"
    body += (
        '<p>Read <a href="answers.html">everybody’s answers</a>, or project them '
        '<a href="answers-nameless.html">without names</a>.</p>'
    )
    body += _list("Needs attention", [_noted(row) for row in pages if row.score is None])
    body += _list("Graded, with a note", [_noted(row) for row in graded if row.note])
    body += "".join(_list(heading, list(map(safe, items))) for heading, items in lists.items())
    if checked:
        body += f"<h2>What to reteach</h2>{_commonest(checked, exercises, book)}"
        body += f"<h2>Who passed what</h2>{_grid(checked, exercises, pages)}"
    return whole_page("How the class did", body)


def _list(heading: str, items: list[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return listed and f"<h2>{heading}</h2><ul>{listed}</ul>"


def _noted(row: Row) -> str:
    score = "" if row.score is None else f" ({row.score} out of {row.out_of})"
    files = f"<small>{safe(', '.join(row.paths))}</small>"
    return f"<b>{safe(row.name)}</b>{score}: {safe(row.note)}{files}"


def _commonest(rows: list[Row], exercises: Sequence[Exercise], book: Book) -> str:
    makers = defaultdict(list)
    for row in rows:
        for exercise in (each for each in exercises if each.name in row.worth):
            is_full = row.earned(exercise.name) == exercise.points
            if (mistake := row.reports[exercise.name].mistake) and not is_full:
                makers[exercise, mistake].append(row)
    commonest = sorted(makers.items(), key=lambda item: -len(item[1]))
    items = ""
    for (exercise, mistake), who in commonest[:_MOST_MISTAKES]:
        section = book.section(exercise, mistake)
        items += (
            f"<li><b>{len(who)} in <code>{safe(exercise.name)}</code>:</b> "
            f"{prose(who[0].reports[exercise.name].message)} {section and f'See {section}.'}"
            f"<small>{safe(', '.join(row.name for row in who))}</small></li>"
        )
    return f"<ol>{items}</ol>" if items else "<p>Nobody made a mistake that has a name.</p>"


def _grid(rows: list[Row], exercises: Sequence[Exercise], pages: Mapping[Row, str]) -> str:
    names = [exercise.name for exercise in exercises]
    head = "".join(f"<th>{safe(name)}</th>" for name in ["Student", "Score", *names])
    lines = [f"<th>Passed</th><td></td>{''.join(_passes(rows, name) for name in names)}"]
    for row in rows:
        who = f'<a href="{quote(pages[row])}">{safe(row.name)}</a>'
        cells = "".join(_cell(row, name) for name in names)
        lines.append(f"<th>{who}</th><td>{'' if row.score is None else row.score}</td>{cells}")
    table = f"<table><tr>{head}</tr>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
    key = "✓ passed, ✗ wrong, ○ not started, ✎ your mark, ? for you to mark"
    return f'<p>{key}</p><div class="scroll" tabindex="0">{table}</div>'


def _passes(rows: list[Row], exercise: str) -> str:
    full = [row.earned(exercise) == row.worth[exercise] for row in rows if exercise in row.worth]
    return f"<td>{sum(full)} of {len(full)}</td>"


def _cell(row: Row, exercise: str) -> str:
    if exercise not in row.worth:
        return f"<td>{NOT_SET}</td>"
    if exercise in row.marks:
        return f"<td>✎ {row.marks[exercise]}</td>"
    report = row.reports[exercise]
    sign = _SIGNS.get(report.status, "?")
    return f'<td class="{safe(report.status)}">{sign} {safe(report.mistake or "")}</td>'
