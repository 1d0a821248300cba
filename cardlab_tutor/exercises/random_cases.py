"""The cases that an exercise's `random_case` makes. They are the same every time."""

from collections.abc import Iterable
from random import Random
from typing import Any

from cardlab.cards import Rank, Suit
from cardlab_tutor.exercises.definitions import Cases, Exercise
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.runner.tasks import Case

MOST_RANDOM = 200
_BIGGEST = 8
_RANKS, _SUITS = [rank.value for rank in Rank], [suit.value for suit in Suit]
Pair = tuple[int, str]


class Code(str):
    """An argument that is written as it stands, with no quotes."""

    def __repr__(self) -> str:
        return str(self)


class Dice:
    """Its methods are what `random_case` can call."""

    def __init__(self, rng: Random, size: int) -> None:
        self._rng, self._size = rng, size

    def number(self, low: int, high: int) -> int:
        return self._rng.randint(low, high)

    def some(self, least: int = 0) -> int:
        """A length. The first cases get short ones, so that a learner is shown a small example."""
        return self.number(least, least + self._size)

    def pick(self, *options: Any) -> Any:
        return self._rng.choice(options)

    def mixed(self, items: Iterable[Any]) -> list[Any]:
        items = list(items)
        return self._rng.sample(items, len(items))

    def suit(self) -> str:
        return self._rng.choice(_SUITS)

    def hand(self, count: int) -> list[Pair]:
        """From a few ranks or suits, since a whole deck seldom gives a tie, a run or a flush."""
        suits = self.mixed(_SUITS)[: self.number(max(1, -(-count // 13)), 4)]
        start, needed = self.number(0, 12), -(-count // len(suits))
        ranks = self.pick(self.mixed(_RANKS), _RANKS[start:] + _RANKS[:start])
        ranks = ranks[: needed + self.pick(0, 1, 2, 13)]
        return self.mixed((rank, suit) for rank in ranks for suit in suits)[:count]

    def ranks(self, count: int) -> list[int]:
        options = self.mixed(_RANKS)[: self.pick(2, 3, 13)]
        return [self.pick(*options) for _ in range(count)]

    def spelt(self, cards: Iterable[Pair]) -> Code:
        """As `cards(...)` and `parse_cards(...)` take them, quotes and all."""
        names = (f"{'JQKA'[rank - 11] if rank > 10 else rank}{suit[0]}" for rank, suit in cards)
        return Code(repr(" ".join(names)))


def random_cases(
    exercise: Exercise, names: dict[str, Any], count: int, group: Cases, seed: str = ""
) -> list[Case]:
    """The smallest come first. A different `seed` gives others."""
    rng, made = Random(exercise.name + seed), dict[str, Case]()
    for place in range(3 * count if group.random_case else 0):
        dice = Dice(rng, min(_BIGGEST, 1 + _BIGGEST * place // count))
        tools = {name: getattr(dice, name) for name in vars(Dice) if name[0] != "_"}
        scope: dict[str, Any] = names | tools | {"code": Code, "typed": None}
        value = run_cell(group.random_case, scope)
        typed = scope["typed"] and [*map(str, scope["typed"])]
        if exercise.is_program:
            case = Case(given=value if isinstance(value, str) else "", typed=typed)
        elif isinstance(value, tuple):
            case = Case(repr([*value])[1:-1], typed=typed)
        elif isinstance(value, str):
            case = Case(script=value, typed=typed)
        else:
            raise ValueError("random_case must end in a tuple of arguments, or a script's text.")
        made[case.text] = case
        if len(made) == count:
            break
    return [made[text] for text in sorted(made, key=len)]
