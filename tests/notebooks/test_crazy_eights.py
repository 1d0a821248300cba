"""The project's model answers make a game that ends, loses no card, and can be played."""

import random
import re

import ipywidgets
import nbformat
import pytest

from cardlab import Card, audit, shuffled_deck
from cardlab_tutor.checker import progress as progress_among
from cardlab_tutor.exercises import Catalogue
from tests.widget_user import markup, parts, press
from tools.refresh import ROOT

SHEET = Catalogue().worksheets["crazy-eights"]
# At most 51 cards are played and 37 drawn, and every pass is followed by a play.
MOST_TURNS = 51 + 37 + 51
PLACE_FOR_RULES = "    # Your own rules go here."
HOUSE_RULES = """\
    if card is not None and card.rank == 2:
        game["stock"].move(min(2, len(game["stock"])), to=game["hands"][game["turn"]])
    if card is not None and card.rank == 12:
        game["turn"] = 1 - game["turn"]
"""


def run(sources):
    names = {"__name__": "learner"}
    exec("from cardlab.practice import check", names)
    for source in sources:
        exec(source, names)
    return names


def solved(closing=SHEET.closing_code):
    return run([SHEET.setup, *(each.answer for each in SHEET.exercise), closing])


@pytest.fixture(scope="module")
def model():
    return solved()


def buttons(table):
    return [part for part in parts(table) if isinstance(part, ipywidgets.Button)]


def captions(table):
    return [button.description for button in buttons(table)]


def message(table):
    return table.children[1].value


def audit_game(game):
    audit(*game["hands"], game["stock"], game["discards"])


@pytest.mark.slow
@pytest.mark.parametrize("by_chance", [False, True])
def test_every_game_ends_and_no_card_is_lost(model, by_chance):
    endings = set()
    for seed in range(300):
        rng, game = random.Random(seed), model["eights_start"](shuffled_deck(seed))
        for _ in range(MOST_TURNS):
            view = game["hands"][game["turn"]], game["discards"][0], game["suit"]
            card, named = model["eights_choice"](*view)
            if by_chance and card:
                card, named = rng.choice(model["eights_options"](*view)), rng.choice(model["SUITS"])
            assert model["eights_refusal"](game, card) == ""
            model["eights_turn"](game, card, named)
            audit_game(game)
            if (result := model["eights_result"](game)) is not None:
                break
        assert result is not None, seed
        endings.add((result, "blocked" if all(game["hands"]) else "out"))
    assert endings >= {(0, "out"), (1, "out")}
    assert any(how == "blocked" for _, how in endings)


@pytest.mark.slow
def test_house_rules_change_the_game_and_cost_no_mark():
    assert PLACE_FOR_RULES in SHEET.closing_code
    names = solved(SHEET.closing_code.replace(PLACE_FOR_RULES, HOUSE_RULES + PLACE_FOR_RULES))
    assert all(report.passed for report in progress_among(names, SHEET.name).reports)
    game = names["stacked_game"]("QH 2H 3C", "4D", "KS", "9H", "Hearts")
    table = names["eights_table"](game)
    press(table, "Q♥")
    assert message(table) == "You: Q♥."
    for seed in range(100):
        game = names["eights_start"](shuffled_deck(seed))
        assert names["eights_trial"](game, names["house_turn"], 500) == "fine"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_pressing_anything_finishes_a_game_and_shows_no_hidden_card(model, seed):
    rng, game = random.Random(seed), model["eights_start"](shuffled_deck(seed))
    table = model["eights_table"](game)
    seen = []
    while captions(table) != ["Again"]:
        assert len(seen) < 20_000
        assert not any(card.name in markup(table) for card in game["hands"][1] + game["stock"])
        seen += buttons(table)
        # A slow page can deliver a press on a button that has since gone.
        button = rng.choice(rng.choice([seen, buttons(table)]))
        for callback in button._click_handlers.callbacks:
            callback(button)
        audit_game(game)
    assert re.search(r"(win!|wins\.|tie\.)$", message(table))
    press(table, "Again")
    audit_game(game)
    assert len(buttons(table)) == 8


def test_wrong_presses_an_eight_a_pass_and_a_blocked_ending(model):
    game = model["stacked_game"]("8S 5C 4C", "2D 3D KS", "", "9H", "Hearts")
    table = model["eights_table"](game)
    before = repr(game)
    for wrong, why in [("5♣", "does not fit"), ("Pass", "must play")]:
        press(table, wrong)
        assert why in message(table)
    press(table, "8♠")
    press(table, "Back")
    assert repr(game) == before
    press(table, "8♠")
    press(table, "Spades")
    assert game["discards"][0] == Card(13, "Spades")
    assert message(table) == "You: 8♠. Computer: K♠. It is a tie."


def test_the_blank_worksheet_says_what_to_do_next(capsys):
    run([SHEET.setup, *(each.starter for each in SHEET.exercise), SHEET.closing_code])
    assert capsys.readouterr().out == "No game yet. The next milestone to pass is eights_suit\n"


def test_the_program_is_of_a_projects_size():
    code = "\n".join([*(each.answer for each in SHEET.exercise), SHEET.closing_code])
    assert 60 <= len([line for line in code.split("\n") if line.strip()]) <= 150


def test_the_page_and_the_worksheet_give_the_same_rules():
    opening = nbformat.read(ROOT / "book" / "crazy-eights.ipynb", 4).cells[0].source
    on_page, on_sheet = (
        re.findall(r"(?m)^\d\. .*", text) for text in (opening.replace("**", ""), SHEET.intro)
    )
    assert len(on_page) == 5 and on_page == on_sheet
