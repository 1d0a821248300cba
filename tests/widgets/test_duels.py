import random

import ipywidgets
import pytest

from cardlab.games import gin_rummy, go_fish
from cardlab.widgets import GinTable, GoFishTable
from tests.widget_user import markup, parts, press, words


def on_show(table):
    buttons = [part for part in parts(table) if isinstance(part, ipywidgets.Button)]
    return [b for b in buttons if b.layout.display != "none" and not b.disabled]


def assert_hidden(table, cards):
    shown = markup(table) + " ".join(button.description for button in on_show(table))
    assert not [card for card in cards if card.name in shown or str(card) in shown]


@pytest.mark.parametrize("players", range(2, 7))
def test_go_fish_is_played_out_without_showing_a_hidden_card(players):
    def opponent(view):
        held.update(game._hands[1])  # a card that you drew and then lost is no secret from you
        return go_fish.remembering_player(view)

    for seed in range(6):
        table, rng = GoFishTable(players, opponent=opponent, rng=seed), random.Random(seed)
        game, held = table._game, set()
        while game.turn:
            held.update(game._hands[1])
            rng.choice(on_show(table)[:-1]).click()
            hidden = [*game._stock, *(c for p in range(2, players + 1) for c in game._hands[p])]
            assert_hidden(table, set(hidden) - held)
        assert " the game, with " in words(table)


@pytest.mark.parametrize("seed", range(12))
def test_gin_is_played_out_without_showing_a_hidden_card(seed):
    table, rng = GinTable(rng=seed, opponent=gin_rummy.tidy_player), random.Random(seed)
    game, public = table._match.hand, set()
    while game.turn:
        public.update(game._discards, game._hands[1], game._taken)
        assert_hidden(table, {*game._stock, *game._hands[2]} - public)
        rng.choice(on_show(table)[:-1]).click()
    assert "scored" in words(table) or "void" in words(table)


def test_gin_explains_an_illegal_move_and_suggests_a_good_one():
    table = GinTable(rng=7)
    press(table, "Take the upcard")
    press(table, "10♦")
    assert "just taken" in words(table)
    press(table, "Knock")
    assert "10 or less" in words(table) and len(table._view.hand) == 11
    press(table, "Suggest a move")
    assert "Suggestion: Discard" in words(table) and "would make a meld" in words(table)
