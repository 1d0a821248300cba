"""The teacher has the last word, and it lasts."""

import csv
import io
import json
from dataclasses import replace

import pytest

from cardlab_classroom.marks import class_file, decisions_file
from cardlab_classroom.reports import ClassReport, Gradebook
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import ATTENTION, decide, marked_class, scores, zipped
from tests.grading.test_gradebook import CANVAS, saved

CLASS = {"Ada Ash.py": CUT, "Bo Bell.py": WRONG_CUT}
STILL_WRONG = WRONG_CUT.replace("1", "2")


def decided():
    return decide(marked_class(CLASS), "Bo Bell", "cut", "0,5", "<b>Nearly</b>")


def files_of(group, gradebook=None):
    made = ClassReport(group, gradebook).files()
    return {name: content.decode("utf-8-sig") for name, content in made.items()}


def reopened(group):
    return class_file.opened("class.json", class_file.saved(group))


def test_a_decision_survives_saving_and_marking_again_and_reaches_every_file():
    group = marked_class(CLASS, earlier=reopened(decided()))
    sheet = [["Identifier", "Full name", "Grade", "Maximum grade", "Feedback comments"]]
    sheet += [["Participant 1", "Bo Bell", "", "1", ""]]
    files = files_of(group, Gradebook("g.csv", saved(sheet), group))
    assert (
        '"Bo Bell","Bo Bell.py","graded",0.5,1,"The teacher marked cut.",0.5' in files["grades.csv"]
    )
    assert "Bo Bell,0.5,1,cut: &lt;b&gt;Nearly" in files["gradebook-filled.csv"]
    page = files["feedback/bo-bell-feedback.html"]
    assert "0.5 out of 1" in page and "&lt;b&gt;Nearly" in page
    assert "Nearly" not in files["feedback/ada-ash-feedback.html"] + files["answers-nameless.html"]


@pytest.mark.parametrize("add", [False, True])
@pytest.mark.parametrize("again", [CUT, STILL_WRONG])
def test_a_decision_on_work_that_has_changed_is_flagged_and_not_lost(add, again):
    group = marked_class(CLASS | {"Bo Bell.py": again}, earlier=decided(), add=add)
    files = files_of(group)
    assert scores(group) == [("Ada Ash", 1), ("Bo Bell", ATTENTION)]
    assert "has changed" in files["grades.csv"] and "Nearly" in files["decisions.csv"]
    assert "Nearly" not in files["feedback/bo-bell-feedback.html"]
    decisions_file.apply(group, files["decisions.csv"].encode())
    assert scores(group)[1] == ("Bo Bell", ATTENTION)
    decisions_file.apply(group, b"student,exercise,mark,work\nBo Bell,cut,0.5,\n")
    assert scores(group)[1] == ("Bo Bell", 0.5) and "Nearly" in files_of(group)["answers.html"]


def test_an_old_comment_is_held_back_but_costs_no_score():
    earlier = decide(marked_class(CLASS), "Bo Bell", "cut", comment="Off by one")
    (_, row) = marked_class(CLASS | {"Bo Bell.py": CUT}, earlier=earlier).results().rows
    assert (row.score, row.comments) == (1, {}) and "held back" in row.note


def test_decisions_wait_for_a_student_who_is_left_out_of_a_marking():
    without = reopened(marked_class({"Cy Cox.py": CUT}, earlier=decided()))
    assert "Bo Bell" in without.results().remarks[0]
    assert ("Bo Bell", 0.5) in scores(marked_class(CLASS, earlier=without))
    assert ("Bo Bell", 0.5) in scores(marked_class(CLASS, earlier=without, add=True))


def test_a_decision_never_passes_to_a_namesake():
    earlier = decide(marked_class({"leesam_11_5_a.py": WRONG_CUT}), "leesam", "cut", "1")
    assert scores(marked_class({"leesam_12_5_a.py": WRONG_CUT}, earlier=earlier)) == [("leesam", 0)]


def test_a_corrupt_file_is_settled_by_a_score_or_by_every_mark():
    def group():
        return marked_class({"Ada Ash.ipynb": "{"}, "cut,deal")

    assert scores(decide(group(), "Ada Ash", mark="1.5")) == [("Ada Ash", 1.5)]
    half = decide(group(), "Ada Ash", "cut", "1")
    assert scores(half) == [("Ada Ash", ATTENTION)]
    assert scores(decide(half, "Ada Ash", "deal", "0")) == [("Ada Ash", 1)]
    assert "1 out of 2" in files_of(half)["feedback/ada-ash-feedback.html"]


def test_whose_it_is():
    group = marked_class({"Ada Ash.py": WRONG_CUT, "04-cutting.ipynb": handin()})
    assert scores(decide(group, "04-cutting", mark="1"))[0] == ("04-cutting", ATTENTION)
    assert scores(decide(group, "04-cutting", owner="Cy Cox")) == [("Ada Ash", 0), ("Cy Cox", 1)]
    decide(group, "04-cutting", owner="Ash, Ada")
    assert [score for _, score in scores(group)] == [ATTENTION, ATTENTION]
    assert scores(decide(group, "Ada Ash", owner="Nobody")) == [("Ash, Ada", 1)]


@pytest.mark.parametrize(
    ("owner", "marks"),
    [
        ("Sam Lee", ["", "", "", ""]),
        ("Lee, Sam #12", ["", "1", "", ""]),
        ("Zoe Ng; Al Away", ["", "", "1", "1"]),
        ("Zoe Ng; No One", ["", "", "", ""]),
    ],
)
def test_the_owner_is_who_gets_the_mark_in_the_gradebook(owner, marks):
    group = decide(marked_class({"leesam_11_5_a.py": CUT}), "leesam", owner=owner)
    gradebook = Gradebook("g.csv", saved(CANVAS), group)
    lines = csv.reader(io.StringIO(files_of(group, gradebook)["gradebook-filled.csv"]))
    given = {line[1]: line[-1] for line in lines}
    assert [given.get(id, "") for id in ("11", "12", "13", "14")] == marks


@pytest.mark.parametrize("comment", ["- a list\n- of two", "=1+1", "'=kept", 'a "b"; c, ñ'])
@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "cp1252")])
def test_a_comment_comes_back_from_a_spreadsheet_as_it_went(comment, separator, encoding):
    written = files_of(decide(marked_class(CLASS), "Bo Bell", "cut", "1", comment))
    table = list(csv.reader(io.StringIO(written["decisions.csv"], newline="")))
    assert not table[-1][5].startswith(("=", "-"))
    decisions_file.apply(group := marked_class(CLASS), saved(table, separator, encoding))
    assert group.results().rows[1].comments == {"cut": comment}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Bo Bel,cut,1,", "row 3: The class has no student 'Bo Bel'. Did you mean 'Bo Bell'"),
        ("Bo Bell,cutt,1,", "Did you mean 'cut'"),
        ("Bo Bell,cut,2,", "from 0 to 1, not '2'"),
        ("Bo Bell,cut,-1,", "from 0 to 1"),
        ("Bo Bell,cut,01-Feb,", "from 0 to 1"),
        ("Bo Bell,cut,0,5,good", "do not line up"),
        ("Ada Ash,cut,0.5,", "decides the same thing differently"),
    ],
)
def test_a_wrong_line_is_named_and_changes_nothing(line, message):
    group = decided()
    with pytest.raises(ValueError, match=message):
        decisions_file.apply(
            group, f"student,exercise,mark,comment\nAda Ash,cut,0,\n{line}".encode()
        )
    assert scores(group) == [("Ada Ash", 1), ("Bo Bell", 0.5)]


def test_a_zip_reopens_with_its_edited_decisions():
    files = files_of(decided())
    files["decisions.csv"] = files["decisions.csv"].replace("0.5", "0.25")
    archive = zipped({f"marks/{name}": text for name, text in files.items()})
    assert scores(class_file.reopened("m.zip", io.BytesIO(archive)))[1] == ("Bo Bell", 0.25)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: "[]", "not a cardlab class file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer cardlab"),
        (lambda text: text.replace('"mark": 0.5', '"mark": "0.5"'), "damaged"),
        (lambda text: text.replace('"mark": 0.5', '"mark": NaN'), "damaged"),
        (lambda text: text.replace('"exercises": ["cut"]', '"exercises": ["x"]'), "damaged"),
        (lambda text: text.replace('["cut", "failed"', '["cut", "fine"'), "damaged"),
    ],
)
def test_a_spoilt_class_file_is_refused(spoil, message):
    with pytest.raises(ValueError, match=message):
        class_file.opened("c.json", spoil(class_file.saved(decided()).decode()).encode())


def test_a_class_keeps_its_exercises_when_the_book_changes():
    data = json.loads(class_file.saved(decided()))
    data["sheets"]["04-cutting"] += "\n# an earlier edition"
    group = class_file.opened("c.json", json.dumps(data).encode())
    assert group.exercises[0].sheet.text.endswith("an earlier edition")


def test_a_mark_settles_only_the_doubt_about_its_own_exercise():
    group = marked_class({"Ada Ash.py": CUT}, "cut,two_halves,bottom_cards")
    markings = group.members[0].markings
    ((key, marking),) = markings.items()
    first, *rest = marking.reports
    unsure = [replace(each, status="cannot tell", message=each.name) for each in rest]
    markings[key] = replace(marking, reports=[first, *unsure], doubts=[e.name for e in rest])
    assert scores(decide(group, "Ada Ash", "two_halves", "1")) == [("Ada Ash", ATTENTION)]
    assert scores(decide(group, "Ada Ash", "bottom_cards", "0")) == [("Ada Ash", 2)]
