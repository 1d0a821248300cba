"""The command, through a week of setting, marking, deciding and adding."""

import csv
import json

import pytest

from cardlab.cli import main
from tests.grading.classroom import CUT, WRONG_CUT, grade, write
from tests.grading.quiz import DOUBLE, QUIZ, filled_in, quiz_handin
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
    assert main(["grade", "--out", "elsewhere", "--reopen", "out"]) == 2
    assert "has decisions on this class" in capsys.readouterr().err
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
        notebook["metadata"]["cardlab"] |= {"picked": picked} if picked else {}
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
