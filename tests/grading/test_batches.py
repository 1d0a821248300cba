import os
import zipfile
from pathlib import Path

import pytest

from cardlab.cli import main
from cardlab_classroom.handins import entries
from tests.grading.classroom import CUT, WRONG_CUT, grade, handin, write
from tests.practice.test_worksheets import QUIZ


def scores(rows):
    return [(row["student"], row["score"]) for row in rows]


@pytest.mark.usefixtures("pretending")
def test_students_are_recognised_in_a_zip(tmp_path):
    files = {
        "leesam_11_900_a.py": WRONG_CUT,
        "leesam_LATE_11_1000_a-1.py": CUT,
        "leesam_12_950_a.py": WRONG_CUT,
        "李 明_31_assignsubmission_file/a.py": CUT,
        "李 明_31_assignsubmission_file/notes.pdf": "%PDF",
        "Zoë Ng_32_assignsubmission_file_a.py": CUT,
        "HW_1_j_doe_attempt_2026-01-02-09-00-00_a.py": CUT,
        "HW_1_j_doe_attempt_2026-01-01-09-00-00_a.py": WRONG_CUT,
        "HW_1_j_doe_attempt_2026-01-02-09-00-00.txt": "receipt",
        "HW_1_kim_attempt_2026-01-01-09-00-00_a.py": CUT,
        "x/04-cutting.ipynb": handin("=1+1"),
        "y/04-cutting.ipynb": handin("=1+1", cut=""),
        "Pat/04-cutting.ipynb": handin(),
        "Pat/photo.png": "",
        "Pat/.ipynb_checkpoints/04-cutting-checkpoint.ipynb": handin(),
        "__MACOSX/._a.py": "",
        "../../escape.py": CUT,
        "ada.py": WRONG_CUT + "student_name = 'ada'",
        "ada (1).py": CUT + "student_name = 'ada'",
    }
    source = tmp_path / "a/b/all.zip"
    source.parent.mkdir(parents=True)
    with zipfile.ZipFile(source, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    rows = grade(source, tmp_path / "a/b/out", "--only", "cut")
    assert scores(rows) == [
        *[("'=1+1", ""), ("'=1+1", ""), ("ada", "1"), ("escape", "1"), ("j_doe", "1")],
        *[
            ("kim", "1"),
            ("leesam", "1"),
            ("leesam", "0"),
            ("Pat", "1"),
            ("Zoë Ng", "1"),
            ("李 明", "1"),
        ],
    ]
    assert "Resubmitted" in rows[4]["note"] and "same name" in rows[6]["note"]
    assert len(list((tmp_path / "a/b/out/feedback").iterdir())) == len(rows)
    assert not list(tmp_path.rglob("escape.py"))


@pytest.mark.usefixtures("pretending")
def test_two_worksheets_make_one_total(tmp_path):
    files = {
        "a1.ipynb": handin("Ada"),
        "a2.ipynb": handin("Ada", "01-deck"),
        "b.ipynb": handin("Bo"),
    }
    rows = grade(write(tmp_path / "in", files), tmp_path / "out")
    assert scores(rows) == [("Ada", "14"), ("Bo", "7")] and rows[1]["out_of"] == "14"


@pytest.mark.slow
def test_a_teachers_own_exercise(tmp_path):
    answer = "def count_courts(hand): return sum(10 < rank < {} for rank, _ in hand)".format
    folder = write(tmp_path / "in", {"a.py": answer(14), "b.py": answer(15), "quiz.toml": QUIZ})
    rows = grade(folder, tmp_path / "out", "--exercises", folder / "quiz.toml")
    assert scores(rows) == [("a", "1"), ("b", "0")]
    assert "counting aces" in (tmp_path / "out/class.html").read_text("utf-8")


@pytest.mark.parametrize("only", [[], ["--only", "cut"], ["--only", "04-cutting"]])
@pytest.mark.usefixtures("pretending")
def test_a_teachers_exercise_wins_over_the_books(tmp_path, only):
    mine = "def cut(deck, at):\n    return deck[:at]\n"
    quiz = f"[[exercise]]\nname='cut'\nprompt='Top.'\nanswer='''{mine}'''\ncases=['[1, 2], 1']"
    folder = write(tmp_path / "in", {"a.py": mine, "b.py": CUT, "quiz.toml": quiz})
    rows = grade(folder, tmp_path / "out", "--exercises", folder / "quiz.toml", *only)
    assert [row["cut"] for row in rows] == ["1", "0"]


@pytest.mark.usefixtures("pretending")
def test_a_warning_about_a_teachers_file_is_shown(tmp_path, capsys):
    quiz = "[[exercise]]\nname='f'\nprompt='.'\nanswer='def f(a): return a.pop()'\ncases=['[1]']"
    folder = write(tmp_path, {"a.py": "def f(a): return a.pop()", "quiz.toml": quiz})
    grade(folder, folder / "out", "--exercises", folder / "quiz.toml")
    assert "changes its argument" in capsys.readouterr().out


@pytest.mark.slow
def test_a_folder_on_disk_with_a_helper_an_environment_and_dates(tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "MOST_LISTED", 12)
    files = {f"Ada Ash/venv/lib/{n}.py": WRONG_CUT for n in range(20)} | {
        "Ada Ash/main.py": "from helpers import join\ndef cut(d, at): return join(d[at:], d[:at])",
        "Ada Ash/helpers.py": "def join(a, b): return a + b",
        "Ada Ash/__init__.py": "",
        "Bo Bell/final.py": f"student_name = 'Bo Bell'\n{CUT}",
        "Bo Bell/old.py": f"student_name = 'Bo Bell'\n{WRONG_CUT}",
    }
    folder = write(tmp_path / "in", files)
    os.utime(folder / "Bo Bell/old.py", (0, 0))
    rows = grade(folder, tmp_path / "out", "--only", "cut")
    assert scores(rows) == [("Ada Ash", "1"), ("Bo Bell", "1")] and "venv" in rows[0]["note"]


@pytest.mark.slow
def test_no_control_character_reaches_the_terminal(tmp_path, capsys):
    bad = "\x1b[2J\x07\x7f\x9b\u202e\u2066"
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr(f"a{bad}\r\n.pdf", "")
        archive.writestr(f"old{bad}/.cardlab-report", "")
        archive.writestr(f"old{bad}/grades.csv", "")
        archive.writestr("b.ipynb", handin(f"B{bad}", solved=False))
        archive.writestr("c.ipynb", handin("C", cut=f"def cut(d, at): __import__({bad!r})"))
        archive.writestr("d.ipynb", handin("D").replace('t": "04-cutting"', 't": "\\u001b"'))
    write(tmp_path, {"book.csv": f"Student,ID,A{bad} (1)\nE{bad},1,\nC,2,{bad}\n"})
    write(tmp_path, {"twice.csv": f"Student,ID,A (1)\nE{bad},1,\nF,1,\n"})
    grade(tmp_path / "in.zip", tmp_path / "out", "--gradebook", tmp_path / "book.csv")
    for source, book in [(f"no{bad}", "book.csv"), ("in.zip", "twice.csv")]:
        flags = ["--out", f"{tmp_path}/out", "--gradebook", f"{tmp_path}/{book}"]
        assert main(["grade", f"{tmp_path}/{source}", *flags]) == 2
    said = "".join(capsys.readouterr())
    assert said.count("[2J") >= 6 and not set(said) & set("\x1b\x07\x7f\x9b\u202e\u2066\r")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere", "--out", "out"], "no folder or file"),
        (["in", "--out", "in"], "folder of its own"),
        (["in", "--out", "mine"], "not from cardlab"),
        (["in", "--out", "out", "--only", "cutt"], "Did you mean 'cut'"),
        (["many", "--out", "out"], "limit of 2 files"),
        (["bad.zip", "--out", "out"], "not a whole zip"),
    ],
)
def test_refusals(tmp_path, monkeypatch, capsys, arguments, message):
    many = {f"many/{n}.py": CUT for n in range(3)}
    monkeypatch.chdir(
        write(tmp_path, {"in/a.py": CUT, "mine/grades.csv": "", "bad.zip": "x"} | many)
    )
    monkeypatch.setattr(entries, "MOST_FILES", 2)
    assert main(["grade", *arguments]) == 2
    assert message in capsys.readouterr().err and not Path("out").exists()
