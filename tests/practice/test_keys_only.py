"""With keys in place of answers, a learner is told what they would have been told anyway."""

import contextlib
from importlib import import_module

import pytest

from cardlab import practice
from cardlab_tutor import checker
from cardlab_tutor.exercises import built_in, catalogue
from cardlab_tutor.exercises.packing import pack, packed_in
from cardlab_tutor.exercises.support import answers_in
from cardlab_tutor.worksheets.keys_only import files_for
from tests.grading.classroom import CUT, write
from tests.practice.learner import checked
from tests.practice.teacher import exercise, handout

SHEETS = {sheet.name: sheet for sheet in built_in()}


@contextlib.contextmanager
def keys_only(sheet, folder):
    write(folder, files_for(sheet))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(catalogue, "files", lambda _: folder)
        book = built_in.__wrapped__()
        patch.setattr(catalogue, "built_in", lambda: book)
        patch.setattr(checker, "known", catalogue.Catalogue())
        yield


def reports(sheet):
    setup = "\n".join([sheet.setup, *answers_in(sheet)])
    for each in sheet.exercise:
        for code in [each.answer, each.starter, *(mistake.code for mistake in each.mistake[:1])]:
            report = checked(code or each.answer, each.name, setup=setup)
            yield report.status, report.mistake, report.message, report.repair, report._lines


@pytest.mark.parametrize(
    "name", ["04-cutting", *(pytest.param(n, marks=pytest.mark.slow) for n in ("classes", "poker"))]
)
def test_every_report_is_the_same_but_for_repairs_that_borrow_from_an_answer(
    name, tmp_path, monkeypatch
):
    monkeypatch.setattr(
        import_module("cardlab_tutor.diagnosis.repair.search"), "right_answers", lambda _: ()
    )
    in_full = list(reports(SHEETS[name]))
    with keys_only(SHEETS[name], tmp_path):
        assert list(reports(SHEETS[name])) == in_full
    assert name == "poker" or any(repair for _, _, _, repair, _ in in_full)


def test_each_way_to_an_answer_says_that_there_is_none(tmp_path):
    with keys_only(SHEETS["04-cutting"], tmp_path):
        passed = checked(CUT, "cut")
        notes = [practice.answer("cut"), practice.put_in_order("cut"), practice.hint("cut", 99)]
        assert "Hint 1 of" in str(practice.hint("cut", 1))
    assert all("has no model answers" in str(note) for note in notes)
    assert passed and "model answer" not in str(passed) + passed._repr_html_()


def test_a_teachers_answer_may_call_one_of_the_books(tmp_path):
    twice = "def twice(deck): return cut(cut(deck, 1), 1)"
    text = "use = ['cut']\n" + exercise("twice", twice, "cases = ['[1, 2, 3]']")
    (cell,) = (each for each in handout(text)[1]["cells"] if each["id"] == "checks")
    with keys_only(SHEETS["04-cutting"], tmp_path):
        practice.load_packed(*packed_in(cell["source"])[0])
        assert checked(CUT + twice, "twice") and not checked("def twice(deck): return 1", "twice")
        practice.load_packed("older", pack(text))
        assert checked(CUT + twice, "twice").status == "cannot tell" and checked(CUT, "cut")
