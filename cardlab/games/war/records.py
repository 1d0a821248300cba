"""What a game of War reports: a record of each round, and the result."""

from dataclasses import dataclass, field

from cardlab.cards import Card

_Cards = tuple[Card, ...]


@dataclass(frozen=True, kw_only=True, slots=True)
class Round:
    """One round, and where it left every card. In each pair, player 1 comes first."""

    number: int
    """Which round this was, counting from 1."""
    cards: tuple[Card, Card]
    """The two cards that were turned up."""
    winner: int | None
    """1 or 2, or None for a tie."""
    pot: _Cards = field(repr=False)
    """The cards already on the table when the round began, left there by ties."""
    face_down: tuple[_Cards, _Cards] = field(repr=False)
    """The cards that each player laid face down after this round's tie."""
    refills: tuple[tuple[int, int], ...] = field(repr=False)
    """A `(player, number of cards)` for each won pile that was shuffled to become a hand."""
    hands: tuple[_Cards, _Cards] = field(repr=False)
    """Both hands afterwards, top card first."""
    won: tuple[_Cards, _Cards] = field(repr=False)
    """Both won piles afterwards."""
    table: _Cards = field(repr=False)
    """The cards on the table afterwards: none, unless the round was a tie."""

    @property
    def scores(self) -> tuple[int, int]:
        """How many cards each player owns afterwards."""
        return len(self.hands[0]) + len(self.won[0]), len(self.hands[1]) + len(self.won[1])


@dataclass(frozen=True, kw_only=True, slots=True)
class Result:
    """How a game ended."""

    outcome: str
    """`"win"`, `"draw"`, `"endless"`, or `"unfinished"` if it outlasted `max_rounds`."""
    winner: int | None
    """1 or 2, or None if nobody won."""
    rounds: int
    """How many times two cards were compared, ties included."""
    tricks: int
    """How many pots were won: ties and the round that settles them count as one."""
    scores: tuple[int, int]
    """How many cards each player owns. Cards left on the table are nobody's."""
