import csv

import pytest
from playwright.sync_api import expect

from cardlab.cli import main
from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.exercises import Catalogue
from tests.practice.test_checker import RUNAWAYS

pytestmark = pytest.mark.slow

CUT = "answer-cut"


def attempt(body):
    return f"import itertools, sys\ndef cut(deck, at):\n    {body}\n\ncheck(cut)"


def test_from_a_wrong_answer_through_a_hint_to_a_pass_and_a_mark(visit, tmp_path):
    reader = visit("book/04-cutting")
    reader.page.get_by_role("link", name="this chapter’s worksheet").click()
    reader.paste("student-name", 'student_name = "Zoë Example"')
    assert "A card is lost" in reader.run(CUT, attempt("return deck[at + 1 :] + deck[:at]"))
    report = reader.output(CUT)
    report.get_by_text("Hint 1").click()
    expect(report.get_by_text("Make two piles")).to_be_visible()
    expect(report.get_by_text("The top pile is")).to_be_hidden()

    assert "cut passes" in reader.run(CUT, attempt("return deck[at:] + deck[:at]"))
    reader.paste("answer-bottom_cards", "def bottom_cards(:")
    assert "1 of 7 passed" in reader.run("progress")

    row = graded(reader, tmp_path)
    assert (row["student"], row["score"], row["out_of"]) == ("Zoë Example", "1", "7")


def scored(reader, score):
    expect(reader.output("progress")).to_contain_text(f"{score} of 7 passed", timeout=90_000)


def graded(reader, folder):
    assert main(["grade", str(reader.download()), "--out", str(folder / "marks")]) == 0
    (row,) = csv.DictReader((folder / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    return row


def test_the_page_keeps_the_score_that_the_grader_gives(visit, tmp_path):
    reader = visit("exercises/04-cutting")
    answers = {
        "student-name": "student_name = 'Ada Ash'",
        "answer-predict_slice": ">>> def join(a, b): return a + b\n>>> while True: pass",
        "answer-bottom_cards": "%%time\ndef bottom_cards(d, n): return d[len(d) - n :]",
        CUT: "def cut(d, at): return join(d[at:], d[:at])\ncheck(cut)",
        "answer-burn_and_turn": "join = [1]\nwhile True: join += join",
    }
    for cell, source in answers.items():
        reader.paste(cell, source)
    scored(reader, 2)

    reader.page.reload()
    assert "is not started" not in reader.output(CUT).inner_text()
    assert "0 of 7" not in reader.output("progress").inner_text()
    scored(reader, 2)
    expect(reader.output(CUT)).to_contain_text("cut passes")
    assert graded(reader, tmp_path)["score"] == "2"

    reader.paste("answer-bottom_cards", "def bottom_cards(d, n) return d")
    assert "2 of 7" not in reader.output("progress").inner_text()
    scored(reader, 1)
    expect(reader.output("progress")).to_contain_text("could not read your code")
    assert graded(reader, tmp_path)["score"] == "1"


def test_no_verdict_stands_under_code_that_it_is_not_true_of(revisit):
    reader = revisit("exercises/04-cutting")
    reader.paste("answer-two_halves", "def join(a, b): return a + b")
    assert "cut passes" in reader.run(CUT, attempt("return join(deck[at:], deck[:at])"))
    reader.editor(CUT).press("x")
    expect(reader.output(CUT)).not_to_contain_text("passes")
    reader.editor(CUT).press("Backspace")
    expect(reader.output(CUT)).to_contain_text("cut passes")

    reader.type("answer-two_halves", "")  # though Python still has it
    expect(reader.output(CUT)).to_contain_text("cut is not right yet")
    assert reader.run("answer-predict_slice", "progress('04-cutting').score") == "0"


def test_code_that_ends_python_costs_only_itself(visit):
    reader = visit("exercises/04-cutting")
    reader.paste("answer-two_halves", "import os\nos.abort()")
    reader.paste("answer-bottom_cards", "def bottom_cards(d, n): return sum(range(10**15))")
    reader.paste(CUT, attempt("return deck[at:] + deck[:at]"))
    scored(reader, 1)
    expect(reader.output("progress")).to_contain_text("bottom_cards cannot be marked here")
    reader.complaints.clear()  # Pyodide's, about the abort


def test_an_annotation_may_name_what_was_never_imported(revisit):
    reader = revisit("exercises/04-cutting")
    code = (
        "def cut(deck: List, at: int) -> List[Card]:\n    return deck[at:] + deck[:at]\ncheck(cut)"
    )
    assert "cut passes" in reader.run(CUT, code)
    assert "1 of 7 passed" in reader.run("progress")
    assert "cut(deck, at)" in reader.run(CUT, "def cut(deck: List): return deck\ncheck(cut)")


def test_the_checker_stops_runaway_code_in_the_page(visit):
    # On a worksheet the progress box would sit through each of these a second time.
    reader, cell = visit("book/01-deck"), "card-as-list"
    bodies = RUNAWAYS | {"for card in deck:\n        return [card]": "returns-in-loop"}
    for body, mistake in bodies.items():
        code = attempt(body.format(name="cut", arguments="deck, at"))
        code = f"from cardlab.practice import check\n{code}.mistake"
        assert reader.run(cell, code).endswith(repr(mistake)), body


def test_each_section_that_an_exercise_names_exists(site):
    exercises = list(Catalogue().exercises.values())
    mistakes = [*COMMON.values(), *(m for exercise in exercises for m in exercise.mistake)]
    assert all(exercise.section for exercise in exercises)
    for section in {each.section for each in exercises + mistakes} - {""}:
        page, anchor = section.split("#")
        assert f'id="{anchor}"' in (site.folder / f"book/{page}.html").read_text("utf-8"), section


def test_an_overwritten_library_is_put_back_and_nothing_is_planted(revisit):
    reader = revisit("exercises/04-cutting")
    assert "overwrote random.seed" in reader.run(CUT, "import random\nrandom.seed = 7")
    assert reader.run(CUT, "import random\nrandom.seed(7)\nrandom.randint(1, 6)") == "3"
    code = "import builtins; [n for n in vars(builtins) if n[0] == '_' and n[1:2].islower()]"
    assert reader.run(CUT, code) == "[]"


def test_a_run_sends_only_what_has_changed(revisit):
    reader = revisit("exercises/04-cutting")
    reader.run(CUT, "1")
    reader.page.evaluate("""() => {
      const { postMessage } = MessagePort.prototype;
      self.sent = [];
      MessagePort.prototype.postMessage = function (message, ...rest) {
        self.sent.push(...(message?.changed ?? []).map(({ id }) => id));
        postMessage.call(this, message, ...rest);
      };
    }""")
    assert reader.run(CUT, "2") == "2"
    assert reader.page.evaluate("sent") == [CUT]
