import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from cardlab.cli import main
from cardlab.grading import handins
from cardlab.practice import catalogue
from tests.grading.classroom import CUT, WRONG_CUT, grade, handin, write
from tests.practice.test_worksheets import QUIZ

pytestmark = pytest.mark.slow
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


def scores(rows):
    return [(row["student"], row["score"]) for row in rows]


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
        "ada.py": WRONG_CUT,
        "ada (1).py": CUT,
    }
    source = tmp_path / "a/b/all.zip"
    source.parent.mkdir(parents=True)
    with zipfile.ZipFile(source, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    rows = grade(source, tmp_path / "a/b/out", "--only", "cut")
    assert scores(rows) == [
        *[("'=1+1", "1"), ("'=1+1", "0"), ("ada", "1"), ("escape", "1"), ("j_doe", "1")],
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


def test_two_worksheets_make_one_total(tmp_path):
    files = {
        "a1.ipynb": handin("Ada"),
        "a2.ipynb": handin("Ada", "01-deck"),
        "b.ipynb": handin("Bo"),
    }
    rows = grade(write(tmp_path / "in", files), tmp_path / "out")
    assert scores(rows) == [("Ada", "10"), ("Bo", "5")] and rows[1]["out_of"] == "10"


def test_a_teachers_own_exercise(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "_loaded", {})
    answer = "def count_courts(hand): return sum(10 < rank < {} for rank, _ in hand)".format
    folder = write(tmp_path / "in", {"a.py": answer(14), "b.py": answer(15), "quiz.toml": QUIZ})
    rows = grade(folder, tmp_path / "out", "--exercises", folder / "quiz.toml")
    assert scores(rows) == [("a", "1"), ("b", "0")]
    assert "counting aces" in (tmp_path / "out/class.html").read_text("utf-8")


def test_a_rerun_replaces_the_report_and_keeps_the_teachers_files(tmp_path):
    folder = write(tmp_path, {"a.py": CUT, "b.py": CUT})
    grade(folder, folder / "out")
    (folder / "b.py").unlink()
    write(folder / "out", {"feedback/mine.txt": "kept"})
    assert scores(grade(folder, folder / "out")) == [("a", "1")]
    assert sorted(p.name for p in folder.glob("out/feedback/*")) == ["a-feedback.html", "mine.txt"]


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
    monkeypatch.setattr(handins, "MOST_FILES", 2)
    assert main(["grade", *arguments]) == 2
    assert message in capsys.readouterr().err and not Path("out").exists()


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@linux
def test_a_student_is_kept_apart_and_leaves_nothing_running(tmp_path, monkeypatch):
    monkeypatch.setenv("SECRET", "1")
    code = f"""
import os, subprocess
helper = subprocess.Popen(["/bin/sleep", "60"], start_new_session=True)
log = open({str(tmp_path / "pids")!r}, "a", buffering=1)
NOTED = log.write(f"{{helper.pid}} {{os.getpid()}}\\n")
ALONE = os.listdir() == [] and "SECRET" not in os.environ and open("mine", "w")
def cut(d, at): return NOTED and ALONE and d[at:] + d[:at]
"""
    rows = grade(
        write(tmp_path / "in", {"a.py": code, "b.py": code}), tmp_path / "out", "--only", "cut"
    )
    assert scores(rows) == [("a", "1"), ("b", "1")]
    time.sleep(0.2)
    pids = (tmp_path / "pids").read_text().split()
    assert len(set(pids)) == 4 and not any(map(is_running, pids))


@linux
def test_ctrl_c_keeps_the_old_report(tmp_path):
    folder, out, pid = write(tmp_path / "in", {"a.py": CUT}), tmp_path / "out", tmp_path / "pid"
    grade(folder, out)
    before = {path: path.is_file() and path.read_bytes() for path in out.rglob("*")}
    note = f"open({str(pid)!r}, 'w', buffering=1).write(f'{{os.getpid()}}\\n')"
    write(folder, {"a.py": f"import os\ndef cut(d, at): {note}; sum(range(10**15))"})
    command = [sys.executable, "-m", "cardlab", "grade", folder, "--out", out]
    hearing = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hearing) as grader:
        while grader.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.05)
        os.kill(grader.pid, signal.SIGINT)
        assert b"Traceback" not in grader.stderr.read()
    assert grader.returncode == 130 and not is_running(int(pid.read_text()))
    assert {path: path.is_file() and path.read_bytes() for path in out.rglob("*")} == before


@pytest.mark.parametrize("attachment", [100, 300])
def test_a_corrupt_second_worksheet_is_never_marked_as_missing(tmp_path, attachment):
    files = {
        "bo_1_200_a.ipynb": handin(),
        f"bo_1_{attachment}_b.ipynb": handin(sheet="01-deck")[:99],
    }
    (row,) = grade(write(tmp_path / "in", files), tmp_path / "out", "--only", "01-deck,04-cutting")
    assert (row["status"], row["score"]) == ("needs attention", "") and "corrupt" in row["note"]
