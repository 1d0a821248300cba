"""The edition that a class is given has no answers, and helps as much as the full one."""

import gzip
import io
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from cardlab_tutor.exercises import Catalogue
from tests.browser.reader import Reader
from tests.browser.test_two_pythons import inflated
from tests.grading.classroom import CUT
from tools.refresh import ROOT
from tools.site import serving

pytestmark = pytest.mark.slow


def test_there_is_no_way_to_what_is_left_out(edition):
    built = edition.folder
    assert not [*built.rglob("*.toml"), *built.rglob("teachers"), *built.rglob("solutions")]
    pages = [*built.rglob("*.html"), built / "searchindex.js"]
    link = re.compile(r'(="|/)(teachers/|solutions)|answer\(&quot;')
    assert [page.name for page in pages if link.search(page.read_text("utf-8"))] == []
    assert b"exercises/solutions/" not in inflated(edition, "book")


def test_no_line_of_an_answer_is_shipped_unless_the_learner_is_shown_it_anyway(edition):
    parts = io.BytesIO(inflated(edition, "libraries", "cardlab", "exercises", "desk"))
    with ZipFile(parts) as archive:
        names = [name for name in archive.namelist() if name.endswith((".toml", ".json", ".gz"))]
        contents = [(name, archive.read(name)) for name in names]
    shipped = b"".join(gzip.decompress(c) if n.endswith(".gz") else c for n, c in contents).decode()
    every = Catalogue().exercises.values()
    given = [each.starter + each.prompt + each.sheet.setup + each.more_cases for each in every]
    given += [text for each in every for text in each.hints + each.scripts]
    given += [each.sheet.closing_code for each in every]
    given += [path.read_text("utf-8") for path in ROOT.glob("book/*.ipynb")]
    shown = "\n".join(given + [mistake.says for each in every for mistake in each.mistake])
    codes = [[e.answer, e.subject, *e.also_right, *(m.code for m in e.mistake)] for e in every]
    lines = {line.strip() for each in codes for code in each for line in code.split("\n")}
    secret = {line for line in lines if len(line) > 30 and '"' not in line and line not in shown}
    assert len(secret) > 500 and len(shipped) > 10**6
    assert [line for line in secret if line in shipped] == []


def test_it_checks_hints_and_finds_the_line(edition, browser):
    with serving(edition.folder) as address, browser.new_context(service_workers="block") as tab:
        reader = Reader(tab, address).open("exercises/04-cutting")
        expect(reader.page.locator("article")).to_contain_text("It has no model answers")
        output = reader.output("answer-cut")

        def run(code):
            reader.type("answer-cut", code)
            reader.press("Run", "answer-cut")
            reader.wait("answer-cut")

        run(CUT.replace("[at:]", "[at + 1:]") + "check(cut)")
        expect(output).to_contain_text("Look at line 2")
        for summary in output.locator("summary").all():
            summary.click()
        expect(output).to_contain_text("has no model answers", use_inner_text=True)
        expect(reader.cell("answer-cut")).to_contain_text("Step through this example")
        expect(reader.cell("answer-cut")).not_to_contain_text("Put the lines")
        run(CUT + "check(cut)")
        expect(output).to_contain_text("cut passes")
        expect(output).not_to_contain_text("model answer")
        expect(reader.page.locator("article")).to_contain_text("1 of 7 passed")
        run("answer('cut')")
        expect(output).to_contain_text("has no model answers")
    assert reader.complaints == []
