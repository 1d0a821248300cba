import json
import os
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook holding a War table, in a JupyterLab of its own."""
    cell = nbformat.v4.new_code_cell("from cardlab.widgets import WarTable\nWarTable(rng=8)")
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    nbformat.write(notebook, tmp_path / "war.ipynb")
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter"))
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--LabApp.news_url=None", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            about = wait_for_server(tmp_path / "jupyter")
            yield f"{about['url']}lab/tree/war.ipynb?token={about['token']}"
        finally:
            server.terminate()


def wait_for_server(folder):
    for _ in range(600):
        time.sleep(0.1)
        if list(folder.glob("jpserver-*-open.html")):
            time.sleep(1)  # the files are written just before it listens
            return json.loads(next(folder.glob("jpserver-*.json")).read_text())
    pytest.fail("JupyterLab did not start")


def test_war_is_played_to_its_end(browser, lab):
    with browser.new_page(viewport={"width": 1200, "height": 1200}) as page:
        page.goto(lab)
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+Enter")
        table = page.locator(".cardlab-panel")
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
