import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TABLE = "war-table"


def test_one_press_starts_war_and_autoplay_ends_it(visit):
    reader = visit("book/08-war-table")
    table = reader.output(TABLE)
    caption = table.locator(".war-caption")
    table.get_by_role("button", name="Flip").press("Enter")
    expect(caption).to_have_text("Round 1")
    expect(table.locator("[aria-live=polite]", has_text="Player 2 won 2 cards")).to_be_visible()
    expect(table.get_by_role("button", name="Flip")).to_be_focused()

    reader.press("Autoplay", TABLE)
    expect(caption).to_have_text("Round 3")
    assert reader.run("one-round") == "(1, 2, (25, 27))"
    reader.press("Pause", TABLE)
    table.get_by_label("Speed").select_option("Fastest")
    reader.press("Autoplay", TABLE)
    expect(table).to_contain_text("Player 2 won the game!")
    expect(caption).to_have_text("Round 66")


def test_the_welcome_game_comes_back_after_a_restart(visit):
    reader = visit("book/index")
    caption = reader.page.locator(".war-caption")
    reader.press("Autoplay")
    expect(caption).to_have_text("Round 2")
    reader.press("Restart Python")
    expect(reader.output("welcome-game")).to_contain_text("restarted, so this has ended")
    expect(reader.page.locator(".live-ended[inert] .war-caption")).to_be_visible()
    reader.press("Start again")
    reader.wait("welcome-game")
    reader.press("Flip")
    expect(reader.page.locator(".live-widget .war-caption")).to_have_text("Round 1")
    reader.press("Skip to the end")
    expect(reader.output("welcome-game")).to_contain_text("Computer won the game!")


def test_a_pictured_slider_can_be_moved(visit):
    reader = visit("book/04-cutting")
    reader.output("cut-slider").get_by_role("slider").fill("2")
    expect(reader.output("cut-slider")).to_contain_text("cards[2:] + cards[:2]")
    reader.output("cut-slider").get_by_role("slider", name="Cut at").press("ArrowRight")
    expect(reader.output("cut-slider")).to_contain_text("cards[3:] + cards[:3]")


def test_the_readers_own_widgets(visit):
    reader, cell = visit("book/08-war-table"), "first-button"
    reader.output("autoplay").get_by_role("button", name="Play").click()
    expect(reader.output("autoplay")).to_contain_text("Round 2")

    start = "import ipywidgets as w\nb = w.Button(description='Go')\n"
    reader.run(cell, start + "b.on_click(lambda _: 1 / 0)\nb")
    reader.press("Go")
    expect(reader.output(cell)).to_contain_text("ZeroDivisionError")

    reader.run(cell, start + "def spin(_):\n    while True: pass\nb.on_click(spin)\nb")
    reader.press("Go")
    reader.page.locator(".live-status").get_by_role("button", name="Stop").click()
    expect(reader.cell(cell)).to_contain_text("Stopped.")

    reader.run(cell, "import ipywidgets as w\nw.interact(lambda word: print(word * 2), word='a');")
    reader.output(cell).get_by_label("word").fill("ho")
    expect(reader.output(cell).locator("pre")).to_have_text("hoho")

    drawing = "import cardlab, ipywidgets as w\nsvg = cardlab.new_deck()[0]._repr_svg_()\n"
    reader.run(cell, drawing + "w.Image(value=svg.encode(), format='svg+xml')")
    expect(reader.output(cell).locator("img")).to_have_js_property("naturalWidth", 72)

    # A button that switches itself off does not hear a second click.
    code = [
        "import time, ipywidgets",
        "once, heard = ipywidgets.Button(description='Once'), []",
        "once.on_click(lambda b: (time.sleep(0.5), heard.append(1), setattr(b, 'disabled', True)))",
        "once",
    ]
    reader.run(cell, "\n".join(code))
    reader.page.get_by_role("button", name="Once").dblclick()
    assert reader.run(reader.add("heard")) == "[1]"
