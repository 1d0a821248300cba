"""A file as people really save it gives the clean file's result, or says what to do."""

import json
import subprocess
import sys

import chardet
import pytest

from cardlab_classroom import roster
from cardlab_classroom.marks import decisions_file
from cardlab_classroom.reports import ClassReport, Gradebook
from cardlab_classroom.spreadsheets import CODE_PAGES
from live.extension import runtime
from tests.grading.classroom import CUT, grade, handin, write
from tests.grading.in_memory import ATTENTION, decide, marked_class, rows

WESTERN = ["Hélène Lefèvre", "João Gonçalves", "Jürgen Weiß", "María Núñez"]
CENTRAL = ["Łukasz Dąbrowski", "Jiří Dvořák", "Kateřina Černá", "Gergő Szűcs"]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]
SCRIPT = f"# Zoë's\n{CUT}"


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(WESTERN, "cp1252"), (CENTRAL, "cp1250"), *((WESTERN + CENTRAL, each) for each in UNICODE)],
)
def test_a_class_list_is_read_and_a_guess_is_shown(names, encoding):
    content, said = "\r\n".join(["Name", *names]).encode(encoding), []
    assert [each.name for each in roster.read("list.csv", content, said.append)] == names
    if encoding in UNICODE:
        assert said[1:] == []
    else:
        assert names[1].split()[0] in said[1] and "CSV UTF-8" in said[1]
    assert "; ".join(names) in said[0]


@pytest.mark.parametrize(
    ("names", "encoding"), [("Иван Петров", "cp1251"), ("Zoë Ng", "mac-roman")]
)
def test_a_list_in_another_code_page_is_never_misread_in_silence(names, encoding):
    roster.read("list.csv", f"Name\nAda Ash\n{names}\n".encode(encoding), (said := []).append)
    assert "CSV UTF-8" in said[1]


@pytest.mark.parametrize("content", [b"Name\nAda\0 Ash\n", "Name\nAda".encode("utf-16")[:-1]])
def test_what_no_encoding_fits_is_refused(content):
    with pytest.raises(ValueError, match="save it as CSV UTF-8"):
        roster.read("list.csv", content)


@pytest.mark.usefixtures("pretending")
def test_the_command_shows_each_guess(tmp_path, capsys):
    people = [f"{name};{id};" for id, name in enumerate(CENTRAL, start=1)]
    export = "\r\n".join(["Student;ID;Cutting (8)", *people, ""]).encode("cp1250")
    folder, out = write(tmp_path, {"in/Jiří Dvořák.py": CUT, "g.csv": export}), tmp_path / "out"
    grade(folder / "in", out, "--only", "cut", "--class-list", folder / "g.csv")
    assert "g.csv is not UTF-8" in capsys.readouterr().out
    typed = "student;exercise;comment\nJiří Dvořák;cut;Výborně".encode("cp1250")
    write(out, {"decisions.csv": typed})
    grade(folder / "in", out, "--only", "cut", "--gradebook", folder / "g.csv")
    said = capsys.readouterr().out
    assert "g.csv is not UTF-8" in said and "decisions.csv is not UTF-8" in said
    assert (out / "gradebook-filled.csv").read_text("cp1250").endswith("\nJiří Dvořák;2;1\n")
    assert "Výborně" in (out / "feedback/jiří-dvořák-feedback.html").read_text("utf-8")


def test_a_gradebook_with_no_accents_takes_a_comment_as_utf_8():
    group = decide(marked_class({"Ada Ash.py": CUT}), "Ada Ash", comment="Très bien")
    export = b"Identifier,Full name,Grade,Feedback comments\nParticipant 1,Ada Ash,,\n"
    report = ClassReport(group, Gradebook("g.csv", export, group))
    assert report.files()["gradebook-filled.csv"].decode().endswith("Ada Ash,1,Très bien\n")


def test_a_name_that_a_code_page_has_spoilt_is_not_taken_for_a_stranger():
    group = marked_class({"Иван Петров.py": CUT})
    with pytest.raises(ValueError, match="no student .* CSV UTF-8"):
        decisions_file.apply(group, "student,exercise,mark\nИван Петров,cut,0".encode("cp1251"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.py", SCRIPT.encode("utf-8-sig")),
        ("a.py", SCRIPT.replace("\n", "\r\n").encode()),
        ("a.py", SCRIPT.replace("\n", "\r").encode()),
        ("a.py", f"# coding: cp1252\n{SCRIPT}".encode("cp1252")),
        *(("a.ipynb", handin("Zoë Ng").encode(each)) for each in UNICODE),
    ],
    ids=lambda value: "",
)
def test_work_that_python_can_read_is_marked(name, content):
    (row,) = rows({name: content})
    assert row.score == 1 and "Zoë" in row.answers["cut"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("a.py", SCRIPT.encode(each)) for each in ("cp1252", "utf-16", "utf-16-le")),
        ("a.py", CUT.encode("utf-16-le")),
        ("a.py", f"# coding: homework\n{CUT}".encode()),
        ("a.py", f"# coding: hex\n{CUT}".encode()),
        ("a.ipynb", handin("Zoë Ng").encode("cp1252")),
    ],
    ids=lambda value: "",
)
def test_work_that_it_cannot_is_never_given_nothing(name, content):
    (row,) = rows({name: content})
    assert row.score is ATTENTION and "save it as UTF-8" in row.note


def test_the_libraries_are_loaded_only_when_they_are_needed():
    code = "import sys, cardlab_classroom.commands.grade, cardlab_classroom.commands.hand_out\n"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}print(*sys.modules)"], text=True
    )
    assert not {"chardet", "jinja2", "markdown_it", "openpyxl", "tomlkit"} & set(loaded.split())


@pytest.mark.slow
def test_the_desks_chardet_guesses_as_the_commands_does(tmp_path):
    files = runtime._python_sources() | runtime._fewer_models(tmp_path / "scratch")
    write(tmp_path, {name: each for name, each in files.items() if name.startswith("chardet/")})
    lists = [name.encode("cp1252") for name in WESTERN] + [
        name.encode("cp1250") for name in CENTRAL
    ]
    code = (
        "import chardet, json\n"
        f"print(json.dumps([chardet.detect(e, include_encodings={CODE_PAGES}) for e in {lists}]))"
    )
    said = subprocess.check_output([sys.executable, "-S", "-W", "error", "-c", code], cwd=tmp_path)
    for content, desks in zip(lists, json.loads(said), strict=True):
        ours = chardet.detect(content, include_encodings=CODE_PAGES)
        assert desks["encoding"] == ours["encoding"]
        assert desks["confidence"] == pytest.approx(ours["confidence"])
