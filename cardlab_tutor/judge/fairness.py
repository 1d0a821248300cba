"""Whether many orders look like the work of a fair shuffle."""

from dataclasses import dataclass, field

from cardlab._evidence import (
    Order,
    chi_square_tail,
    count_orders,
    count_positions,
    even_orders,
    even_positions,
    patterns,
)
from cardlab_tutor.runner.observations import Shuffles, Trial
from cardlab_tutor.runner.shuffles import FEWEST, FIRST_CARD, PLAN

_FALSE_ALARM = 1e-8


@dataclass
class ShuffleFault:
    id: str
    trial: Trial | None = None
    evidence: str = ""
    counts: dict[str, int] = field(default_factory=dict)


def fault_in(seen: Shuffles) -> ShuffleFault | None:
    broken = ShuffleFault(seen.slip, seen.broken) if seen.broken else None
    if broken and not seen.orders:
        return broken
    return _unfairness({size: _orders(seen.orders[str(size)], size) for size in PLAN}) or broken


def _orders(texts: list[str], size: int) -> list[Order]:
    read = {text: tuple(ord(card) - FIRST_CARD for card in text) for text in set(texts)}
    if len(texts) < FEWEST or any(sorted(order) != [*range(size)] for order in read.values()):
        raise ValueError("These are not the orders of a shuffle.")
    return [read[text] for text in texts]


def _has_an_even_position(orders: list[Order]) -> bool:
    """Swapping with any position leaves one position fair: the one that was swapped last."""
    expected = len(orders) / len(orders[0])
    spreads = [
        sum((count - expected) ** 2 / expected for count in column)
        for column in zip(*count_positions(orders), strict=True)
    ]
    return chi_square_tail(min(spreads), len(spreads) - 1) > 0.001


def _unfairness(samples: dict[int, list[Order]]) -> ShuffleFault | None:
    deck = samples[52]
    if len(set(deck)) == 1:
        if deck[0] == tuple(range(52)):
            return ShuffleFault("unchanged", evidence="The cards stayed in order every time.")
        return ShuffleFault(
            "same-every-time", evidence=f"All {len(deck)} shuffles gave the same order."
        )

    stayed, followed, _ = traces = patterns(deck)
    small = {size: even_orders(samples[size]) for size in (2, 3, 4)}
    findings = [*small.values(), even_positions(samples[9]), even_positions(deck), *traces]
    failed = [finding for finding in findings if finding.chance < _FALSE_ALARM]
    if not failed:
        return None

    stays_put = stayed in failed and stayed.excess > max(followed.excess, 0)
    kind = _kind(samples, stays_put, followed in failed and followed.excess > 0)
    size = next((size for size in small if small[size] is failed[0]), 0)
    counts = count_orders(samples[size]) if size else {}
    named = {" ".join(f"{old + 2}♠" for old in order): n for order, n in counts.items()}
    return ShuffleFault(kind, evidence=failed[0].sentence, counts=named)


def _kind(samples: dict[int, list[Order]], stays_put: bool, keeps_neighbours: bool) -> str:
    moved = [sum(old != new for new, old in enumerate(order)) for order in samples[52]]
    stays = [sum(order[place] == place for order in samples[4]) for place in range(4)]
    signs = {
        "one-swap": max(moved) <= 2,
        "skips-a-position": len(samples[4]) in stays or set(samples[2]) == {(0, 1)},
        "never-stays": 0 in stays,
        "random-pairs": stays_put,
        "keeps-neighbours": keeps_neighbours,
        "any-position": all(count_orders(samples[4]).values())
        and _has_an_even_position(samples[4]),
    }
    return next((kind for kind, is_seen in signs.items() if is_seen), "biased")
