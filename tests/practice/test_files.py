"""Exercises that read and write files."""

import re
import tempfile
import tomllib
from pathlib import Path

import pytest

from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.views.stepping.runs import of_example
from cardlab_tutor.worksheets.worked import worked_call
from tests.grading.classroom import grade, write
from tests.practice.learner import checked
from tests.practice.teacher import exercise, loaded, verdict
from tools.refresh import ROOT

SAVE, LOAD = "save_blackjack_score", "load_blackjack_score"
EXERCISES = Catalogue().exercises
OWN_NAME = "open('score.txt', 'w').write('spoilt')"


def saving(body):
    return f"def {SAVE}(path, won, lost):\n    {body}"


@pytest.fixture(autouse=True)
def nothing_is_touched(tmp_path, monkeypatch):
    """Each test works in a folder with files to spoil, and has its own temporary folder."""
    mine, temporary = tmp_path / "mine", tmp_path / "temporary"
    files = {"score.txt": "7 7", "file1.txt": "8 8"}
    write(mine, files)
    temporary.mkdir()
    monkeypatch.chdir(mine)
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    yield
    assert Path.cwd() == mine
    assert {path.name: path.read_text() for path in mine.iterdir()} == files
    assert [path for path in temporary.iterdir() if path.suffix != ".lock"] == []


@pytest.mark.parametrize(
    "body",
    [
        "open(path, 'w').write(f'{won} {lost}')",
        "file = open(path, 'w'); print(won, lost, file=file); file.close",
        "with open(path, 'w', newline='\\r\\n') as file: print(won, lost, file=file)",
        "import os; open('new', 'w').write(f'{won} {lost}'); os.replace('new', path)",
    ],
)
def test_right_answers_pass_even_if_they_never_close_the_file(body):
    assert checked(saving(body), SAVE).passed


@pytest.mark.slow
@pytest.mark.parametrize(
    "ending", ["", "1 / 0", "exit()", "input()", "[0 for _ in itertools.count()]"]
)
def test_a_name_of_the_students_own_spoils_nothing_however_the_call_ends(ending):
    assert checked(saving(f"{OWN_NAME}; {ending}"), SAVE).status == "failed"


def test_a_stop_puts_the_working_folder_back():
    with pytest.raises(KeyboardInterrupt):
        checked(saving("raise KeyboardInterrupt"), SAVE)


def test_stepping_through_uses_a_scratch_folder_too():
    function = defined(EXERCISES[SAVE], saving(OWN_NAME))
    assert of_example(EXERCISES[SAVE], function).error is None


def test_each_trial_starts_with_an_empty_folder():
    first = "open('litter', 'x').close()\n    try:"
    assert checked(EXERCISES[LOAD].answer.replace("try:", first), LOAD).passed


def test_a_report_names_no_folder(tmp_path):
    report = checked(f"def {LOAD}(path):\n    return [*map(int, open(path).read().split())]", LOAD)
    assert "'file1.txt'" in str(report) and "missing_file()" in str(report)
    assert "spelling" not in str(report)  # the name is ours, and is right
    assert tmp_path.name not in str(report) + report._repr_html_()


def test_a_file_that_was_never_written_is_not_called_an_error():
    report = str(checked(saving("print(won, lost)"), SAVE))
    assert "there is no such file" in report and "raised" not in report


@pytest.mark.parametrize("name", [SAVE, LOAD])
def test_a_worked_example_can_be_pasted(name, tmp_path, monkeypatch):
    *lines, last, gives = worked_call(EXERCISES[name]).split("\n")[3:-1]
    names = {name: defined(EXERCISES[name], EXERCISES[name].answer)}
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))  # these files last until Python ends
    for _ in range(2):
        exec("\n".join(lines), names)
        assert gives == f"# gives {eval(last, names)!r}"


@pytest.mark.slow
def test_the_command_marks_them_and_leaves_the_hand_ins_alone(tmp_path):
    handins = {"right.py": EXERCISES[SAVE].answer, "wrong.py": saving(OWN_NAME)}
    write(tmp_path / "in", handins)
    rows = grade(tmp_path / "in", tmp_path / "out")
    assert sorted(row["score"] for row in rows) == ["0", "1"]
    assert {path.name for path in (tmp_path / "in").iterdir()} == set(handins)


def test_the_example_for_teachers():
    guide = (ROOT / "book/teachers/own-exercises.md").read_text("utf-8")
    text = re.search(r"(?s)made in a script.*?```toml\n(.*?)```", guide)[1]
    answer = tomllib.loads(text)["exercise"][0]["answer"]
    assert loaded(text).warnings == []
    assert verdict(text, add_name=answer).passed
    assert not verdict(text, add_name=answer.replace('"a"', '"w"')).passed


def test_a_helper_outside_a_script_is_refused():
    text = exercise("size", "def size(path): return 1", "cases = ['file_holding(\"x\")']")
    with pytest.raises(ValueError, match="file_holding works only in scripts"):
        loaded(text)


def test_other_exercises_still_read_the_files_beside_them():
    answer = "def file_contents(name):\n    with open(name) as file: return file.read()"
    text = exercise("file_contents", answer, "scripts = ['file_contents(\"score.txt\")']")
    assert "gives '7 7'" in worked_call(loaded(text).exercise[0])
