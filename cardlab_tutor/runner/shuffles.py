"""Runs a shuffle, which has no one right result, a few thousand times."""

from typing import Any

from cardlab._guard.watch import Watch
from cardlab_tutor.runner.casekit import cards, fresh, some_cards
from cardlab_tutor.runner.failures import record_failure
from cardlab_tutor.runner.observations import Shuffles, Trial
from cardlab_tutor.runner.running import guarded
from cardlab_tutor.runner.tasks import Task
from cardlab_tutor.runner.trials import Function
from cardlab_tutor.runner.values import difference, snapshot

# Deck sizes, and how many shuffles of each. A slow method gets fewer, within the steps allowed.
PLAN = {2: 200, 3: 900, 4: 6000, 9: 300, 52: 260}
FEWEST = 40
FIRST_CARD = ord("0")
_STEPS_FOR_A_SIZE = 260_000
_SIEVE = ((2, 16, 2), (3, 60, 6))  # cards, shuffles, and the orders that should turn up
_SPADES = fresh(cards("2S 3S 4S 5S 6S 7S 8S 9S 10S"), named=True)


class _Broken(Exception):
    def __init__(self, trial: Trial) -> None:
        self.trial = trial


class Sampler:
    def __init__(self, watch: Watch, task: Task, function: Function) -> None:
        self._watch, self._function, self._way = watch, function, task.shuffle
        self._explains = True

    def shuffles(self) -> Shuffles:
        seen = Shuffles()
        try:
            seen.orders = {str(size): self._sample(size, count) for size, count in PLAN.items()}
            for odd in ([], _SPADES[:1], _SPADES[:2] * 2, [[1], "two", 3]):
                for _ in range(5):
                    self._shuffle(odd)
        except _Broken as broken:
            self._explains, seen.broken = False, broken.trial
            seen.slip = "odd-lists" if seen.orders else self._why_broken(broken.trial)
        return seen

    def looks_fair(self) -> bool:
        """A quick sieve, which a fair shuffle all but always gets through."""
        self._explains = False
        return all(len(set(self._tried(size, count))) == all_ for size, count, all_ in _SIEVE)

    def _shuffle(self, start: list[Any]) -> list[Any]:
        ending = guarded(self._watch, self._function, deck := start.copy())
        result = ending.value
        if self._way == "in-place":
            mixed, strays = deck, deck == start and isinstance(result, list) and result != deck
        else:
            mixed, strays = result, self._way == "copy" and (deck != start or result is deck)
        is_whole = ending.error is None and isinstance(mixed, list) and len(mixed) == len(start)
        if is_whole and not strays and all(mixed.count(c) == start.count(c) for c in start):
            return list(mixed)
        before, after, given = (snapshot(each, room=2000) for each in (start, deck, result))
        trial = Trial([before], [after], given, type(result).__name__, is_argument=result is deck)
        if ending.error is not None:
            record_failure(trial, self._function, self._watch, ending, self._explains)
        raise _Broken(trial)

    def _sample(self, size: int, count: int) -> list[str]:
        start = _SPADES[:size] if size <= len(_SPADES) else fresh(some_cards(size), True)
        places = {card: chr(FIRST_CARD + place) for place, card in enumerate(start)}
        orders: list[str] = []
        steps = 0
        while len(orders) < count and (steps < _STEPS_FOR_A_SIZE or len(orders) < FEWEST):
            orders.append("".join([places[card] for card in self._shuffle(start)]))
            steps += self._watch.steps
        return orders

    def _tried(self, size: int, count: int) -> list[str]:
        try:
            return self._sample(size, count)
        except _Broken:
            return []

    def _why_broken(self, trial: Trial) -> str:
        """Some slips show only in further calls, so they are named here."""
        before, after = trial.before[0].plain, trial.after[0].plain
        if not trial.finished:
            return trial.halted or self._why_it_raised(trial)
        if self._way != "in-place":
            if trial.gave_nothing:
                return "shuffle-returns-none"
            changes = self._way == "copy" and (after != before or self._aliases())
            return "shuffles-the-original" if changes else "loses-cards"
        if trial.result_type == "list" and after in (before, []):
            is_whole = not difference(before, list(trial.result.plain))
            return "shuffles-a-copy" if is_whole else "with-replacement"
        if len(after) != len(before):
            return "loses-cards"
        # Overwriting one card with another can never exchange two. Drawing them afresh can.
        exchanges = any(self._tried(2, 1) == ["10"] for _ in range(60))
        return "with-replacement" if exchanges else "overwrites"

    def _why_it_raised(self, trial: Trial) -> str:
        error = trial.error
        assert error
        is_index = "IndexError" in error.kinds
        if is_index and len(trial.before[0].plain) < 52 and self._tried(52, FEWEST):
            return "assumes-52"
        if "empty" in error.message.lower() and "range" in error.message:
            return "empty-range"
        return "past-the-end" if is_index else ""

    def _aliases(self) -> bool:
        return guarded(self._watch, self._function, deck := _SPADES[:1]).value is deck
