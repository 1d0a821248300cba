"""Jupyter gives a notebook an input() and an exit() of its own, which would hang or end it."""

import nbformat
import pytest
from nbclient import NotebookClient

BODIES = {"input()": "asks-for-input", "exit()": "exits", "while True: pass": "never-ends"}


@pytest.mark.slow
def test_the_kernel_survives_and_the_report_names_the_line():
    code = "from cardlab.practice import check\ndef cut(deck, at):\n    {}\n"
    code += "report = check(cut)\nprint(report.mistake, report)"
    cells = [nbformat.v4.new_code_cell(code.format(body)) for body in BODIES]
    cells = NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=30).execute().cells
    for cell, (body, mistake) in zip(cells, BODIES.items(), strict=True):
        assert (
            cell.outputs[0].text.startswith(mistake) and f"line 3: {body}" in cell.outputs[0].text
        )
