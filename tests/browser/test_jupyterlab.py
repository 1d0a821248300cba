import json
import os
import re
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook holding two tables, in a JupyterLab of its own."""
    tables = ["from cardlab.widgets import *\nGinTable(rng=7)", "WarTable(rng=8)"]
    cells = list(map(nbformat.v4.new_code_cell, tables))
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "table.ipynb")
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter"))
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            about = wait_for_server(tmp_path / "jupyter")
            yield f"{about['url']}lab/tree/table.ipynb?token={about['token']}"
        finally:
            server.terminate()


def wait_for_server(folder):
    for _ in range(600):
        time.sleep(0.1)
        if list(folder.glob("jpserver-*-open.html")):
            time.sleep(1)  # the files are written just before it listens
            return json.loads(next(folder.glob("jpserver-*.json")).read_text())
    pytest.fail("JupyterLab did not start")


def play_gin_with_its_cards(page, table):
    def named(name):
        return table.get_by_role("button", name=name, exact=True)

    def expect_lasting(said):
        expect(table).to_contain_text(said)
        page.wait_for_timeout(600)
        expect(table).to_contain_text(said)

    named("Take the upcard").dblclick(delay=60)
    expect_lasting("You took the 10♦.")
    expect(named("King of Diamonds")).to_have_css("background-image", re.compile("svg"))
    named("King of Diamonds").press("Enter")
    expect_lasting("You discarded the K♦.")
    expect(named("Take the upcard")).to_be_focused()
    page.keyboard.press("Space")
    expect(table).to_contain_text("You took the")
    expect(table.locator(".cardlab-card:focus")).to_have_count(1)


def play_war_to_its_end(page, table):
    caption = table.locator(".war-caption")

    def press(name):
        table.get_by_role("button", name=name, exact=True).click()

    for number in (1, 2):
        press("Flip")
        expect(caption).to_have_text(f"Round {number}")
    expect(table).to_contain_text("WAR!")
    press("Step back")
    expect(caption).to_have_text("Round 1")

    press("Autoplay")
    expect(caption).to_have_text("Round 3")
    press("Pause")
    expect(table.get_by_role("button", name="Autoplay")).to_be_visible()
    paused_at = caption.inner_text()
    page.wait_for_timeout(1600)
    assert caption.inner_text() == paused_at

    table.get_by_label("Speed").select_option("Fastest")
    press("Autoplay")
    expect(table).to_contain_text("Player 2 won the game!")
    expect(caption).to_have_text("Round 66")
    expect(table.get_by_role("button", name="Flip")).to_be_disabled()

    table.get_by_label("Seed").press_sequentially("5\n", delay=100)
    expect(table).to_contain_text("This game's seed is 5.")


def test_gin_and_war_are_played(browser, lab):
    with browser.new_page(viewport={"width": 1200, "height": 1200}) as page:
        page.goto(lab)
        expect(page.get_by_text("| Idle")).to_be_visible()
        for place, play in enumerate([play_gin_with_its_cards, play_war_to_its_end]):
            cell = page.locator(".jp-CodeCell").nth(place)
            cell.locator(".cm-content").click()
            page.keyboard.press("Control+Enter")
            play(page, cell.locator(".cardlab-panel"))
