import csv

import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from cardlab.practice.exercises import Catalogue
from cardlab.practice.marking.common_mistakes import COMMON
from tests.practice.test_checker import RUNAWAYS

pytestmark = pytest.mark.slow

CUT = "answer-cut"


def attempt(body):
    return f"import itertools, sys\ndef cut(deck, at):\n    {body}\n\ncheck(cut)"


def test_from_a_wrong_answer_through_a_hint_to_a_pass_and_a_mark(visit, tmp_path):
    reader = visit("book/04-cutting")
    reader.page.get_by_role("link", name="this chapter’s worksheet").click()
    reader.type("student-name", 'student_name = "Zoë Example"')
    assert "A card is lost" in reader.run(CUT, attempt("return deck[at + 1 :] + deck[:at]"))
    report = reader.output(CUT)
    report.get_by_text("Hint 1").click()
    expect(report.get_by_text("Make two piles")).to_be_visible()
    expect(report.get_by_text("The top pile is")).to_be_hidden()

    assert "cut passes" in reader.run(CUT, attempt("return deck[at:] + deck[:at]"))
    reader.type("answer-bottom_cards", "def bottom_cards(:")
    assert "1 of 5 passed" in reader.run("progress")

    handin = tmp_path / "04-cutting.ipynb"
    handin.write_bytes(reader.download().read_bytes())
    assert main(["grade", str(handin), "--out", str(tmp_path / "marks")]) == 0
    (row,) = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert (row["student"], row["score"], row["out_of"]) == ("Zoë Example", "1", "5")


def test_an_annotation_may_name_what_was_never_imported(visit):
    reader = visit("exercises/04-cutting")
    code = (
        "def cut(deck: List, at: int) -> List[Card]:\n    return deck[at:] + deck[:at]\ncheck(cut)"
    )
    assert "cut passes" in reader.run(CUT, code)
    assert "1 of 5 passed" in reader.run("progress")
    assert "cut(deck, at)" in reader.run(CUT, "def cut(deck: List): return deck\ncheck(cut)")


def test_the_checker_stops_runaway_code_in_the_page(visit):
    reader = visit("exercises/04-cutting")
    for body, mistake in RUNAWAYS.items():
        code = attempt(body.format(name="cut", arguments="deck, at"))
        assert reader.run(CUT, code + ".mistake").endswith(repr(mistake)), body
    loop = "for card in deck:\n        return [card]"
    assert reader.run(CUT, attempt(loop) + ".mistake") == "'returns-in-loop'"


def test_each_section_that_an_exercise_names_exists(site):
    exercises = list(Catalogue().exercises.values())
    mistakes = [*COMMON.values(), *(m for exercise in exercises for m in exercise.mistake)]
    assert all(exercise.section for exercise in exercises)
    for section in {each.section for each in exercises + mistakes} - {""}:
        page, anchor = section.split("#")
        assert f'id="{anchor}"' in (site.folder / f"book/{page}.html").read_text("utf-8"), section
