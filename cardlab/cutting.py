"""Lifting off the top of a deck. Like slicing, these functions leave the deck as it was."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from cardlab._arguments import require_deck, shown, whole_number

_Deck = TypeVar("_Deck", bound=Sequence[Any])


def split(deck: _Deck, at: int | None = None) -> tuple[_Deck, _Deck]:
    """The top `at` cards and the rest. Without `at`, the split is in the middle.

    >>> split([1, 2, 3, 4, 5])
    ([1, 2], [3, 4, 5])
    """
    require_deck("cut", deck, changes=False)
    at = len(deck) // 2 if at is None else whole_number("at", at)
    if not 0 <= at <= len(deck):
        raise ValueError(
            f"Cannot cut at {shown(at)}: the deck has {len(deck)} cards, "
            f"so choose a number from 0 to {len(deck)}."
        )
    return cast(_Deck, deck[:at]), cast(_Deck, deck[at:])


def cut(deck: _Deck, at: int | None = None) -> _Deck:
    """A new deck with the top `at` cards moved to the bottom. Without `at`, half of them.

    >>> cut([1, 2, 3, 4, 5], at=2)
    [3, 4, 5, 1, 2]
    """
    top, bottom = split(deck, at)
    return cast(_Deck, cast(Any, bottom) + top)
