"""A game of War, played a round at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

from cardlab._arguments import Rng, as_random, shown, whole_number
from cardlab.cards import Card, Rank
from cardlab.dealing import deal
from cardlab.games.war.records import Result, Round
from cardlab.games.war.rules import NO_CHANCE, Rules
from cardlab.pile import Pile
from cardlab.shuffling import shuffled_deck


class _Player:
    def __init__(self, number: int, cards: Iterable[Card]) -> None:
        self.number = number
        self.hand = list(cards)
        self.won: list[Card] = []
        self.staked: list[Card] = []  # their share of the pot that ties have left

    @property
    def score(self) -> int:
        return len(self.hand) + len(self.won)


class War:
    """One game of War. Loop over it to get each `Round`, or call `play` for the `Result`.

    `hands` is two sequences of cards, top first, which are copied. Without it a new deck is
    shuffled and dealt. A game is played once: a second loop carries on where the first stopped.

    >>> game = War(rng=8)
    >>> next(game)
    Round(number=1, cards=(Card(6, 'Clubs'), Card(10, 'Diamonds')), winner=2)
    >>> game.play()
    Result(outcome='win', winner=2, rounds=66, tricks=62, scores=(0, 52))
    """

    def __init__(
        self,
        rules: Rules = Rules(),  # noqa: B008 (frozen, so it is safe to share)
        *,
        rng: Rng = None,
        hands: Sequence[Iterable[tuple[int, str]]] | None = None,
        max_rounds: int = 100_000,
    ) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(
                f"rules must be a Rules, such as Rules(face_down=3), not {shown(rules)}. "
                "To give a seed, write War(rng=7)."
            )
        self._rules = rules
        self._max_rounds = whole_number("max_rounds", max_rounds, low=0)
        self._rng = as_random(rng)
        piles = deal(shuffled_deck(self._rng), 2, 26) if hands is None else _two_hands(hands)
        self._players = _Player(1, piles[0]), _Player(2, piles[1])
        self._table: list[Card] = []  # in the order laid
        self._refills: list[tuple[int, int]] = []
        self._landmark: list[list[Rank]] = []
        self._rounds = self._tricks = 0
        self._result: Result | None = None
        self._check_for_end()

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._rules

    @property
    def hands(self) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Both hands as they are now, top card first."""
        return tuple(self._players[0].hand), tuple(self._players[1].hand)

    @property
    def result(self) -> Result | None:
        """How the game ended, or None while it is still going."""
        return self._result

    def play(self) -> Result:
        """Play all the rounds that are left, and return the result."""
        while self._result is None:
            self._play_round()
        return self._result

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Round:
        if self._result is not None:
            raise StopIteration
        one, two = self._players
        pot = tuple(self._table)
        staked = len(one.staked), len(two.staked)
        self._refills.clear()
        card1, card2, winner = self._play_round()
        return Round(
            number=self._rounds,
            cards=(card1, card2),
            winner=winner,
            pot=pot,
            face_down=(tuple(one.staked[staked[0] + 1 :]), tuple(two.staked[staked[1] + 1 :])),
            refills=tuple(self._refills),
            hands=self.hands,
            won=(tuple(one.won), tuple(two.won)),
            table=tuple(self._table),
        )

    def __repr__(self) -> str:
        return f"<War after {self._rounds} rounds: {self._result or 'still going'}>"

    def _play_round(self) -> tuple[Card, Card, int | None]:
        one, two = self._players
        self._rounds += 1
        card1, card2 = one.hand.pop(0), two.hand.pop(0)
        self._table += card1, card2
        winner = None
        if card1.rank > card2.rank:
            winner = self._pick_up(winner=one, loser=two)
        elif card2.rank > card1.rank:
            winner = self._pick_up(winner=two, loser=one)
        if not one.hand or not two.hand:
            self._refill_empty_hands()
        if winner is None:
            one.staked.append(card1)
            two.staked.append(card2)
            self._after_tie()
        self._check_for_end()
        return card1, card2, winner

    def _refill_empty_hands(self) -> None:
        for player in self._players:
            self._refill_if_empty(player)

    def _refill_if_empty(self, player: _Player) -> None:
        if not player.hand and player.won:
            self._rng.shuffle(player.won)
            player.hand, player.won = player.won, []
            self._refills.append((player.number, len(player.hand)))

    def _pick_up(self, winner: _Player, loser: _Player) -> int:
        pickup = self._rules.pickup
        if pickup == "won-pile":
            winner.won += self._table
        elif pickup == "shuffled":
            self._rng.shuffle(self._table)
            winner.hand += self._table
        else:
            orders = {"winner-first": (winner, loser), "loser-first": (loser, winner)}
            for player in orders.get(pickup, self._players):
                turned_up = self._table[player.number - 3]  # they are the last two
                winner.hand += [*player.staked, turned_up]
        self._table, winner.staked, loser.staked = [], [], []
        self._tricks += 1
        return winner.number

    def _after_tie(self) -> None:
        rules = self._rules
        fewest = min(player.score for player in self._players)
        if fewest <= rules.face_down and rules.when_short == "draw":
            self._end("draw")
        elif fewest == 0 or (fewest <= rules.face_down and rules.when_short == "lose"):
            self._end_by_count()
        else:
            for player in self._players:
                # One card is always kept back, to be turned up.
                for _ in range(min(rules.face_down, player.score - 1)):
                    self._refill_if_empty(player)
                    player.staked.append(player.hand.pop(0))
                    self._table.append(player.staked[-1])
            self._refill_empty_hands()

    def _check_for_end(self) -> None:
        if self._result is not None:
            return
        one, two = self._players
        if not one.hand or not two.hand:  # by now, an empty hand has nothing to refill it
            self._end_by_count()
        elif self._rules.pickup in NO_CHANCE and not self._table and self._going_in_circles():
            self._end("endless")
        elif self._rounds >= self._max_rounds:
            self._end("unfinished")

    def _going_in_circles(self) -> bool:
        """Whether both hands are back where they once were (Brent's method).

        One earlier position is remembered, and replaced after 1, 2, 4, 8... tricks. Sooner or
        later it lies on the loop and is kept for a whole lap. Only ranks steer the game.
        """
        replace = self._tricks.bit_count() <= 1
        if not replace and self._players[0].hand[0].rank != self._landmark[0][0]:
            return False  # as it nearly always is, so look no further
        position = [[card.rank for card in player.hand] for player in self._players]
        if position == self._landmark:
            return True
        if replace:
            self._landmark = position
        return False

    def _end_by_count(self) -> None:
        one, two = self._players
        if one.score == two.score:
            self._end("draw")
        else:
            self._end("win", winner=1 if one.score > two.score else 2)

    def _end(self, outcome: str, winner: int | None = None) -> None:
        one, two = self._players
        self._result = Result(
            outcome=outcome,
            winner=winner,
            rounds=self._rounds,
            tricks=self._tricks,
            scores=(one.score, two.score),
        )


def _two_hands(hands: Sequence[Iterable[tuple[int, str]]]) -> list[Pile]:
    given = list(hands) if isinstance(hands, Iterable) else [hands]
    if len(given) != 2:
        raise ValueError(f"War needs two hands, as in hands=[mine, yours], but got {len(given)}.")
    piles = [Pile(hand) for hand in given]
    twice = [card.name for card, count in Counter(piles[0] + piles[1]).items() if count > 1]
    if twice:
        raise ValueError(f"A card can be in only one place. Given twice: {', '.join(twice)}.")
    return piles
