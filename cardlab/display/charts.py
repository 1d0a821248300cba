"""Small charts with labelled axes, drawn on felt so that they suit any page."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cardlab.display.svg import GOLD, Picture, Shape, document, label, on_felt

SKY = "#9fdcff"
COLOURS = (GOLD, SKY)

_LEFT, _TOP, _WIDTH = 44, 26, 380


@dataclass(frozen=True)
class Axis:
    """One direction of a chart: what it measures, and from where to where."""

    title: str
    high: float
    low: float = 0
    spell: Callable[[float], str] = "{:,g}".format
    smallest_step: float = 1

    def share(self, value: float) -> float:
        return (value - self.low) / ((self.high - self.low) or 1)

    def ticks(self) -> list[float]:
        """Up to six round numbers: multiples of 1, 2 or 5 times a power of ten."""
        rough = max((self.high - self.low) / 5, self.smallest_step)
        power = 10 ** math.floor(math.log10(rough))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough * 0.999)
        first, last = math.ceil(self.low / step), math.floor(self.high / step + 1e-9)
        return [i * step for i in range(first, last + 1)]


@dataclass(frozen=True)
class Plot:
    """A pair of axes, and where values fall between them."""

    across: Axis
    up: Axis
    height: int = 150

    def x(self, value: float) -> float:
        return round(_LEFT + _WIDTH * self.across.share(value), 1)

    def y(self, value: float) -> float:
        return round(_TOP + self.height * (1 - self.up.share(value)), 1)

    def around(self, marks: str, description: str) -> Picture:
        """The finished chart: the axes, with the marks drawn over them."""
        bottom = _TOP + self.height
        body = label(self.up.title, 0, 12, anchor="start", size=14)
        for tick in self.up.ticks():
            body += f'<path d="M{_LEFT} {self.y(tick)}h{_WIDTH}" stroke="#fff" opacity=".25"/>'
            body += label(self.up.spell(tick), _LEFT - 6, self.y(tick) + 4, anchor="end", size=13)
        for tick in self.across.ticks():
            body += f'<path d="M{self.x(tick)} {bottom}v4" stroke="#fff"/>'
            body += label(self.across.spell(tick), self.x(tick), bottom + 18, size=13)
        body += label(self.across.title, _LEFT + _WIDTH / 2, bottom + 36, size=14)
        shape = on_felt(Shape(body + marks, _LEFT + _WIDTH + 14, bottom + 38), margin=10)
        return Picture(document(shape, description), description)


def line_chart(
    plot: Plot, lines: Sequence[tuple[str, Sequence[tuple[float, float]]]], description: str
) -> Picture:
    """One or two named lines. The second is dashed, so that colour is not needed."""
    marks = ""
    for i, (name, points) in enumerate(lines):
        pen = f'fill="none" stroke="{COLOURS[i]}" stroke-width="2" stroke-linejoin="round"'
        pen += ' stroke-dasharray="4 3"' * i
        path = " ".join(f"{plot.x(x):g},{plot.y(y):g}" for x, y in points)
        key = _LEFT + _WIDTH - 135 * (len(lines) - i)
        marks += f'<polyline points="{path}" {pen}/><path d="M{key} 8h18" {pen}/>'
        short = name if len(name) <= 13 else name[:12] + "…"
        marks += label(short, key + 23, 12, anchor="start", fill=COLOURS[i], size=14)
    return plot.around(marks, description)
