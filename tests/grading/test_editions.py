"""Worksheets have gained exercises. Nobody is marked on one that their copy lacked."""

import csv
import io
import json
from dataclasses import replace

import pytest

from cardlab_classroom.marks import class_file
from cardlab_classroom.marks.term import Term, week_of
from cardlab_classroom.reports import ClassReport, Gradebook
from tests.first_release.files import filled_in
from tests.grading.classroom import CUT, handin
from tests.grading.in_memory import CATALOGUE, marked_class

CUTTING = CATALOGUE.worksheets["04-cutting"]
NOW = len(CUTTING.exercise)
ADDED = [each for each in CUTTING.exercise if each.edition > 1]


def old(name, **changes):
    return json.dumps(filled_in("04-cutting", name, leave=["two_halves"]) | changes)


def as_script(notebook):
    cells = json.loads(notebook)["cells"]
    return "\n\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")


def marked(files, only=(), earlier=None):
    return marked_class(files, ",".join(only), earlier, add=bool(earlier))


def totals(group):
    return [(row.score, row.out_of) for row in group.results().rows]


@pytest.mark.parametrize("only", [[], ["04-cutting"]])
@pytest.mark.parametrize(
    ("file", "content", "expected"),
    [
        ("a.ipynb", old("Ada Ash"), (4, 5)),
        ("a.ipynb", old("Ada Ash", metadata={"colab": {}}), (4, 5)),
        ("a.py", as_script(old("Ada Ash")), (4, 5)),
        ("a.py", CUT, (1, 5)),
        ("a.py", CUT + "class Card: pass\ndef poker_category(hand): pass", (1, 5)),
        ("a.py", as_script(old("Ada Ash")) + f"\ndef {ADDED[0].name}(): pass", (4, 5)),
        ("a.ipynb", handin("Ada Ash"), (NOW, NOW)),
        ("a.ipynb", json.dumps(json.loads(handin("Ada Ash")) | {"metadata": {}}), (NOW, NOW)),
        ("a.py", as_script(handin("Ada Ash")), (NOW, NOW)),
        ("a.py", CUT + ADDED[0].answer, (2, NOW)),
    ],
    ids=lambda value: "" if isinstance(value, str) else None,
)
def test_a_hand_in_is_out_of_what_it_had(file, content, expected, only):
    assert NOW > 5 and totals(marked({file: content}, only)) == [expected]


def test_deleting_the_new_exercises_or_the_edition_does_not_lower_a_total():
    whole = json.loads(handin("Ada Ash"))
    gone = {f"answer-{each.name}" for each in ADDED}
    shorter = whole | {"cells": [cell for cell in whole["cells"] if cell.get("id") not in gone]}
    assert totals(marked({"a.ipynb": json.dumps(shorter)})) == [(5, NOW)]
    del whole["metadata"]["cardlab"]["edition"]
    assert totals(marked({"a.ipynb": json.dumps(whole).replace(", edition=2", "")})) == [(NOW, NOW)]


def test_one_scripts_helper_raises_nobodys_total():
    files = {f"{name} Ash.py": CUT for name in ("Ada", "Ben", "Cy")}
    assert totals(marked(files | {"Di Ash.py": CUT + ADDED[0].answer})) == [(1, 5)] * 4


@pytest.fixture
def mixed():
    files = {"a.ipynb": old("Ada Ash"), "b.ipynb": handin("Ben Bay"), "c.ipynb": handin("Cy Cole")}
    return marked(files | {"Di Dee.py": CUT})


def test_a_class_with_both_editions(mixed):
    assert totals(mixed) == [(4, 5), (NOW, NOW), (NOW, NOW), (1, NOW)]
    report = ClassReport(mixed)
    assert f"4.0 out of 5 and {(2 * NOW + 1) / 3:.1f} out of {NOW}" in report.summary
    files = report.files()
    ada, ben, *_ = csv.DictReader(io.StringIO(files["grades.csv"].decode("utf-8-sig")))
    assert (ada[ADDED[0].name], ben[ADDED[0].name]) == ("", "1")
    assert "older worksheet" in ada["note"] and ADDED[0].name in ada["note"] and not ben["note"]
    assert ADDED[0].name.encode() not in files["feedback/ada-ash-feedback.html"]
    assert b"<td>2 of 3</td>" in files["class.html"] and b"not set" in files["class.html"]
    assert totals(class_file.opened("class.json", files["class.json"])) == totals(mixed)


def test_a_gradebook_and_a_term_use_each_students_own_total(mixed):
    export = b"Student,ID,Cutting (1)\n    Points Possible,,10\nAda Ash,1,\nBen Bay,2,\n"

    def filled(**options):
        book = Gradebook("g.csv", export, mixed, **options)
        return book.fill(mixed.results().rows)

    assert filled(scale=True)[0].endswith(b"Ada Ash,1,8\nBen Bay,2,10\n")
    assert f"out of 5 or {NOW}" in filled()[1][-1]
    term = Term([replace(week_of(mixed, mixed.results()), title="Week 1")])
    ada, ben, *_ = term.table()[1]
    assert (ada[-3:], ben[-3:]) == ([4, 5, "Week 1 is out of 5"], [NOW, NOW, ""])


def test_late_work_is_marked_on_what_it_and_the_class_both_had():
    first, second = {"a.ipynb": old("Ada Ash")}, {"b.ipynb": handin("Ben Bay")}
    assert totals(marked(second, earlier=marked(first))) == [(4, 5), (5, 5)]
    assert totals(marked(first, earlier=marked(second))) == [(4, 5), (NOW, NOW)]


def test_an_old_copy_gets_no_score_for_a_new_exercise():
    (row,) = marked({"a.ipynb": old("Ada Ash")}, [ADDED[0].name]).results().rows
    assert row.score is None and "older" in row.note


def test_a_teachers_worksheet_whose_name_the_book_has_taken_is_not_marked_as_the_books():
    cells = [{"cell_type": "code", "source": "def best_hand(a): ...\ncheck(best_hand)"}]
    about = {"cardlab": {"format": 1, "worksheet": "poker"}}
    (row,) = marked({"a.ipynb": json.dumps({"cells": cells, "metadata": about})}).results().rows
    assert row.score is None and "If it is yours, add --exercises" in row.note
