import io

import openpyxl
import pytest

from cardlab_classroom import roster as class_list
from cardlab_classroom.handins.spelling import key
from cardlab_classroom.reports import ClassReport, Gradebook
from tests.grading.classroom import CUT, handin
from tests.grading.in_memory import ATTENTION, decide, marked_class, scores
from tests.grading.test_gradebook import moodle, saved

LISTS = {
    "Classroom": "Last Name,First Name,Email Address,Cutting\nDate,,,1-Oct\nPoints,,,100\n"
    "Class average,,,80\nAsh,Ada,aa@school.example,90\nNg,Zoë,zn@school.example,\n",
    "Teams": "Grades for 9B\nFull Name,First Name,Last Name,Email Address,Assignments\n"
    "Ada Ash,Ada,Ash,aa@school.example,One\nAda Ash,Ada,Ash,aa@school.example,Two\n"
    "Zoë Ng,Zoë,Ng,zn@school.example,One\n",
    "Canvas": 'Student,ID,A (1)\n  Points Possible,,4\n"Ash, Ada",11,\n"Ng, Zoë",12,\n'
    '"Student, Test",13,\n',
    "French": "Nom;Prénom;Classe\r\nAsh;Ada;9B\r\n;;\r\nNg;Zoë;9B\r\n",
    "titled": "Students\n\nName\tForm\nAda Ash\t9B\nZoë Ng\t9B\n",
    "bare": "Ada Ash\nZoë Ng",
    "bare, pasted": "```csv\nAda Ash\nZoë Ng\n```",
    "bare, in two columns": "Ash, Ada\nNg, Zoë\n",
    "bare, with more": "1,Ada Ash,Red\n2,Zoë Ng,Blue\n",
    "a school's": "Surname,Forename(s),Reg\nAsh,Ada,Red\nNg,Zoë,Blue\n",
    "unquoted": "Name\nAsh, Ada\nNg, Zoë\n",
}
LISTED = (
    "Name,Email\nAda Ash,aa17@school.example\nBo Bell,bb@school.example\nAnn Lee,\nMary Ann Lee,\n"
    "Sam Ray,sr1@school.example\nSam Ray,sr2@school.example\n"
)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("kind", LISTS)
def test_the_people_are_found(kind, encoding):
    people = class_list.read("list.csv", LISTS[kind].encode(encoding))
    assert [key(each.name) for each in people] == ["ada ash", "zoe ng"]


@pytest.mark.parametrize(
    "content", [b"", b"Name\n", b"1,2\n3,4\n", b"PK\x03\x04", b"a,b,c\nd,e,f\n", CUT.encode()]
)
def test_what_is_no_list_is_refused(content):
    with pytest.raises(ValueError, match="list.csv"):
        class_list.read("list.csv", content)


@pytest.mark.parametrize(
    ("path", "signed", "name"),
    [
        ("Classroom/ash_ada/week 3/x.ipynb", "", "Ada Ash"),
        ("Ada Ash - 04-cutting.ipynb", "", "Ada Ash"),
        ("AdaAsh.ipynb", "", "Ada Ash"),
        ("ashada_11_5_x.ipynb", "Bo Bell", "Ada Ash"),
        ("hw_aa17.ipynb", "", "Ada Ash"),
        ("HW_sr2_attempt_2026-01-01-09-00-00_x.ipynb", "", "Sam Ray #sr2@school.example"),
        ("Copy of 04-cutting.ipynb", "ash, ada", "Ada Ash"),
        ("Mary Ann Lee.ipynb", "", "Mary Ann Lee"),
        ("Ann Lee.ipynb", "", "Ann Lee"),
        ("pair.ipynb", "Ada Ash and Bo Bell", "Ada Ash & Bo Bell"),
    ],
)
def test_a_whole_name_or_a_login_is_enough(path, signed, name):
    results = marked_class({path: handin(signed)}, listed=LISTED).results()
    assert [(row.name, row.score) for row in results.rows] == [(name, 1)]
    assert len(results.missing) == 6 - len(name.split(" & "))


@pytest.mark.parametrize(
    ("path", "signed", "candidates"),
    [
        ("ada.ipynb", "", ["Ada Ash"]),
        ("bbell.ipynb", "", ["Bo Bell"]),
        ("Ann Lee-Smith.ipynb", "", ["Ann Lee", "Mary Ann Lee"]),
        ("bo.ipynb", "Ada Ash", ["Ada Ash", "Bo Bell"]),
        ("x.ipynb", "Adda Ash", ["Ada Ash"]),
        ("Bo Bell/x.ipynb", "Ada Ash", ["Bo Bell", "Ada Ash"]),
        ("Sam Ray.ipynb", "", ["Sam Ray #sr1@school.example", "Sam Ray #sr2@school.example"]),
    ],
)
def test_anything_less_is_asked_about_and_can_be_answered(path, signed, candidates):
    group = marked_class({path: handin(signed)}, listed=LISTED)
    (row,) = (results := group.results()).rows
    assert (row.score, row.candidates) == (ATTENTION, candidates)
    assert f"{candidates[0]} (unless {path} is theirs)" in map(str, results.missing)
    decide(group, row.student.name, owner=candidates[-1])
    assert scores(group) == [(candidates[-1], 1)] and len(group.results().missing) == 5


def test_a_stranger_is_marked_with_a_note_and_two_claims_are_doubted():
    files = {"Cy Cox.py": CUT, "Ada Ash.py": CUT, "hw_aa17.py": CUT}
    *adas, stranger = marked_class(files, listed=LISTED).results().rows
    assert [row.score for row in adas] == [ATTENTION, ATTENTION]
    assert (stranger.score, stranger.note) == (1, "Not on the class list.")


def test_the_members_of_a_moodle_group_have_handed_in():
    files = {"Red 1_2_assignsubmission_file/a.py": CUT}
    group = marked_class(files, listed="Ada Ash\nBo Bell\nCy Cox")
    sheet = saved(moodle("Full name", "Group", "Grade", "Maximum grade"))
    report = ClassReport(group, Gradebook("g.csv", sheet, group))
    assert report.lists["Not handed in"] == ["Bo Bell"]


@pytest.mark.parametrize(
    ("text", "chosen"),
    [
        ("Nazwisko;Imię\nAsh;Ada\nNg;Zoë\n", ["imię", "Nazwisko"]),
        ("Surname,Known as\nAsh,Ada\nNg,Zoë\n", ["Known as", "Surname"]),
        ("Name,Nimi\nAsh,Ada\nNg,Zoë\n", ["Nimi", "Name"]),
        ("Ash,Ada,Red\nNg,Zoë,Blue\n", ["2", "1"]),
        ("Pupil Surname,Known As\nAsh,Ada\nNg,Zoë\n", ["2", "1"]),
        ("Oppilas\nAda Ash\nZoë Ng\n", ["Oppilas"]),
    ],
)
def test_columns_that_are_not_certain_are_shown_and_asked_about(text, chosen):
    with pytest.raises(ValueError, match=r"(?s)Which columns.*Ash.*--name-columns"):
        class_list.read("list.csv", text.encode())
    people = class_list.read("list.csv", text.encode(), chosen=chosen)
    assert [each.name for each in people] == ["Ada Ash", "Zoë Ng"]


def test_a_workbook_is_read():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for line in [["Year 9"], [], ["Surname", "Forename", "ID"], ["Dvořák", "Jiří", 20417]]:
        book.active.append(line)
    book.save(stream)
    (person,) = class_list.read("list.xlsx", stream.getvalue())
    assert (person.name, person.ids) == ("Jiří Dvořák", ["20417"])


def test_order_tells_two_names_apart_only_where_the_list_is_known_to_keep_it():
    def james(listed):
        files = {"James Thomas.py": CUT, "Ada Ash.py": CUT}
        return scores(marked_class(files, listed=f"James Thomas\nThomas James\n{listed}"))[1]

    assert james("Ada Ash") == ("James Thomas", 1)
    assert james("Ash Ada") == ("James Thomas", ATTENTION)


def test_the_list_ties_together_the_files_in_a_students_folder():
    files = {"Bo Bell/final.py": CUT, "Bo Bell/old.py": "def cut(): 0", "Ada Ash/a.py": CUT}
    group = marked_class(files, listed=LISTED, hours={"Bo Bell/final.py": 1})
    assert scores(group) == [("Ada Ash", 1), ("Bo Bell", 1)]


def test_a_title_above_plain_names_is_nobody():
    people = class_list.read("list.csv", b"Red group\r\n\r\nAda Ash\r\nBo Bell\r\nCy Cox\r\n")
    assert [each.name for each in people] == ["Ada Ash", "Bo Bell", "Cy Cox"]
