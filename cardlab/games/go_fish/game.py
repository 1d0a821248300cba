"""The rules of Go Fish. Players are numbered from 1."""

from dataclasses import dataclass
from typing import Any

from cardlab._arguments import Rng, shown, whole_number
from cardlab.cards import Card, Rank, _as_rank
from cardlab.dealing import deal
from cardlab.pile import Pile
from cardlab.shuffling import shuffled_deck

# Three stubborn players could ask each other the wrong question for ever.
_MOST_ASKS = 1000


@dataclass(frozen=True, kw_only=True)
class Ask:
    """One question, as everyone at the table saw it."""

    asker: int
    """Who asked."""
    target: int
    """Who was asked."""
    rank: int
    """What for."""
    given: int
    """How many cards were handed over."""
    lucky: bool = False
    """Whether the asker went fishing and drew that very rank, which is shown to all."""
    drew: tuple[int, ...] = ()
    """Each player who drew from the stock, by fishing or because their hand was empty."""
    books: tuple[int, ...] = ()
    """The ranks that the asker then laid down."""


@dataclass(frozen=True, kw_only=True)
class View:
    """All that one player may know. A strategy turns this into a move, `(player, rank)`."""

    player: int
    """Whose view it is."""
    hand: tuple[Card, ...]
    """Their cards, in order of rank."""
    others: tuple[int, ...]
    """The players who can be asked: those who have cards."""
    hand_sizes: tuple[int, ...]
    """How many cards each player holds, player 1 first."""
    books: tuple[tuple[int, ...], ...]
    """The ranks that each player has laid down."""
    stock: int
    """How many cards are left to fish for."""
    history: tuple[Ask, ...]
    """Every question so far."""

    def __repr__(self) -> str:
        return (
            f"<player {self.player} holds {Pile(self.hand)}; hand sizes {list(self.hand_sizes)}, "
            f"stock {self.stock}, after {len(self.history)} asks>"
        )


class GoFish:
    """A game for 2 to 6 players, who get seven cards each, or five if there are more than three.

    >>> game = GoFish(rng=7)
    >>> game.move((2, 7)).given
    1
    """

    def __init__(self, players: int = 2, *, rng: Rng = None) -> None:
        players = whole_number("players", players, 2, 6)
        self._stock = shuffled_deck(rng)
        self._hands = dict(enumerate(deal(self._stock, players, 7 if players <= 3 else 5), start=1))
        self._books: dict[int, list[int]] = {player: [] for player in self._hands}
        self._history: list[Ask] = []
        self._turn = 1
        for player in self._hands:
            self._lay_down_books(player)

    @property
    def turn(self) -> int | None:
        """The player who is to move, or None when the game is over."""
        return self._turn if any(self._hands.values()) and not self.stalled else None

    @property
    def stalled(self) -> bool:
        """Whether the game was called off after 1,000 questions."""
        return len(self._history) >= _MOST_ASKS

    @property
    def winners(self) -> tuple[int, ...]:
        """Whoever has the most books, once the game is over. There may be a tie."""
        most = max(len(books) for books in self._books.values())
        return () if self.turn else tuple(p for p, b in self._books.items() if len(b) == most)

    def view(self, player: int) -> View:
        """What that player can see."""
        whole_number("player", player, 1, len(self._hands))
        return View(
            player=player,
            hand=tuple(sorted(self._hands[player], key=tuple)),
            others=tuple(other for other, hand in self._hands.items() if hand and other != player),
            hand_sizes=tuple(len(hand) for hand in self._hands.values()),
            books=tuple(tuple(books) for books in self._books.values()),
            stock=len(self._stock),
            history=tuple(self._history),
        )

    def move(self, move: tuple[int, int]) -> Ask:
        """Ask a `(player, rank)`. An illegal move is a `ValueError`, and changes nothing."""
        target, rank = self._checked(move)
        asker, hand = self._turn, self._hands[self._turn]
        matches = _take(self._hands[target], rank)
        hand += matches
        drew, lucky = [], False
        if not matches and self._stock:
            hand.append(self._stock.draw())
            drew, lucky = [asker], hand[-1].rank == rank
        books = self._lay_down_books(asker)
        for player in (asker, target):
            if not self._hands[player] and self._stock:
                self._stock.move(1, to=self._hands[player])
                drew.append(player)

        if not (matches or lucky) or not hand:
            self._pass_the_turn()
        ask = Ask(
            asker=asker,
            target=target,
            rank=rank.value,
            given=len(matches),
            lucky=lucky,
            drew=tuple(drew),
            books=books,
        )
        self._history.append(ask)
        return ask

    def _checked(self, move: Any) -> tuple[int, Rank]:
        if self.turn is None:
            raise ValueError("The game is over.")
        if not isinstance(move, tuple | list) or len(move) != 2:
            raise ValueError(
                f"A move is a (player, rank) pair, such as (2, 12), not {shown(move)}."
            )
        target, rank = move[0], _as_rank(move[1])
        others = self.view(self._turn).others
        if target not in others:
            choices = " or ".join(map(str, others))
            raise ValueError(f"You cannot ask player {shown(target)}. Ask player {choices}.")
        if all(card.rank != rank for card in self._hands[self._turn]):
            raise ValueError(
                f"You may only ask for a rank that you hold, and you have no {rank.symbol}."
            )
        return int(target), rank

    def _lay_down_books(self, player: int) -> tuple[int, ...]:
        ranks = [card.rank.value for card in self._hands[player]]
        books = tuple(rank for rank in sorted(set(ranks)) if ranks.count(rank) == 4)
        for rank in books:
            _take(self._hands[player], rank)
        self._books[player] += books
        return books

    def _pass_the_turn(self) -> None:
        for _ in self._hands:
            self._turn = self._turn % len(self._hands) + 1
            if self._hands[self._turn]:
                return


def _take(hand: Pile, rank: int) -> list[Card]:
    """Remove every card of a rank from a hand, and return them."""
    taken = [card for card in hand if card.rank == rank]
    for card in taken:
        hand.remove(card)
    return taken
