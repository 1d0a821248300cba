"""Cards arranged as a fan, in rows, in a stack, or as labelled groups."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from cardlab._arguments import shown, whole_number
from cardlab.cards import Card, _as_card
from cardlab.display.art import BACK, EMPTY, HEIGHT, WIDTH, face, finish
from cardlab.display.svg import Picture, Shape, label, on_felt

_ROW = 13
_STEP = 31  # of a covered card, this much shows: its corner and one column of pips
_GAP = 8
_PAGE_WIDTH = 560
MOST_CARDS = 520


def picture(*things: Any, **labelled: Any) -> Picture:
    """Draw a card, a list of cards or a list of hands. The top card is on the left.

    Plain `(rank, suit)` pairs count as cards. Keywords, or the keys of a dictionary, become
    labels. A picture holds at most 520 cards.

    >>> picture([(14, "Spades"), (10, "Hearts")])
    A♠ 10♥
    >>> picture(mine=[(14, "Spades")], yours=[])
    mine: A♠
    yours: (no cards)
    """
    groups = [group for thing in things for group in _groups("", thing)]
    for name, thing in labelled.items():
        groups += _groups(name.replace("_", " "), thing)
    if not groups:
        raise TypeError("picture needs something to draw, as in picture(deck).")
    if sum(len(cards) or 1 for _, cards in groups) > MOST_CARDS:
        raise ValueError(f"A picture holds at most {MOST_CARDS} cards. Try a slice: cards[:52].")

    lines = [(f"{name}: " if name else "", cards) for name, cards in groups]
    text = "\n".join(name + (" ".join(map(str, cards)) or "(no cards)") for name, cards in lines)
    spoken = ". ".join(name + describe(cards) for name, cards in lines)
    if len(groups) == 1 and not groups[0][0]:
        faces = [face(card) for card in groups[0][1]]
        shape = fan(faces) if 4 < len(faces) <= 10 else rows(faces, apart=4)
    else:
        shape = on_felt(flow([titled(name, rows([*map(face, cards)])) for name, cards in groups]))
    return Picture(finish(shape, spoken), text)


def backs(count: int) -> Picture:
    """Draw cards face down.

    >>> backs(3)
    3 face down
    """
    text = f"{whole_number('count', count, 0, MOST_CARDS)} face down"
    return Picture(finish(rows([BACK] * count), text), text)


def _groups(name: str, thing: Any) -> list[tuple[str, list[Card]]]:
    if isinstance(thing, Mapping):
        return [group for key, value in thing.items() for group in _groups(str(key), value)]
    if isinstance(thing, str) or not isinstance(thing, Iterable):
        raise TypeError(f"picture draws cards and lists of cards, not {shown(thing)}.")
    items = list(islice(thing, MOST_CARDS + 1))  # an iterator may never end
    if _is_pair(items):
        return [(name, [_as_card(items)])]
    if items and all(isinstance(item, Sequence) and _is_hand(item) for item in items):
        return [
            (f"{name or 'hand'} {number}", [_as_card(card) for card in hand])
            for number, hand in enumerate(items, start=1)
        ]
    return [(name, [_as_card(card) for card in items])]


def _is_pair(items: Sequence[Any]) -> bool:
    return len(items) == 2 and any(isinstance(item, int) for item in items)


def _is_hand(items: Sequence[Any]) -> bool:
    return not isinstance(items, str) and not _is_pair(items)


def describe(cards: Sequence[Card]) -> str:
    """The cards by name, for someone who cannot see them."""
    return ", ".join(card.name for card in cards) or "no cards"


def rows(cards: Sequence[Shape], apart: int = 2) -> Shape:
    """Cards spread from left to right, thirteen to a row. More than `apart` overlap."""
    if not cards:
        return EMPTY
    step = WIDTH + _GAP if len(cards) <= apart else _STEP
    body = "".join(
        card.at(i % _ROW * step, i // _ROW * (HEIGHT + _GAP)) for i, card in enumerate(cards)
    )
    height = math.ceil(len(cards) / _ROW) * (HEIGHT + _GAP) - _GAP
    return Shape(body, (min(len(cards), _ROW) - 1) * step + WIDTH, height)


def fan(cards: Sequence[Shape]) -> Shape:
    """Cards as they are held: each turned a little about a point far below the hand."""
    radius, turn = 470, 4
    widest = turn * (len(cards) - 1) / 2
    sin, cos = math.sin(math.radians(widest)), math.cos(math.radians(widest))
    half_width = math.ceil(radius * sin + WIDTH / 2 * cos)
    height = math.ceil(radius - (radius - HEIGHT) * cos + WIDTH / 2 * sin)
    body = "".join(
        f'<g transform="rotate({i * turn - widest:g} {WIDTH // 2} {radius})">{card.body}</g>'
        for i, card in enumerate(cards)
    )
    return Shape(Shape(body, 0, 0).at(half_width - WIDTH / 2, 2), 2 * half_width, height + 2)


def stack(top: Shape, count: int) -> Shape:
    """A squared-up pile, which is thicker the more cards it holds."""
    layers = [top if count else EMPTY] + [BACK] * min(math.ceil((count - 1) / 8), 4)
    body = "".join(reversed([layer.at(3 * i, 3 * i) for i, layer in enumerate(layers)]))
    return Shape(body, WIDTH + 12, HEIGHT + 12)


def titled(title: str, shape: Shape) -> Shape:
    """A shape under a line of text."""
    title = title if len(title) <= 50 else title[:49] + "…"
    body = label(title, 0, 14, anchor="start") + shape.at(0, 22)
    return Shape(body, max(shape.width, 8.5 * len(title)), shape.height + 22) if title else shape


def flow(shapes: Sequence[Shape], page_width: float = _PAGE_WIDTH) -> Shape:
    """Shapes side by side like words, starting a new line when one is full."""
    body, x, y, width, height = "", 0.0, 0.0, 0.0, 0.0
    for shape in shapes:
        if x and x + shape.width > page_width:
            x, y = 0, height + 12
        body += shape.at(x, y)
        width, height = max(width, x + shape.width), max(height, y + shape.height)
        x += shape.width + 28
    return Shape(body, width, height)
