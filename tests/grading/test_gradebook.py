import csv
import io

import pytest

from cardlab._files import decode
from cardlab.cli import main
from tests.grading.classroom import CUT, WRONG_CUT, grade, write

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

    text, used = decode((tmp_path / "out/gradebook-filled.csv").read_bytes())
    expected = [row.copy() for row in table]
    for row, mark in zip(expected[-4:], ["1", "0", "1", ""], strict=True):
        row[column] = mark
    assert list(csv.reader(text.splitlines(), delimiter=separator)) == above + expected
    said = capsys.readouterr().out
    assert used == encoding and "Could not match who" in said and "Away" in said
    assert "expects them out of 4" in said


def test_scaling_and_a_name_that_two_people_share(tmp_path, capsys):
    write(tmp_path, {"book.csv": saved(CANVAS), "in/Sam Lee.py": CUT, "in/Zoë Ng.py": CUT})
    flags = ["--only", "cut,two_halves,bottom_cards", "--gradebook", tmp_path / "book.csv"]
    grade(tmp_path / "in", tmp_path / "out", *flags, "--column", "essay", "--scale")
    filled = csv.reader((tmp_path / "out/gradebook-filled.csv").read_text("utf-8").splitlines())
    assert [row[4] for row in filled][2:] == ["9", "8", "3.33", "6"]
    assert "more than one person" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"PK\x03\x04", "CSV export"),
        (b"name,mark\nAda,1\n", "not a Canvas gradebook"),
        (b"Student,ID,Section,A (1),B (2)\nAda,1,x,,\n", "--column one of: 'A (1)', 'B (2)'"),
    ],
)
def test_an_unusable_gradebook_is_refused_first(tmp_path, capsys, monkeypatch, content, message):
    monkeypatch.chdir(write(tmp_path, {"book.csv": content, "a.py": CUT}))
    assert main(["grade", "a.py", "--out", "out", "--gradebook", "book.csv"]) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_columns_that_have_been_moved(tmp_path):
    write(tmp_path, {"book.csv": saved([row[::-1] for row in CANVAS]), "leesam_12_5_a.py": CUT})
    flags = ["--only", "cut", "--gradebook", tmp_path / "book.csv"]
    grade(tmp_path / "leesam_12_5_a.py", tmp_path / "out", *flags)
    filled = (tmp_path / "out/gradebook-filled.csv").read_text("utf-8").splitlines()
    assert filled[2:4] == ['90,,9,A,007,11,"Lee, Sam"', '80,1,8,A,008,12,"Lee, Sam"']
