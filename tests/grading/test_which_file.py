"""Which of a student's files is marked, and what one bad file costs."""

import json
import sys
from pathlib import Path

import pytest

from cardlab_classroom.handins import entries
from cardlab_classroom.handins import handin_file as reading
from cardlab_tutor.job import Marking
from cardlab_tutor.worksheets.blanks import blank_chapters
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import (
    ATTENTION,
    CATALOGUE,
    marked_class,
    marks,
    plans,
    pretend,
    rows,
    zipped,
)

ROOT = Path(__file__).parents[2]
ADA = "Ada Ash_1_assignsubmission_file/"
HALVES = CATALOGUE.exercises["two_halves"].answer


def adas(files, only="cut", hours=None):
    hours = {ADA + name: hour for name, hour in (hours or {}).items()}
    (row,) = rows({ADA + name: content for name, content in files.items()}, only, hours)
    return row


@pytest.mark.parametrize(("new", "old"), [("a.py", "b.py"), ("b.py", "a.py"), ("b.py", "a (2).py")])
def test_the_later_file_is_marked(new, old):
    row = adas({new: CUT, old: WRONG_CUT}, hours={new: 1})
    assert (row.score, row.paths) == (1, [ADA + new]) and f"{old}, was not marked" in row.note
    assert adas({new: WRONG_CUT, old: CUT}, hours={new: 1}).score == 0


def test_when_nothing_says_which_is_later_both_must_agree():
    assert adas({"a.py": CUT, "a.ipynb": handin()}).score == 1
    row = adas({"a.py": CUT, "b.py": WRONG_CUT}, hours={"b.py": 0.001})
    assert row.score is ATTENTION and "which is the later" in row.note
    assert adas({"a.py": CUT, "a (1).py": WRONG_CUT}, hours={"a.py": 1}).score is ATTENTION
    assert adas({f"{n}.py": f"{CUT}# {n}" for n in range(9)}).score is ATTENTION


def test_answers_may_be_spread_over_files_but_a_resubmission_replaces_all():
    both = f"{CUT}\n{HALVES}"
    assert adas({"a.py": both, "b.py": HALVES}, "cut,two_halves", {"b.py": 1}).score == 2
    assert adas({"a.py": both, "a (1).py": HALVES}, "cut,two_halves").score == 1


def test_a_helper_in_another_worksheet_is_not_the_answer():
    files = {"a.ipynb": handin(), "b.ipynb": handin(sheet="01-deck", extra=[WRONG_CUT])}
    assert adas(files, "04-cutting,01-deck", {"b.ipynb": 1}).score == 14
    assert marked_class({"b.ipynb": files["b.ipynb"]}, "").title == "01-deck"


@pytest.mark.parametrize(
    "extra",
    [
        {"__init__.py": ""},
        {"pkg/__init__.py": "\n", "notes.py": ""},
        {"Untitled.ipynb": ""},
        {"setup.py": "print(1)", "photo.png": "x"},
        {"venv/lib/x.py": WRONG_CUT, "venv/bin/broken.py": "\0"},
        {"e/pyvenv.cfg": "", "e/Lib/x.py": WRONG_CUT, "e/Scripts/activate_this.py": "<"},
        {"node_modules/x/y.py": WRONG_CUT, "tools/site-packages/y.py": WRONG_CUT},
    ],
)
def test_a_later_file_that_is_not_work_costs_nothing(extra):
    assert adas({"a.py": CUT} | extra, hours=dict.fromkeys(extra, 1)).score == 1


def test_work_saved_inside_an_environment_is_found():
    assert adas({"venv/main.py": CUT, "venv/pyvenv.cfg": "", "venv/lib/x.py": WRONG_CUT}).score == 1
    row = adas({"venv/lib/x.py": CUT})
    assert row.score is ATTENTION and "installed packages" in row.note


@pytest.mark.parametrize(("name", "content"), [("a (1).py", ""), ("b.ipynb", "{"), ("b.zip", "x")])
def test_a_later_file_that_cannot_be_read_is_never_passed_over(name, content):
    row = adas({"a.py": CUT, name: content}, hours={name: 1})
    assert row.score is ATTENTION and name in row.note


def test_an_earlier_file_that_cannot_be_read_is_only_noted():
    row = adas({"a.py": CUT, "b.ipynb": "{"}, hours={"a.py": 1})
    assert row.score == 1 and "corrupt" in row.note


@pytest.mark.parametrize("attachment", [100, 300])
def test_a_corrupt_second_worksheet_is_never_marked_as_missing(attachment):
    files = {"bo_1_200_a.ipynb": handin(), f"bo_1_{attachment}_b.ipynb": handin("", "01-deck")[:99]}
    (row,) = rows(files, "01-deck,04-cutting")
    assert row.score is ATTENTION and "corrupt" in row.note


@pytest.mark.slow
def test_any_damage_to_one_zip_is_only_its_owners_problem():
    whole = zipped({"a.py": CUT})
    for place in range(len(whole)):
        for damaged in (whole[:place], whole[:place] + b"\xff" + whole[place + 1 :]):
            ada, bo = marks({"ada_1_5_a.zip": damaged, "bo_2_6_a.py": CUT})
            assert ada in [("ada", 1), ("ada", ATTENTION)] and bo == ("bo", 1)


@pytest.mark.parametrize("zips", [False, True])
def test_bloated_folders_are_only_their_owners_problem(monkeypatch, zips):
    monkeypatch.setattr(entries, "MOST_FILES", 20)
    heap = {f"data/{n}.py": "x = 1" for n in range(15)}
    classes = {"Ada Ash": heap | {"a.py": CUT}, "Bo Bell": heap, "Cy Cox": {"a.py": CUT}}
    files = {f"{who}/{name}": text for who, own in classes.items() for name, text in own.items()}
    ada, bo, cy = rows(
        {f"{who}.zip": zipped(own) for who, own in classes.items()} if zips else files
    )
    assert (ada.score, bo.score, cy.score) == (1, ATTENTION, 1)
    assert "too many files" in ada.note and "too many files" in bo.note


def test_the_limit_on_code_is_for_code_alone(monkeypatch):
    assert adas({"a.ipynb": handin(extra=["Round 1: Ada wins\n" * 40_000])}).score == 1
    monkeypatch.setattr(reading, "MOST_CODE", 5_000)
    assert "limit of 5,000" in adas({"a.py": CUT * 200}).note


def in_colab(notebook):
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in notebook["cells"]]
    return {"cells": cells}


def as_script(notebook):
    return "\n".join(
        line if cell["cell_type"] == "code" else f"# {line}"
        for cell in notebook["cells"]
        for line in "".join(cell["source"]).splitlines()
    )


@pytest.mark.parametrize("sheet", CATALOGUE.worksheets)
def test_the_chapter_is_not_the_worksheet(sheet):
    chapter, solutions, unsolved = (
        json.loads((ROOT / folder / f"{sheet}.ipynb").read_text("utf-8"))
        for folder in ("book", "exercises/solutions", "exercises")
    )
    code = [cell for cell in chapter["cells"] if cell["cell_type"] == "code"]
    unlinked = [cell for cell in chapter["cells"] if "Practise" not in "".join(cell["source"])]
    no_prose = {"cells": [cell | {"source": ""} for cell in unlinked] + code}
    blank = in_colab(blank_chapters()[f"{sheet}.ipynb"])
    for form in (chapter, in_colab(chapter), in_colab({"cells": unlinked}), no_prose, blank):
        row = adas({"a.ipynb": json.dumps(form)}, sheet)
        assert row.score is ATTENTION and "chapter" in row.note
    assert "chapter" in adas({"a.py": as_script(chapter)}, sheet).note

    total = len(CATALOGUE.worksheets[sheet].exercise)
    assert adas({"a.ipynb": json.dumps(in_colab(unsolved))}, sheet).score == 0
    both = {"a.ipynb": json.dumps(in_colab(solutions)), "b.ipynb": json.dumps(chapter)}
    row = adas(both, sheet, {"b.ipynb": 1})
    assert row.score == total and "chapter" in row.note


def test_another_worksheet_is_known_without_its_metadata():
    for name, text in [("a.py", as_script(json.loads(handin("", "01-deck")))), ("a.py", HALVES)]:
        row = adas({name: text}, "05-dealing")
        assert row.score is ATTENTION and "not being marked" in row.note


def test_a_students_own_modules_go_with_their_job():
    main = f"from helpers import x\n{CUT}"
    for files in [
        {"ada_1_5_main.py": main, "ada_1_6_helpers-1.py": "x = 1", "bo_2_7_other.py": CUT},
        {"Ada/work.py": main, "Ada/helpers.py": "x = 1", "Ada/old/helpers.py": "x = 2"},
    ]:
        assert plans(files)[0].jobs[0].modules == {"helpers": "x = 1"}


def test_a_markings_doubts_and_notes_reach_the_row():
    (ada,) = plans({"ada.py": CUT})
    reports = pretend(ada.jobs[0]).reports
    doubted, noted = ada.row([Marking(reports, ["Why."])]), ada.row([Marking(reports, [], ["So."])])
    assert (doubted.score, doubted.note, noted.score, noted.note) == (ATTENTION, "Why.", 1, "So.")


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", ["{}.png", "Ada Ash/{}.png", "s{}/a.png", "{}/same.pdf", "ada_1_{}_x.py"]
)
def test_work_grows_in_step_with_the_number_of_files(path):
    def lines_run(count):
        files = {path.format(n + 1): "x" for n in range(count)} | {"bo.py": CUT}
        lines = 0

        def trace(frame, event, argument):
            nonlocal lines
            lines += 1
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            rows(files)
        finally:
            sys.settrace(before)
        return lines

    assert lines_run(400) < 4.6 * lines_run(100)
