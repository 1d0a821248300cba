"""How much, and how often. docs/room.md states the same figures."""

import time
from collections.abc import Hashable

# In bytes.
LARGEST_KEYLESS_REQUEST = 2_000
LARGEST_STUDENTS_REQUEST = 2_000_000
LARGEST_TEACHERS_REQUEST = 50_000_000
MOST_KEPT_FOR_A_STUDENT = 30_000_000
BYTES_TO_A_REQUEST = 20_000
"""A large request or reply counts as one more for each of these."""

# In characters.
LONGEST_NAME = 80
LONGEST_REPLY = 200
LONGEST_NOTE = 2_000
LONGEST_CODE = 10_000

MOST_STUDENTS = 1_000
MOST_PAGES = 200
MOST_HANDINS = 100
"""By one student, of one worksheet."""
MOST_KEYS = 20
MOST_KNOCKS_FROM_AN_ADDRESS = 40
MOST_CONNECTIONS_FROM_AN_ADDRESS = 2_000
MOST_AT_ONCE = 8
"""Requests by one student that have not been answered."""
SECONDS_TO_SEND = 60


class Allowance:
    """Each asker may have `most` at once, and gains `per_second` back."""

    _MOST_ASKERS = 20_000

    def __init__(self, most: float, per_second: float) -> None:
        self._most, self._per_second = most, per_second
        self._left: dict[Hashable, tuple[float, float]] = {}

    def _now(self, who: Hashable) -> float:
        left, when = self._left.get(who, (self._most, time.monotonic()))
        return min(self._most, left + (time.monotonic() - when) * self._per_second)

    def has_some(self, who: Hashable) -> bool:
        return self._now(who) >= 1

    def spend(self, who: Hashable, cost: float = 1) -> None:
        left = self._now(who) - cost
        self._left.pop(who, None)
        self._left[who] = left, time.monotonic()
        if len(self._left) > self._MOST_ASKERS:
            del self._left[next(iter(self._left))]

    def take(self, who: Hashable) -> bool:
        if has_some := self.has_some(who):
            self.spend(who)
        return has_some


class Rates:
    def __init__(self) -> None:
        self.by_student = Allowance(200, 20)
        # A whole school may be behind one address.
        self.keyless_by_address = Allowance(1_000, 10)
        self.new_names_by_address = Allowance(400, 1 / 60)
        self.wrong_codes_by_name = Allowance(5, 1 / 60)
