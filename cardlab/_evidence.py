"""Tests of whether many shuffles look like the work of a fair one.

An *order* lists the cards' old positions as they now lie: (2, 0, 1) moved the last to the top.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

Order = tuple[int, ...]


@dataclass(frozen=True)
class Measurement:
    """One thing that was measured."""

    name: str
    chance: float
    """How often a fair shuffle would stray at least this far."""
    sentence: str
    excess: float = 0


def count_orders(orders: Sequence[Order]) -> dict[Order, int]:
    """How often each possible order came up, including those that never did."""
    seen = Counter(orders)
    return {order: seen[order] for order in permutations(range(len(orders[0])))}


def even_orders(orders: Sequence[Order]) -> Measurement:
    """Does every order of a few cards come up equally often? Pearson's chi-square test."""
    counts = list(count_orders(orders).values())
    expected = len(orders) / len(counts)
    spread = sum((count - expected) ** 2 / expected for count in counts)
    return Measurement(
        "orders",
        chi_square_tail(spread, len(counts) - 1) if expected >= 5 else 1,
        f"In {len(orders):,} shuffles of {len(orders[0])} cards, each of the {len(counts)} orders "
        f"should come up about {expected:,.0f} times. The rarest came up {min(counts):,} times "
        f"and the commonest {max(counts):,}.",
    )


def count_positions(orders: Sequence[Order]) -> list[list[int]]:
    """`counts[old][new]` is how often the card from position `old` landed at `new`."""
    columns = [Counter(column) for column in zip(*orders, strict=True)]
    return [[column[old] for column in columns] for old in range(len(columns))]


def even_positions(orders: Sequence[Order]) -> Measurement:
    """Does every card land in every position equally often?"""
    size = len(orders[0])
    counts = [count for row in count_positions(orders) for count in row]
    expected = len(orders) / size
    # Rows and columns have fixed totals, which stretches the usual sum by size / (size - 1).
    spread = sum((count - expected) ** 2 for count in counts) / expected * (size - 1) / size
    return Measurement(
        "positions",
        chi_square_tail(spread, (size - 1) ** 2) if expected >= 5 else 1,
        f"In {len(orders):,} shuffles of {size} cards, each card should land in each position "
        f"about {expected:,.0f} times. The counts ran from {min(counts):,} to {max(counts):,}.",
    )


def patterns(orders: Sequence[Order]) -> list[Measurement]:
    """Traces of the old order that a whole deck can keep."""
    size = len(orders[0])

    def average(
        name: str, measure: Callable[[Order], int], mean: float, variance: float, words: str
    ) -> Measurement:
        seen = sum(map(measure, orders)) / len(orders)
        deviations = abs(seen - mean) / math.sqrt(variance / len(orders))
        sentence = (
            f"In a shuffle of {size} cards, the number {words} averaged {seen:.1f}, "
            f"where a fair shuffle averages {mean:.1f}."
        )
        return Measurement(name, math.erfc(deviations / math.sqrt(2)), sentence, seen - mean)

    return [
        average("stayed", _stayed, 1, 1, "that stayed where they were"),
        average("followed", _followed, 1 - 1 / size, 1, "still just under their old neighbour"),
        average("runs", rising_runs, (size + 1) / 2, (size + 1) / 12, "of rising runs"),
    ]


def _stayed(order: Order) -> int:
    return sum(old == new for new, old in enumerate(order))


def _followed(order: Order) -> int:
    return sum(second == first + 1 for first, second in pairwise(order))


def rising_runs(order: Sequence[int]) -> int:
    """How many passes from top to bottom it takes to pick the cards out in their old order."""
    places = sorted(range(len(order)), key=order.__getitem__)
    return 1 + sum(second < first for first, second in pairwise(places))


def chi_square_tail(value: float, freedom: int) -> float:
    """The chance of a chi-square this large or larger, summed term by term.

    >>> round(chi_square_tail(11.07, 5), 3), round(chi_square_tail(5.991, 2), 3)
    (0.05, 0.05)
    """
    if value <= 0:
        return 1
    half, odd = value / 2, freedom % 2
    powers = (k + odd / 2 for k in range(freedom // 2))
    terms = (math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in powers)
    normal_tails = math.erfc(math.sqrt(half)) if odd else 0.0
    return min(1, normal_tails + sum(terms))
