"""A card is a rank and a suit."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import Any, NamedTuple, NoReturn, Self

from cardlab._arguments import shown, suggestion


class Rank(IntEnum):
    """The thirteen ranks, each equal to a number from 2 to 14.

    >>> Rank.QUEEN == 12
    True
    """

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def symbol(self) -> str:
        """What is printed in a card's corner: "2" to "10", "J", "Q", "K" or "A"."""
        return str(self.value) if self <= 10 else self.name[0]

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(
            f"There is no rank {shown(value)}: ranks are the numbers 2 to 14, "
            "where 11 is Jack, 12 is Queen, 13 is King and 14 is Ace."
        )


class Suit(StrEnum):
    """The four suits, each equal to its name.

    >>> Suit.HEARTS == "Hearts"
    True
    """

    CLUBS = "Clubs"
    DIAMONDS = "Diamonds"
    HEARTS = "Hearts"
    SPADES = "Spades"

    @property
    def symbol(self) -> str:
        """One of ♣ ♦ ♥ ♠."""
        return {"Clubs": "♣", "Diamonds": "♦", "Hearts": "♥", "Spades": "♠"}[self]

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(
            f"There is no suit {shown(value)}: the suits are 'Clubs', 'Diamonds', 'Hearts' "
            f"and 'Spades'.{suggestion(value, [suit.value for suit in cls])}"
        )


class _RankAndSuit(NamedTuple):
    rank: Rank
    suit: Suit


class Card(_RankAndSuit):
    """One playing card: a `(rank, suit)` pair that cannot be changed.

    >>> card = Card(10, "Clubs")
    >>> card.name, card.code, str(card)
    ('Ten of Clubs', 'TC', '10♣')

    Cards have no `<` or `>`, so that suits never break a tie by accident. Compare `.rank`.
    """

    __slots__ = ()

    def __new__(cls, rank: int, suit: str) -> Self:
        if isinstance(rank, str) and isinstance(suit, int):
            raise ValueError(f"The rank comes first: try Card({shown(suit)}, {shown(rank)}).")
        return super().__new__(cls, _as_rank(rank), Suit(suit))

    @classmethod
    def _make(cls, pair: Iterable[Any]) -> Self:  # type: ignore[override]
        # A named tuple's _replace comes through here, and must not skip the checks.
        return cls(*pair)

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read one card, written in any way that `parse_cards` accepts.

        >>> Card.parse("queen of spades")
        Card(12, 'Spades')
        """
        from cardlab.notation import parse_cards  # which itself needs Card

        cards = parse_cards(text)
        if len(cards) != 1:
            tip = "For several, use parse_cards." if cards else "Try 'QS' or 'Queen of Spades'."
            raise ValueError(f"Expected one card, but {shown(text)} holds {len(cards)}. {tip}")
        return cards[0]

    @property
    def name(self) -> str:
        """The card in words, such as "Ten of Clubs"."""
        return f"{self.rank.name.title()} of {self.suit}"

    @property
    def code(self) -> str:
        """The card in two plain characters, such as "TC"."""
        return "23456789TJQKA"[self.rank - 2] + self.suit[0]

    def __str__(self) -> str:
        return self.rank.symbol + self.suit.symbol

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card({self.rank.value}, {self.suit.value!r})"

    def __lt__(self, other: object) -> NoReturn:
        raise TypeError(
            "Cards cannot be compared with < or >, because suits would break the ties. "
            "Compare their ranks: card1.rank < card2.rank, or key=lambda card: card.rank."
        )

    __le__ = __gt__ = __ge__ = __lt__

    def _repr_svg_(self) -> str:
        from cardlab.display import picture  # only a notebook needs the drawing code

        return picture(self).svg


def _as_rank(value: int) -> Rank:
    # Rank(value) would do, except that it cannot put a huge number into its message.
    return Rank(value) if value in range(2, 15) else Rank._missing_(value)


def _as_card(value: object) -> Card:
    """A card as it is, or a plain `(rank, suit)` pair turned into one."""
    if isinstance(value, Card):
        return value
    if isinstance(value, tuple | list) and len(value) == 2:
        return Card(*value)
    tip = "To read cards from text, use parse_cards." if isinstance(value, str) else ""
    raise TypeError(f"{shown(value)} is not a card, such as Card(12, 'Spades'). {tip}".strip())
