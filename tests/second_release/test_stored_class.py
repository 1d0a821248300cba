"""A class and a term that the second release stored open whole, with nothing marked again.

Its `cardlab grade` wrote all of these files. Never write them again with a later one.
"""

import csv
import shutil
from pathlib import Path

import pytest

from cardlab.cli import main
from cardlab_classroom.marks import class_file, term
from cardlab_classroom.reports import BY_HAND, ClassReport

STORED = Path(__file__).with_name("stored")
COMMENTS = {
    "ada-ash": "Say more: whose &lt;top&gt; card?",
    "bo-bell": "Très proche.",
    "di-dey": "Marked on paper.",
}


def stored(name):
    return (STORED / name).read_bytes()


@pytest.fixture
def group():
    return class_file.opened("class.json", stored("class.json"))


def test_the_class_has_its_scores_and_comments_and_nothing_to_run(group):
    assert group.jobs() == []
    report = ClassReport(group)
    scores = [(row.name, row.score) for row in report.rows]
    assert scores == [("Ada Ash", 5), ("Bo Bell", 3), ("Di Dey", 3), ("Zoë Ng", None)]
    assert report.lists == {"Not handed in": ["Cy Cox"], BY_HAND: ["Di Dey"]}
    files = report.files()
    assert files["grades.csv"] == stored("grades.csv")
    assert files["decisions.csv"] == stored("decisions.csv")
    for name, comment in COMMENTS.items():
        assert comment in files[f"feedback/{name}-feedback.html"].decode()
    assert "To hide the &lt;top&gt; card." in files["answers.html"].decode()
    assert "A card is lost" in files["feedback/bo-bell-feedback.html"].decode()


def test_it_keeps_the_books_exercises_as_they_were_however_often_it_is_saved(group):
    again = class_file.opened("class.json", class_file.saved(group))
    assert again.jobs() == [] and [sheet.name for sheet in again.work.own] == ["quiz"]
    assert not again.exercises[0].random_case


def test_the_term_has_its_table_and_knows_the_class(group):
    weeks = term.opened("term.json", stored("term.json"))
    assert weeks.as_csv() == stored("term.csv")
    week = term.week_of(group, group.results())
    assert weeks.week(group.id).title == "Week 2"
    assert term.differences(weeks.week(group.id), week) == weeks.record(week) == []
    assert weeks.as_csv() == stored("term.csv")


def test_the_command_takes_up_an_edit_and_knows_the_old_report_for_its_own(tmp_path):
    (tmp_path / "feedback").mkdir()
    (tmp_path / ".cardlab-report").touch()
    shutil.copy(STORED / "class.json", tmp_path)
    shutil.copy(STORED / "di-dey-feedback.html", tmp_path / "feedback/left-feedback.html")
    (tmp_path / "decisions.csv").write_bytes(stored("decisions.csv").replace(b",1.5,", b",2,"))
    assert main(["grade", "--out", str(tmp_path)]) == 0
    rows = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [row["score"] for row in rows] == ["5.5", "3", "3", ""]
    (kept,) = tmp_path.rglob("left-feedback.html")
    assert "earlier-reports" in kept.parts
