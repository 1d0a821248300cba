"""Plays strategies against each other, at any game whose players take turns."""

import operator
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from cardlab._arguments import Rng, as_random, shown, whole_number
from cardlab._guard.stand_ins import standing_in
from cardlab._guard.watch import Halt, Halted, Watch
from cardlab._intervals import share_text, wilson
from cardlab.display import charts
from cardlab.display.svg import safe
from cardlab.games._referee import Foul, Strategy, let_move, name_of
from cardlab.labs.summary import GAMES_WON

_MOST_GAMES = 1_000_000
_MOST_FAULTS = 5
_HALTS: dict[Halted | None, str] = {Halted.ASKS: "called input()", Halted.EXITS: "called exit()"}


class Game(Protocol):
    @property
    def turn(self) -> int | None: ...
    @property
    def winners(self) -> tuple[int, ...]: ...
    @property
    def stalled(self) -> bool: ...
    def view(self, player: int) -> Any: ...
    def move(self, move: Any) -> Any: ...


@dataclass(frozen=True, kw_only=True, repr=False)
class Standings:
    """The result of a tournament. Shares are of the decided games, with 95% intervals."""

    names: tuple[str, ...]
    """The strategies, in the order given."""
    wins: tuple[int, ...]
    """How many games each won outright."""
    undecided: int
    """How many games were tied, void, or abandoned because of a fault."""
    faults: tuple[str, ...]
    """What went wrong, with the strategy and its position. The fifth ends the tournament."""

    @property
    def rates(self) -> tuple[float, ...]:
        """The share of the decided games that each won."""
        return tuple(wins / (sum(self.wins) or 1) for wins in self.wins)

    def _lines(self) -> list[str]:
        decided = sum(self.wins)
        lines = [f"{decided:,} games decided, {self.undecided:,} not."]
        for name, wins in zip(self.names, self.wins, strict=True) if decided else []:
            lines.append(f"{name} won {share_text(wins, decided)}")
        lines += self.faults
        if len(self.faults) >= _MOST_FAULTS:
            lines.append(f"Stopped after {_MOST_FAULTS} faults.")
        return lines

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        bars = [
            charts.Bar(name[: 48 // len(self.names)], rate, wilson(wins, sum(self.wins)))
            for name, wins, rate in zip(self.names, self.wins, self.rates, strict=True)
        ]
        chart = charts.bar_chart(bars, "strategy", GAMES_WON, "The shares above, as bars.")
        words = "".join(f"<div>{safe(line)}</div>" for line in self._lines())
        drawing = chart.svg if any(self.wins) else ""
        return f"<div>{words}{drawing}</div>"


def tournament(
    game: Callable[..., Game], strategies: Sequence[Strategy], games: int = 200, *, rng: Rng = None
) -> Standings:
    """Play `GoFish` or `GinRummy`, using each deal once for each way of moving the seats round.

    A strategy is a function from a view to a move. It may use the `random` module, which is
    seeded from `rng` and put back afterwards. What it prints is discarded.
    """
    if not callable(game):
        raise TypeError("Give the kind of game, with no brackets, as in tournament(GoFish, ...).")
    if not isinstance(strategies, Sequence) or not all(map(callable, strategies)):
        raise TypeError(
            f"Give a list of functions, with no brackets after them, not {shown(strategies)}."
        )
    games, count = whole_number("games", games, 1, _MOST_GAMES), len(strategies)
    game(count, rng=0)  # which refuses the wrong number of players
    seeds = random.Random(as_random(rng).getrandbits(64))
    wins, undecided = [0] * count, 0
    faults: list[str] = []
    watch = Watch()
    with standing_in(getattr(strategies[0], "__globals__", {})):
        for number in range(games):
            if number % count == 0:
                deal = seeds.randrange(10**9)
            random.seed(seeds.getrandbits(64))
            seats = [(seat + number) % count for seat in range(count)]
            played = game(count, rng=deal)
            if fault := _play(played, [strategies[i] for i in seats], watch):
                faults.append(f"Game {number + 1}, dealt with rng={deal}: {fault}")
            if fault or len(played.winners) != 1:
                undecided += 1
            else:
                wins[seats[played.winners[0] - 1]] += 1
            if len(faults) == _MOST_FAULTS:
                break
    plain = [name_of(strategy) for strategy in strategies]
    names = tuple(f"{n} {i}" if plain.count(n) > 1 else n for i, n in enumerate(plain, start=1))
    return Standings(names=names, wins=tuple(wins), undecided=undecided, faults=tuple(faults))


def _play(game: Game, seated: list[Strategy], watch: Watch) -> str:
    """Play to the end, and return what went wrong, if anything did."""
    while player := game.turn:
        strategy, view = seated[player - 1], game.view(player)
        # Watching is slow, and the package's own strategies do not need it.
        trusted = str(getattr(strategy, "__module__", "")).startswith("cardlab.games")
        try:
            let_move(strategy, view, game.move, operator.call if trusted else watch.call)
        except Halt:
            halted = _HALTS.get(watch.halted, "never chose a move")
            return f"{name_of(strategy)} {halted} at {view}."
        except Foul as foul:
            return str(foul)
    names = " and ".join(dict.fromkeys(map(name_of, seated)))
    return f"{names} stalled the game, repeating themselves at {view}." if game.stalled else ""
