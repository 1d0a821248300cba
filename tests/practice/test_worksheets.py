import json
import re

import nbformat
import pytest
from nbclient import NotebookClient

from cardlab.cli import main
from cardlab.practice import load, load_packed
from cardlab_tutor import checker
from cardlab_tutor.exercises import Catalogue, built_in
from cardlab_tutor.exercises.packing import pack
from tests.practice.learner import checked
from tools import worksheets
from tools.refresh import ROOT

GUIDE = (ROOT / "book/teachers/own-exercises.md").read_text("utf-8")
QUIZ = re.search("```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.fixture(autouse=True)
def forget_loaded_files(monkeypatch):
    monkeypatch.setattr(checker, "known", Catalogue())


@pytest.mark.slow
def test_the_notebooks_match_the_definitions():
    def contents(cells):
        return [(cell["id"], cell["source"], cell["metadata"]) for cell in cells]

    assert set(worksheets.FOLDER.glob("**/[!.]*.ipynb")) - set(worksheets.paths()) <= set(
        worksheets.FOLDER.glob("**/.ipynb_checkpoints/*")
    )
    for path in worksheets.paths():
        stored, wanted = nbformat.read(path, 4).cells, worksheets.wanted(path)
        assert contents(stored) == contents(wanted["cells"]), "run: python tasks.py refresh"
        count = sum(cell.id.startswith("answer-") for cell in stored)
        (summary,) = [
            cell.outputs[0].data["text/plain"] for cell in stored if cell.id == "progress"
        ]
        passed = count if path.parent.name == "solutions" else 0
        assert f"{passed} of {count} passed" in summary


@pytest.mark.slow
def test_handing_out_never_overwrites(tmp_path, capsys):
    (tmp_path / "01-deck.ipynb").write_text("my work")
    assert main(["worksheets", str(tmp_path)]) == 0
    assert (tmp_path / "01-deck.ipynb").read_text() == "my work"
    assert "Kept" in capsys.readouterr().out
    assert len(list(tmp_path.iterdir())) == len(built_in())
    nbformat.validate(nbformat.read(tmp_path / "07-war.ipynb", 4))
    assert main(["worksheets", str(tmp_path), "--only", "07-wra"]) == 2
    assert "Did you mean '07-war'" in capsys.readouterr().err


def test_blanks_keep_the_prose_and_lose_the_code(tmp_path):
    main(["blanks", str(tmp_path)])
    blank = nbformat.read(tmp_path / "04-cutting-blank.ipynb", 4)
    nbformat.validate(blank)
    chapter = nbformat.read(ROOT / "book/04-cutting.ipynb", 4).cells
    for place, (emptied, cell) in enumerate(zip(blank.cells, chapter, strict=True)):
        if cell.cell_type == "code":
            assert emptied.source == ""
        elif "**Predict.**" in chapter[place - 2].source:
            answer, *others = cell.source.split("\n\n")
            assert answer not in emptied.source
            assert all(each in emptied.source or "](" in each for each in others)
        else:
            assert emptied.source == cell.source or "](" in cell.source
    assert blank.cells[-1].source.count("in the next chapter, for dealing.") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_guides_example_as_teachers_save_it(tmp_path, encoding):
    file = tmp_path / "quiz.toml"
    file.write_text(QUIZ.replace("Friday", "Zoë's"), encoding, newline="\r\n")
    load(file)
    assert checker.known.worksheets["quiz"].title == "Zoë's quiz"
    wrong = "def count_courts(hand): return sum(card[0] > 10 for card in hand)"
    assert checked(wrong, "count_courts").mistake == "counts-aces"
    assert checked(wrong.replace("card[0] > 10", "10 < card[0] < 14"), "count_courts").passed


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_is_not_utf_8_is_refused_with_the_remedy(tmp_path, encoding):
    (tmp_path / "quiz.toml").write_text(QUIZ.replace("Friday", "Zoë's"), encoding)
    with pytest.raises(ValueError, match="quiz.toml: it is not saved as UTF-8.*Save As"):
        load(tmp_path / "quiz.toml")


@pytest.mark.slow
def test_a_teachers_worksheet_works_alone_in_jupyter(tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ, "utf-8")
    main(["worksheets", str(tmp_path / "out"), "--exercises", str(tmp_path / "quiz.toml")])
    (written,) = (tmp_path / "out").iterdir()
    notebook = nbformat.read(written, 4)
    assert "<= 13" not in written.read_text("utf-8")
    NotebookClient(notebook).execute(cwd=written.parent)
    shown = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert "Which ranks are courts?" in shown and "Friday quiz: 0 of 1 passed" in shown
    with pytest.raises(ValueError, match="has been changed"):
        load_packed("quiz", pack(QUIZ)[:-8])


def test_an_exam_gives_nothing_away(tmp_path):
    (tmp_path / "quiz.toml").write_text(QUIZ, "utf-8")
    main(
        ["worksheets", str(tmp_path / "out"), "--exercises", str(tmp_path / "quiz.toml"), "--exam"]
    )
    (written,) = (tmp_path / "out").iterdir()
    cells = json.dumps(nbformat.read(written, 4).cells)
    assert "def count_courts(hand):" in cells and not re.search(
        "check|packed|<= 13|as you loop", cells
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hints =", "hint =", "in exercise count_courts, there is no setting 'hint'.*'hints'"),
        ('"Friday quiz"', "“Friday quiz”", "straight quotes"),
        ('name = "count_courts"', "", "in exercise 1, name is missing"),
        ("[[exercise]]", "[exercise]", "double brackets"),
        ('["[]", ', "[3, ", "list of texts"),
        ("def count_courts", "def count", "must define the function"),
        ("in hand if", "in hnad if", "fails on case 1, count_courts.*: NameError"),
        ("'QS'", "'QX'", "Cannot read 'QX'"),
        ("AH 10C", "10C", "counts-aces passes"),
        ('title = "Friday quiz"', "format = 2", "format 2"),
    ],
)
def test_a_slip_in_a_teachers_file_is_named(tmp_path, old, new, message):
    (tmp_path / "quiz.toml").write_text(QUIZ.replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=f"Cannot use quiz.toml: .*{message}"):
        load(tmp_path / "quiz.toml")


@pytest.mark.parametrize("sheet", built_in(), ids=lambda sheet: sheet.name)
def test_a_worksheet_has_its_chapter_and_its_lesson_plan(sheet):
    assert f"exercises/{sheet.name}.ipynb" in (ROOT / f"book/{sheet.name}.ipynb").read_text("utf-8")
    plan = (ROOT / f"book/teachers/{sheet.name}.md").read_text("utf-8")
    named = re.findall(r"`(\w+)`", re.search("The worksheet:.*", plan)[0])
    assert named and set(named) <= {exercise.name for exercise in sheet.exercise}
