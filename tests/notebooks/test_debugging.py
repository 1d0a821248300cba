"""What the debugging page and its worksheet say about their faulty code."""

import itertools
import random
import subprocess
import sys
import traceback

import nbformat
import pytest

from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from tools.refresh import ROOT

PAGE = nbformat.read(ROOT / "book" / "debugging.ipynb", 4)
SOURCES = {cell.id: cell.source for cell in PAGE.cells}
EXERCISES = Catalogue().exercises
WAR_FAULTS = [
    (" and len(yours) > 0", ""),
    ("rounds < limit", "rounds <= limit"),
    ("my_card > your_card", "my_card >= your_card"),
    ("yours.append(card)\n            table = []", "yours.append(card)"),
]


def written_in(cell_id, name):
    names = {}
    exec(SOURCES[cell_id], names)
    return names[name]


def war_with(faults):
    code = EXERCISES["mended_war"].answer
    for right, wrong in faults:
        code = code.replace(right, wrong)
    return code


def test_the_line_numbers_in_the_prose_are_the_traceback_s():
    with pytest.raises(IndexError) as caught:
        exec(SOURCES["two-functions"], {})
    entries = traceback.extract_tb(caught.tb)[1:]
    assert [(each.name, each.lineno) for each in entries] == [
        ("<module>", 14),
        ("i_win", 7),
        ("turn_up", 2),
    ]
    assert SOURCES["printing"].splitlines()[8 - 1].strip() == "table = 2"


def test_only_a_tie_with_a_round_after_it_loses_cards():
    broken, mended = written_in("broken-war", "quick_war"), written_in("mended", "better_war")
    rng = random.Random(0)
    for _ in range(300):
        size = rng.randrange(7)
        mine, yours = (rng.choices(range(2, 6), k=size) for _ in range(2))
        early_tie = any(a == b for a, b in zip(mine[:-1], yours[:-1], strict=True))
        assert (sum(broken(mine.copy(), yours.copy())) < 2 * size) == early_tie
        assert sum(mended(mine, yours)) == 2 * size


def test_the_long_example_gives_what_its_prompt_says():
    exercise = EXERCISES["longest_tie_run"]
    hands = [5, 9, 9, 3, 12, 7, 2, 8], [5, 9, 4, 6, 12, 7, 10, 3]
    assert f"{hands[0]}, {hands[1]}" in exercise.prompt
    assert defined(exercise, exercise.starter)(*hands) == 4
    assert defined(exercise, exercise.answer)(*hands) == 2


@pytest.mark.slow
def test_the_war_has_four_faults_and_passes_only_with_all_of_them_mended():
    exercise = EXERCISES["mended_war"]
    assert war_with(WAR_FAULTS) == exercise.starter
    for count in (1, 2, 3):
        for faults in itertools.combinations(WAR_FAULTS, count):
            assert mark(exercise, defined(exercise, war_with(faults))).status == "failed"


@pytest.mark.parametrize("command", [["check"], ["format", "--check"]], ids=["check", "format"])
def test_ruff_accepts_every_cell_but_the_syntax_error(command):
    """pyproject.toml has to hide the whole page from ruff."""
    pytest.importorskip("ruff")
    readable = PAGE | {"cells": [cell for cell in PAGE.cells if cell.id != "missing-colon"]}
    done = subprocess.run(
        [sys.executable, "-m", "ruff", *command, "--stdin-filename", "book/readable.ipynb", "-"],
        input=nbformat.writes(nbformat.from_dict(readable)),
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
    )
    assert done.returncode == 0, done.stdout + done.stderr
