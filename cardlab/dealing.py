"""Handing out cards one at a time, round the table."""

from collections.abc import MutableSequence
from typing import Any, TypeVar, cast

from cardlab._arguments import require_deck, shown, whole_number

_Deck = TypeVar("_Deck", bound=MutableSequence[Any])

# Hands of no cards never run the deck out, so they need a limit of their own.
_MOST_EMPTY_HANDS = 1_000


def deal(deck: _Deck, num_hands: int, hand_size: int) -> list[_Deck]:
    """Deal `num_hands` hands of `hand_size` from the top, and remove those cards from `deck`.

    >>> deck = [1, 2, 3, 4, 5, 6, 7]
    >>> deal(deck, num_hands=2, hand_size=3)
    [[1, 3, 5], [2, 4, 6]]
    >>> deck
    [7]
    """
    require_deck("deal from", deck, changes=True)
    hand_size = whole_number("hand_size", hand_size, low=0)
    num_hands = whole_number("num_hands", num_hands, 1, None if hand_size else _MOST_EMPTY_HANDS)
    needed = num_hands * hand_size
    if needed > len(deck):
        raise ValueError(
            f"Cannot deal {shown(num_hands)} hands of {shown(hand_size)}: that takes "
            f"{shown(needed)} cards and the deck has {len(deck)}. Deal fewer or smaller hands."
        )
    # Each seat gets every num_hands-th card, as it would one trip round the table at a time.
    hands = [cast(_Deck, deck[seat:needed:num_hands]) for seat in range(num_hands)]
    del deck[:needed]
    return hands
