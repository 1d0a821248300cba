"""A hand-in that is added to a class, without the others' files."""

import pytest

from cardlab_classroom.marks import class_file, gathering
from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import ATTENTION, downloaded, marked_class, scores

WRONG, RIGHT = handin("Ada Ash", cut=WRONG_CUT), handin("Ada Ash")


def after(first, late):
    group = marked_class(first | {"Zed Zane.py": CUT})
    group = class_file.opened("class.json", class_file.saved(group))
    *rest, last = scores(marked_class(late, earlier=group, add=True))
    assert last == ("Zed Zane", 1)
    return rest


@pytest.mark.parametrize(
    ("first", "late"),
    [
        ({"ashada_11_5_a.py": WRONG_CUT}, {"ashada_LATE_11_9_a.py": CUT}),
        ({"ashada_11_9_a.py": CUT}, {"ashada_11_5_a.py": WRONG_CUT}),
        ({"ashada_11_5_a.ipynb": WRONG}, {"04-cutting.ipynb": RIGHT}),
        ({"Ada Ash/a.py": WRONG_CUT}, {"Ada Ash/a.py": CUT}),
        ({"Ada Ash/a.ipynb": "{"}, {"Ada Ash/b.py": CUT}),
        ({"04-cutting (3).ipynb": WRONG}, {"04-cutting.ipynb": RIGHT}),
        ({"ada.py": CUT}, {"ada.py": CUT}),
    ],
)
def test_the_same_student_has_one_row_and_the_later_work_counts(first, late):
    assert [score for _, score in after(first, late)] == [1]


@pytest.mark.parametrize(
    ("first", "late", "expected"),
    [
        ({"leesam_11_5_a.py": CUT}, {"leesam_12_6_a.py": WRONG_CUT}, [1, 0]),
        ({"04-cutting.ipynb": RIGHT}, {"04-cutting.ipynb": handin("Bo", cut=WRONG_CUT)}, [1, 0]),
        ({"04-cutting.ipynb": RIGHT}, {"bo.ipynb": WRONG}, [ATTENTION, ATTENTION]),
        ({"sam.py": CUT}, {"sam.py": WRONG_CUT}, [ATTENTION, ATTENTION]),
        ({"Ada Ash.py": CUT}, {"04-cutting.ipynb": handin()}, [ATTENTION, 1]),
    ],
)
def test_someone_elses_work_replaces_nobodys(first, late, expected):
    assert [score for _, score in after(first, late)] == expected


def test_only_the_new_work_is_run_and_the_open_class_is_untouched():
    files = {"Ada Ash.py": CUT, "Bo Bell.py": WRONG_CUT}
    group = marked_class(files)
    more = downloaded(files | {"Cy Cox.py": CUT})
    jobs = gathering.extended(more, gathering.Options(), group, print).jobs()
    assert [member.student.name for member, *_ in jobs] == ["Cy Cox"]
    assert scores(group) == [("Ada Ash", 1), ("Bo Bell", 0)]


def test_adding_the_first_zip_again_does_not_undo_a_resubmission():
    first = {"Ada Ash/a.py": WRONG_CUT}
    group = marked_class({"Ada Ash/a.py": CUT}, earlier=marked_class(first), add=True)
    assert scores(marked_class(first, earlier=group, add=True)) == [("Ada Ash", 1)]
