import json
import random
from pathlib import Path

import pytest

from cardlab import Card, Pile, parse_cards
from cardlab.games.gin_rummy import (
    GinRummy,
    Match,
    best_melds,
    deadwood,
    random_player,
    showdown,
    tidy_player,
    value,
)
from cardlab.games.gin_rummy.commentary import arrange, play_and_tell

# OpenSpiel and RLCard agree on the deadwood of these generated hands.
PINNED = json.loads(Path(__file__).with_name("gin_hands.json").read_text("utf-8"))


def test_pinned_hands():
    for text, least in PINNED.items():
        melds, loose = best_melds(parse_cards(text))
        assert deadwood(parse_cards(text)) == sum(map(value, loose)) == least, text
        assert sorted(sum(melds, loose), key=tuple) == sorted(parse_cards(text), key=tuple)


def test_the_ace_is_low_and_bad_hands_are_refused():
    assert [deadwood(parse_cards(t)) for t in ("AS 2S 3S", "QS KS AS", "KS AS 2S", "")] == [
        0,
        21,
        13,
        0,
    ]
    with pytest.raises(ValueError, match="twice"):
        deadwood(parse_cards("AS AS"))
    with pytest.raises(ValueError, match="up to 13"):
        deadwood(parse_cards("AS") + [(rank, "Clubs") for rank in range(2, 15)])


@pytest.mark.parametrize(
    ("knocker", "defender", "expected"),
    [
        ("4S 5S 6S 3D", "KH", ("knock", 7, "")),
        ("4S 5S 6S 3D", "7S 8S 3S 10S", ("knock", 7, "3S 7S 8S")),
        ("4S 5S 6S 3D", "8S", ("knock", 5, "")),
        ("4S 5S 6S 3D", "7S 8S 7H 7D 9H", ("knock", 14, "")),
        ("4S 5S 6S 3D", "7S 8S 7H 7D 7C 9H", ("knock", 6, "7S 8S")),
        ("9S 9H 9D 3D", "9C 3H", ("undercut", 25, "9C")),
        ("JS QS KS 3D", "AS", ("undercut", 27, "")),
        ("4S 5S 6S", "7S", ("gin", 32, "")),
        ("4S 5S 6S", "7H 7D 7C", ("gin", 25, "")),
    ],
)
def test_scoring(knocker, defender, expected):
    shown = showdown(parse_cards(knocker), parse_cards(defender))
    assert (shown.kind, shown.points, " ".join(sorted(c.code for c in shown.laid_off))) == expected


def test_the_first_upcard_is_offered_to_both():
    game = GinRummy(rng=7)
    game.move("pass")
    assert (game.turn, game.view(2).choices) == (2, ("take", "pass"))
    game.move("pass")
    assert (game.turn, game.view(1).choices) == (1, ("draw",))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (("discard", Card.parse("10D")), "just taken"),
        (("discard", Card.parse("AS")), "do not hold"),
        (("knock", Card.parse("KD")), "10 or less"),
        ("discard", "which card"),
        ("draw", "may discard or knock"),
        (None, "may discard or knock"),
    ],
)
def test_an_illegal_move_changes_nothing(move, message):
    game = GinRummy(rng=7)
    game.move("take")
    before = game.view(1), game.view(2)
    with pytest.raises(ValueError, match=message):
        game.move(move)
    assert (game.view(1), game.view(2)) == before


@pytest.mark.slow
def test_hands_end_with_each_card_in_one_place_and_none_shown():
    random.seed(1)
    endings = set()
    for seed in range(500):
        game, public = GinRummy(rng=seed), set()
        while player := game.turn:
            view = game.view(player)
            cards = [*game._stock, *game._discards, *game._hands[1], *game._hands[2]]
            assert len(set(cards)) == len(cards) == 52
            public.update(view.discards[:1])
            assert {*view.discards, *view.opponent_took} <= public
            assert Pile(view.hand) == game._hands[player]
            game.move((random_player if seed % 10 else tidy_player)(view))
        assert game.showdown or game.view(1).stock == 2
        endings.add(game.showdown and game.showdown.kind)
    assert endings == {None, "knock", "gin", "undercut"}


def test_a_match_goes_to_a_hundred_with_turns_to_start():
    match, starters = Match(rng=1), []
    while True:
        starters.append(match.hand.turn)
        while player := match.hand.turn:
            match.hand.move(tidy_player(match.hand.view(player)))
        if match.winner:
            break
        assert max(match.scores) < 100
        match.deal_again()
    assert match.scores[match.winner - 1] >= 100 and starters[:3] == [1, 2, 1]


@pytest.mark.slow
def test_the_groups_on_show_are_the_ones_that_were_scored():
    lay_offs = 0
    for seed in range(60):
        game = GinRummy(rng=seed)
        while game.turn:
            game.move(tidy_player(game.view(game.turn)))
        if not game.showdown:
            continue
        counts = []
        for player in (1, 2):
            groups = arrange(game, player)
            cards = [card for _, group in groups for card in group]
            assert len(cards) == 10 and set(cards) == set(game.view(player).hand)
            counts.append(int(groups[-1][0].partition(": ")[2] or 0))
        assert sorted(counts) == sorted(game.showdown.deadwood)
        lay_offs += bool(game.showdown.laid_off)
    assert lay_offs > 10


def test_a_pick_may_name_its_card():
    game = GinRummy(rng=7)
    assert play_and_tell(game, ("take", game.view(1).discards[0])) == "You took the 10♦."
