"""Runs someone's shuffle many times, and draws and judges what it does."""

import random
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cardlab import _evidence as evidence
from cardlab._arguments import Rng, as_random, shown, whole_number
from cardlab._evidence import Order
from cardlab.display import charts
from cardlab.display.svg import Picture, safe
from cardlab.pile import new_deck

Shuffle = Callable[[list[Any]], Any]
FALSE_ALARM = 0.001
_MOST_TRIALS = 100_000
_FULL_DECKS = 400
_UNCHANGED = (
    "It never changed the order. A shuffle must either rearrange the list that it is given, "
    "or return the cards in their new order."
)


class _NotAShuffle(ValueError):
    heading = "This is not a working shuffle."


class _Untestable(_NotAShuffle):
    heading = "This shuffle cannot be tested yet."


@contextmanager
def _seeded(rng: Rng) -> Iterator[None]:
    """A shuffle draws on the `random` module, so lend that the seed, and then put it back."""
    if rng is None:
        yield
        return
    seed, before = as_random(rng).getrandbits(64), random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)


def _orders(shuffle: Shuffle, size: int, trials: int) -> list[Order]:
    if not callable(shuffle):
        raise TypeError(f"Give the shuffle itself, with no brackets, not {shown(shuffle)}.")
    trials = whole_number("trials", trials, 1, _MOST_TRIALS)
    try:
        return _sample(shuffle, size, trials)
    except Exception as error:
        what = str(error) if isinstance(error, _NotAShuffle) else _raised(error, size)
        if size < 52 and (full := _full_decks(shuffle)):
            raise _Untestable(_needs_any_size(what, full)) from error
        if isinstance(error, IndexError):
            raise _NotAShuffle(what) from error
        raise


def _sample(shuffle: Shuffle, size: int, trials: int) -> list[Order]:
    cards = list(new_deck()[:size])
    places = {card: place for place, card in enumerate(cards)}
    orders = []
    for _ in range(trials):
        deck = cards.copy()
        returned = shuffle(deck)
        if isinstance(returned, Iterator):
            kind = "a generator" if isinstance(returned, Generator) else "an iterator"
            raise _Untestable(
                f"It returned {kind}, which gives out its items only as a loop asks for them. "
                "The tests need all the cards at once, so return them in a list."
            )
        mixed = returned if isinstance(returned, Sequence) else deck
        order = tuple([places.get(card, -1) for card in mixed])
        if len(order) != size or len(set(order) - {-1}) != size:
            raise _NotAShuffle(f"Given {size} cards, it did not end with those cards, once each.")
        orders.append(order)
    return orders


def _raised(error: Exception, size: int) -> str:
    said = f": {error}" if str(error) else ""
    what = f"Given {size} cards, it raised {type(error).__name__}{said}."
    if "Sample larger than population" in said:
        what += " random.sample cannot pick more cards than there are."
    return what


def _full_decks(shuffle: Shuffle) -> list[Order]:
    """Its orders of 52 cards, or none if it cannot manage those either."""
    try:
        return _sample(shuffle, 52, _FULL_DECKS)
    except Exception:
        return []


def _unchanged(orders: list[Order]) -> bool:
    return set(orders) == {tuple(sorted(orders[0]))}


def _needs_any_size(what: str, full: list[Order]) -> str:
    advice = (
        f"{what} It runs with 52 cards, but it must take a deck of any size, because a bias is "
        "easiest to see in a small one. Work from len(deck) in place of a fixed number."
    )
    return (
        f"{advice} There is a second fault, with 52. {_UNCHANGED}" if _unchanged(full) else advice
    )


def order_counts(shuffle: Shuffle, trials: int = 12_000, *, rng: Rng = None) -> Picture:
    """A chart of how often a shuffle gives each order of three cards."""
    with _seeded(rng):
        return _draw_orders(_orders(shuffle, 3, trials))


def heat_map(shuffle: Shuffle, cards: int = 13, trials: int = 4000, *, rng: Rng = None) -> Picture:
    """A picture of where each card lands. A fair shuffle gives a blank, faintly speckled square."""
    with _seeded(rng):
        return _draw_positions(_orders(shuffle, whole_number("cards", cards, 2, 52), trials))


def _draw_orders(orders: list[Order]) -> Picture:
    counts = evidence.count_orders(orders)
    bars = [charts.Bar("".join(str(old + 1) for old in order), n) for order, n in counts.items()]
    text = "Times each order came up: " + ", ".join(f"{b.name} {b.value:,}" for b in bars) + "."
    up = charts.Axis("times it came up (the dashed line is fair)", max(counts.values()) * 1.15)
    return charts.bar_chart(bars, "order of three cards", up, text, level=len(orders) / 6)


def _draw_positions(orders: list[Order]) -> Picture:
    fair = len(orders) / len(orders[0])
    shares = [[count / fair for count in row] for row in evidence.count_positions(orders)]
    text = "A map of where each card lands. " + evidence.even_positions(orders).sentence
    return charts.heat_map(shares, "position after", "position before", text)


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict:
    """What `examine` found. A notebook shows it with its pictures."""

    fair: bool
    """False if it is biased, broken or untestable. True means only that no bias was found."""
    reasons: tuple[str, ...]
    """The evidence against it, in words."""
    _pictures: tuple[Picture, ...] = ()
    _heading: str = _NotAShuffle.heading

    def _paragraphs(self) -> list[str]:
        alarm = f"These tests accuse a fair shuffle about once in {1 / FALSE_ALARM:,.0f} tries."
        if self.fair:
            return ["No sign of bias.", f"A very small one could still be hiding. {alarm}"]
        if not self._pictures:
            return [self._heading, *self.reasons]
        return ["This shuffle is biased.", *self.reasons, alarm]

    def __repr__(self) -> str:
        return "\n".join(self._paragraphs())

    def _repr_html_(self) -> str:
        heading, *rest = map(safe, self._paragraphs())
        words = f"<p><b>{heading}</b></p>" + "".join(f"<p>{each}</p>" for each in rest)
        return f"<div>{words}{' '.join(each.svg for each in self._pictures)}</div>"


def examine(shuffle: Shuffle, *, rng: Rng = None) -> Verdict:
    """Test a shuffle on 3, 13 and 52 cards. It may work in place, or return the new order.

    >>> examine(random.shuffle, rng=1).fair
    True
    """
    try:
        with _seeded(rng):
            three, suit, deck = (
                _orders(shuffle, *plan) for plan in [(3, 9000), (13, 3000), (52, _FULL_DECKS)]
            )
    except _NotAShuffle as fault:
        return Verdict(fair=False, reasons=(str(fault),), _heading=fault.heading)
    if all(map(_unchanged, (three, suit, deck))):
        return Verdict(fair=False, reasons=(_UNCHANGED,))
    findings = [
        evidence.even_orders(three),
        evidence.even_positions(suit),
        *evidence.patterns(deck),
    ]
    # Each test gets an equal share of the false alarms, so that together they stay within it.
    reasons = tuple(f.sentence for f in findings if f.chance < FALSE_ALARM / len(findings))
    pictures = _draw_positions(suit), _draw_orders(three)
    return Verdict(fair=not reasons, reasons=reasons, _pictures=pictures)
