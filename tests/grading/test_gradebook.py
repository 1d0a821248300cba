import csv
import io

import pytest

from cardlab.cli import main
from cardlab_classroom.reports import Gradebook
from tests.grading.classroom import CUT, WRONG_CUT, grade, handin, write
from tests.grading.in_memory import ATTENTION, decide, marked_class

CANVAS = [
    ["Student", "ID", "SIS User ID", "Section", "Essay (7)", "Cutting (8)", "Current Score"],
    ["    Points Possible", "", "", "", "10", "4", "(read only)"],
    ["Lee, Sam", "11", "007", "A", "9", "", "90"],
    ["Lee, Sam", "12", "008", "A", "8", "", "80"],
    ["Ng, Zoë", "13", "009", "A", "7", "", "70"],
    ["Away, Al", "14", "010", "A", "6", "", "60"],
]
MOODLE = [
    ["Tunniste", "Koko nimi", "Tila", "Arvosana", "Enimmäisarvosana", "Muokattu"],
    ["Osallistuja 11", "Sam Lee", "ok", "", "4,00", "-"],
    ["Osallistuja 12", "Sam Lee", "ok", "", "4,00", "-"],
    ["Osallistuja 13", "Zoë Ng", "ok", "", "4,00", "-"],
    ["Osallistuja 14", "Al Away", "", "", "4,00", "-"],
]
PLATFORMS = {
    "Canvas": (CANVAS, 5, "leesam_{}_5_a.py"),
    "Moodle": (MOODLE, 3, "Sam Lee_{}_assignsubmission_file_a.py"),
}


def saved(table, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(table)
    return text.getvalue().encode(encoding)


@pytest.mark.usefixtures("pretending")
@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    ("separator", "encoding", "above"),
    [(",", "utf-8-sig", []), (";", "cp1252", [["Term 1"], []]), ("\t", "utf-16", [])],
)
def test_only_the_marks_change(tmp_path, capsys, platform, separator, encoding, above):
    table, column, name = PLATFORMS[platform]
    files = {name.format(11): CUT, name.format(12): WRONG_CUT, "zoe ng.py": CUT, "who.py": CUT}
    write(tmp_path, {"book.csv": saved(above + table, separator, encoding)})
    flags = ["--only", "cut", "--gradebook", tmp_path / "book.csv"]
    grade(write(tmp_path / "in", files), tmp_path / "out", *flags)

    expected = [row.copy() for row in table]
    for row, mark in zip(expected[-4:], ["1", "0", "1", ""], strict=True):
        row[column] = mark
    if platform == "Canvas":  # which would take a blank, or another column, as a change
        expected = [[*row[:4], row[column]] for row in expected[:-1]]
    content = (tmp_path / "out/gradebook-filled.csv").read_bytes()
    assert content == saved(expected, separator, encoding)
    said = capsys.readouterr().out
    assert "Could not match who" in said and "Away" in said
    assert "expects them out of 4" in said


@pytest.mark.usefixtures("pretending")
def test_scaling_and_a_name_that_two_people_share(tmp_path, capsys):
    write(tmp_path, {"book.csv": saved(CANVAS), "in/Sam Lee.py": CUT, "in/Zoë Ng.py": CUT})
    flags = ["--only", "cut,two_halves,bottom_cards", "--gradebook", tmp_path / "book.csv"]
    grade(tmp_path / "in", tmp_path / "out", *flags, "--column", "essay", "--scale", "--overwrite")
    filled = csv.reader((tmp_path / "out/gradebook-filled.csv").read_text("utf-8").splitlines())
    assert [row[4] for row in filled][2:] == ["9", "8", "3.33", "6"]
    assert "more than one person" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04", "not a whole .xlsx"),
        (b"a,b\nAda,Ash\n", "not clear where its names are"),
        (b"Student,ID,Section,A (1),B (2)\nAda,1,x,,\n", "--column one of: 'A (1)', 'B (2)'"),
    ],
)
def test_an_unusable_gradebook_is_refused_first(tmp_path, capsys, monkeypatch, content, message):
    monkeypatch.chdir(write(tmp_path, {"book.csv": content, "a.py": CUT}))
    assert main(["grade", "a.py", "--out", "out", "--gradebook", "book.csv"]) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.usefixtures("pretending")
def test_columns_that_have_been_moved(tmp_path):
    write(tmp_path, {"book.csv": saved([row[::-1] for row in CANVAS]), "leesam_12_5_a.py": CUT})
    flags = ["--only", "cut", "--gradebook", tmp_path / "book.csv"]
    grade(tmp_path / "leesam_12_5_a.py", tmp_path / "out", *flags)
    filled = (tmp_path / "out/gradebook-filled.csv").read_text("utf-8").splitlines()
    assert filled[2:] == ['1,A,008,12,"Lee, Sam"']


def filled(table, files, only="cut", separator=",", **options):
    """The table after filling, what was said about it, and the rows."""
    group = marked_class(files, only)
    gradebook = Gradebook("book.csv", saved(table, separator), group, **options)
    content, remarks = gradebook.fill(marked := group.results().rows)
    lines = csv.reader(io.StringIO(content.decode(), newline=""), delimiter=separator)
    return list(lines), "\n".join(remarks), marked


def canvas(*titles, cells=("", "")):
    return [
        ["Student", "ID", "Section", *titles],
        ["Points Possible", "", "", *["1"] * len(titles)],
        ["Ash, Ada", "11", "A", *[cells[0]] * len(titles)],
        ["Bell, Bo", "12", "A", *[cells[1]] * len(titles)],
    ]


def last_column(table):
    """Ada's, Bo's and Zoë's, with a blank for either of the first two who is left out."""
    given = {cell: line[-1] for line in table[2:] for cell in line[:-1]}
    return [given.get("11", ""), given.get("12", ""), *filter(None, [given.get("13")])]


BOTH = {"ashada_11_5_a.py": CUT, "bellbo_12_6_a.py": WRONG_CUT}


@pytest.mark.parametrize("title", ["Cutting (8)", "04-cutting (8)", "Week 5: cutting (8)"])
def test_the_column_is_found_by_its_title_and_not_by_being_empty(title):
    table = canvas("Dealing (9)", title)
    table[3][-1] = "1"
    table, said, _ = filled(table, BOTH, overwrite=True)
    assert [line[3:] for line in table[2:]] == [["1"], ["0"]] and table[0][-1] == title
    assert "Replaced 1 with 0 for Bell, Bo" in said


@pytest.mark.parametrize(
    "titles",
    [
        ["HW 1 (8)", "HW 2 (9)"],
        ["Cutting 1 (8)", "Cutting resit (9)"],
        ["Cutting (8)", "Cutting (9)"],
        ["Essay (8)", "Cutting remarks (9)"],
        ["Dealing (9)"],
    ],
)
def test_a_doubtful_column_is_asked_about(titles):
    table = canvas(*titles)
    table[2][3] = "1"
    with pytest.raises(ValueError, match="Give --column one of"):
        filled(table, BOTH)
    assert last_column(filled(table, BOTH, column=titles[-1])[0]) == ["1", "0"]


def test_marks_never_go_in_a_column_that_says_who_someone_is():
    with pytest.raises(ValueError, match="Which column"):
        filled(canvas("A (8)"), BOTH, column="ID")


def test_a_mark_that_is_there_is_kept_unless_the_teacher_says():
    table, said, _ = filled(canvas("A (8)", cells=("1.0", "0.5")), BOTH)
    assert last_column(table) == ["1", "0.5"] and "Ash" not in said
    assert "Kept 0.5 for Bell, Bo, whose work would get 0" in said and "--overwrite" in said


@pytest.mark.parametrize("held", ["EX", "ex", "Excused", "B+"])
def test_what_is_not_a_number_is_kept(held):
    table, said, _ = filled(canvas("A (8)", cells=(held, "")), BOTH, overwrite=True)
    assert last_column(table) == [held, "0"] and f"Kept {held!r} for Ash, Ada" in said


def test_a_row_that_needs_attention_gets_no_mark():
    files = {"ashada_11_5_a.ipynb": "{", "bellbo_12_6_a.ipynb": "{"}
    assert last_column(filled(canvas("A (8)", cells=("", "1")), files)[0]) == ["", "1"]


@pytest.mark.parametrize("header", [["LastName", "FirstName"], ["Nachname", "Vorname"]])
def test_names_in_two_columns(header):
    table = [[*header, "ID", "A (8)"], ["Points Possible", "", "", "1"]]
    table += [["Ash", "Ada", "11", ""], ["Bell", "Bo", "12", ""], ["Ng", "Zoë", "13", ""]]
    files = {"ashada_11_5_a.py": CUT, "Bo Bell.py": WRONG_CUT, "ng_zo13_question_1_7_a.py": CUT}
    assert last_column(filled(table, files)[0]) == ["1", "0", "1"]


@pytest.mark.parametrize(
    ("separator", "points", "mark"),
    [(";", "1", "0,5"), (",", "1,00", "0,5"), ("\t", "1,00", "0,5"), (",", "1", "0.5")]
    + [(";", "1.00", "0.5")],
)
def test_the_decimal_point_is_the_gradebooks_own(separator, points, mark):
    table = canvas("A (8)")
    table[1][-1] = points
    assert filled(table, BOTH, "cut,two_halves", separator, scale=True)[0][2][-1] == mark


def test_a_canvas_groups_mark_reaches_all_of_it_or_nobody():
    for signed in ("", "Ada Ash", "Ada Ash and Nobody Known"):
        table, _, (row,) = filled(canvas("A (8)"), {"teamash_11_5_a.ipynb": handin(signed)})
        assert last_column(table) == ["", ""] and row.score is ATTENTION and "group" in row.note
    pair = handin("Ada Ash & Bo Bell")
    assert last_column(filled(canvas("A (8)"), {"teamash_11_5_a.ipynb": pair})[0]) == ["1", "1"]
    table, _, (row,) = filled(canvas("A (8)"), {"ashada_11_5_a.ipynb": pair})
    assert last_column(table) == ["1", ""] and "Bo Bell" in row.note


def test_work_that_could_be_either_of_two_peoples_reaches_neither():
    for files in [
        {"Bo Bell/a.ipynb": handin("Ada Ash")},
        {"ashada_11_5_a.py": CUT, "Ada Ash.py": WRONG_CUT},
    ]:
        table, _, marked = filled(canvas("A (8)"), files)
        assert last_column(table) == ["", ""] and {row.score for row in marked} == {ATTENTION}


def test_a_signature_or_another_platforms_id_does_not_outrank_the_uploader():
    files = {"Cy Cox_12_assignsubmission_file/a.ipynb": handin("Ada Ash")}
    assert last_column(filled(canvas("A (8)"), files)[0]) == ["", ""]


def test_a_blackboard_username_is_matched_to_a_login():
    table = canvas("SIS Login ID", "A (8)")
    table[1][3], table[3][3] = "", "bb7@school.example"
    files = {"HW_bb7_attempt_2026-01-01-09-00-00_a.py": CUT}
    assert last_column(filled(table, files)[0]) == ["", "1"]


def moodle(*titles):
    people = [("Ada Ash", "Red_1"), ("Bo Bell", "Blue"), ("Cy Cox", "Red_1")]
    lines = [
        {"Identifier": f"Participant {id}", "Full name": name, "Group": group, "Grade": ""}
        | {"Status": "ok", "Maximum grade": "1.00", "Scale": "No\nYes", "Kvarda": "No\nYes"}
        for id, (name, group) in enumerate(people, start=1)
    ]
    return [
        ["Identifier", *titles],
        *([line[t] for t in ("Identifier", *titles)] for line in lines),
    ]


@pytest.mark.parametrize(
    ("titles", "folder", "expected"),
    [
        (["Full name", "Group"], "Red 1_2", ["1", "", "1"]),
        (["Status", "Group"], "Red 1_2", ["1", "", "1"]),
        (["Full name", "Group"], "Green_2", ["", "", ""]),
        (["Full name", "Group"], "Bo Bell_2", ["", "1", ""]),
        (["Full name"], "Red 1_2", ["", "", ""]),
        (["Status"], "Red 1_2", ["", "", ""]),
        (["Status"], "Participant_2", ["", "1", ""]),
    ],
)
def test_a_moodle_groups_id_is_not_a_participants(titles, folder, expected):
    files = {f"{folder}_assignsubmission_file/a.py": CUT}
    table, _, _ = filled(moodle(*titles, "Grade", "Maximum grade"), files)
    assert [line[-2] for line in table[1:]] == expected


@pytest.mark.parametrize("scale", ["Scale", "Kvarda"])
@pytest.mark.parametrize("column", [None, "Grade"])
def test_a_named_scale_is_refused(scale, column):
    with pytest.raises(ValueError, match="named scale"):
        filled(moodle("Full name", "Grade", scale), BOTH, column=column)


def test_moodles_maximum_is_found_when_it_has_been_moved():
    table = moodle("Maximum grade", "Full name", "Grade")
    table, _, _ = filled(table, {"Ada Ash.py": CUT}, "cut,two_halves", scale=True)
    assert table[1][-1] == "0.5"


def test_any_other_table_gets_a_column_and_the_absent_stay_blank():
    table = [["First Name", "Last Name", "Age"], ["=Cy", "Cox", "15"], ["Ada", "Ash", "15"]]
    assert filled(table, BOTH)[0] == [
        [*table[0], "cut"],
        ["'=Cy", "Cox", "15", ""],
        ["Ada", "Ash", "15", "1"],
    ]
    table = [["Name", "Cutting", "Points"], ["Bo Bell", "", "8"]]
    assert filled(table, BOTH)[0][1] == ["Bo Bell", "0", "8"]


def test_a_name_that_is_nearly_somebodys_is_asked_about():
    table, _, (row,) = filled(canvas("A (8)"), {"Ada Ash-Smith.py": CUT})
    assert (last_column(table), row.score, row.candidates) == (["", ""], ATTENTION, ["Ash, Ada"])


def test_brightspace_gets_its_own_column_and_no_other():
    titles = [f"{each} Points Grade <Numeric MaxPoints:4>" for each in ("Quiz", "Cutting")]
    header = ["OrgDefinedId", "Username", *titles, "End-of-Line Indicator"]
    table = [header, ["#9001", "#ada.ash", "", "", "#"], ["#9002", "#bo.bell", "3", "", "#"]]
    files = {"101-7 - Ada Ash - Oct 1, 2026 905 AM - a.py": CUT}
    assert filled(table, files, scale=True)[0] == [
        [*header[:2], *header[3:]],
        ["#9001", "#ada.ash", "4", "#"],
    ]


@pytest.mark.parametrize(("points", "held"), [("1,000.00", "1,000"), ("1.000,00", "1 000,0")])
def test_thousands_are_read_as_the_platform_writes_them(points, held):
    table = canvas("A (8)", cells=(held, ""))
    table[1][-1] = points
    table, said, _ = filled(table, BOTH, scale=True)
    assert last_column(table) == ["1000", "0"] and "Kept" not in said


HEADERS = {
    "en": "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Online text,Last modified (grade),Feedback comments",
    "es": "Identificador,Nombre completo,Estado,Calificación,Calificación máxima,Se puede cambiar,"
    "Última modificación (entrega),Texto en línea,Última modificación (calificación),Comentarios",
}


@pytest.mark.parametrize(("language", "yes"), [("en", "Yes"), ("es", "Sí")])
def test_moodle_takes_comments_in_any_language_but_not_on_a_locked_row(language, yes):
    essay = "<p>x</p>\n" * 30_000
    table = [
        HEADERS[language].split(","),
        ["Participante1", "Ada Ash", "ok", "", "1,00", yes, "-", essay, "-", ""],
        ["Participante2", "Bo Bell", "ok", "", "1,00", "No", "-", "", "-", ""],
    ]
    names = ["Ada Ash_1", "Bo Bell_2"]
    group = marked_class({f"{name}_assignsubmission_file/a.py": CUT for name in names})
    for name in ("Ada Ash", "Bo Bell"):
        decide(group, name, comment="- good")
    content, remarks = Gradebook("g.csv", saved(table), group).fill(group.results().rows)
    table[1][3], table[1][-1] = "1", "&#45; good"
    assert content == saved(table)
    assert "1 of 2 marks" in remarks[0] and "locked the grade of Bo Bell" in remarks[1]


def test_blind_marking_is_matched_by_number_in_any_language():
    table = [["ID", "Status", "Bewertung", "Bestwertung", "Geändert (Bewertung)"]]
    table += [[f"Teilnehmer/in{n}", "Abgegeben", "", "1,00", "-"] for n in (11, 12)]
    codes = {12: CUT, 11: WRONG_CUT}
    files = {f"Teilnehmerin_{n}_assignsubmission_file/a.py": code for n, code in codes.items()}
    assert [line[2] for line in filled(table, files)[0][1:]] == ["0", "1"]
