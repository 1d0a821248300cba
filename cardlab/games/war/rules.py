"""The choices that differ from one kitchen table to the next."""

from dataclasses import dataclass, fields
from typing import Self

from cardlab._arguments import one_of, suggestion, whole_number

MOST_FACE_DOWN = 10
NO_CHANCE = ("winner-first", "loser-first", "player-1-first")
PICKUPS = ("won-pile", "shuffled", *NO_CHANCE)
WHEN_SHORT = ("lose", "draw", "last-card")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """House rules for War. The defaults are the book's game.

    >>> Rules(face_down=3)
    Rules(face_down=3, pickup='won-pile', when_short='lose')
    """

    face_down: int = 0
    """How many cards each player lays face down after a tie, from 0 to 10."""

    pickup: str = "won-pile"
    """Where the winner of a round puts the cards from the table.

    - `"won-pile"`: under their won pile, which is shuffled to refill an empty hand.
    - `"shuffled"`: shuffled, under their hand.
    - `"winner-first"`, `"loser-first"`, `"player-1-first"`: under their hand, all of that
      player's cards and then all of the other's. With no chance left, a game can be endless.
    """

    when_short: str = "lose"
    """What happens when, after a tie, a player owns fewer than `face_down + 1` cards.

    - `"lose"`: the game ends, and whoever owns more cards wins.
    - `"draw"`: the game ends as a draw.
    - `"last-card"`: that player keeps one card to turn up, and lays the rest face down.
      With no card at all, the game ends as for `"lose"`.
    """

    def __new__(cls, *unnamed: object, **named: object) -> Self:
        # Python's own message for a misspelt keyword does not say what the right ones are.
        known = [field.name for field in fields(cls)]
        if unnamed:
            raise TypeError("Give each rule by its name, as in Rules(face_down=3).")
        for name in named:
            if name not in known:
                raise TypeError(
                    f"There is no rule {name!r}: the rules are {', '.join(known)}."
                    + suggestion(name, known)
                )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        whole_number("face_down", self.face_down, 0, MOST_FACE_DOWN)
        one_of("pickup", self.pickup, PICKUPS)
        one_of("when_short", self.when_short, WHEN_SHORT)
