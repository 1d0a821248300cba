"""What offline use fetches, and what one edited exercise costs: python -m benchmarks.returning

Run a build first. This edits and builds a copy of the project. The server lets nothing be cached.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from tasks import ROOT, SITE
from tools import chromium, site

SHEET = "04-cutting"
OLD, NEW = "which returns a list of the top three", "which gives back a list of the top three"


def edited_site(folder: Path) -> Path:
    """The book as it would be built after one prompt was reworded."""
    unwanted = shutil.ignore_patterns(".*", "_build", "node_modules", "__pycache__", "tests")
    shutil.copytree(ROOT, folder, ignore=unwanted)
    (folder / "live/node_modules").symlink_to(ROOT / "live/node_modules")
    file = folder / f"cardlab_tutor/exercises/{SHEET}.toml"
    file.write_text(file.read_text("utf-8").replace(OLD, NEW), "utf-8")
    there = os.environ | {"PYTHONPATH": str(folder)}
    notebooks = [f"exercises/{SHEET}.ipynb", f"exercises/solutions/{SHEET}.ipynb"]
    refresh = [sys.executable, "-m", "tools.refresh", *notebooks]
    subprocess.run(refresh, cwd=folder, env=there, check=True, capture_output=True)
    site.build(folder, cwd=folder, env=there, check=True)
    return folder / "_build/html"


def visit(page: Page, address: str, sent: list[int], prompt: str) -> float:
    """The megabytes that it takes to check an answer, and to have the whole book kept."""
    sent.clear()
    page.goto(f"{address}/exercises/{SHEET}.html")
    expect(page.locator("article.bd-article")).to_contain_text(prompt)
    page.locator("#cell-answer-cut .live-run").click()
    expect(page.locator("#cell-answer-cut")).to_have_attribute("data-runs", "1", timeout=60_000)
    expect(page.get_by_text("available offline")).to_be_visible(timeout=120_000)
    return sum(sent) / 1e6


def main() -> None:
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        scratch = Path(name)
        edited, served = edited_site(scratch / "project"), shutil.copytree(SITE, scratch / "site")
        browser = chromium.launch(playwright) or sys.exit(chromium.MISSING)
        with browser, site.counting(served) as (address, sent):
            page = browser.new_page()
            print(f"a first visit, with the whole book: {visit(page, address, sent, OLD):.2f} MB")
            print(f"a second visit: {visit(page, address, sent, OLD):.2f} MB")
            shutil.rmtree(served)
            shutil.copytree(edited, served)
            print(f"after one exercise is edited: {visit(page, address, sent, NEW):.2f} MB")


if __name__ == "__main__":
    main()
