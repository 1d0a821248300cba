"""How people shuffle. Each function changes its deck in place, and returns it."""

from collections.abc import MutableSequence
from fractions import Fraction
from math import comb, factorial
from typing import Any, TypeVar

from cardlab._arguments import Rng, as_random, require_deck, whole_number

_Deck = TypeVar("_Deck", bound=MutableSequence[Any])


def riffle(deck: _Deck, rng: Rng = None) -> _Deck:
    """One riffle, as Gilbert, Shannon and Reeds model it.

    The cut is as many cards as there are heads in one coin toss for each. Then each next card
    comes from a half with a chance in proportion to that half's size.
    """
    require_deck("shuffle", deck, changes=True)
    chance = as_random(rng)
    at = sum(chance.random() < 0.5 for _ in deck)
    left, right, mixed = list(deck[:at]), list(deck[at:]), []
    while left and right:
        half = left if chance.random() < len(left) / (len(left) + len(right)) else right
        mixed.append(half.pop(0))
    deck[:] = mixed + left + right
    return deck


def overhand(deck: _Deck, rng: Rng = None) -> _Deck:
    """One overhand shuffle: packets of five cards or so slide off the top, each onto the last."""
    require_deck("shuffle", deck, changes=True)
    chance = as_random(rng)
    packets: list[list[Any]] = [[]]
    for card in deck:
        packets[-1].append(card)
        if chance.random() < 1 / 5:
            packets.append([])
    deck[:] = [card for packet in reversed(packets) for card in packet]
    return deck


def faro(deck: _Deck, *, out: bool = True) -> _Deck:
    """A perfect riffle. An out-shuffle keeps the top card on top; an in-shuffle makes it second.

    >>> faro([1, 2, 3, 4, 5, 6]), faro([1, 2, 3, 4, 5, 6], out=False)
    ([1, 4, 2, 5, 3, 6], [4, 1, 5, 2, 6, 3])
    """
    require_deck("shuffle", deck, changes=True)
    at = (len(deck) + out) // 2
    top, bottom = deck[:at], deck[at:]
    deck[::2], deck[1::2] = (top, bottom) if out else (bottom, top)
    return deck


def riffle_distance(riffles: int, cards: int = 52) -> Fraction:
    """How far a riffled deck is from fair, exactly: from 1, quite unmixed, down to 0.

    This is Bayer and Diaconis's total variation distance, for up to 100 riffles of 500 cards.

    >>> round(float(riffle_distance(7)), 3)
    0.334
    """
    piles = 2 ** whole_number("riffles", riffles, 0, 100)
    cards = whole_number("cards", cards, 1, 500)
    # orders[r] is how many orders have r + 1 rising runs, built up a card at a time.
    orders = [1]
    for size in range(2, cards + 1):
        same, fewer = [*orders, 0], [0, *orders]
        orders = [(r + 1) * same[r] + (size - r) * fewer[r] for r in range(size)]
    # An order's chance depends only on its rising runs.
    ways, fair = piles**cards, factorial(cards)
    gaps = (n * abs(comb(piles + cards - r - 1, cards) * fair - ways) for r, n in enumerate(orders))
    return Fraction(sum(gaps), 2 * ways * fair)
