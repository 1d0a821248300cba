"""Reports as HTML that suits a light or a dark page."""

import re
from collections.abc import Sequence

from cardlab.display import Picture, picture
from cardlab.display.svg import safe
from cardlab_tutor.views.reports.parts import MARKED, RIGHT_RUN, STATUSES, YOUR_RUN, Line

_COLOURS = {"passed": "#2b9a62", "failed": "#d9722b", "not started": "#8a919b"}
_PRE = (
    '<pre style="margin:0;padding:0;border:0;box-shadow:none;background:none;color:inherit;'
    'white-space:pre-wrap;overflow-wrap:anywhere">{}</pre>'
)


def prose(text: str) -> str:
    """Text as HTML, with anything between backticks as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", safe(text))


def code(text: str) -> str:
    return _PRE.format(safe(text))


def box(status: str, inside: str, about: str = "") -> str:
    colour = _COLOURS.get(status, "#3d7fd1")
    style = (
        f"border-left:4px solid {colour};padding:.4em .9em;background:{colour}14;line-height:1.5"
    )
    return f'<div class="cardlab-report"{about} style="{style}">{inside}</div>'


def folded(summary: str, inside: str) -> str:
    style = "cursor:pointer;display:list-item;padding:.2em 0"
    return f'<details><summary style="{style}">{summary}</summary>{inside}</details>'


def verdict(
    name: str,
    status: str,
    said: tuple[str, str],
    lines: Sequence[Line],
    help: str,
    line: int | None,
    kind: str,
    mistake: str | None,
) -> str:
    sign, words = STATUSES[status]
    step, message = said
    lead = f" <b>{safe(step)}</b> <br>" if step else " "
    heading = f"<b>{sign} {safe(name)} {words}.</b>{lead}{prose(message)}"
    about = f' data-exercise="{safe(name)}" data-status="{status}" data-kind="{kind}"'
    about += f' data-line="{line:d}"' if line else ""
    about += f' data-mistake="{safe(mistake)}"' if mistake else ""
    return box(status, f"<div>{heading}</div>{rows(lines)}{help}", about)


def hints(texts: Sequence[str], repaired: str, after: str) -> str:
    """Each hint is folded inside the one before, so that they come one at a time."""
    inside = folded("No more hints", prose(after)) if (texts or repaired) and after else ""
    if repaired:
        inside = folded("Show a repair to my code", code(repaired) + inside)
    for number, hint in reversed(list(enumerate(texts, start=1))):
        inside = folded(f"Hint {number}", f"<div>{prose(hint)}</div>{inside}")
    return inside


def score(title: str, heading: str, passed: int, out_of: int, results: Sequence[str]) -> str:
    bar = f'<progress value="{passed}" max="{max(out_of, 1)}" aria-label="Passed"></progress>'
    listed = "".join(f"<div>{prose(row)}</div>" for row in results)
    inside = f"<b>{safe(heading)}</b><div>{bar}</div>{listed}"
    return box("passed", inside, f' data-score="{safe(title)}"')


def drawing(line: Line) -> Picture | None:
    if not isinstance(line.cards, list | tuple) or not 0 < len(line.cards) <= 60:
        return None
    try:
        return picture(line.cards)
    except (TypeError, ValueError):
        return None


def rows(lines: Sequence[Line]) -> str:
    runs = [line for line in lines if line.label in (YOUR_RUN, RIGHT_RUN)]
    both = "".join(map(_run, runs))
    beside = f'<div style="display:flex;flex-wrap:wrap;gap:.6em;margin:.4em 0">{both}</div>'
    return "".join(
        _row(line) if line not in runs else beside if line is runs[0] else "" for line in lines
    )


def _run(line: Line) -> str:
    marked = [
        f'<mark style="background:#f5c54255;color:inherit">{text}</mark>'
        if text.startswith(MARKED)
        else text
        for text in re.sub("‹[^‹›\n]*›", r"<b>\g<0></b>", safe(line.text)).split("\n")
    ]
    text = _PRE.format("\n".join(marked))
    style = "flex:1 1 14em;min-width:0;padding:.3em .6em;border:1px solid #8886;border-radius:4px"
    return f'<div style="{style}"><div>{safe(line.label)}</div>{text}</div>'


def _row(line: Line) -> str:
    shown = code(line.text)
    # The text stays, because a picture cannot show brackets.
    if drawn := drawing(line):
        small = drawn.svg.replace("<svg ", '<svg style="max-width:100%;height:auto;zoom:.7" ', 1)
        shown = small + shown if len(line.text) < 200 else small
    label = f'<div style="flex:0 0 10em">{safe(line.label)}</div>'
    value = f'<div style="flex:1 1 16em;min-width:0">{shown}</div>'
    return f'<div style="display:flex;flex-wrap:wrap;margin:.4em 0">{label}{value}</div>'
