"""Whether two tallies could both come from fair ways of doing the same thing."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import accumulate

from cardlab_tutor.runner.tallies import AGAIN, FEWEST, RARE, TRIES, Tally

_FALSE_ALARM = 1e-7
_CUTS = 12


@dataclass(frozen=True)
class Difference:
    """Something that happened more often, or less, than it does for the model answer."""

    trait: str
    event: str
    count: int
    tries: int
    right_count: int
    right_tries: int

    @property
    def surprise(self) -> float:
        """About -log of the chance of so big a gap: half of the G statistic."""
        total, hits = self.tries + self.right_tries, self.count + self.right_count
        cells = [
            (seen, tries * share / total)
            for count, tries in ((self.count, self.tries), (self.right_count, self.right_tries))
            for seen, share in ((count, hits), (tries - count, total - hits))
        ]
        return sum(seen * math.log(seen / expected) for seen, expected in cells if seen)


def difference(mine: Tally, right: Tally, outcomes: Collection[str]) -> Difference | None:
    """The plainest, if any is beyond chance. Only those `outcomes` count."""
    tries, right_tries = mine[TRIES][""], right[TRIES][""]
    if tries < FEWEST or any(n < 0 or n > tries for each in mine.values() for n in each.values()):
        raise ValueError("These are not the counts of some tries.")
    found = [
        Difference(trait, event, count, tries // pairs, right_count, right_tries // pairs)
        for trait in dict.fromkeys([*right, *mine])
        if trait.partition(": ")[0] in outcomes
        for pairs in [2 if trait.endswith(AGAIN) else 1]
        for event, count, right_count in _events(mine.get(trait, {}), right.get(trait, {}))
    ]
    enough = math.log(max(len(found), 1) / _FALSE_ALARM)
    beyond = [each for each in found if each.surprise > enough]
    return max(beyond, key=_plainness, default=None)


def _plainness(found: Difference) -> tuple[bool, bool, float]:
    is_stark = not (found.count and found.right_count) and found.event[:3] == "is "
    return is_stark and not found.trait.endswith(AGAIN), found.trait.endswith(": "), found.surprise


def _events(mine: dict[str, int], right: dict[str, int]) -> Iterator[tuple[str, int, int]]:
    pooled = Counter(mine) + Counter(right)
    for value, count in pooled.items():
        if count >= 8:
            unknown = min(RARE, mine.get(value, 0)) if "" in right and value[:1] != "#" else 0
            yield f"is {value.removeprefix('#')}", mine.get(value, 0), right.get(value, unknown)
    numbers = sorted((each for each in pooled if each[:1] == "#"), key=lambda v: float(v[1:]))
    sums = ([*accumulate(each.get(value, 0) for value in numbers)] for each in (mine, right))
    below = list(zip(numbers, *sums, strict=True))
    total, cut = sum(pooled[value] for value in numbers), 0
    for value, count, right_count in below:
        if (count + right_count) * _CUTS >= total * (cut + 1):
            cut = (count + right_count) * _CUTS // total
            yield f"comes to {value[1:]} or less", count, right_count
