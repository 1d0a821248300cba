"""The desk's record: classes, their assignments, and whatever is opened into it."""

import json

import pytest

from cardlab_classroom.marks import class_file, term
from cardlab_classroom.marks.record import Record
from cardlab_classroom.reports import ClassReport, Gradebook
from tests.grading.classroom import CUT, WRONG_CUT
from tests.grading.in_memory import decide, downloaded, options, run, scores
from tests.grading.quiz import copy_of, quiz, right
from tests.practice.teacher import loaded
from tests.second_release.test_stored_class import stored

A, B = ["Ada Ash", "Bo Bell", "Sam Lee"], ["Cy Cox", "Di Dey", "Sam Lee"]


def handins(names, week, **answers):
    return {f"{name}.ipynb": copy_of(quiz(week), name, **answers) for name in names}


def mark(record, files, week=None, home="", **more):
    own = [loaded(quiz(week))] if week else []
    made, found = record.gather(downloaded(files), options(own=own, **more), home, print)
    record.put(run(made), found, home)
    return made


def settle(record, made, *decision, **more):
    record.decided(decide(made, *decision, **more))


def tables(record):
    return {each.title: [line[:-3] for line in each.table()[1]] for each in record.terms.values()}


def kept(record):
    return [((kind, id), record.file((kind, id))) for kind, id in sorted(record.unkept)[::-1]]


def restarted(*records):
    again = Record()
    for key, content in sorted((e for each in records for e in kept(each)), reverse=True):
        again.take_kept(key, content)
    return again


def open_file(record, content):
    made, home = record.merged(class_file.opened("class.json", content))
    record.begin_change()
    return record.put(run(made), home)


@pytest.fixture
def record():
    """Week 1 of one class, in which Ada has been given a point."""
    record = Record()
    record.first = mark(record, handins(A, 1), 1)
    record.before = class_file.saved(record.first)
    settle(record, record.first, "Ada Ash", "q1", "1", "Good try")
    return record


def test_a_second_week_has_none_of_the_firsts_decisions(record):
    record = restarted(record)
    second = mark(record, handins(A[:2], 2) | handins(A[2:], 1), 2)
    assert second.decisions == 0
    assert tables(record) == {
        "Class 1": [["Ada Ash", 1, 0], ["Bo Bell", 0, 0], ["Sam Lee", 0, "no score yet"]]
    }


def test_a_second_class_has_nothing_of_the_firsts_but_its_exercise_file(record):
    other = mark(record, handins(B, 1, q1=right(1)))
    assert scores(other) == [(name, 1) for name in B]
    assert not any(words in class_file.saved(other) for words in (b"Ada", b"Good try"))
    assert tables(record)["Class 1"] == [["Ada Ash", 1], ["Bo Bell", 0], ["Sam Lee", 0]]
    with pytest.raises(ValueError, match="Class 1 or Class 2"):
        mark(record, handins(["Sam Lee"], 1))
    mark(record, handins(["Sam Lee"], 1, q1=right(1), q2=right(1, 2)), home="class 2")
    assert [lines[-1] for lines in tables(record).values()] == [["Sam Lee", 0], ["Sam Lee", 2]]


def test_a_late_hand_in_finds_its_week_and_an_old_download_does_not_undo_it(record):
    mark(record, handins(A, 2), 2)
    mark(record := restarted(record), handins(["Bo Bell"], 1, q1=right(1)))
    mark(record, handins(A, 1))
    assert tables(record) == {"Class 1": [["Ada Ash", 1, 0], ["Bo Bell", 1, 0], ["Sam Lee", 0, 0]]}


def test_a_title_makes_the_same_worksheet_another_assignment(record):
    mark(record, handins(A, 1, q2=right(1, 2)), title="Resit")
    assert tables(record)["Class 1"][1] == ["Bo Bell", 0, 1]


def test_a_file_that_is_taken_out_of_the_folder_is_taken_out_of_the_class():
    files, record = {"ashada_11_5_a.py": CUT, "ashada_11_6_a-1.py": "\0"}, Record()
    assert scores(mark(record, files, only="cut")) == [("ashada", None)]
    assert scores(mark(record, {"ashada_11_5_a.py": CUT}, only="cut")) == [("ashada", 1)]


def test_an_older_file_changes_nothing_and_brings_back_nothing(record):
    (home,) = record.terms.values()
    with_a_comment, old_term = class_file.saved(record.first), term.saved(home)
    settle(record, record.first, "Ada Ash", "q1")
    settle(record, record.first, "Bo Bell", "q2", "0.5")
    assert open_file(record, record.before) == open_file(record, with_a_comment) == []
    assert "keeps its own" in record.open_term(term.opened("t.json", old_term))[1]
    assert tables(record) == {"Class 1": [["Ada Ash", 0], ["Bo Bell", 0.5], ["Sam Lee", 0]]}


def test_a_file_from_another_computer_is_merged_and_that_can_be_undone(record):
    elsewhere = Record()
    open_file(elsewhere, record.before)
    theirs = mark(elsewhere, handins([*A, "Ed Eng"], 1))
    settle(elsewhere, theirs, "Bo Bell", "", "2")
    before = tables(record)
    assert open_file(record, class_file.saved(theirs)) == [
        "quiz: Bo Bell has 2, and had 0.",
        "quiz: Ed Eng has 0, and had no hand-in.",
    ]
    assert tables(record)["Class 1"][0] == ["Ada Ash", 1]
    record.undo()
    assert tables(record) == before == tables(restarted(record))


def test_two_tabs_lose_no_comment(record):
    other = restarted(record)
    theirs = other.assignment(record.first.id)
    settle(record, record.first, "Bo Bell", "q1", "1", "First tab")
    settle(other, theirs, "Bo Bell", "q1", "0.5", "Second tab")
    settle(record, record.first, "Sam Lee", "q1", "1")
    both = restarted(record, other)
    assert tables(both) == {"Class 1": [["Ada Ash", 1], ["Bo Bell", 0.5], ["Sam Lee", 1]]}
    content = both.file(("class", theirs.id))
    assert b"First tab" in content and b"Second tab" in content


def test_what_is_removed_can_be_brought_back(record):
    (home,) = record.terms.values()
    old_term, before = term.saved(home), tables(record)
    record.move(record.first.id, is_removed=True)
    (again := restarted(record)).open_term(term.opened("t.json", old_term))
    assert tables(again) == {"Class 1": []}
    again.move(record.first.id, is_removed=False)
    assert tables(again) == before and again.assignment(record.first.id).decisions == 1


def test_a_student_is_one_row_however_each_platform_spelt_them():
    record, listed = Record(), "Ada Ash\nThomas Wright\nZoë Ng"
    first = {
        f"{slug}_1{n}_5{n}_a.py": CUT for n, slug in enumerate(["ashada", "wrighttom", "ngzo"])
    }
    week = mark(record, first, only="cut", listed=listed)
    settle(record, week, "wrighttom", owner="Thomas Wright")
    teams = ["ASH, Ada (9B)", "Tom Wright", "Zoe Ng"]
    files = {f"Submitted files/{name}/Q/Version 1/a.ipynb": copy_of(quiz(1)) for name in teams}
    settle(record, mark(record, files, 1), "Tom Wright", owner="Thomas Wright")
    files = {path: copy_of(quiz(2)) for path in files}
    mark(record, files, 2)
    assert tables(record) == {"Class 1": [[name, 1, 0, 0] for name in listed.split("\n")]}


def test_an_answer_about_one_hand_in_is_not_taken_for_a_spelling():
    record, listed = Record(), "Ada Ash\nBo Bell\nSam Lee\nSam Ray"
    files = {"Ada Ash_1_assignsubmission_file/a.py": CUT, "Sam/a.py": WRONG_CUT}
    week = mark(record, files, only="cut", listed=listed)
    settle(record, week, "Ada Ash", owner="Bo Bell")
    settle(record, week, "Sam", owner="Sam Ray")
    second = mark(record, files, only="deal", home="Class 1")
    assert [(row.name, bool(row.owner_doubts)) for row in second.results().rows] == [
        ("Ada Ash", False),
        ("Sam", True),
    ]


@pytest.mark.parametrize("is_term_first", [True, False])
def test_a_class_and_a_term_from_the_second_release_become_one_class(is_term_first):
    record = Record()
    steps = [
        lambda: record.open_term(term.opened("term.json", stored("term.json"))),
        lambda: open_file(record, stored("class.json")),
    ]
    for step in steps if is_term_first else reversed(steps):
        step()
    (home,) = restarted(record).terms.values()
    assert [line[-3] for line in home.table()[1]] == [6, 3, 0, 3, 1]


def test_two_weeks_that_the_second_release_gave_one_id_are_both_kept(record):
    second = json.loads(class_file.saved(mark(Record(), handins(A, 2, q1=right(2)), 2)))
    again = Record()
    for content in (record.before, json.dumps(second | {"id": record.first.id}).encode()):
        again.take_kept(("class", record.first.id), content)
    assert tables(again) == {"Class 1": [[name, 0, 1] for name in A]}


def test_a_score_that_came_in_a_term_outlasts_work_on_other_students(record):
    elsewhere = Record()
    open_file(elsewhere, class_file.saved(record.first))
    settle(elsewhere, elsewhere.assignment(record.first.id), "Bo Bell", "", "2")
    (theirs,) = elsewhere.terms.values()
    record.open_term(term.opened("t.json", term.saved(theirs)))
    settle(record, record.first, "Sam Lee", "q1", "1")
    assert tables(record) == {"Class 1": [["Ada Ash", 1], ["Bo Bell", 2], ["Sam Lee", 1]]}
    assert record.elsewhere(record.first) == ["quiz: Bo Bell has 2, and had 0."]


def test_marking_a_week_that_has_only_its_scores_does_not_count_it_twice(record):
    (home,) = record.terms.values()
    (elsewhere := Record()).open_term(term.opened("t.json", term.saved(home)))
    mark(elsewhere, handins([*A, "Ed Eng"], 1), 1)
    assert tables(elsewhere)["Class 1"] == [
        ["Ada Ash", 1],
        ["Bo Bell", 0],
        ["Ed Eng", 0],
        ["Sam Lee", 0],
    ]


def test_two_claims_on_one_name_are_one_row_of_the_term(record):
    mark(record, handins(A, 2), 2)
    mark(record, {"pat.ipynb": copy_of(quiz(1), "Sam Lee", q1=right(1))})
    assert tables(record)["Class 1"][2:] == [["Sam Lee", "no score yet", 0]]


def test_a_settled_spelling_reaches_the_gradebook_and_the_feedback():
    record, files = Record(), {"browntom_14_5_a.py": CUT}
    first = mark(record, files, only="cut", listed="Thomas Brown")
    settle(record, first, "browntom", owner="Thomas Brown")
    assert "feedback-for-canvas.zip" in ClassReport(first).files()
    second = mark(record, files, only="two_halves", home="Class 1")
    book = Gradebook("g.csv", b'Student,ID,A (1)\n"Brown, Thomas",14,\n', second)
    assert ClassReport(second, book).files()["gradebook-filled.csv"].endswith(b"14,0\n")
