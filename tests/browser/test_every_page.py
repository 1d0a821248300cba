import random

import nbformat
import pytest
from playwright.sync_api import expect

from tools.refresh import ROOT, notebooks

pytestmark = pytest.mark.slow


def name_of(path):
    return path.relative_to(ROOT).with_suffix("").as_posix()


EVERY = [name_of(path) for path in notebooks()]
LESSONS = [name for name in EVERY if name.startswith("book")]
LESSONS = [name for name in LESSONS if name not in ("book/index", "book/drills")]
# Between them, these have every kind of cell, result and control. nbval runs every notebook, and
# test_two_pythons.py runs the other lessons, and marks every starter and answer, in one Pyodide.
RUN_IN_THE_PAGE = ["book/index", "book/01-deck", "book/05-dealing", "book/08-war-table"]
RUN_IN_THE_PAGE += ["book/gin-rummy", "exercises/04-cutting"]
WORKSHEETS = [name for name in EVERY if name.startswith("exercises") and "solutions" not in name]
PROSE = [name_of(path) for path in sorted(ROOT.glob("book/**/*.md"))]
# Each is examined by its own tests, with something on it.
SCRIPTED = ["book/workbench", "book/progress", "book/teachers/desk"]
# The sidebar is a third of the work of examining a page, and is the same on them all.
WITH_SIDEBAR = ("book/01-deck", "exercises/04-cutting", "book/teachers/04-cutting", "search")
PHONE, DESKTOP = {"width": 375, "height": 700}, {"width": 1280, "height": 720}
WITH_LABELS = ("03-shuffling", "04-cutting", "05-dealing", "fair-shuffles", "war-experiments")
# A rule whose faults are all lesser ones is not run, since they would not be reported.
AXE = """(exclude) => {
  const lesser = axe._audit.rules.filter(({impact}) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(lesser.map(({id}) => [id, {enabled: false}]));
  return axe.run({exclude}, {rules, resultTypes: ["violations"]}).then((found) => found.violations);
}"""
# Without scrolling to the button, which costs more than the cell.
PRESS_RUN = """(cell) => new Promise((ended) => {
  new MutationObserver(() => cell.dataset.state === "idle" && ended())
    .observe(cell, {attributeFilter: ["data-state"]});
  cell.querySelector(".live-run").click();
  setTimeout(ended, 120_000);
}).then(() => cell.dataset.state)"""
PIXELS = """texts => texts.map(
  (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)"""


def serious_faults(page, sidebar=False):
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=ROOT / "live/node_modules/axe-core/axe.min.js")
    found = page.evaluate(AXE, [] if sidebar else [".bd-sidebar-primary"])
    return [
        (fault["id"], node["html"][:150], node["failureSummary"][-200:])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def assert_accessible_as_it_opens(page, name):
    assert serious_faults(page, sidebar=name in WITH_SIDEBAR) == [], name
    page.set_viewport_size(PHONE)
    assert overflow(page) == 0, name


def run_in_any_order(reader, name, stored):
    """One order. For the chapters, tests/live/test_needs.py tries many more without a browser."""
    cells = [c for c in nbformat.read(ROOT / f"{name}.ipynb", 4).cells if c.cell_type == "code"]
    order = random.Random(name.removeprefix("book/")).sample(cells, len(cells))
    for place, cell in enumerate(order, start=1):
        # The label's stored result is as the next cell leaves it.
        for each in [cell.id, "change-label"] if cell.id == "first-label" else [cell.id]:
            assert reader.page.eval_on_selector(f"#cell-{each}", PRESS_RUN) == "idle"
        if "run-again" not in cell.metadata.get("tags", []):
            said = reader.cell(cell.id).locator(".live-notice").all_text_contents
            pressed = [each.id for each in order[:place]]
            shown = reader.results(f"#cell-{cell.id}")
            assert shown[cell.id] == stored[cell.id], (said(), pressed)


def run_all(reader):
    last = reader.page.locator("div.cell").last
    runs = int(last.get_attribute("data-runs") or 0)
    reader.press("Run all")
    expect(last).to_have_attribute("data-runs", str(runs + 1), timeout=180_000)


def assert_labels_can_be_read(page, name):
    if name.removeprefix("book/") in WITH_LABELS:
        assert min(page.locator(".cardlab-panel text[font-size]").evaluate_all(PIXELS)) >= 11, name


def assert_predictions_are_folded(page, name):
    predictions = (ROOT / f"{name}.ipynb").read_text("utf-8").count("**Predict.**")
    assert page.locator(".live-predict").count() == predictions
    assert page.locator(".live-unguessed.cell .cell_output:visible").count() == 0


@pytest.mark.parametrize("name", RUN_IN_THE_PAGE)
def test_a_page_is_accessible_and_every_cell_gives_its_stored_result(visit, name):
    """Opened on a light desktop, and run on a dark phone: loading it is much of the cost."""
    reader = visit(name, viewport=DESKTOP)
    page, stored = reader.page, reader.results()
    assert any(stored.values())
    if name.startswith("book") or "04" in name:  # worksheets all open alike
        assert_accessible_as_it_opens(page, name)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")

    if name in LESSONS:
        assert_labels_can_be_read(page, name)
        assert_predictions_are_folded(page, name)
        run_in_any_order(reader, name, stored)
    # One lesson is run a second time. nbval runs the rest in order.
    if name not in LESSONS or name == "book/01-deck":
        run_all(reader)
        assert reader.results() == stored
    assert page.locator("div.cell:not([data-runs]), .still, .live-notice").count() == 0
    assert overflow(page) == 0
    assert serious_faults(page) == []


def test_what_the_other_lessons_show_is_accessible_on_a_dark_phone(visit):
    reader = visit("book/first-steps", viewport=PHONE, color_scheme="dark")
    for name in [name for name in LESSONS if name not in RUN_IN_THE_PAGE]:
        page = reader.turn_to(name).page
        # In the page itself an editor takes the place of each cell's code.
        page.evaluate("document.querySelectorAll('.cell_input').forEach((code) => code.remove())")
        assert (serious_faults(page), overflow(page)) == ([], 0), name
        assert_labels_can_be_read(page, name)


def test_the_other_pages_are_accessible_as_they_open(visit):
    reader = visit()
    for name in ["search", "genindex", "book/teachers/04-cutting"]:
        reader.page.set_viewport_size(DESKTOP)
        assert_accessible_as_it_opens(reader.open(name).page, name)
    for name in PROSE:
        is_a_plan = name.replace("book/teachers/", "exercises/") in WORKSHEETS
        if name not in SCRIPTED and (not is_a_plan or name.endswith("poker")):  # the other layout
            reader.page.set_viewport_size(DESKTOP)
            assert_accessible_as_it_opens(reader.turn_to(name).page, name)


def test_every_worksheet_and_lesson_plan_fits_a_phone(visit):
    reader = visit(viewport=PHONE)
    plans = [name.replace("exercises/", "book/teachers/") for name in WORKSHEETS]
    for names in (WORKSHEETS, plans):
        reader.open(names[0])
        assert [name for name in names if overflow(reader.turn_to(name).page)] == []


def test_pages_read_and_lead_on_without_javascript(visit):
    reader = visit("book/08-war-table", java_script_enabled=False)
    expect(reader.page.locator(".war-caption")).to_be_visible()
    text = reader.page.locator("article.bd-article").inner_text()
    assert "def make_table(game):" in text and "Round 1: player 2 wins" in text
    assert "children=" not in text and "<WarTable" not in text

    page = reader.open("book/01-deck").page
    expect(page.get_by_text("No aces. A range stops")).to_be_visible()  # nothing is folded

    reader.open("exercises/04-cutting")  # which leads back to its lesson, and on to the next
    expect(page.locator(".left-prev")).to_have_attribute("href", "../book/04-cutting.html")
    expect(page.locator(".right-next")).to_have_attribute("href", "../book/05-dealing.html")
    expect(page.locator(".right-next")).to_contain_text("Dealing")


def test_the_front_door_leads_to_the_welcome_page_and_the_phone_menu_opens(visit):
    page = visit("index", viewport={"width": 375, "height": 700}).page
    page.wait_for_url("**/book/index.html")
    page.locator(".bd-header-article .primary-toggle").click()
    page.locator(".bd-sidebar-primary").get_by_role("link", name="Shuffling").first.click()
    page.wait_for_url("**/03-shuffling.html")


def test_printing_shows_all_the_code_and_no_buttons(visit):
    reader = visit("book/07-war")
    reader.type("war", "mine = 1")
    reader.page.emulate_media(media="print")
    text = reader.page.locator("article.bd-article").inner_text()
    assert text.count("def play_round(") == text.count("mine = 1") == 1
    assert reader.page.locator(".live-button:visible").count() == 0


def test_the_notices_cover_what_is_bundled(site):
    notices = (site.folder / "_static/NOTICES.txt").read_text("utf-8")
    for name in ["Mozilla Public", "ipywidgets", "traitlets", "@codemirror/view", "jquery"]:
        assert name in notices
    bare = [
        part for part in notices.split("=" * 79)[1:] if len(part) < 300 and "Jupyter" not in part
    ]
    assert [part.split()[0] for part in bare if part.split()[0] not in ("pyodide", "Python")] == []
