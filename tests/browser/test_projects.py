import pytest
from playwright.sync_api import expect

from cardlab_tutor.exercises import Catalogue

pytestmark = pytest.mark.slow

STACKED = """from cardlab import parse_cards
blackjack_match("score.txt", [list(parse_cards("KS 5H 10D 8C 4S"))])"""


def test_a_game_is_typed_and_its_score_is_kept_until_the_page_is_reloaded(visit):
    reader = visit("exercises/solutions/blackjack")
    output = reader.output("closing-code")
    reader.paste("closing-code", STACKED)
    for won, reloads in [(1, False), (2, True), (1, False)]:
        reader.start("closing-code")
        expect(output.get_by_role("textbox")).to_be_visible(timeout=180_000)  # after every check
        for typed in ["what?", " H", "stand"]:
            expect(output.get_by_role("textbox")).to_be_focused()
            expect(output.get_by_role("textbox")).to_have_value("")
            reader.page.keyboard.type(f"{typed}\n")
        expect(output).to_contain_text(f"Game won. So far you have won {won} and lost 0.")
        expect(output).to_contain_text("Please type h or s.")
        expect(output.locator("svg[role=img]")).to_have_count(3)
        reader.wait("closing-code")
        if reloads:
            reader.page.reload()


def test_after_a_reload_the_last_cell_does_not_say_that_nothing_passes(visit):
    reader = visit("exercises/classes")
    expect(reader.output("closing-code")).to_contain_text("waiting for TrickTally")
    reader.paste("answer-TrickTally", Catalogue().exercises["TrickTally"].answer)
    reader.page.reload()
    expect(reader.output("progress")).to_contain_text("1 of 8 passed")
    expect(reader.output("closing-code")).to_have_text(
        "Press Run to try what you have built so far."
    )
    assert "waiting for WhistCard" in reader.run("closing-code")
