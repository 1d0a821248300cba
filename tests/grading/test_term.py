from dataclasses import replace

from cardlab_classroom.marks import term
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import decide, marked_class


def recorded(*groups):
    weeks = term.Term()
    for number, group in enumerate(groups, start=1):
        weeks.record(replace(term.week_of(group, group.results()), title=f"Week {number}"))
        weeks = term.opened("term.json", term.saved(weeks))
    return weeks


def test_students_by_weeks_with_totals():
    first = marked_class({"Ada Ash.py": CUT, "Bo Bell.ipynb": "{"})
    second = marked_class({"ash, ada.py": CUT, "Bo Bell.py": CUT}, "cut,deal")
    header, lines = recorded(first, second).table()
    assert header[1:3] == ["Week 1 (out of 1)", "Week 2 (out of 2)"]
    assert [line[1:] for line in lines] == [
        [1, 1, 2, 3, ""],
        ["no score yet", 1, 1, 3, "1 still to be scored"],
    ]


def test_namesakes_are_told_apart_by_their_ids_and_never_added_together():
    first = marked_class({"leesam_11_5_a.py": CUT, "leesam_12_6_a.py": WRONG_CUT})
    second = marked_class({"leesam_12_7_a.py": CUT})
    assert [line[:3] for line in recorded(first, second).table()[1]] == [
        ["leesam (Canvas 11)", 1, ""],
        ["leesam (Canvas 12)", 0, 1],
    ]
    moodle = marked_class({f"Sam Lee_{n}_assignsubmission_file/a.py": CUT for n in (1, 2)})
    totals = [line[-3] for line in recorded(moodle, marked_class({"Sam Lee.py": CUT})).table()[1]]
    assert totals == [1, 1, 1]


def test_a_signature_joins_a_platforms_week_to_a_folders():
    first = marked_class({"ashada_11_5_a.ipynb": handin("Ada Ash")})
    assert recorded(first, marked_class({"Ada Ash.py": CUT})).table()[1] == [
        ["Ada Ash", 1, 1, 2, 2, ""]
    ]


def test_a_week_is_replaced_only_by_its_own_class():
    weeks = recorded(group := marked_class({"Ada Ash.py": WRONG_CUT}))
    later = marked_class({"Bo Bell.py": CUT}, earlier=decide(group, "Ada Ash", mark="1"), add=True)
    assert weeks.record(term.week_of(later, later.results())) == [
        "cut: Ada Ash has 1, and had 0.",
        "cut: Bo Bell has 1, and had no hand-in.",
    ]
    (said,) = weeks.record(term.week_of(group, group.results()))
    assert "keeps its own" in said
    assert [line[:3] for line in weeks.table()[1]] == [["Ada Ash", 1, 1], ["Bo Bell", 1, 1]]


def test_a_term_of_version_1_opens():
    content = b"""{"cardlab": "term", "version": 1, "weeks": [{"title": "=One", "class_id": "w1",
        "out_of": 5, "entries": [{"name": "Ada", "id": "", "score": 4.5, "handed_in": true},
        {"name": "Bo", "id": "", "score": null, "handed_in": false}]}]}"""
    assert term.opened("t.json", content).as_csv().decode("utf-8-sig").splitlines() == [
        "student,'=One (out of 5),total,out_of,note",
        '"Ada",4.5,4.5,5,""',
        '"Bo","",0,5,""',
    ]
