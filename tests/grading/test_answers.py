"""The class's answers: grouped, without names, and alike."""

import pytest

from cardlab_classroom.reports import ClassReport
from cardlab_tutor.exercises.finding_programs import first_line
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import marked_class

ODD = """def cut(deck, at):
    spare = {}
    while len(spare) < at * 2 - 1:
        spare[len(spare) % 7] = deck.pop(-1) or deck.count(at)
    return sorted(spare.values(), reverse=True) + [x for x in deck if x not in spare][::2]
"""
REMARK = "# my cousin said that this goes round the back\n"
OTHERS = {f"s{n}.py": CUT for n in range(10)}


def alike(files):
    said = ClassReport(marked_class(OTHERS | files)).lists.get("Alike in an unusual way", [])
    return [each.partition(" have, in cut, ")[0] for each in said[:-1]]


@pytest.mark.parametrize(
    ("one", "other"),
    [(ODD, ODD.replace("spare", "kept") + "\n\n"), (REMARK + CUT, WRONG_CUT + REMARK)],
)
def test_the_same_odd_code_or_comment_is_pointed_out_to_the_teacher_alone(one, other):
    files = OTHERS | {"ada.py": one, "bo.py": other}
    assert alike(files) == ["ada and bo"]
    report = ClassReport(marked_class(files)).files()
    assert [name for name, content in report.items() if b"ada and bo" in content] == ["class.html"]
    assert b"cheat" not in report["class.html"] and b"cop" not in report["class.html"]


@pytest.mark.parametrize(
    ("text", "writers"),
    [(CUT, 2), (WRONG_CUT, 2), ("# cut the deck\n" + CUT, 2), (ODD, 6), (REMARK + CUT, 6)],
)
def test_what_anyone_writes_or_many_do_is_not(text, writers):
    assert alike({f"t{n}.py": text for n in range(writers)}) == []


def test_what_the_worksheet_put_in_a_cell_is_not():
    def program(name):
        return handin(name, "first-input", solved=False)

    group = marked_class(
        {f"{each}.ipynb": program(each) for each in ("ada", "bo")}, "welcome_player"
    )
    for member in group.members:
        (marking,) = member.markings.values()
        marking.answers["welcome_player"] = first_line("welcome_player")
    assert ClassReport(group).lists == {}


def test_the_nameless_page_has_the_code_and_no_names():
    code = (
        "# by Ada ASH, with Zoe and Max (aa17@school.example)\n# 李明写的\n"
        "def cut(deck, at):\n    adaPile, adaash_2 = max(deck), 'Ng <i>'\n    return bo_top\n"
    )
    files = {"Ada Ash.py": code, "Zoë Ng.py": CUT, "Max Deck.py": CUT, "李明.py": CUT}
    report = ClassReport(marked_class(files, listed="Name\nBo Bell\n")).files()
    page = report["answers-nameless.html"].decode()
    for name in ["ada", "Ada", "ASH", "Zoe", "Max", "aa17", "李明", "Ng", "bo_", "<i>"]:
        assert name not in page.partition("<main>")[2]
    assert "NAMEPile, NAME_2 = max(deck)" in page and "3 wrote this" in page
    assert "adaPile" in report["answers.html"].decode()
