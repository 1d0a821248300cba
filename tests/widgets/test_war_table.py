import re
import threading

import ipywidgets
import pytest

from cardlab import parse_cards
from cardlab.games.war import Rules, War
from cardlab.widgets import WarTable
from tests.widget_user import control, markup, parts, press, words


def test_flipping_plays_the_packages_game_to_its_end():
    table = WarTable(rng=8)
    press(table, "Flip")
    assert "Round 1 " in words(table) and "Six of Clubs" in words(table)
    press(table, "Flip", 65)
    assert table.rounds == tuple(War(rng=8))
    assert "Player 2 won the game!" in words(table)
    assert control(table, "Flip").disabled


def test_stepping_back_shows_what_was_there():
    table = WarTable(rng=8)
    seen = [markup(table)]
    for _ in range(66):
        press(table, "Flip")
        seen.append(markup(table))
    for earlier in reversed(seen[:-1]):
        press(table, "Step back")
        assert markup(table) == earlier
    assert control(table, "Step back").disabled
    press(table, "Skip to the end")
    assert markup(table) == seen[-1]


def test_autoplay_is_driven_by_the_browsers_timer():
    table, threads = WarTable(rng=8), threading.active_count()
    (clock,) = [part for part in parts(table) if isinstance(part, ipywidgets.Play)]
    press(table, "Autoplay")
    assert clock.playing and table.rounds == () and threading.active_count() == threads
    clock.value += 1
    control(table, "Speed").label = "Fast"
    assert clock.interval == 200
    press(table, "Pause")
    clock.value += 1
    assert len(table.rounds) == 1
    press(table, "Autoplay")
    for _ in range(70):
        clock.value += 1
    assert len(table.rounds) == 66 and not clock.playing


def test_a_new_game_uses_the_seed_and_rules_chosen():
    table = WarTable(rng=8)
    press(table, "Flip")
    control(table, "Face down in a tie").value = 3
    assert "Press New game" in words(table) and len(table.rounds) == 1
    control(table, "Seed").value = " 5 "
    press(table, "New game")
    press(table, "Skip to the end")
    assert table.rounds == tuple(War(Rules(face_down=3), rng=5))


def test_a_bad_seed_keeps_the_game():
    table = WarTable(rng=8)
    press(table, "Flip")
    control(table, "Seed").value = "<seven>"
    press(table, "New game")
    assert "'<seven>' is not one" in words(table) and len(table.rounds) == 1


def test_face_down_cards_stay_hidden_until_they_are_won():
    hands = [parse_cards("7S 2S 8S 4S AS 9S"), parse_cards("7H 3H 8H 5H KH 9H")]
    table = WarTable(Rules(face_down=1), hands=hands)
    press(table, "Flip", 2)
    assert "4 face down" in words(table) and "Two of Spades" not in words(table)
    press(table, "Flip")
    assert "Two of Spades" in words(table) and "won 10 cards" in words(table)


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({"hands": [parse_cards("7S"), parse_cards("7H")]}, "is a draw"),
        ({"hands": [[], []]}, "is a draw"),
        ({"rules": Rules(pickup="player-1-first"), "rng": 1}, "never ends"),
        ({"max_rounds": 5}, "unfinished"),
    ],
)
def test_endings_without_a_winner(settings, ending):
    table = WarTable(**settings)
    table.skip_to_end()
    assert ending in words(table)


def test_names_stay_text():
    table = WarTable(rng=8, names=("<img src=x>", "b"))
    control(table, "Player 2").value = '"><script>'
    press(table, "Skip to the end")
    assert "<img" not in markup(table) and "<script" not in markup(table)
    assert '"><script> won the game!' in words(table)
    with pytest.raises(ValueError, match="two names"):
        WarTable(names="Al")


def test_enter_in_the_seed_box_deals_that_game():
    table = WarTable(rng=8)
    control(table, "Seed").value = "5"
    control(table, "Seed")._handle_custom_msg({"event": "submit"}, [])
    press(table, "Skip to the end")
    assert table.rounds == tuple(War(rng=5))
    assert "50 cards to 0. A tie left too few cards to go on. The other 2 are" in words(table)


def test_given_hands_have_a_seed_only_while_something_is_shuffled():
    hands = War(rng=8).hands
    table = WarTable(Rules(pickup="player-1-first"), hands=hands)
    seed = control(table, "Seed")
    assert seed.layout.display == "none" and "seed" not in words(table)
    control(table, "Won cards").value = "won-pile"
    assert seed.layout.display is None
    seed.value = "3"
    press(table, "New game")
    press(table, "Skip to the end")
    assert table.rounds == tuple(War(hands=hands, rng=3)) and "seed is 3" in words(table)


def test_a_card_laid_face_down_in_an_earlier_war_is_shown_when_turned_up():
    table = WarTable(Rules(face_down=3), rng=133)
    press(table, "Flip", 77)
    pot = re.search(r"WAR! The pot.*?<title>(.*?)</title>", markup(table))[1]
    assert "Eight of Spades" in pot
    assert all(card.name in pot for card in table.rounds[-1].cards)


def test_the_chart_of_a_close_game_is_not_flat():
    table = WarTable(rng=8)
    press(table, "Flip")
    points = re.search(r'<polyline points="(.*?)"', markup(table))[1].split()
    heights = [float(point.split(",")[1]) for point in points]
    assert max(heights) - min(heights) > 30
