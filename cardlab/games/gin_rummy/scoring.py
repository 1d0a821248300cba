"""What happens after a knock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardlab.cards import Card
from cardlab.games.gin_rummy.melds import Meld, best_melds, choose, height, possible_melds, value
from cardlab.pile import Pile

KNOCK_LIMIT = 10
_BONUS = 25


@dataclass(frozen=True, kw_only=True)
class Showdown:
    """Both hands laid open. In each pair the knocker comes first."""

    kind: str
    """`"knock"` or `"gin"`, which the knocker wins, or `"undercut"`, which the defender does."""
    points: int
    """What the winner scores."""
    deadwood: tuple[int, int]
    """Each player's count, after lay-offs."""
    melds: tuple[tuple[Meld, ...], tuple[Meld, ...]]
    """Each player's melds."""
    laid_off: tuple[Card, ...]
    """The defender's cards that were added to the knocker's melds."""


def showdown(knocker: Iterable[tuple[int, str]], defender: Iterable[tuple[int, str]]) -> Showdown:
    """Score a knock. The defender melds and lays off in the best way, but not against gin."""
    melds, loose = best_melds(knocker)
    count, defence = sum(map(value, loose)), Pile(defender)
    if count > KNOCK_LIMIT:
        raise ValueError(
            f"To knock you need deadwood of {KNOCK_LIMIT} or less, and you have {count}."
        )
    # A lay-off gets rid of cards just as a meld does, so one search weighs them all.
    own = possible_melds(defence)
    extras = [cards for meld in melds for cards in _lay_offs(meld, defence)] if count else []
    covered, chosen = choose(own + extras)
    theirs = sum(map(value, defence)) - covered

    kind = "gin" if count == 0 else "undercut" if theirs <= count else "knock"
    return Showdown(
        kind=kind,
        points=abs(theirs - count) + (0 if kind == "knock" else _BONUS),
        deadwood=(count, theirs),
        melds=(tuple(map(tuple, melds)), tuple(meld for meld in chosen if meld in own)),
        laid_off=tuple(card for meld in chosen if meld not in own for card in meld),
    )


def _lay_offs(meld: Sequence[Card], hand: Pile) -> list[Meld]:
    """Each group of cards that could be added: a set's fourth, or a chain from one end of a run."""
    if meld[0].rank == meld[1].rank:
        return [(card,) for card in hand if card.rank == meld[0].rank]
    same_suit = {height(card): card for card in hand if card.suit == meld[0].suit}
    groups = []
    for end, step in ((meld[0], -1), (meld[-1], 1)):
        chain: list[Card] = []
        while card := same_suit.get(height(end) + step * (len(chain) + 1)):
            chain.append(card)
            groups.append(tuple(chain))
    return groups
