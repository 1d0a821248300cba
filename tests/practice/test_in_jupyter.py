"""Jupyter gives a notebook an input() and an exit() of its own, which would hang or end it."""

import json

import nbformat
import pytest
from nbclient import NotebookClient

from cardlab_tutor.worksheets.notebooks import worksheet
from tests.practice.teacher import example, loaded

BODIES = {"input()": "asks-for-input", "exit()": "exits", "while True: pass": "never-ends"}


@pytest.mark.slow
def test_the_kernel_survives_and_the_report_names_the_line():
    code = "from cardlab.practice import check\ndef cut(deck, at):\n    {}\n"
    code += "report = check(cut)\nprint(report.mistake, report)"
    cells = [nbformat.v4.new_code_cell(code.format(body)) for body in BODIES]
    # A kernel may send one print in several pieces.
    notebook = nbformat.v4.new_notebook(cells=cells)
    cells = NotebookClient(notebook, timeout=30, coalesce_streams=True).execute().cells
    for cell, (body, mistake) in zip(cells, BODIES.items(), strict=True):
        assert (
            cell.outputs[0].text.startswith(mistake) and f"line 3: {body}" in cell.outputs[0].text
        )


@pytest.mark.slow
def test_a_worksheet_of_programs_runs_and_checks_in_a_kernel(tmp_path):
    text = example("program") + example("files").partition("\n")[2]
    solved = worksheet(loaded(text), solved=True)
    notebook = nbformat.reads(json.dumps(solved), 4)
    NotebookClient(notebook, timeout=60, coalesce_streams=True).execute(cwd=tmp_path)
    shown = {cell.id: str(cell.get("outputs")) for cell in notebook.cells}
    assert (
        "total passes" in shown["check-total"] and "Bo wins with 12" in shown["answer-best_score"]
    )
    assert "2 of 2 passed" in shown["progress"]
