"""The face and the back of one card, 70 units wide and 98 high."""

from cardlab.cards import Card
from cardlab.display.svg import Shape, document

WIDTH, HEIGHT = 70, 98

_INK = {"Clubs": "#1b1f27", "Diamonds": "#c4162a", "Hearts": "#c4162a", "Spades": "#1b1f27"}
_UPSIDE_DOWN = 'transform="rotate(180 35 49)"'
_LINE = 'stroke="#2a2118" stroke-width=".8" stroke-linejoin="round" stroke-linecap="round"'
_ROBE = '<path d="M19 84V69q1-9 9-12h14q8 3 9 12v15z"/>'
_FACE = (
    '<ellipse cx="35" cy="44" rx="10" ry="11.5" fill="#f3c9a1"/>'
    '<path d="M31 42v1.2M39 42v1.2" stroke-width="2"/>'
)

# Each drawing is stored once in a picture and used by name. Suits are centred on (0, 0).
_DRAWINGS = {
    "C": '<circle cy="-4" r="3.5"/><circle cx="-3.7" cy="1.5" r="3.5"/>'
    '<circle cx="3.7" cy="1.5" r="3.5"/><path d="M-1-2Q0 5-3 8h6Q0 5 1-2z"/>',
    "D": '<path d="M0-8Q2.5-3.5 6.2 0 2.5 3.5 0 8-2.5 3.5-6.2 0-2.5-3.5 0-8z"/>',
    "H": '<path d="M0 7.5C-2 3.5-7 1-7-3.2c0-4.6 6-5 7-.6 1-4.4 7-4 7 .6C7 1 2 3.5 0 7.5z"/>',
    "S": '<path d="M0-8C2-4 6.8-2 6.8 2c0 3.6-4.5 4.2-6.1 1.3Q1 6.5 3 8h-6q2-1.5 2.3-4.7'
    'C-2.3 6.2-6.8 5.6-6.8 2-6.8-2-2-4 0-8z"/>',
    # A jack has a cap with a feather, a queen long hair and pearls, a king a crown and a beard.
    "J": f'<g {_LINE}>{_ROBE}<path d="M23 34h24l2 15H21z" fill="#b5651d"/>{_FACE}'
    '<path d="M27 55l8 4 8-4 3 7-7 2-4-5-4 5-7-2z" fill="#fff"/>'
    '<path d="M38 30q0-15 16-18 0 14-16 18z" fill="#ffd35c"/>'
    '<path d="M22 37q-5-11 13-11t13 10q-14-3-26 1z" fill="#2b67b8"/>'
    '<path d="M31 49q4 4 8 0" fill="none"/></g>',
    "Q": f"<g {_LINE}>{_ROBE}"
    '<path d="M35 28C18 28 23 48 18 62q6 6 12-3h10q6 9 12 3C47 48 52 28 35 28z" '
    f'fill="#7a3b14"/>{_FACE}<path d="M24 41q1-11 11-11t11 11q-8-2-11-7-3 5-11 7z" fill="#7a3b14"/>'
    '<path d="M27 32l-2-8 6 3 4-7 4 7 6-3-2 8q-8-3-16 0z" fill="#ffd35c"/>'
    '<g fill="#fff"><circle cx="25" cy="23" r="2"/><circle cx="35" cy="19" r="2"/>'
    '<circle cx="45" cy="23" r="2"/><circle cx="31" cy="60" r="2"/><circle cx="39" cy="60" r="2"/>'
    '<circle cx="35" cy="62" r="2"/></g>'
    '<path d="M32 49.5q3 4 6 0z" fill="#c4162a" stroke="#c4162a"/></g>',
    "K": f'<g {_LINE}>{_ROBE}<path d="M23 34h24l2 17H21z" fill="#e6e6e6"/>{_FACE}'
    '<path d="M24.5 45q3 4 10.5 1 7.5 3 10.5-1 2 13-10.5 21-12.5-8-10.5-21z" '
    'fill="#fff"/>'
    '<path d="M28 51q5 1 7-2 2 3 7 2M33 54h4" fill="none"/>'
    '<path d="M23 36l-1-19 7 8 6-12 6 12 7-8-1 19z" fill="#ffd35c"/>'
    '<path d="M35 27l2.5 3.5-2.5 3.5-2.5-3.5z" fill="#2b67b8"/></g>',
    "card": f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#fffdf7" stroke="#70757d"/>',
    "back": '<rect x="4" y="4" width="62" height="90" rx="4" fill="#24509a"/>'
    '<g fill="none" stroke="#cfe0ff"><rect x="8" y="8" width="54" height="82" rx="2"/>'
    '<path d="M35 8l27 41-27 41L8 49zM8 8l54 82M62 8L8 90M35 20l19 29-19 29-19-29z"/></g>'
    '<circle cx="35" cy="49" r="10" fill="#24509a" stroke="#cfe0ff"/>'
    '<path d="M35 41l2 6 6 2-6 2-2 6-2-6-6-2 6-2z" fill="#ffd35c"/>',
}

# The pips that are drawn twice, once upside down, and the pips that have no twin.
_TOP, _WAIST = [(25, 22), (45, 22)], [(25, 49), (45, 49)]
_TOP_FOUR = [(25, 19), (45, 19), (25, 40), (45, 40)]
_PIPS: dict[int, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    2: ([(35, 22)], []),
    3: ([(35, 22)], [(35, 49)]),
    4: (_TOP, []),
    5: (_TOP, [(35, 49)]),
    6: (_TOP, _WAIST),
    7: (_TOP, [*_WAIST, (35, 35)]),
    8: ([*_TOP, (35, 35)], _WAIST),
    9: (_TOP_FOUR, [(35, 49)]),
    10: ([*_TOP_FOUR, (35, 29)], []),
}


def _use(name: str, attributes: str = "") -> str:
    return f'<use href="#cl-{name}" {attributes}/>'


def _pip(card: Card, x: int, y: int, scale: float = 1) -> str:
    if scale == 1:
        return _use(card.suit[0], f'x="{x}" y="{y}"')
    return _use(card.suit[0], f'transform="translate({x} {y})scale({scale})"')


def face(card: Card) -> Shape:
    """The front of a card."""
    twinned, single = _PIPS.get(card.rank, ([], []))
    squeeze = ' textLength="16" lengthAdjust="spacingAndGlyphs"' if card.rank == 10 else ""
    half = f'<text x="10" y="18"{squeeze}>{card.rank.symbol}</text>' + _pip(card, 10, 28, 0.88)
    half += "".join(_pip(card, x, y) for x, y in twinned)
    if card.rank <= 10:
        middle = "".join(_pip(card, x, y) for x, y in single)
    elif card.rank == 14:
        middle = _pip(card, 35, 49, 2.9)
    else:
        middle = f'{_use(card.rank.symbol)}<g fill="#fff">{_pip(card, 35, 75)}</g>'
    style = f'fill="{_INK[card.suit]}" font-size="17" font-weight="700" text-anchor="middle"'
    body = f"{_use('card')}<g {style}>{half}<g {_UPSIDE_DOWN}>{half}</g>{middle}</g>"
    return Shape(body, WIDTH, HEIGHT)


BACK = Shape(_use("card") + _use("back"), WIDTH, HEIGHT)
EMPTY = Shape(
    f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="none" stroke="#8fa39a" '
    'stroke-width="1.5" stroke-dasharray="5 4"/>',
    WIDTH,
    HEIGHT,
)


def finish(shape: Shape, description: str) -> str:
    """A whole SVG of a shape made of cards, carrying only the drawings that it uses."""
    used = [name for name in _DRAWINGS if f'"#cl-{name}"' in shape.body]
    sizes = dict.fromkeys("CDHS", ' transform="scale(.82)"')
    defs = "".join(f'<g id="cl-{name}"{sizes.get(name, "")}>{_DRAWINGS[name]}</g>' for name in used)
    return document(shape, description, f"<defs>{defs}</defs>")
