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
def lab(tmp_path, request):
    """The address of a notebook holding one table, in a JupyterLab of its own."""
    cell = nbformat.v4.new_code_cell(f"from cardlab.widgets import *\n{request.param}")
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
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


def run_the_cell(page, address):
    page.goto(address)
    expect(page.get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Control+Enter")
    return page.locator(".cardlab-panel")


@pytest.mark.parametrize("lab", ["GinTable(rng=7)"], indirect=True)
def test_gin_is_played_with_its_cards(browser, lab):
    with browser.new_page(viewport={"width": 1200, "height": 1200}) as page:
        table = run_the_cell(page, lab)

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


@pytest.mark.parametrize("lab", ["WarTable(rng=8)"], indirect=True)
def test_war_is_played_to_its_end(browser, lab):
    with browser.new_page(viewport={"width": 1200, "height": 1200}) as page:
        table = run_the_cell(page, lab)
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
