"""Putting cards in an order that nobody can predict."""

from collections.abc import MutableSequence
from typing import Any, TypeVar

from cardlab._arguments import Rng, as_random, require_deck
from cardlab.pile import Pile, new_deck

_Deck = TypeVar("_Deck", bound=MutableSequence[Any])


def fisher_yates(deck: _Deck, rng: Rng = None) -> _Deck:
    """Shuffle `deck` in place and return it. A seed gives the order that `random.shuffle` does.

    >>> fisher_yates([1, 2, 3, 4, 5], rng=1)
    [3, 4, 5, 1, 2]
    """
    require_deck("shuffle", deck, changes=True)
    chance = as_random(rng)
    for i in range(len(deck) - 1, 0, -1):
        # Every card after position i is settled. Any of the others may come next, i's own too.
        j = chance.randint(0, i)
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def shuffled_deck(rng: Rng = None) -> Pile:
    """A new deck, shuffled.

    >>> shuffled_deck(rng=7)[:4]
    <Pile of 4: 6D 2S 7H QC>
    """
    cards = list(new_deck())  # a plain list shuffles faster, since it checks nothing
    as_random(rng).shuffle(cards)
    return Pile(cards)
