"""Judges a shuffle, which has no one right result, by running it a few thousand times."""

from dataclasses import dataclass, field
from typing import Any

from cardlab._evidence import (
    Order,
    chi_square_tail,
    count_orders,
    count_positions,
    even_orders,
    even_positions,
    patterns,
)
from cardlab._guard.watch import Watch
from cardlab_tutor.diagnosis.common_mistakes import error_kind
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.runner.casekit import cards, fresh, some_cards
from cardlab_tutor.runner.cases import Case, Function
from cardlab_tutor.runner.trials import Trial, record_failure
from cardlab_tutor.runner.values import difference, snapshot

# Deck sizes, and how many shuffles of each. A slow method gets fewer, within the steps allowed.
_PLAN = {2: 200, 3: 900, 4: 6000, 9: 300, 52: 260}
_STEPS_FOR_A_SIZE = 260_000
_SIEVE = ((2, 16, 2), (3, 60, 6))  # cards, shuffles, and the orders that should turn up
_FEWEST = 40
_FALSE_ALARM = 1e-8
_SPADES = fresh(cards("2S 3S 4S 5S 6S 7S 8S 9S 10S"), named=True)


@dataclass
class Fault:
    id: str
    trial: Trial | None = None
    evidence: str = ""
    counts: dict[str, int] = field(default_factory=dict)


class _Broken(Exception):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial


class ShuffleJudge:
    def __init__(self, watch: Watch, exercise: Exercise, function: Function) -> None:
        self._watch, self._function, self._case = watch, function, Case(exercise)
        self._in_place = exercise.compare == "shuffle"
        self._explains = True
        self._may_change = exercise.arguments == "any"

    def fault(self) -> Fault | None:
        """What is wrong with the function, if anything is."""
        try:
            samples = {size: self._sample(size, count) for size, count in _PLAN.items()}
            if fault := _unfairness(samples):
                return fault
        except _Broken as broken:
            self._explains = False
            return Fault(self._why_broken(broken.trial), broken.trial)
        for odd in ([], _SPADES[:1], _SPADES[:2] * 2, [[1], "two", 3]):
            try:
                for _ in range(5):
                    self._shuffle(odd)
            except _Broken as broken:
                return Fault("odd-lists", broken.trial)
        return None

    def looks_fair(self) -> bool:
        """A quick sieve, which a fair shuffle all but always gets through."""
        self._explains = False
        try:
            return all(len(set(self._sample(size, n))) == all_ for size, n, all_ in _SIEVE)
        except _Broken:
            return False

    def _shuffle(self, start: list[Any]) -> list[Any]:
        deck, result = start.copy(), None
        trial = Trial(self._case)
        try:
            result = self._watch.call(self._function, deck)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            record_failure(trial, self._function, self._watch, error, self._explains)
        else:
            mixed = deck if self._in_place else result
            whole = isinstance(mixed, list) and len(mixed) == len(start)
            if self._in_place:
                strays = deck == start and isinstance(result, list) and result != deck
            else:
                strays = not self._may_change and (deck != start or result is deck)
            if whole and not strays and all(mixed.count(c) == start.count(c) for c in start):
                return list(mixed)
        trial.before, trial.after = [snapshot(start)], [snapshot(deck)]
        trial.returned, trial.result = result, snapshot(result)
        raise _Broken(trial)

    def _sample(self, size: int, count: int) -> list[Order]:
        start = _SPADES[:size] if size <= len(_SPADES) else fresh(some_cards(size), True)
        places = {card: place for place, card in enumerate(start)}
        orders: list[Order] = []
        steps = 0
        while len(orders) < count and (steps < _STEPS_FOR_A_SIZE or len(orders) < _FEWEST):
            orders.append(tuple([places[card] for card in self._shuffle(start)]))
            steps += self._watch.steps
        return orders

    def _why_broken(self, trial: Trial) -> str:
        before, after = trial.before[0].plain, trial.after[0].plain
        if trial.halted:
            return trial.halted
        if trial.error:
            if len(before) < 52 and isinstance(trial.error, IndexError) and self._copes_with(52):
                return "assumes-52"
            if "empty" in str(trial.error).lower() and "range" in str(trial.error):
                return "empty-range"
            return "past-the-end" if type(trial.error) is IndexError else error_kind(trial.error)
        if not self._in_place:
            if trial.returned is None:
                return "shuffle-returns-none"
            changes = not self._may_change and (after != before or self._aliases())
            return "shuffles-the-original" if changes else "loses-cards"
        if isinstance(trial.returned, list) and after in (before, []):
            whole = not difference(before, trial.result.plain)
            return "shuffles-a-copy" if whole else "with-replacement"
        if len(after) != len(before):
            return "loses-cards"
        # Overwriting one card with another can never exchange two. Drawing them afresh can.
        exchanges = any(self._copes_with(2, 1, reverses=True) for _ in range(60))
        return "with-replacement" if exchanges else "overwrites"

    def _copes_with(self, size: int, count: int = _FEWEST, reverses: bool = False) -> bool:
        try:
            orders = self._sample(size, count)
        except _Broken:
            return False
        return not reverses or orders == [(1, 0)]

    def _aliases(self) -> bool:
        deck = _SPADES[:1]
        try:
            return self._watch.call(self._function, deck) is deck
        except Exception:
            return False


def _has_an_even_position(orders: list[Order]) -> bool:
    """Swapping with any position leaves one position fair: the one that was swapped last."""
    expected = len(orders) / len(orders[0])
    spreads = [
        sum((count - expected) ** 2 / expected for count in column)
        for column in zip(*count_positions(orders), strict=True)
    ]
    return chi_square_tail(min(spreads), len(spreads) - 1) > 0.001


def _unfairness(samples: dict[int, list[Order]]) -> Fault | None:
    deck = samples[52]
    if len(set(deck)) == 1:
        if deck[0] == tuple(range(52)):
            return Fault("unchanged", evidence="The cards stayed in order every time.")
        return Fault("same-every-time", evidence=f"All {len(deck)} shuffles gave the same order.")

    stayed, followed, _ = traces = patterns(deck)
    small = {size: even_orders(samples[size]) for size in (2, 3, 4)}
    findings = [*small.values(), even_positions(samples[9]), even_positions(deck), *traces]
    failed = [finding for finding in findings if finding.chance < _FALSE_ALARM]
    if not failed:
        return None

    moved = [sum(old != new for new, old in enumerate(order)) for order in deck]
    stays = [sum(order[place] == place for order in samples[4]) for place in range(4)]
    if max(moved) <= 2:
        kind = "one-swap"
    elif len(samples[4]) in stays or set(samples[2]) == {(0, 1)}:
        kind = "skips-a-position"
    elif 0 in stays:
        kind = "never-stays"
    elif stayed in failed and stayed.excess > max(followed.excess, 0):
        kind = "random-pairs"
    elif followed in failed and followed.excess > 0:
        kind = "keeps-neighbours"
    elif all(count_orders(samples[4]).values()) and _has_an_even_position(samples[4]):
        kind = "any-position"
    else:
        kind = "biased"

    size = next((size for size in small if small[size] is failed[0]), 0)
    counts = count_orders(samples[size]) if size else {}
    named = {" ".join(f"{old + 2}♠" for old in order): n for order, n in counts.items()}
    return Fault(kind, evidence=failed[0].sentence, counts=named)
