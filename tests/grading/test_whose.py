"""Whose each file is."""

import html

import pytest

from tests.grading.classroom import CUT, WRONG_CUT, handin
from tests.grading.in_memory import ATTENTION, marks, rows, zipped

RIGHT, WRONG = handin(), handin(cut=WRONG_CUT)
ADA, ADA_WRONG = handin("Ada Ash"), handin("Ada Ash", cut=WRONG_CUT)
NO_TEXT = "There is no student submission text data for this assignment."


def receipt(text=NO_TEXT, name="Jo Doe"):
    return (
        f"Name: {name} (j_doe)\r\nAssignment: HW\r\n\r\nSubmission Field:\r\n{text}\r\n\r\n"
        "Comments:\r\nThere are no student comments for this assignment.\r\n\r\nFiles:\r\n"
    )


def paragraphs(code):
    lines = html.escape(code).replace("    ", "&nbsp; &nbsp; ").splitlines()
    return "\n".join(f"<p>{line}</p>" for line in lines)


PLATFORMS = {
    "canvas": (
        {"leesam_11_900_a.py": WRONG_CUT, "leesam_LATE_11_1000_a-1.py": CUT}
        | {"leesam_12_950_a.py": WRONG_CUT, "ng_zoë_13_7_b.zip": zipped({"x/a.py": CUT})},
        [("leesam", 1), ("leesam", 0), ("ng_zoë", 1)],
    ),
    "canvas quiz": (
        {"ash_ada11_question_7_90_a.py": CUT, "bellbo12_question_7_91_a.py": WRONG_CUT}
        | {"_13_question_7_92_a.py": CUT},
        [("13", 1), ("ash_ada", 1), ("bellbo", 0)],
    ),
    "canvas anonymous": (
        {"anon_aB3xZ_90_a.py": CUT, "LATE_anon_12345_91_a.py": WRONG_CUT},
        [("anon_12345", 0), ("anon_aB3xZ", 1)],
    ),
    "canvas text and link": (
        {"ashada_11_text.html": f"<head><title>x</title></head><h1>HW: Ada</h1>{paragraphs(CUT)}"}
        | {"bellbo_12_link.html": "<a href='x'>", "coxcy_LATE_13_text.html": "<p>Sorry</p>"},
        [("ashada", 1), ("bellbo", ATTENTION), ("coxcy", ATTENTION)],
    ),
    "moodle": (
        {"李 明_31_assignsubmission_file/a.py": CUT, "李 明_31_assignsubmission_file/a.pdf": "x"}
        | {"Zoë Ng_32_assignsubmission_file_a.py": WRONG_CUT}
        | {"Al Ott_33_assignsubmission_onlinetext/onlinetext.html": paragraphs(CUT)}
        | {"Jo Sy_34_assignsubmission_onlinetext/texteenligne.html": paragraphs(CUT)},
        [("Al Ott", 1), ("Jo Sy", 1), ("Zoë Ng", 0), ("李 明", 1)],
    ),
    "moodle, blind": (
        {f"Deelnemer_{n}_assignsubmission_file_/a.ipynb": ADA for n in (34, 35)},
        [("Deelnemer 34", 1), ("Deelnemer 35", 1)],
    ),
    "blackboard": (
        {"HW_1_j_doe_attempt_2026-01-02-09-00-00_b.py": CUT}
        | {"HW_1_j_doe_attempt_2026-01-01-09-00-00_a.py": WRONG_CUT}
        | {"HW_1_j_doe_attempt_2026-01-02-09-00-00.txt": receipt()}
        | {"HW_1_kim_attempt_2026-01-01-09-00-00.txt": receipt(CUT)}
        | {"HW_1_lou_attempt_2026-01-01-09-00-00.txt": receipt(paragraphs(WRONG_CUT))}
        | {"HW_1_max_attempt_2026-01-01-09-00-00.txt": receipt()}
        | {"HW_1_ned_attempt_2026-01-01-09-00-00.txt": receipt(CUT.replace("    ", ""))},
        [("j_doe", 1), ("kim", 1), ("lou", 0), ("max", ATTENTION), ("ned", ATTENTION)],
    ),
    "brightspace": (
        {"index.html": "<html>", "12-7 - Bo Bell-Ray - Oct 1, 2026 905 AM - a.py": WRONG_CUT}
        | {"11-7 - Ada Ash - Oct 1, 2026 105 PM/b.py": CUT}
        | {"11-7 - Ada Ash - Oct 1, 2026 1205 PM/c.py": WRONG_CUT}
        | {"11-7 - Ada Ash - Sep 30, 2026 1105 PM/a.py": WRONG_CUT},
        [("Ada Ash", 1), ("Bo Bell-Ray", 0)],
    ),
} | {
    f"teams in {top!r}": (
        {f"{top}Ada Ash/Cards/Version 10/a.py": CUT, f"{top}Bo/Cards/Version 1/a.py": WRONG_CUT}
        | {f"{top}Ada Ash/Cards/Version 9/b.py": WRONG_CUT},
        [("Ada Ash", 1), ("Bo", 0)],
    )
    for top in ("Submitted files/", "Student Work/Submitted files/", "Übermittelte Dateien/", "")
}

PLAIN = {
    "one file number": (
        {"cs_101_4_ana.py": CUT, "cs_101_4_bo.py": WRONG_CUT},
        [("cs_101_4_ana", 1), ("cs_101_4_bo", 0)],
    ),
    "student numbers": (
        {"hw_4_20417_x.py": CUT, "hw_4_20418_x.py": WRONG_CUT},
        [("hw_4_20417_x", 1), ("hw_4_20418_x", 0)],
    ),
    "seat numbers": (
        {"maths_4_1_ana.py": CUT, "maths_4_2_bo.py": WRONG_CUT, "maths_5_3_cy.py": CUT},
        [("maths_4_1_ana", 1), ("maths_4_2_bo", 0), ("maths_5_3_cy", 1)],
    ),
    "dates": (
        {"ana_2026_10_x.py": CUT, "bo_2026_11_x.py": WRONG_CUT},
        [("ana_2026_10_x", 1), ("bo_2026_11_x", 0)],
    ),
    "signed copies": (
        {"04-cutting.ipynb": ADA_WRONG, "04-cutting (1).ipynb": handin("ash, ada")},
        [("ash, ada", 1)],
    ),
    "unsigned copies": (
        {"04-cutting-exam.ipynb": RIGHT, "04-cutting-exam (1).ipynb": WRONG},
        [("04-cutting-exam", ATTENTION), ("04-cutting-exam (1)", ATTENTION)],
    ),
    "copies of any name": (
        {"ada.py": WRONG_CUT, "ada(1).py": CUT, "bo.py": CUT, "bo.pdf": "x"},
        [("ada", ATTENTION), ("ada", ATTENTION), ("bo", 1)],
    ),
    "copies in a class's folder": (
        {f"{c}/04-cutting{n}.ipynb": RIGHT for c in ("9B", "CS101") for n in ("", " (1)")},
        [("04-cutting", ATTENTION)] * 2 + [("04-cutting (1)", ATTENTION)] * 2,
    ),
    "copies in the only folder": (
        {"Blue/Untitled0.ipynb": RIGHT, "Blue/Untitled1.ipynb": WRONG},
        [("Untitled0", ATTENTION), ("Untitled1", ATTENTION)],
    ),
    "a placeholder is no signature": (
        {"04-cutting.ipynb": handin("Your name"), "04-cutting (1).ipynb": handin("Your name")},
        [("04-cutting", ATTENTION), ("04-cutting (1)", ATTENTION)],
    ),
    "a name that Colab has given": (
        {"04_cutting_worksheet.ipynb": RIGHT, "Ada cutting": ADA, "Bo v1.2": handin("Bo Bell")},
        [("04_cutting_worksheet", ATTENTION), ("Ada Ash", 1), ("Bo Bell", 1)],
    ),
    "a teacher's folder": (
        {"Jane Smith/ana.py": CUT, "Jane Smith/bo.py": WRONG_CUT, "Jane Smith/cy.py": CUT},
        [("ana", 1), ("bo", 0), ("cy", 1)],
    ),
    "own folders": (
        {"Ana Ash/Untitled0.ipynb": RIGHT, "Bo/Copy of 04-cutting.ipynb": WRONG}
        | {"Cy Cox/src/cards.py": CUT, "Cy Cox/me.png": "x", "s1234/hw4.py": CUT}
        | {"Di Day.zip": zipped({"work/answers.py": CUT}), "Pat/04-cutting.ipynb": WRONG}
        | {"Pat/.ipynb_checkpoints/x.ipynb": RIGHT},
        [("Ana Ash", 1), ("Bo", 0), ("Cy Cox", 1), ("Di Day", 1), ("Pat", 0), ("s1234", 1)],
    ),
    "classes' folders": (
        {"Blue Birds/ana.py": CUT, "Blue Birds/bo.py": WRONG_CUT, "Red/cy.py": CUT}
        | {"Red/di.py": CUT, "Period 3/Flo Fox/a.py": CUT, "Period 3/Gus/a.py": CUT},
        [("ana", 1), ("bo", 0), ("cy", 1), ("di", 1), ("Flo Fox", 1), ("Gus", 1)],
    ),
    "two answers among students' folders": (
        {"Ana Ash/cards.py": WRONG_CUT, "Ana Ash/tricks.py": CUT, "Di Day/a.py": CUT},
        [("Ana Ash/cards", ATTENTION), ("Ana Ash/tricks", ATTENTION), ("Di Day", 1)],
    ),
    "two answers that are signed alike": (
        {"s1/a.ipynb": ADA_WRONG, "s1/a (1).ipynb": ADA, "s2/a.py": CUT},
        [("Ada Ash", 1), ("s2", 1)],
    ),
    "namesakes in two folders": (
        {"x/04-cutting.ipynb": ADA, "y/04-cutting.ipynb": ADA_WRONG},
        [("Ada Ash", ATTENTION)] * 2,
    ),
    "a friend's copy": (
        {"ada.ipynb": ADA, "bo.ipynb": ADA_WRONG},
        [("Ada Ash", ATTENTION)] * 2,
    ),
    "a friend's copy in a folder": (
        {"Ada/a.ipynb": ADA, "Bo/a.ipynb": ADA_WRONG, "Cy Cox/a.ipynb": handin("Di Day")},
        [("Ada Ash", ATTENTION)] * 2 + [("Di Day", ATTENTION)],
    ),
}


@pytest.mark.parametrize("layout", PLATFORMS | PLAIN)
@pytest.mark.parametrize("around", ["", "all/", "downloads/submissions.zip/"])
def test_each_student_gets_their_own_mark(layout, around):
    files, expected = (PLATFORMS | PLAIN)[layout]
    if around.endswith(".zip/"):
        files = {around.rstrip("/"): zipped(files)}
    else:
        files = {around + name: content for name, content in files.items()}
    assert sorted(marks(files), key=str) == sorted(expected, key=str)


@pytest.mark.parametrize(
    "name", ["Copy of 04-cutting", "Untitled3", "Ada_Ash_2", "Cutting v2", "04-cutting(1)"]
)
def test_one_signature_joins_files_whose_names_suggest_nobody_else(name):
    files = {"04-cutting.ipynb": ADA_WRONG, f"{name}.ipynb": ADA}
    assert marks(files, hours={f"{name}.ipynb": 1}) == [("Ada Ash", 1)]


def test_two_worksheets_are_added_up_only_on_evidence():
    def halves(first, second, name=""):
        files = {first: handin(name), second: handin(name, "01-deck")}
        return [score for _, score in marks(files, "01-deck,04-cutting")]

    assert halves("week1/x.ipynb", "week2/y.ipynb", "Ada") == [14]
    assert halves("Ada/04-cutting.ipynb", "Ada/01-deck.ipynb") == [14]
    assert halves("ada.ipynb", "ada (1).ipynb") == [ATTENTION, ATTENTION]


def test_a_withheld_score_is_in_the_note():
    first, _ = rows({"04-cutting.ipynb": RIGHT, "Untitled.ipynb": WRONG})
    assert "not signed" in first.note and "earns 1 of 1" in first.note


@pytest.mark.parametrize(
    "line",
    [
        "'Ada Ash'  # it's me",
        '"Ada Ash" # your "full" name',
        "“Ada Ash”;",
        '" Ada  Ash"#',
    ],
)
def test_a_signature_is_read_whatever_follows_it(line):
    assert marks({"x.py": f"student_name = {line}\n{CUT}"}) == [("Ada Ash", 1)]


def test_a_lone_file_is_marked_whatever_it_is_called():
    assert marks({"04-cutting.ipynb": RIGHT}) == [("04-cutting", 1)]


@pytest.mark.parametrize(
    "path", ["leesam_11_900_a.ipynb", "Sam Lee_3_assignsubmission_file/a.ipynb"]
)
def test_somebody_elses_signature_draws_a_note(path):
    for other in ("Pat Lee", "Ada Ash"):
        (row,) = rows({path: handin(other)})
        assert row.score == 1 and "lee" in row.student.name.lower() and other in row.note
    for own in ("Sam Lee", "LEE, sam", "Sam", "S. Lee", "Sam J Lee"):
        assert rows({path: handin(own)})[0].note == ""


def test_blackboard_knows_the_name_behind_a_username():
    start = "HW_u123_attempt_2026-01-02-09-00-00"
    for signed, is_noted in [("Jo Doe", False), ("Ada Ash", True)]:
        (row,) = rows({f"{start}.txt": receipt(), f"{start}_a.ipynb": handin(signed)})
        assert bool(row.note) == is_noted
