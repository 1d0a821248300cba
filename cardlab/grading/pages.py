"""The feedback page for a student, and the page about the class. Each is one plain file."""

from collections import defaultdict
from urllib.parse import quote

from cardlab.display.svg import safe
from cardlab.grading.assignment import Task
from cardlab.grading.marks import Row
from cardlab.practice.common_mistakes import COMMON
from cardlab.practice.definitions import Exercise
from cardlab.practice.reports import Report, prose

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, serif; font-weight: normal; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #8886; text-align: left; }
.passed { background: #2b9a6230; } .failed { background: #d9722b30; }
li, .cardlab-report { margin-bottom: .8rem; } small { display: block; }
"""
_SIGNS = {"passed": "✓", "failed": "✗", "not started": "○"}


def _page(title: str, body: str) -> bytes:
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{safe(title)}</title><style>{_STYLE}</style>"
        f"<main><h1>{safe(title)}</h1>{body}</main></html>"
    ).encode()


def _link(book: str, exercise: Exercise, mistake: str | None) -> str:
    """A link to the section of the book that teaches this."""
    known = (COMMON | {each.id: each for each in exercise.mistake}).get(mistake or "")
    page, _, anchor = ((known and known.section) or exercise.section).partition("#")
    address = f"{book.rstrip('/')}/book/{quote(page)}.html#{quote(anchor)}"
    title = f"{page}: {anchor.replace('-', ' ')}"
    return f'<a href="{safe(address)}">{safe(title)}</a>' if page else ""


def feedback(row: Row, tasks: list[Task], reports: list[Report], book: str) -> bytes:
    student = row.student
    body = f"<p>From {safe(', '.join(str(file.path) for file in student.files))}</p>"
    if student.problem:
        body += f"<p><b>This has not been marked yet.</b> {safe(student.problem)}</p>"
    else:
        body += f"<p><b>{row.score} out of {len(tasks)}</b></p>"
    for (_, exercise), report in zip(tasks, reports, strict=False):
        link = "" if report.passed else _link(book, exercise, report.mistake)
        body += report._html(link and f"<div>To go over this, see {link}.</div>")
    return _page(f"Feedback for {student.name}", body)


def class_page(rows: list[Row], tasks: list[Task], book: str) -> bytes:
    graded = [row for row in rows if row.score is not None]
    body = f"<p>{len(graded)} graded, out of {len(tasks)}.</p>"
    if unmarked := [row for row in rows if row.score is None]:
        items = "".join(f"<li><b>{safe(r.student.name)}</b>: {safe(r.note)}</li>" for r in unmarked)
        body += f"<h2>Needs attention</h2><ul>{items}</ul>"
    body += f"<h2>What to reteach</h2>{_commonest(graded, tasks, book)}"
    return _page("How the class did", f"{body}<h2>Who passed what</h2>{_grid(graded, tasks)}")


def _commonest(rows: list[Row], tasks: list[Task], book: str) -> str:
    makers = defaultdict(list)
    for row in rows:
        for _, exercise in tasks:
            if mistake := row.marks[exercise.name].mistake:
                makers[exercise, mistake].append(row)
    items = ""
    for (exercise, mistake), who in sorted(makers.items(), key=lambda item: -len(item[1]))[:15]:
        link = _link(book, exercise, mistake)
        items += (
            f"<li><b>{len(who)} in <code>{safe(exercise.name)}</code>:</b> "
            f"{prose(who[0].marks[exercise.name].message)} {link and f'See {link}.'}"
            f"<small>{safe(', '.join(row.student.name for row in who))}</small></li>"
        )
    return f"<ol>{items}</ol>" if items else "<p>Nobody made a mistake that has a name.</p>"


def _grid(rows: list[Row], tasks: list[Task]) -> str:
    names = [exercise.name for _, exercise in tasks]
    head = "".join(f"<th>{safe(name)}</th>" for name in ["Student", "Score", *names])
    passes = [sum(row.marks[name].status == "passed" for row in rows) for name in names]
    lines = [f"<th>Passed</th><td></td>{''.join(f'<td>{n} of {len(rows)}</td>' for n in passes)}"]
    for row in rows:
        who = f'<a href="feedback/{quote(row.page)}">{safe(row.student.name)}</a>'
        cells = "".join(
            f'<td class="{safe(mark.status)}">{_SIGNS[mark.status]} {safe(mark.mistake or "")}</td>'
            for mark in row.marks.values()
        )
        lines.append(f"<th>{who}</th><td>{row.score}</td>{cells}")
    table = f"<table><tr>{head}</tr>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
    return f'<p>✓ passed, ✗ wrong, ○ not started</p><div class="scroll" tabindex="0">{table}</div>'
