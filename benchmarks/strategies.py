"""How strong the strategies are, and how quick deadwood is: python -m benchmarks.strategies"""

import time

from cardlab import shuffled_deck
from cardlab.games import gin_rummy, go_fish
from cardlab.labs import tournament


def main() -> None:
    hands = [shuffled_deck(seed)[:10] for seed in range(5000)]
    start = time.perf_counter()
    for hand in hands:
        gin_rummy.deadwood(hand)
    print(f"deadwood: {(time.perf_counter() - start) / len(hands) * 1000:.3f} ms a hand")

    fish = [go_fish.remembering_player, go_fish.random_player]
    print(tournament(go_fish.GoFish, fish, 2000, rng=2026), flush=True)
    for rival in (gin_rummy.random_player, gin_rummy.tidy_player):
        print(tournament(gin_rummy.GinRummy, [gin_rummy.thoughtful_player, rival], 2000, rng=2026))


if __name__ == "__main__":
    main()
