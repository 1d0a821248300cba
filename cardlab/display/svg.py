"""The few pieces of SVG that every drawing needs."""

import re
from dataclasses import dataclass
from html import escape

FELT = "#14573b"
GOLD = "#ffd35c"
WHITE = "#fff"


@dataclass(frozen=True)
class Picture:
    """A drawing. A notebook shows `svg`; anywhere that cannot, shows `text`."""

    svg: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True)
class Shape:
    """Part of a drawing, with the room that it takes from (0, 0)."""

    body: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.5g} {y:.5g})">{self.body}</g>' if x or y else self.body


def safe(words: object) -> str:
    """Text that stays text in HTML or SVG. Control characters would make an SVG unreadable."""
    return escape(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]", "\ufffd", str(words)))


def label(
    words: object, x: float, y: float, anchor: str = "middle", fill: str = WHITE, size: int = 15
) -> str:
    """A line of text whose baseline passes through (x, y)."""
    return (
        f'<text x="{x:.5g}" y="{y:.5g}" text-anchor="{anchor}" fill="{fill}" '
        f'font-size="{size}">{safe(words)}</text>'
    )


def on_felt(shape: Shape, margin: int = 12) -> Shape:
    """Give a shape its own background, so that its labels read on a light or a dark page."""
    width, height = shape.width + 2 * margin, shape.height + 2 * margin
    felt = f'<rect width="{width:.5g}" height="{height:.5g}" rx="10" fill="{FELT}"/>'
    return Shape(felt + shape.at(margin, margin), width, height)


def document(shape: Shape, description: str, defs: str = "") -> str:
    """A whole SVG, which a screen reader announces by its description."""
    width, height = f"{shape.width + 2:.5g}", f"{shape.height + 2:.5g}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="-1 -1 {width} {height}" role="img" font-family="Arial,Helvetica,sans-serif">'
        f"<title>{safe(description)}</title>{defs}{shape.body}</svg>"
    )
