"""The rules of Gin Rummy, for one hand and for a match. The players are 1 and 2."""

from dataclasses import dataclass
from typing import Any

from cardlab._arguments import Rng, as_random, shown, whole_number
from cardlab.cards import Card, _as_card
from cardlab.dealing import deal
from cardlab.games.gin_rummy.scoring import Showdown, showdown
from cardlab.pile import Pile
from cardlab.shuffling import shuffled_deck

Move = str | tuple[str, Card]
# Two players who only ever take each other's discards would never reach the end of the stock.
_MOST_TURNS = 200


@dataclass(frozen=True, kw_only=True)
class View:
    """All that one player may know. A strategy turns this into a move."""

    player: int
    """Whose view it is."""
    hand: tuple[Card, ...]
    """Their cards."""
    choices: tuple[str, ...]
    """What they may do now: `"take"` the upcard, `"pass"` it up, or `"draw"` from the stock; or
    else `("discard", card)` or `("knock", card)`, which also discards that card."""
    discards: tuple[Card, ...]
    """The discard pile. The first card is the upcard."""
    just_taken: Card | None
    """The upcard that they took this turn, which they may not discard."""
    opponent_took: tuple[Card, ...]
    """The cards that the opponent was seen to take, and still holds."""
    stock: int
    """How many cards are in the stock."""

    def __repr__(self) -> str:
        return (
            f"<player {self.player} holds {Pile(self.hand)}; upcard {Pile(self.discards[:1])}, "
            f"stock {self.stock}, may {' or '.join(self.choices) or 'wait'}>"
        )


class GinRummy:
    """One hand. The player who goes `first` is offered the upcard, and then the other is.

    >>> game = GinRummy(rng=7)
    >>> game.view(1).choices
    ('take', 'pass')
    """

    def __init__(self, players: int = 2, *, rng: Rng = None, first: int = 1) -> None:
        if players != 2:
            raise ValueError(f"Gin Rummy is for two players, not {shown(players)}.")
        self._turn = whole_number("first", first, 1, 2)
        self._stock, self._discards = shuffled_deck(rng), Pile()
        self._hands = dict(zip((first, 3 - first), deal(self._stock, 2, 10), strict=True))
        self._stock.move(1, to=self._discards)
        self._choices: tuple[str, ...] = ("take", "pass")
        self._taken: set[Card] = set()
        self._just_taken: Card | None = None
        self._passes = self._turns = 0
        self._showdown: Showdown | None = None

    @property
    def turn(self) -> int | None:
        """The player who is to move, or None when the hand is over."""
        return self._turn if self._choices else None

    @property
    def showdown(self) -> Showdown | None:
        """The scoring, once someone has knocked. A void hand has none."""
        return self._showdown

    @property
    def stalled(self) -> bool:
        """Whether the hand was called off after 200 turns."""
        return self._turns >= _MOST_TURNS

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner of the hand, if it has one."""
        if self._showdown is None:
            return ()
        return (3 - self._turn if self._showdown.kind == "undercut" else self._turn,)

    def view(self, player: int) -> View:
        """What that player can see."""
        whole_number("player", player, 1, 2)
        return View(
            player=player,
            hand=tuple(self._hands[player]),
            choices=self._choices if player == self._turn else (),
            discards=tuple(self._discards),
            just_taken=self._just_taken,
            opponent_took=tuple(card for card in self._hands[3 - player] if card in self._taken),
            stock=len(self._stock),
        )

    def move(self, move: Move) -> None:
        """Make a move. An illegal one is a `ValueError`, and changes nothing."""
        action, card = self._understood(move)
        hand = self._hands[self._turn]
        if card:
            self._discard(card, knocks=action == "knock")
        elif action == "pass":
            self._passes += 1
            self._turn = 3 - self._turn
            self._choices = ("take", "pass") if self._passes == 1 else ("draw",)
        else:
            hand.append((self._discards if action == "take" else self._stock).draw())
            if action == "take":
                self._just_taken = hand[-1]
                self._taken.add(hand[-1])
            self._choices = ("discard", "knock")

    def _understood(self, move: Any) -> tuple[str, Card | None]:
        if not self._choices:
            raise ValueError("The hand is over.")
        action, card = move if isinstance(move, tuple | list) and len(move) == 2 else (move, None)
        if action not in self._choices:
            raise ValueError(f"You may {' or '.join(self._choices)} now, and not {shown(action)}.")
        if action not in ("discard", "knock"):
            return action, None
        if not isinstance(card, tuple | list) or len(card) != 2:
            raise ValueError(f"Say which card to let go, as in ({action!r}, card).")
        return action, _as_card(card)

    def _discard(self, card: Card, knocks: bool) -> None:
        hand = self._hands[self._turn]
        if card not in hand:
            raise ValueError(f"You do not hold the {card.name}.")
        if card == self._just_taken:
            raise ValueError(f"You have just taken the {card.name}, so let another card go.")
        if knocks:
            kept = [other for other in hand if other != card]
            self._showdown = showdown(kept, self._hands[3 - self._turn])
        hand.remove(card)
        self._discards.insert(0, card)
        self._just_taken = None
        if not knocks:
            self._turn, self._turns = 3 - self._turn, self._turns + 1
        over = knocks or len(self._stock) <= 2 or self.stalled
        self._choices = () if over else ("take", "draw")


class Match:
    """Hands of Gin Rummy until someone has `target` points. The players take turns to go first."""

    def __init__(self, *, rng: Rng = None, target: int = 100) -> None:
        self._rng, self._target = as_random(rng), whole_number("target", target, low=1)
        self._hands = [GinRummy(rng=self._rng)]

    @property
    def hand(self) -> GinRummy:
        """The hand that is being played, or has just ended."""
        return self._hands[-1]

    @property
    def scores(self) -> tuple[int, int]:
        """Each player's points."""
        won = [(hand.winners[0], hand.showdown.points) for hand in self._hands if hand.showdown]
        return sum(n for who, n in won if who == 1), sum(n for who, n in won if who == 2)

    @property
    def winner(self) -> int | None:
        """Who has reached the target, if anyone has."""
        return next((i + 1 for i in (0, 1) if self.scores[i] >= self._target), None)

    def deal_again(self) -> None:
        """Start the next hand."""
        if self.hand.turn or self.winner:
            raise ValueError("The match is over." if self.winner else "Finish this hand first.")
        self._hands.append(GinRummy(rng=self._rng, first=len(self._hands) % 2 + 1))
