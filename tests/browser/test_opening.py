"""Open notebook: a file goes back to its page, or to the workbench, or is refused."""

import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from tests.first_release.files import STORED
from tools.refresh import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("saving_data")]

CUT = "def cut(deck, at): return deck[at:] + deck[:at]"
FIRST_RELEASE = STORED / "04-cutting.json"


def saved(path, notebook, encoding="utf-8"):
    path.write_text(json.dumps(notebook, ensure_ascii=False, indent=1), encoding, newline="\r\n")
    return path


def worked_on(path=ROOT / "exercises/04-cutting.ipynb"):
    """A worksheet with an answer, a cell of code added below it, and a note."""
    notebook = json.loads(path.read_text("utf-8"))
    cells = notebook["cells"]
    place = [cell["id"] for cell in cells].index("answer-cut")
    cells[place]["source"] = CUT
    cells[place]["metadata"]["slider"] = float("nan")
    cells[place + 1 : place + 1] = [new_code_cell("mine = 'é'"), new_markdown_cell("**A note**")]
    cells[place - 2]["source"] = "two_halves = 1"
    return notebook


def through_colab(notebook):
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")}
    return notebook | {"metadata": {"colab": {}}, "nbformat_minor": 0}


def stripped(notebook):
    for cell in notebook["cells"]:
        del cell["id"]
    return notebook | {"metadata": {}, "nbformat_minor": 2}


@pytest.mark.parametrize(
    ("make", "encoding"),
    [
        (worked_on, "utf-8-sig"),
        (lambda: worked_on(FIRST_RELEASE), "utf-16"),
        (lambda: through_colab(worked_on()), "utf-8"),
        (lambda: stripped(worked_on(FIRST_RELEASE)), "cp1252"),
    ],
    ids=["JupyterLab", "first release", "Colab", "no ids"],
)
def test_a_worksheet_goes_back_to_its_page(visit, tmp_path, make, encoding):
    book = nbformat.read(ROOT / "exercises/04-cutting.ipynb", 4)
    expected = [cell.source for cell in book.cells if cell.cell_type == "code"][:-1]  # the stamp
    expected[5:7] = ["two_halves = 1", CUT, "mine = 'é'"]
    path = saved(tmp_path / "Copy of x (1).ipynb", make(), encoding)
    reader = visit("book/progress")
    for _ in ("from another page", "again, which changes nothing"):
        reader.take_in(path)
        assert reader.page.url.endswith("exercises/04-cutting.html")
        assert reader.sources() == expected
        expect(reader.page.locator(".live-prose")).to_have_text(["A note"])
    expect(reader.output("progress")).to_contain_text("nothing in it has been run")
    assert not reader.page.workers or all(
        "marker" not in w.evaluate("name") for w in reader.page.workers
    )


def test_a_dropped_chapter_goes_to_its_page_even_from_an_editor(visit, tmp_path):
    chapter = json.loads((ROOT / "book/05-dealing.ipynb").read_text("utf-8"))
    chapter["cells"].append(new_code_cell("last = 1"))
    reader = visit("book/01-deck")
    drop = reader.page.evaluate_handle(
        """text => {
          const dragged = new DataTransfer();
          dragged.items.add(new File([text], "a.ipynb"));
          return dragged;
        }""",
        json.dumps(chapter),
    )
    with reader.page.expect_navigation():
        reader.editor("card-as-list").dispatch_event("drop", {"dataTransfer": drop})
    with reader.page.expect_navigation():
        reader.press("This is my work")
    assert reader.page.url.endswith("05-dealing.html") and reader.sources()[-1] == "last = 1"
    assert [key for key in reader.stored() if "cardlab:" in key] == [
        reader.own(f"cardlab:book/05-dealing#{chapter['cells'][-1]['id']}")
    ]


def test_a_bad_file_is_refused_and_nothing_is_lost(visit, tmp_path):
    reader = visit("exercises/04-cutting")
    reader.type("answer-two_halves", "kept = 1")
    expect(reader.output("progress")).to_contain_text("passed")
    good = worked_on()
    files = {
        "is empty": "",
        "cut short": json.dumps(good)[:900],
        "not a notebook": "%PDF-1.4",
        "not a notebook.": "{}",
        "number 2 is damaged": json.dumps({"cells": [new_code_cell(""), {"source": 3}]}),
        "newer edition": json.dumps(good | {"nbformat": 5}),
        "newer edition of": json.dumps(good | {"metadata": {"cardlab": {"format": 2}}}),
        "2,000 cells": json.dumps({"cells": [{"cell_type": "code", "source": ""}] * 2001}),
        "1.5 MB": json.dumps(new_notebook(cells=[new_code_cell("x" * 1_600_000)])),
        "30 MB": " " * 30_000_001,
        "damaged": "PK\x03\x04 and no more",
    }
    before = reader.stored()
    for said, text in files.items():
        (tmp_path / "bad.ipynb").write_text(text)
        reader.choose(tmp_path / "bad.ipynb")
        expect(reader.page.get_by_role("dialog")).to_contain_text(said)
        reader.press("OK")
    assert reader.stored() == before

    reader.page.evaluate("""() => {
      for (let n = 22, i = 0; n > 8; ) try { localStorage[i++] = "x".repeat(2 ** n) } catch { n-- }
    }""")
    before = reader.stored()
    good["cells"].append(new_code_cell("y" * 5000))
    reader.open_file(saved(tmp_path / "big.ipynb", good)).press("This is my work")
    reader.press("Use what I chose")
    expect(reader.page.get_by_role("dialog")).to_contain_text("no room")
    assert reader.stored() == before


HOSTILE = (
    '<img src="x" onerror="window.ran = 1"><script>window.ran = 1</script>'
    '<svg onload="window.ran = 1"><image href="http://other.invalid/a"/></svg>'
    '<iframe srcdoc="<script>parent.ran = 1</script>"></iframe>'
    '<a id="trap" href="javascript:window.ran = 1">press</a><img src="//other.invalid/b" alt="far">'
    '<link rel="stylesheet" href="http://other.invalid/c"><video poster="http://other.invalid/d"></video>'
    '<meta http-equiv="refresh" content="0; url=http://other.invalid/e"><b>shown</b>'
)
STYLED = "<style>body { background: url(http://other.invalid/f) }</style>"


def test_a_strangers_notebook_runs_no_script_and_calls_no_host(visit, tmp_path):
    code = f"""
import ipywidgets as w
from IPython.display import HTML
html = {HOSTILE + STYLED!r}
display(HTML(html), w.HTML(html), w.HTMLMath(html))
display(w.Image(value=b"//other.invalid/g", format="url"))
display(w.Text(description=html, description_allow_html=True))
w.ToggleButtons(options=["one"], icons=['">' + html])
"""
    stored = [new_output("display_data", {"text/html": HOSTILE + STYLED})]
    cells = [
        new_markdown_cell(
            f"{HOSTILE}{STYLED}\n\n![a](http://other.invalid/h) [b](javascript:ran=1)"
        ),
        new_code_cell(code, id="hostile", outputs=stored),
    ]
    reader = visit("book/progress")
    reader.open_file(saved(tmp_path / "stranger.ipynb", new_notebook(cells=cells)))
    page = reader.page
    expect(page.locator(".live-prose b")).to_have_text("shown")
    expect(reader.output("hostile").locator("b")).to_have_text("shown")
    assert page.locator("[data-runs], article style").count() == 0
    reader.run("hostile")
    expect(reader.output("hostile").locator("b")).to_have_count(4)
    for link in page.locator("article a", has_text=re.compile("^(press|b)$")).all():
        link.dispatch_event("click")
    assert "other.invalid/f" not in reader.output("hostile").inner_html().split("toggle-buttons")[0]
    assert page.evaluate("window.ran") is None and "workbench" in page.url
    assert page.locator(".live-workbench :is(script, iframe, [onerror], [onload])").count() == 0
    # The browser reports what its policy stops, and the missing picture x.
    harmless = ("Content Security Policy", "404")
    reader.complaints[:] = [c for c in reader.complaints if not any(h in c for h in harmless)]


def test_a_pictured_button_does_not_run_a_files_code(visit, tmp_path):
    welcome = nbformat.read(ROOT / "book/index.ipynb", 4)
    welcome.cells[1].source = "print('it ran')"
    del welcome.cells[0]  # whose picture is not beside the workbench
    reader = visit("book/progress").take_in(saved(tmp_path / "a.ipynb", welcome))
    reader.press("Flip")
    expect(reader.cell("welcome-game")).to_contain_text("Press Run to run it")
    assert reader.page.locator("[data-runs]").count() == 0
    assert reader.run("welcome-game") == "it ran"
