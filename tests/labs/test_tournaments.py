import random

import pytest

from cardlab.games import gin_rummy, go_fish
from cardlab.labs import tournament


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "strategies", "games", "at_least"),
    [
        (go_fish.GoFish, [go_fish.remembering_player, go_fish.random_player], 700, 0.65),
        (gin_rummy.GinRummy, [gin_rummy.thoughtful_player, gin_rummy.random_player], 100, 0.95),
        (gin_rummy.GinRummy, [gin_rummy.thoughtful_player, gin_rummy.tidy_player], 1250, 0.52),
    ],
)
def test_the_better_player_wins(game, strategies, games, at_least):
    """Each bound is three standard errors or more below the true share, so any seed will do."""
    standings = tournament(game, strategies, games, rng=1)
    assert standings.rates[0] >= at_least and not standings.faults


@pytest.mark.slow
def test_seats_are_swapped_and_a_seed_repeats():
    assert tournament(go_fish.GoFish, [go_fish.remembering_player] * 2, 30).wins == (15, 15)
    before, three = random.getstate(), [go_fish.random_player] * 3
    assert tournament(go_fish.GoFish, three, 9, rng=1) == tournament(
        go_fish.GoFish, three, 9, rng=1
    )
    assert random.getstate() == before


def raises(view):
    return 1 / 0


def spins(view):
    while True:
        pass


def cheats(view):
    return "<knock>"


def dawdles(view):
    return "take" if "take" in view.choices else ("discard", view.hand[0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "said"),
    [
        (raises, "ZeroDivisionError"),
        (spins, "never chose"),
        (cheats, "You may"),
        (dawdles, "stalled"),
    ],
)
def test_a_faulty_strategy_is_named_with_its_position(strategy, said):
    standings = tournament(gin_rummy.GinRummy, [strategy, strategy], 1000, rng=1)
    assert len(standings.faults) == standings.undecided == 5
    assert all(part in standings.faults[0] for part in (strategy.__name__, said, "holds"))
    assert "<knock>" not in standings._repr_html_()
