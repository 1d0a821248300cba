"""The package's widgets, used with a real mouse and a real keyboard."""

import re

import pytest
from playwright.sync_api import expect

from cardlab import Card

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 375, "height": 700}, "color_scheme": "dark"}


def live_table(reader, cell_id, source=None):
    """Run it first, or the swap from picture to widget could be taken for the answer to a press."""
    reader.run(cell_id, source)
    return reader.output(cell_id)


def named(table, name):
    return table.get_by_role("button", name=name, exact=True)


def look(table):
    """Leave time for a move that should not have been made to show itself."""
    table.page.wait_for_timeout(500)


def answer_to(table, act):
    """Do something, and wait for the table to say something new."""
    status = table.locator(".cardlab-status")
    status.locator(".widget-html-content").evaluate("said => said.append('stale')")
    act()
    expect(status).not_to_contain_text("stale")
    return status.inner_text()


def test_go_fish_is_played_to_its_end_with_the_keyboard(revisit):
    table, said = live_table(revisit("book/go-fish"), "fish-table"), ""
    keys, cards = table.page.keyboard, table.locator(".cardlab-card")
    cards.first.focus()
    while "the game, with" not in said:
        expect(table.locator(".cardlab-card:focus")).to_have_count(1)
        place = cards.evaluate_all("cards => cards.indexOf(document.activeElement)")
        steps = len(said) % cards.count() - place
        for _ in range(abs(steps)):
            keys.press("Tab" if steps > 0 else "Shift+Tab")
        said = answer_to(table, lambda: keys.press("Enter"))
    expect(cards).to_have_count(0)
    expect(named(table, "New game")).to_be_focused()


def test_a_double_click_makes_one_move_in_gin(visit):
    reader = visit("book/gin-rummy")
    table = reader.output("gin-table")
    status = table.locator(".live-widget .cardlab-status")
    for is_a_picture in (True, False):
        if not is_a_picture:
            reader.run("gin-table")
        named(table, "Take the upcard").dblclick(delay=60)
        expect(status).to_contain_text("You took the 10♦.")
        look(table)
        expect(status).to_contain_text("You took the 10♦.")
        expect(named(table, "Ten of Diamonds")).to_be_focused()

    # A slow double click, whose second half finds another card under the pointer.
    named(table, "Nine of Hearts").click()
    expect(status).to_contain_text("You discarded the 9♥.")
    look(table)
    reader.page.mouse.down(click_count=2)
    reader.page.mouse.up(click_count=2)
    look(table)
    expect(status).to_contain_text("You discarded the 9♥.")

    # Enter held down, which would discard the card just drawn.
    named(table, "Draw").focus()
    for _ in range(4):
        reader.page.keyboard.down("Enter")
        look(table)
    expect(status).to_contain_text("Press a card to discard it")


def test_a_press_that_waited_in_line_makes_no_move(revisit):
    source = (
        "import time\nfrom cardlab.widgets import GoFishTable\n"
        "def slow(view):\n    time.sleep(1)\n    return 1, view.hand[0].rank\n"
        "table = GoFishTable(opponent=slow, rng=7)\ntable"
    )
    reader = revisit("book/go-fish")
    table = live_table(reader, "fish-table", source)
    named(table, "Three of Spades: ask for threes").focus()
    for _ in range(2):
        reader.page.keyboard.press("Enter")
    expect(table).to_contain_text("You asked Ada for threes")
    mine = "[ask.asker for ask in table._game.view(1).history].count(1)"
    assert reader.run("hand-over", mine) == "1"


def test_a_pictured_card_can_be_pressed_on_a_phone(visit):
    table = visit("book/go-fish", has_touch=True, **PHONE).output("fish-table")
    for card in table.locator(".cardlab-card").all():
        assert "data:image/svg" in card.evaluate("card => getComputedStyle(card).backgroundImage")
    named(table, "Three of Spades: ask for threes").tap()
    expect(table).to_contain_text("You asked Ada for threes")


def test_an_opponent_that_breaks_a_rule_or_never_answers_is_named(revisit):
    reader, cell = revisit("book/go-fish"), "fish-table"
    start = "from cardlab.widgets import GoFishTable\ndef mine(view):\n    "
    end = "\nGoFishTable(opponent=mine, rng=7)"
    table = live_table(reader, cell, start + "return 1, 14" + end)
    named(table, "Three of Spades: ask for threes").click()
    expect(table).to_contain_text("mine tried (1, 14)")

    live_table(reader, cell, start + "while True: pass" + end)
    named(table, "Three of Spades: ask for threes").click()
    reader.page.locator(".live-status").get_by_role("button", name="Stop").click()
    expect(reader.cell(cell)).to_contain_text("Stopped.")
    named(table, "Three of Spades: ask for threes").click()
    expect(table).to_contain_text("mine never chose a move")


def test_the_endless_game_has_no_seed_box_and_menus_with_one_label_are_told_apart(visit):
    reader = visit("book/war-experiments")
    expect(named(reader.output("replay"), "New game")).to_be_visible()
    expect(reader.output("replay").get_by_label("Seed")).to_be_hidden()

    lab = reader.output("comparer")
    lab.get_by_label("Face down in a tie").last.focus()
    lab.page.keyboard.press("ArrowDown")
    menus = lab.locator(".live-widget").get_by_label("Face down in a tie")
    expect(menus.last).to_have_value("4")
    expect(menus.first).to_have_value("0")
    expect(menus.last).to_be_focused()


def test_a_gin_match_is_played_to_its_end(revisit):
    source = "from cardlab.widgets import GinTable\nGinTable(rng=7, target=50)"  # two hands
    table, said = live_table(revisit("book/gin-rummy"), "gin-table", source), ""
    while "won the match" not in said:
        name = "Next hand"
        if "scored" not in said and "void" not in said:
            advice = answer_to(table, named(table, "Suggest a move").click)
            discard, name = re.search(r"Suggestion: (Discard )?(.*?)\.", advice).groups()
            name = Card.parse(name).name if discard else name
        said = answer_to(table, named(table, name).click)
        expect(table.locator("button:focus")).to_be_visible()
    expect(named(table, "Next hand")).to_be_hidden()


def test_enter_in_the_seed_box_deals_that_game(visit):
    table = visit("book/08-war-table").output("war-table")
    keys = table.page.keyboard
    table.get_by_label("Seed").click()
    for seed in ("5", "123456"):  # first in the picture, and then faster than Python can listen
        keys.press("ControlOrMeta+a")
        keys.type(seed + "\n")
        expect(table).to_contain_text(f"This game's seed is {seed}.")
        expect(table.get_by_label("Seed")).to_be_focused()


def test_quick_presses_all_count_and_the_last_keeps_the_focus(revisit):
    reader = revisit("book/08-war-table")
    table = live_table(reader, "war-table")
    flip = named(table, "Flip")
    flip.click(click_count=3)
    expect(table.locator(".war-caption")).to_have_text("Round 3")
    for _ in range(65):
        reader.page.keyboard.press("Enter")
    expect(table).to_contain_text("Player 2 won the game!")
    expect(flip).to_be_disabled()
    expect(flip).to_be_focused()
    reader.page.keyboard.press("Tab")
    expect(named(table, "Step back")).to_be_focused()
    reader.page.keyboard.press("Enter")
    expect(flip).to_be_enabled()

    named(table, "Autoplay").press("Enter")
    expect(named(table, "Autoplay")).to_be_disabled()
    expect(named(table, "Autoplay")).to_be_focused()


def test_a_stepper_keeps_the_focus_on_its_last_frame(visit):
    stepper = live_table(visit("book/05-dealing"), "deal-stepper")
    named(stepper, "Next").dblclick()
    expect(stepper).to_contain_text("on argument 2")
    for _ in range(7):
        stepper.page.keyboard.press("Space")
    expect(stepper).to_contain_text("thrown away")
    expect(named(stepper, "Next")).to_be_disabled()
    expect(named(stepper, "Next")).to_be_focused()


def test_the_53rd_card_is_refused_politely(revisit):
    row = live_table(revisit("book/08-war-table"), "draw-button")
    named(row, "Draw a card").click(click_count=53)
    expect(row).to_contain_text("There are no cards left.")
    expect(row).not_to_contain_text("Error")
