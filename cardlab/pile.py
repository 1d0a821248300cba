"""A pile is cards in order: a deck, a hand, the cards on the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, MutableSequence
from typing import Any, overload

from cardlab._arguments import require_deck, shown, whole_number
from cardlab.cards import Card, Rank, Suit, _as_card

_Cards = Iterable[tuple[int, str]]


class Pile(MutableSequence[Card]):
    """Cards in order, with index 0 on top. It works like a list, and equals one.

    Plain `(rank, suit)` pairs become cards on the way in, and anything else is refused.

    >>> deck, hand = new_deck(), Pile()
    >>> deck.move(3, to=hand)
    >>> hand.draw()
    Card(2, 'Clubs')
    >>> hand + deck[-1:]
    <Pile of 3: 3C 4C AS>
    """

    def __init__(self, cards: _Cards = ()) -> None:
        self._cards = _as_cards(cards)

    def draw(self) -> Card:
        """Remove the top card and return it. Like `list.pop`, an `IndexError` if there is none."""
        if not self._cards:
            raise IndexError("Cannot draw from an empty pile. Check first, with 'if pile:'.")
        return self._cards.pop(0)

    def move(self, count: int, to: MutableSequence[Card]) -> None:
        """Put the top `count` cards under another pile, keeping their order."""
        count = whole_number("count", count, low=0)
        require_deck("move cards to", to, changes=True)
        if count > len(self):
            raise ValueError(f"Cannot move {shown(count)} cards: the pile has {len(self)}.")
        to.extend(self._cards[:count])
        del self._cards[:count]

    def sort(self, *, key: Callable[[Card], Any] | None = None, reverse: bool = False) -> None:
        """Put the cards in order of rank, lowest first, and equal ranks in order of suit."""
        self._cards.sort(key=key or tuple, reverse=reverse)

    def copy(self) -> "Pile":
        """A separate pile holding the same cards."""
        return Pile(self)

    __copy__ = copy

    def insert(self, index: int, value: tuple[int, str]) -> None:
        """Slide a card in above the one at `index`."""
        self._cards.insert(index, _as_card(value))

    def extend(self, values: _Cards) -> None:
        """Put cards at the bottom: all of them, or none if one is not a card."""
        self._cards.extend(_as_cards(values))

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> "Pile": ...
    def __getitem__(self, index: int | slice) -> "Card | Pile":
        if isinstance(index, slice):
            return Pile(self._cards[index])
        return self._cards[self._position(index)]

    def __setitem__(self, index: int | slice, value: Any) -> None:
        if isinstance(index, slice):
            self._cards[index] = _as_cards(value)
        else:
            self._cards[self._position(index)] = _as_card(value)

    def __delitem__(self, index: int | slice) -> None:
        del self._cards[index if isinstance(index, slice) else self._position(index)]

    def _position(self, index: int) -> int:
        if not -len(self) <= whole_number("A position in a pile", index) < len(self):
            has = f"has positions 0 to {len(self) - 1}" if self else "is empty"
            raise IndexError(f"There is no card at position {shown(index)}: the pile {has}.")
        return index

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """The position of a card, counting from 0 at the top."""
        if value not in self._cards[start:stop]:
            raise ValueError(f"{shown(value)} is not in this pile.")
        return self._cards.index(value, start)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __add__(self, other: _Cards) -> "Pile":
        return Pile(self._cards + _as_cards(other))

    def __radd__(self, other: _Cards) -> "Pile":
        return Pile(other) + self

    def __eq__(self, other: object) -> bool:
        return self._cards == list(other) if isinstance(other, Pile | list) else NotImplemented

    def __str__(self) -> str:
        return " ".join(str(card) for card in self) or "(no cards)"

    def __repr__(self) -> str:
        codes = " ".join(card.code for card in self)
        return f"<Pile of {len(self)}: {codes}>" if self else "<empty Pile>"

    def _repr_svg_(self) -> str | None:
        from cardlab.display.layouts import MOST_CARDS, picture  # only a notebook needs these

        return picture(self).svg if len(self) <= MOST_CARDS else None


def _as_cards(cards: _Cards) -> list[Card]:
    if isinstance(cards, str):
        raise TypeError(f"To make a pile from text, use parse_cards({shown(cards)}).")
    if isinstance(cards, Card) or not isinstance(cards, Iterable):
        raise TypeError(f"Expected a list of cards, not {shown(cards)}. For one card, use [card].")
    return [card if type(card) is Card else _as_card(card) for card in cards]


_NEW_ORDER = [Card(rank, suit) for suit in Suit for rank in Rank]


def new_deck() -> Pile:
    """All 52 cards, suit by suit, each from 2 up to Ace.

    >>> new_deck()[11:15]
    <Pile of 4: KC AC 2D 3D>
    """
    return Pile(_NEW_ORDER)


def audit(*piles: _Cards) -> None:
    """Check that the piles hold each of the 52 cards exactly once between them.

    >>> deck = new_deck()
    >>> audit(deck[:10], deck[10:])
    >>> audit(deck[:10], deck[9:-1])
    Traceback (most recent call last):
    ValueError: These piles are not one deck. Missing: Ace of Spades. In two places: Jack of Clubs.
    """
    seen = Counter(card for pile in piles for card in _as_cards(pile))
    faults = {
        "Missing": [card.name for card in new_deck() if seen[card] == 0],
        "In two places": [card.name for card in new_deck() if seen[card] == 2],
        "In three or more places": [card.name for card in new_deck() if seen[card] > 2],
    }
    report = [f"{fault}: {', '.join(names)}." for fault, names in faults.items() if names]
    if report:
        raise ValueError(" ".join(["These piles are not one deck.", *report]))
