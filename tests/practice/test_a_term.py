"""A usual first course's assignments, set from the teachers' guide alone.

They and their hand-ins are model-written, and each mark was model-labelled before it was marked.
"""

import tomllib
from pathlib import Path

import pytest

from tests.practice.teacher import loaded, verdict

FOLDER = Path(__file__).with_name("a_term")
HANDINS = {
    f"{each['exercise']}: {each['about']}": each
    for each in tomllib.loads((FOLDER / "handins.toml").read_text("utf-8"))["handin"]
}
# `draws` fixes what a call gives, so it cannot see the range that the program ends up with.
BEYOND_DRAWS = {"guessing: randrange plus one": 0, "guessing: draws from 0 to 100": 1}


def report_on(name):
    handin = HANDINS[name]
    text = (FOLDER / handin["file"]).read_text("utf-8")
    (worth,) = [each.points for each in loaded(text).exercise if each.name == handin["exercise"]]
    return verdict(text, **{handin["exercise"]: handin["code"]}), worth


@pytest.mark.slow
@pytest.mark.parametrize("name", HANDINS)
def test_it_gets_the_mark_that_was_meant(name):
    report, worth = report_on(name)
    earned = report.points if report.points is not None else worth if report.passed else 0
    assert earned == BEYOND_DRAWS.get(name, HANDINS[name]["meant"])


@pytest.mark.slow
def test_a_draw_that_is_added_to_is_told_so():
    report, _ = report_on("guessing: randrange plus one")
    assert "`randrange(100)` could never give `100`" in report.message
