import pytest
from playwright.sync_api import expect

from tools.refresh import ROOT, notebooks

pytestmark = pytest.mark.slow

NOTEBOOKS = [path.relative_to(ROOT).with_suffix("").as_posix() for path in notebooks()]
# Worksheets all open alike, and each is examined once it has run.
PAGES = [name for name in NOTEBOOKS if name.startswith("book") or "04" in name] + [
    path.relative_to(ROOT).with_suffix("").as_posix() for path in sorted(ROOT.glob("book/**/*.md"))
]


def serious_faults(page):
    page.add_script_tag(path=ROOT / "live/node_modules/axe-core/axe.min.js")
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [
        (fault["id"], node["html"][:150], node["failureSummary"][-200:])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:3]
    ]


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_cell_gives_its_stored_result_on_a_dark_phone(visit, name):
    reader = visit(name, viewport={"width": 375, "height": 700}, color_scheme="dark")
    page = reader.page
    stored = reader.results()
    assert any(stored.values())
    reader.press("Run all")
    expect(page.locator("div.cell").last).to_have_attribute("data-runs", "1", timeout=180_000)
    assert page.locator("div.cell:not([data-runs]), .still, .live-notice").count() == 0
    assert reader.results() == stored
    assert overflow(page) == 0
    assert serious_faults(page) == []


@pytest.mark.parametrize("name", [*PAGES, "search", "genindex"])
def test_a_page_is_accessible_as_it_opens(visit, name):
    page = visit(name).page
    assert serious_faults(page) == []
    page.set_viewport_size({"width": 375, "height": 700})
    assert overflow(page) == 0


def test_pages_read_without_javascript(visit):
    reader = visit("book/08-war-table", java_script_enabled=False)
    expect(reader.page.locator(".war-caption")).to_be_visible()
    text = reader.page.locator("article.bd-article").inner_text()
    assert "def make_table(game):" in text and "Round 1: player 2 wins" in text
    assert "children=" not in text and "<WarTable" not in text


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
