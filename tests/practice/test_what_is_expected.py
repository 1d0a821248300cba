"""Nothing that a learner does, and no failure of a model answer, changes what is expected."""

import json
import math
import random
import string
import subprocess
import sys

import pytest

from cardlab.practice import load_packed
from cardlab_tutor import checker
from cardlab_tutor.batch import Batch
from cardlab_tutor.exercises import Catalogue, parse
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.packing import pack
from cardlab_tutor.job import Job
from cardlab_tutor.runner import libraries
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.worksheets.loading import from_text
from tests.grading.classroom import write
from tests.practice.learner import checked
from tests.practice.teacher import exercise, in_a_batch

EXERCISES = Catalogue().exercises
SLIP = "def seeded_roll(seed):\n    random.seed = seed\n    return random.randint(1, 6)"
MENDED = SLIP.replace(" = seed", "(seed)")
BANANA = "def unshuffle_deck(*_):\n    return 'banana'"


@pytest.fixture(autouse=True)
def no_keys_yet():
    compile_key.cache_clear()


def test_a_function_that_overwrites_random_seed_is_told_so_and_spoils_nothing():
    seed, report = random.seed, checked(SLIP, "seeded_roll")
    assert (report.mistake, report.line) == ("overwrote-a-library", 2)
    assert "overwrote `random.seed`" in report.message and random.seed is seed
    assert checked(BANANA, "unshuffle_deck").status == "failed"
    assert checked(MENDED, "seeded_roll").message == ""


@pytest.mark.parametrize(
    ("slip", "name"),
    [
        ("random.seed = 7", "random.seed"),
        ("random.randint = lambda low, high: 4", "random.randint"),
        ("del random.randint", "random.randint"),
        ("random.Random.randrange = lambda *_: 4", "random.Random.randrange"),
        ("import builtins; builtins.range = lambda *_: [1]", "builtins.range"),
        ("import time; time.sleep = 1", "time.sleep"),
        ("import cardlab; cardlab.Card.rank = 5", "cardlab.cards.Card.rank"),
        ("import cardlab; cardlab.Card.__eq__ = lambda *_: True", "cardlab.cards.Card.__eq__"),
        ("import cardlab; cardlab.Pile.draw = None", "cardlab.pile.Pile.draw"),
    ],
)
def test_what_a_cell_overwrote_is_put_back_before_the_key_is_made(slip, name):
    report = checked("def seeded_roll(seed): return 4", "seeded_roll", setup=slip)
    assert report.status == "failed" and f"overwrote `{name}`" in report.message
    assert len({each.result.plain for each in compile_key(EXERCISES["seeded_roll"]).expected}) > 1
    assert checked(MENDED, "seeded_roll").passed


def test_a_function_that_only_has_another_name_is_put_back():
    string.capwords = vars(string).pop("capwords")  # so that the values stay in the same order
    libraries.put_back()
    string.moved = vars(string).pop("capwords")
    assert libraries.put_back() == ["string.capwords"]
    assert vars(string).pop("moved") is string.capwords


def test_a_widgets_class_is_put_back():
    code, setup = EXERCISES["card_drawer"].answer, EXERCISES["card_drawer"].sheet.setup
    assert checked(code, "card_drawer", setup=setup).message == ""
    report = checked(code, "card_drawer", setup=f"{setup}\nwidgets.Label.value = 'a card'")
    assert report.passed and "Label.value`" in report.message


def test_a_function_that_breaks_a_built_in_does_not_break_the_check():
    code = "def cut(deck, at):\n    import builtins\n    builtins.len = 52\n    return deck"
    assert "`builtins.len`" in checked(code, "cut").message


@pytest.mark.slow
def test_a_library_that_was_overwritten_before_cardlab_was_imported_is_put_back():
    code = f"""import math, random
random.seed, math.pi = 7, 3
from cardlab.practice import check
{MENDED}
print(check(seeded_roll).status, math.pi)"""
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert said.stdout.split() == ["passed", str(math.pi)]
    assert "random.seed" in said.stderr and "math.pi" in said.stderr


def test_an_answer_cannot_change_the_data_of_a_later_check(monkeypatch):
    text = "setup = 'RANKS = [2, 3]'\n"
    text += exercise("f", "def f(r): return sum(r)", "scripts = ['f(RANKS)']")
    text += exercise("g", "def g(r): return len(r)", "scripts = ['g(RANKS)']")
    monkeypatch.setattr(checker, "known", Catalogue([parse(text, "quiz")]))
    assert not checked("def f(r): r.clear()", "f").passed
    assert not checked("def g(r): return 0", "g").passed
    assert checked("def f(r): return sum(r)", "f").passed


def test_a_hand_in_that_overwrites_a_library_earns_only_its_right_answers():
    cells = ["import random", f"{SLIP}\nseeded_roll(1)", BANANA, EXERCISES["swap_cards"].answer]
    names = ["seeded_roll", "unshuffle_deck", "swap_cards"]
    marking = in_a_batch(Job([*map(Cell, cells)], [EXERCISES[name] for name in names]))
    assert [each.status for each in marking.reports] == ["failed", "failed", "passed"]
    assert "`random.seed`" in marking.reports[0].message


READS = exercise("total", "def total(name): return len(open(name).read())", "cases = ['\"a.txt\"']")
REFUSAL = r"exercise total, the answer fails on case 1, total\('a.txt'\): FileNotFoundError"


def test_a_model_answer_that_fails_stops_the_file_from_loading(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checker, "known", Catalogue())
    with pytest.raises(ValueError, match=REFUSAL):
        from_text(READS, "quiz.toml")
    with pytest.raises(ValueError, match=REFUSAL):
        load_packed("quiz", pack(READS))
    checker.known.add(parse(READS, "quiz"))  # as if it had got past those
    assert checked("def total(name): open('nonsense')", "total").status == "cannot tell"


def test_a_method_that_fails_for_want_of_a_file_is_not_passed_over(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    box = "class Box:\n    def size(self): return 1\n    def read(self): return open('a').read()"
    with pytest.raises(ValueError, match=r"fails on Box\(\): FileNotFoundError"):
        from_text(exercise("Box", box), "quiz.toml")


@pytest.mark.slow
def test_a_file_that_only_the_teacher_has_marks_nobody(tmp_path):
    files = {"quiz.toml": READS, "a.txt": "12", "in/a.py": "def total(name): open('nonsense')"}
    command = ["-m", "cardlab", "grade", "in", "--out", "out", "--exercises", "quiz.toml"]
    done = subprocess.run(
        [sys.executable, *command], cwd=write(tmp_path, files), capture_output=True, text=True
    )
    assert done.returncode == 2 and not (tmp_path / "out").exists()
    assert "case 1, total('a.txt'): FileNotFoundError" in done.stderr


def test_an_error_that_is_declared_is_expected():
    text = exercise(
        "f", "def f(n): return 6 // n", "cases = ['0', '2']\nraises = 'ZeroDivisionError'"
    )
    (one,) = from_text(text, "quiz.toml").exercise
    assert [str(each.error or "")[:17] for each in compile_key(one).expected] == [
        "ZeroDivisionError",
        "",
    ]


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        (["", "cut", "never-ends"], "in exercise cut, the code hangs"),
        ([json.dumps({"failure": "oops"}), "", ""], "Nothing was marked.*oops"),
    ],
)
def test_keys_that_cannot_be_made_mark_nobody(ending, said):
    (batch := Batch([Job([], [EXERCISES["cut"]])])).request(0)
    with pytest.raises(ValueError, match=said):
        batch.record_attempt(0, *ending)


def test_a_test_whose_starter_already_passes_is_refused():
    more = """kind = 'test'
subject = 'def f(): return 1'
starter = 'assert f() == 1'
fault = [{id = 'two', says = 'It gives 2.', change = ['1', '2']}]"""
    text = exercise("test_f", "def test_f(f): assert f() < 2", more)
    with pytest.raises(ValueError, match="the starter passes as it is"):
        from_text(text, "quiz.toml")
    assert from_text(text.replace("f() == 1", "f() > 0"), "quiz.toml").exercise
