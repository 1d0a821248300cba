"""How quickly a live page answers, against bare Pyodide: python -m benchmarks.live_page

Every cold start is a new browser, with nothing cached, on a local server. Run a build first.
"""

import json
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

from cardlab_tutor.exercises import Catalogue
from tasks import ROOT, SITE
from tools import chromium, site

REPEATS = 5
_LONG = ["debugging", "sorting", "classes", "poker", "blackjack", "crazy-eights"]
_LABORATORIES = ["fair-shuffles", "war-experiments", "go-fish", "gin-rummy"]
HEAVIEST = [
    *(f"book/{name}" for name in _LONG + _LABORATORIES),
    *(f"exercises/solutions/{name}" for name in [*_LONG, "03-shuffling", "08-war-table"]),
]
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("1 + 1"));
"""
BARE_PAGE = """<script>
started = new Promise((done) => new Worker("worker.js", {type: "module"}).onmessage = done);
</script>"""

# Presses a button, and resolves to the times of the press and of the frame that shows its effect.
PRESS = """async ([button, effect]) => {
  const look = () => eval(effect), before = look(), start = performance.now();
  [...document.querySelectorAll(button)].at(-1).click();
  while (look() === before) await new Promise(requestAnimationFrame);
  return [start, performance.now()];
}"""
RUN = ["#cell-card-as-list .live-run", "document.getElementById('cell-card-as-list').dataset.runs"]
BLANK = [".live-run", "document.querySelector('div.cell').dataset.runs"]
FLIP = [
    "#cell-war-table .cardlab-main",
    "document.querySelector('#cell-war-table .war-caption')?.textContent.match(/Round.*/)?.[0]",
]


def bare(page: Page, address: str) -> dict[str, float]:
    page.goto(f"{address}/bare/")
    return {"bare start-up, ms": page.evaluate("started.then(() => performance.now())")}


def pressing(name: str, path: str, press: list[str]) -> Callable[[Page, str], dict[str, float]]:
    def measure(page: Page, address: str) -> dict[str, float]:
        page.goto(f"{address}/site/{path}")
        _, first = page.evaluate(PRESS, press)
        later = [page.evaluate(PRESS, press) for _ in range(20)]
        return {
            f"cold page to first {name}, ms": first,
            f"{name} once started, ms": statistics.median(end - start for start, end in later),
        }

    return measure


def weights(playwright: Playwright) -> dict[str, float]:
    """What leaves a server that compresses nothing and lets nothing be cached, headers and all."""
    figures = {}
    with site.counting(SITE) as (address, sent):
        for name, (path, result) in FIRST_RESULTS.items():
            with chromium.launch(playwright) or sys.exit(chromium.MISSING) as browser:
                page = browser.new_page(service_workers="block")
                sent.clear()
                page.goto(f"{address}/{path}.html")
                figures[f"{name}: until readable, MB"] = sum(sent) / 1e6
                result(page)
                figures[f"{name}: until its first result, MB"] = sum(sent) / 1e6
    return figures


def _first_check(page: Page) -> None:
    """Which includes the progress box's marking, in a second Python."""
    cell = page.locator("[id^=cell-answer-]").first
    cell.locator(".cm-content").press("Enter")
    cell.locator(".live-run").click()
    page.wait_for_selector("[id^=cell-answer-][data-runs]")
    page.wait_for_selector(".live-mark[title$='exercises pass']", state="attached")


def _first_widget(page: Page) -> None:
    page.locator(".still button").first.click()
    page.wait_for_selector(".lm-Widget button")


FIRST_RESULTS: dict[str, tuple[str, Callable[[Page], object]]] = {
    "chapter": ("book/01-deck", lambda page: page.evaluate(PRESS, RUN)),
    "worksheet": ("exercises/04-cutting", _first_check),
    "workbench": ("book/workbench", lambda page: page.evaluate(PRESS, BLANK)),
    "welcome page": ("book/index", _first_widget),
    "chapter with a widget": ("book/08-war-table", lambda page: page.evaluate(PRESS, FLIP)),
}


def opening(cells: int) -> Callable[[Page, str], dict[str, float]]:
    """From choosing a file to the frame that shows all of its prose and editors."""

    def measure(page: Page, address: str) -> dict[str, float]:
        kinds = [
            ("markdown", "## Part {0}\n\nSome *text*."),
            ("code", "def f{0}(x):\n    return x"),
        ]
        stored = [
            {"cell_type": kinds[n % 2][0], "source": kinds[n % 2][1].format(n)}
            for n in range(cells)
        ]
        content = json.dumps({"cells": stored}).encode()
        page.goto(f"{address}/site/book/workbench.html")
        start = time.perf_counter()
        with page.expect_navigation():
            chooser = page.locator("input[type=file]")
            chooser.set_input_files(
                {"name": "a.ipynb", "mimeType": "text/plain", "buffer": content}
            )
        page.wait_for_function(
            f"document.querySelectorAll('.live-prose em').length == {cells // 2}"
        )
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        return {f"a notebook of {cells} cells opens, ms": 1000 * (time.perf_counter() - start)}

    return measure


def slowest_cell(page: Page, address: str, name: str) -> str:
    """Runs a page's cells in order, once Python has started."""
    page.goto(f"{address}/site/{name}.html")
    times = {}
    cells = page.eval_on_selector_all("div.cell", "cells => cells.map(cell => cell.id)")
    for cell in [cells[0], *cells]:  # the first press also waits for Python
        press = [f"#{cell} .live-run", f"document.getElementById('{cell}').dataset.runs"]
        start, end = page.evaluate(PRESS, press)
        times[cell] = end - start
    cell = max(times, key=times.__getitem__)
    return f"slowest cell of {name}: {cell}, {times[cell]:.0f} ms"


def failed_checks(page: Page, address: str) -> str:
    """Up to two known mistakes in each function or class, from pressing Run to the whole report.

    The first is that exercise's first check, so it makes the key too.
    """
    times = {}
    for name, sheet in Catalogue().worksheets.items():
        page.goto(f"{address}/site/exercises/{name}.html")
        for number, exercise in enumerate(each for each in sheet.exercise if each.is_defined):
            cell = f"cell-answer-{exercise.name}"
            press = [f"#{cell} .live-run", f"document.getElementById('{cell}').dataset.runs"]
            if number == 0:
                page.evaluate(PRESS, press)  # which waits for Python
            editor = page.locator(f"#{cell} .cm-content")
            for mistake in [each for each in exercise.mistake if each.code][:2]:
                editor.fill(f"{mistake.code}\ncheck({exercise.name})")
                start, end = page.evaluate(PRESS, press)
                times[f"{exercise.name}, {mistake.id}"] = end - start
            editor.fill(exercise.answer)  # later exercises may use it
            page.evaluate(PRESS, press)
    slowest = [f"{name}: {times[name]:.0f}" for name in sorted(times, key=lambda e: -times[e])[:4]]
    median = statistics.median(times.values())
    return f"{len(times)} failed checks, in ms: median {median:.0f}; {'; '.join(slowest)}"


def main() -> None:
    measures = [
        bare,
        pressing("Run", "book/01-deck.html", RUN),
        pressing("Flip", "book/08-war-table.html", FLIP),
        pressing("workbench Run", "book/workbench.html", BLANK),
        opening(30),
        opening(300),
    ]
    figures: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        shutil.copytree(SITE, folder / "site")
        shutil.copytree(ROOT / "live/node_modules/pyodide", folder / "bare")
        (folder / "bare/worker.js").write_text(BARE_WORKER)
        (folder / "bare/index.html").write_text(BARE_PAGE)
        with site.serving(folder) as address:
            for measure in measures * REPEATS:
                with chromium.launch(playwright) or sys.exit(chromium.MISSING) as browser:
                    for name, value in measure(browser.new_page(), address).items():
                        figures.setdefault(name, []).append(value)
            with chromium.launch(playwright) or sys.exit(chromium.MISSING) as browser:
                for name in HEAVIEST:
                    with browser.new_page() as page:
                        print(slowest_cell(page, address, name))
                print(failed_checks(browser.new_page(), address))
        sizes = weights(playwright)

    medians = {name: statistics.median(values) for name, values in figures.items()}
    for name, value in medians.items():
        times_bare = value / medians["bare start-up, ms"]
        ratio = f"{times_bare:.2f} x bare" if name.startswith("cold") else ""
        print(f"{name:56} {value:8.1f}  {ratio}")
    for name, value in sizes.items():
        print(f"{name:56} {value:8.2f}")


if __name__ == "__main__":
    main()
