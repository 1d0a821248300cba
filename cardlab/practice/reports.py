"""What the checker hands back, as text and as HTML that suits a light or a dark page."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab.display.svg import safe
from cardlab.practice.definitions import Exercise
from cardlab.practice.examples import Line

_LOOKS = {
    "passed": ("✓", "passes", "#2b9a62"),
    "failed": ("✗", "is not right yet", "#d9722b"),
    "not started": ("○", "is not started", "#8a919b"),
}
_PRE = (
    '<pre style="margin:0;padding:0;border:0;box-shadow:none;background:none;color:inherit;'
    'white-space:pre-wrap;overflow-wrap:anywhere">{}</pre>'
)


def prose(text: str) -> str:
    """Text as HTML, with anything between backticks as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", safe(text))


def _box(colour: str, inside: str) -> str:
    style = (
        f"border-left:4px solid {colour};padding:.4em .9em;background:{colour}14;line-height:1.5"
    )
    return f'<div class="cardlab-report" style="{style}">{inside}</div>'


def _folded(summary: str, inside: str) -> str:
    style = "cursor:pointer;display:list-item;padding:.2em 0"
    return f'<details><summary style="{style}">{summary}</summary>{inside}</details>'


@dataclass(frozen=True, kw_only=True, repr=False)
class Report:
    """The verdict on one function. A notebook shows it, and `str` gives it as plain text."""

    name: str
    """The exercise's name."""
    status: str
    """`"passed"`, `"failed"` or `"not started"`."""
    message: str
    """What is wrong, or what to do next."""
    mistake: str | None = None
    """A short id, if the mistake is one that the checker knows."""
    _lines: Sequence[Line] = ()
    _exercise: Exercise | None = None

    @property
    def passed(self) -> bool:
        """Whether the function is right."""
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [f"{self.name} {_LOOKS[self.status][1]}. {self.message}".strip()]
        for line in self._lines:
            text = "\n" + textwrap.indent(line.text, "    ") if "\n" in line.text else line.text
            parts.append(f"  {line.label}: {text}".replace(" \n", "\n").rstrip())
        if self._exercise and self.passed:
            parts.append(f'To compare it with a model answer, run answer("{self.name}").')
        elif self._exercise and self._exercise.hints:
            parts.append(f'For a hint, run hint("{self.name}").')
        return "\n".join(parts)

    def _repr_html_(self) -> str:
        return self._html(self._help())

    def _html(self, help: str = "") -> str:
        sign, words, colour = _LOOKS[self.status]
        heading = f"<b>{sign} {safe(self.name)} {words}.</b> {prose(self.message)}"
        return _box(colour, f"<div>{heading}</div>{''.join(map(_row, self._lines))}{help}")

    def _help(self) -> str:
        if self._exercise is None:
            return ""
        if self.passed:
            return _folded("Compare with a model answer", _PRE.format(safe(self._exercise.answer)))
        # Each hint is folded inside the one before, so that they come one at a time.
        inside = prose(f'Still stuck? Run `answer("{self.name}")` to see a model answer.')
        inside = _folded("No more hints", inside) if self._exercise.hints else ""
        for number, hint in reversed(list(enumerate(self._exercise.hints, start=1))):
            inside = _folded(f"Hint {number}", f"<div>{prose(hint)}</div>{inside}")
        return inside


def _row(line: Line) -> str:
    shown = _PRE.format(safe(line.text))
    # The text stays, because a picture cannot show brackets.
    if drawn := line.drawing():
        small = drawn.svg.replace("<svg ", '<svg style="max-width:100%;height:auto;zoom:.7" ', 1)
        shown = small + shown * (len(line.text) < 200)
    label = f'<div style="flex:0 0 10em">{safe(line.label)}</div>'
    value = f'<div style="flex:1 1 16em;min-width:0">{shown}</div>'
    return f'<div style="display:flex;flex-wrap:wrap;margin:.4em 0">{label}{value}</div>'


@dataclass(frozen=True, repr=False)
class Note:
    """A hint or a model answer."""

    heading: str
    text: str
    is_code: bool = False

    def __repr__(self) -> str:
        return f"{self.heading}\n{self.text}"

    def _repr_html_(self) -> str:
        body = _PRE.format(safe(self.text)) if self.is_code else f"<div>{prose(self.text)}</div>"
        return _box("#3d7fd1", f"<b>{safe(self.heading)}</b>{body}")


@dataclass(frozen=True, kw_only=True, repr=False)
class Progress:
    """How a whole worksheet stands."""

    title: str
    """The worksheet's title."""
    reports: Sequence[Report]
    """A report for each exercise, in order."""

    @property
    def score(self) -> int:
        """How many exercises pass."""
        return sum(report.passed for report in self.reports)

    def _summary(self) -> list[str]:
        rows = [f"{_LOOKS[r.status][0]} {r.name} {_LOOKS[r.status][1]}" for r in self.reports]
        return [f"{self.title}: {self.score} of {len(self.reports)} passed", *rows]

    def __repr__(self) -> str:
        return "\n".join(self._summary())

    def _repr_html_(self) -> str:
        heading, *rows = map(safe, self._summary())
        bar = f'<progress value="{self.score}" max="{len(rows)}" aria-label="Passed"></progress>'
        listed = "".join(f"<div>{row}</div>" for row in rows)
        return _box(_LOOKS["passed"][2], f"<b>{heading}</b><div>{bar}</div>{listed}")
