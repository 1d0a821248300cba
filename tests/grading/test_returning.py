"""The zip of feedback that a platform takes back."""

import io
import zipfile

import nbformat
import pytest

from cardlab_classroom.reports import BY_HAND, ClassReport, Gradebook
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import decide, marked_class, zipped
from tests.grading.test_gradebook import moodle, saved


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_canvas_gets_a_file_of_each_students_own_name_and_kind():
    files = {"ashada_11_5_a.ipynb": handin(cut=WRONG_CUT), "ashada_11_4_b.ipynb": handin()}
    files |= {"bellbo_LATE_12_6_a.py": CUT, "coxcy_13_7_a.zip": zipped({"a.py": CUT})}
    files |= {"deydi_14_text.html": CUT, "enged_15_8_a.ipynb": "{", "foxfay_16_9_a.py": CUT}
    group = decide(marked_class(files), "ashada", "cut", comment="<b>Close</b>\nprint(1)")
    report = ClassReport(decide(group, "foxfay", owner="Gus Grey"))
    sent = unzipped(report.files()["feedback-for-canvas.zip"])
    assert list(sent) == ["ashada_11_5_a.ipynb", "bellbo_LATE_12_6_a.py", "coxcy_13_7_a.zip"]
    (cell,) = nbformat.reads(sent["ashada_11_5_a.ipynb"].decode(), 4).cells
    assert "0 out of 1" in cell.source and "<b>Close</b>" in cell.source
    assert all(line.startswith("    ") for line in cell.source.split("\n"))
    assert all(line.startswith(b"#") for line in sent["bellbo_LATE_12_6_a.py"].splitlines())
    assert b"1 out of 1" in unzipped(sent["coxcy_13_7_a.zip"])["feedback.html"]
    assert report.lists[BY_HAND] == ["deydi", "Gus Grey"]


def test_moodle_gets_each_participants_page():
    files = {
        "Ada_Ash_1_assignsubmission_file/a.py": CUT,
        "Bo_2_assignsubmission_file_a.py": WRONG_CUT,
    }
    made = ClassReport(marked_class(files)).files()
    assert unzipped(made["feedback-for-moodle.zip"]) == {
        "Ada Ash_1_assignsubmission_file_feedback.html": made["feedback/ada_ash-feedback.html"],
        "Bo_2_assignsubmission_file_feedback.html": made["feedback/bo-feedback.html"],
    }


@pytest.mark.parametrize(("has_sheet", "numbers"), [(True, ["1", "3"]), (False, [])])
def test_a_groups_feedback_never_goes_to_the_participant_who_has_its_number(has_sheet, numbers):
    group = marked_class({"Red 1_2_assignsubmission_file/a.py": CUT}, listed="Ada Ash\nCy Cox")
    sheet = saved(moodle("Full name", "Group", "Grade", "Maximum grade"))
    made = ClassReport(group, Gradebook("g.csv", sheet, group) if has_sheet else None).files()
    names = unzipped(made.get("feedback-for-moodle.zip", zipped({})))
    assert [name.split("_")[1] for name in names] == numbers


def test_other_hand_ins_have_no_zip():
    assert not [name for name in ClassReport(marked_class({"a.py": CUT})).files() if ".zip" in name]
