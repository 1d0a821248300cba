"""Both engines against a plain script: python -m benchmarks.simulation

Peak memory is measured on Linux.
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from cardlab.labs import simulate

PEAK = (
    "import resource, sys; from cardlab.labs import simulate;"
    "simulate(int(sys.argv[1]), engine='compiled');"
    "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"
)


def plain_loop(games: int) -> None:
    """The default game as a script would have it: bare ranks in lists, and no printing."""
    for _ in range(games):
        deck = list(range(2, 15)) * 4
        random.shuffle(deck)
        hand1, hand2 = deck[::2], deck[1::2]
        won1: list[int] = []
        won2: list[int] = []
        table: list[int] = []
        while hand1 and hand2:
            card1, card2 = hand1.pop(0), hand2.pop(0)
            table += card1, card2
            if card1 > card2:
                won1 += table
                table = []
            elif card2 > card1:
                won2 += table
                table = []
            if not hand1:
                random.shuffle(won1)
                hand1, won1 = won1, []
            if not hand2:
                random.shuffle(won2)
                hand2, won2 = won2, []


def rate(play: Callable[[int], object], games: int) -> float:
    """Games a second, at the best of three tries."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        play(games)
        times.append(time.perf_counter() - start)
    return games / min(times)


def main() -> None:
    plain = rate(plain_loop, 3000)
    print(f"plain loop {plain:10,.0f} games a second")
    for engine, games in (("python", 3000), ("compiled", 1_000_000)):
        one, two = (rate(partial(simulate, engine=engine, workers=n), games) for n in (1, 2))
        print(
            f"{engine:10} {one:10,.0f}  {one / plain:.2f} x plain; 2 workers {two / one:.2f} x one"
        )
    for games in (1_000_000, 10_000_000):
        peak = subprocess.check_output([sys.executable, "-c", PEAK, str(games)], text=True)
        print(f"{games:,} compiled games: {peak.strip()} MB at most")


if __name__ == "__main__":
    main()
