"""The first release's pages, chapters, worksheets and exercise files, against today's package."""

import contextlib
import io
import json
import re

import pytest

from cardlab_tutor.checker import mark
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.worksheets import loading
from tests.first_release.files import CHAPTERS, PAGES, STORED, WORKSHEETS, filled_in
from tests.grading.classroom import grade, write
from tools.refresh import ROOT

# Timings vary, and a forfeit's explanation has been reworded.
MAY_DIFFER = re.compile(r"\d+\.\d+ (?=seconds|times as long)|(?<= 0 asks>).*")


def test_every_address_is_kept():
    today = re.findall(r"(?:file|root): (\S+)", (ROOT / "_toc.yml").read_text("utf-8"))
    assert set(PAGES) - set(today) == set()


@pytest.mark.slow
@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_prints_what_it_did(name):
    names = {"__name__": "__main__"}
    for cell in CHAPTERS[name]:
        raised = ""
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            try:
                exec(cell["source"], names)
            except Exception as error:
                raised = type(error).__name__
        assert raised == cell["raises"], cell["id"]
        if cell["printed"]:
            now, then = (MAY_DIFFER.sub("", text) for text in (printed.getvalue(), cell["printed"]))
            assert now == then, cell["id"]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapters_cells_keep_their_ids(name):
    """Saved work is filed under them."""
    today = json.loads((ROOT / f"book/{name}.ipynb").read_text("utf-8"))["cells"]
    assert {cell["id"] for cell in CHAPTERS[name]} - {cell["id"] for cell in today} == set()


@pytest.mark.slow
@pytest.mark.parametrize("sheet", WORKSHEETS)
def test_a_worksheet_is_out_of_its_own_five_in_jupyter_and_when_graded(sheet, tmp_path):
    notebook = filled_in(sheet, "Ada Ash")
    *cells, last = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    exec("\n".join(cells), names := {"__name__": "__main__"})
    assert "5 of 5 passed" in str(eval(last, names))
    (row,) = grade(write(tmp_path / "in", {"a.ipynb": json.dumps(notebook)}), tmp_path / "out")
    assert (row["score"], row["out_of"], row["note"], len(row)) == ("5", "5", "", 6 + 5)


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(STORED.glob("*.toml")), ids=lambda path: path.name)
def test_an_exercise_file_still_tells_right_from_wrong(path):
    """Loading tries every answer and every mistake in the file, and refuses it if one is wrong."""
    exercise = loading.read(path).exercise[0]
    assert mark(exercise, defined(exercise, exercise.answer)).passed
    assert not mark(exercise, defined(exercise, exercise.mistake[0].code)).passed
