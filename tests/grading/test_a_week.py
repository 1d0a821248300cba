"""The command, through a week of setting, marking, deciding and adding."""

import csv
import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from cardlab.cli import main
from cardlab_classroom.commands import report_folder
from cardlab_classroom.sandbox import pool, runtime
from tests.grading.classroom import CUT, WRONG_CUT, grade, write
from tests.grading.in_memory import pretend
from tests.grading.quiz import DOUBLE, QUIZ, copy_of, filled_in, quiz, quiz_handin
from tests.practice.teacher import handout


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def edit(path, student, exercise, **cells):
    lines = table(path)
    next(e for e in lines if (e["student"], e["exercise"]) == (student, exercise)).update(cells)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(lines[0]))
        writer.writeheader()
        writer.writerows(lines)


def marks(rows):
    return [[row[key] for key in ("student", "score", "cut", "double", "why")] for row in rows]


@pytest.mark.slow
def test_a_week(tmp_path, monkeypatch, capsys):
    files = {
        "in/a.ipynb": quiz_handin("Ada Ash", cut=CUT, double=DOUBLE, why="To hide the <top>."),
        "in/b.ipynb": quiz_handin("Bo Bell", cut=WRONG_CUT, double=DOUBLE),
        "late.ipynb": quiz_handin("Cy Cox", cut=CUT),
        "quiz.toml": QUIZ,
        "list.csv": "Name\nAda Ash\nBo Bell\nCy Cox\n",
        "book.csv": "Student,ID,Quiz (1)\nPoints Possible,,11\nAda Ash,1,\nBo Bell,2,9\n",
    }
    monkeypatch.chdir(write(tmp_path, files))
    out, first = tmp_path / "out", ["--exercises", "quiz.toml", "--class-list", "list.csv"]
    rows = grade("in", out, *first, "--term", "term.json")
    assert marks(rows) == [["Ada Ash", "", "1", "2.5", ""], ["Bo Bell", "2.5", "0", "2.5", "0"]]
    assert rows[0]["out_of"] == "5.5" and "still to mark why" in rows[0]["note"]
    assert "Not handed in: Cy Cox" in capsys.readouterr().out
    assert "hide the &lt;top&gt;" in (out / "answers.html").read_text("utf-8")
    assert "<h3>Loses" in (out / "answers.html").read_text("utf-8")

    edit(out / "decisions.csv", "Ada Ash", "why", mark="1.5", comment="Say more.")
    assert main(["grade", "--out", "out", "--gradebook", "book.csv", "--scale"]) == 0
    assert [row["Quiz (1)"] for row in table(out / "gradebook-filled.csv")] == ["11", "10", "9"]
    page = (out / "feedback/ada-ash-feedback.html").read_text("utf-8")
    assert "<p>Why cut the deck?</p>" in page
    assert "5 out of 5.5" in page and "Say more." in page and "marking notes" not in page

    assert marks(grade("in", out, "--exercises", "quiz.toml"))[0][1] == "5"
    rows = grade("late.ipynb", out, "--add", "--term", "term.json")
    assert [row["score"] for row in rows] == ["5", "2.5", "1"]
    assert grade("late.ipynb", tmp_path / "elsewhere", "--reopen", out / "class.json") == rows
    edit(tmp_path / "elsewhere/decisions.csv", "Cy Cox", "", comment="Only here")
    assert main(["grade", "--out", "elsewhere", "--reopen", "out"]) == 0
    assert "Only here" in (tmp_path / "elsewhere/decisions.csv").read_text("utf-8")
    assert main(["term", "term.json", "--csv", "term.csv"]) == 0
    assert [row["total"] for row in table(tmp_path / "term.csv")] == ["5", "2.5", "1"]

    edit(out / "decisions.csv", "Cy Cox", "cut", mark="7")
    before = (out / "decisions.csv").read_bytes()
    assert main(["grade", "--out", "out"]) == 2
    assert "from 0 to 1" in capsys.readouterr().err
    assert (out / "decisions.csv").read_bytes() == before


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.usefixtures("pretending")
def test_a_picked_worksheet_is_what_most_copies_say(tmp_path, own):
    model = "def double(n): return 2 * n"

    def copy(name, picked=None):
        notebook = handout(
            QUIZ if own else "", ["double" if own else "deal", "cut"], filename="q.toml"
        )[1]
        if picked:  # which spoils the stamp, too
            notebook["metadata"]["cardlab"]["picked"] = picked
            notebook["cells"][-1]["source"] = notebook["cells"][-1]["source"].replace("cut", "x")
        return filled_in(notebook, name, cut=CUT, double=model)

    colab = json.loads(copy("Di Dey")) | {"metadata": {}}
    files = {"a.ipynb": copy("Ada Ash"), "b.ipynb": copy("Bo Bell"), "d.ipynb": json.dumps(colab)}
    files |= {"c.ipynb": copy("Cy Cox", ["cut", "make_deck"]), "Ed Eng.py": CUT + model}
    flags = ["--exercises", write(tmp_path, {"q.toml": QUIZ}) / "q.toml"] if own else []
    rows = grade(write(tmp_path / "in", files), tmp_path / "out", *flags)
    assert set(list(rows[0])[6:]) == {"cut", "double" if own else "deal"}
    assert [row["score"] for row in rows] == ["3.5" if own else "1" for _ in range(5)]


def test_a_quiz_without_its_file_is_not_marked_in_part(tmp_path):
    (row,) = grade(write(tmp_path / "in", {"a.ipynb": quiz_handin("A", cut=CUT)}), tmp_path / "out")
    assert row["score"] == "" and "add --exercises" in row["note"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["a.py", "--add"], "no class to add to"),
        ([], "no class to add to"),
        (["--reopen", "a.py"], "not a cardlab class file"),
        (["a.py", "--term", "a.py"], "not a cardlab term file"),
        (["a.py", "--class-list", "a.py"], "Cannot find the names"),
        (["a.py", "--overwrite"], "Add --gradebook"),
    ],
)
def test_what_cannot_be_done_is_refused_first(tmp_path, monkeypatch, capsys, flags, message):
    monkeypatch.chdir(write(tmp_path, {"a.py": CUT}))
    assert main(["grade", "--out", "out", *flags]) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()
    assert (tmp_path / "a.py").read_text("utf-8") == CUT


@pytest.mark.usefixtures("pretending")
def test_one_folder_through_two_weeks_and_two_classes(tmp_path, monkeypatch, capsys):
    files = {"one.toml": quiz(1), "two.toml": quiz(2), "list.csv": "Ada Ash\nRobert Bell"}
    for week in (1, 2):
        files |= {f"a{week}/{n}.ipynb": copy_of(quiz(week), n) for n in ("Ada Ash", "Bob Bell")}
    files |= {f"b1/{name}.ipynb": copy_of(quiz(1), name) for name in ("Cy Cox", "Di Dey")}
    monkeypatch.chdir(write(tmp_path, files))
    out, listed = tmp_path / "out", ["--class-list", "list.csv", "--term", "term.json"]
    grade("a1", out, "--exercises", "one.toml", *listed)
    shutil.copy(out / "class.json", "old.json")
    edit(out / "decisions.csv", "Ada Ash", "q1", mark="1", comment="Private")
    edit(out / "decisions.csv", "Bob Bell", "", belongs_to="Robert Bell")
    assert main(["grade", "--out", "out", "--term", "term.json"]) == 0

    rows = grade("a2", out, "--exercises", "two.toml", *listed, "--week", "Two")
    assert [(row["student"], row["score"]) for row in rows] == [
        ("Ada Ash", "0"),
        ("Robert Bell", "0"),
    ]
    grade("b1", out, "--exercises", "one.toml")
    written = b"".join(path.read_bytes() for path in out.glob("*.*"))
    assert b"Private" not in written and b"Ada" not in written
    assert grade("a1", out, "--exercises", "one.toml")[0]["score"] == "1"

    assert main(["grade", "--out", "look", "--reopen", "old.json", "--term", "term.json"]) == 0
    assert "keeps its own scores" in capsys.readouterr().out
    for number, flags in enumerate([["--remove", "Two"], ["--restore", "Two"]]):
        assert main(["term", "term.json", *flags, "--csv", f"{number}.csv"]) == 0
    totals = [[(r["total"], r["out_of"]) for r in table(tmp_path / f"{n}.csv")] for n in (0, 1)]
    assert totals == [[("1", "2"), ("0", "2")], [("1", "4"), ("0", "4")]]


def test_two_runs_that_write_one_folder_lose_nothing(tmp_path, monkeypatch):
    def slowly(jobs, *_):
        time.sleep(0.3)
        return list(map(pretend, jobs))

    monkeypatch.setattr(runtime, "prepared", str)
    monkeypatch.setattr(pool, "mark_all", slowly)
    monkeypatch.setattr(report_folder, "held_back", lambda then_stop: nullcontext())
    monkeypatch.chdir(write(tmp_path, {f"{name}.py": CUT for name in "abc"}))
    grade("a.py", out := tmp_path / "out")
    with ThreadPoolExecutor(2) as threads:
        runs = [["grade", name, "--add", "--out", "out"] for name in ("b.py", "c.py")]
        assert list(threads.map(main, runs)) == [0, 0]
    assert [row["student"] for row in table(out / "grades.csv")] == ["a", "b", "c"]

    def while_the_teacher_types(jobs, *_):
        edit(out / "decisions.csv", "a", "", comment="Typed meanwhile")
        return list(map(pretend, jobs))

    monkeypatch.setattr(pool, "mark_all", while_the_teacher_types)
    assert main(["grade", "a.py", "--out", "out"]) == 2
    assert "Typed meanwhile" in (out / "decisions.csv").read_text("utf-8")
