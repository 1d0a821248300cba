"""What nbval cannot see for itself."""

import functools
import re
from itertools import pairwise

import nbformat
import pytest
import yaml

from tools.refresh import ROOT, notebooks

every_notebook = pytest.mark.parametrize(
    "path", notebooks(), ids=lambda path: path.relative_to(ROOT).as_posix()
)


@functools.cache
def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


@every_notebook
def test_it_was_run_from_top_to_bottom(path):
    """nbval passes a cell with cleared outputs unchecked."""
    counts = [cell.execution_count for cell in code_cells(path)]
    assert counts == list(range(1, len(counts) + 1)), "run: python tasks.py refresh"


def test_each_is_in_the_table_of_contents():
    toc = (ROOT / "_toc.yml").read_text("utf-8")
    listed = re.findall(r"(?:file|root): (\S+)", yaml.safe_dump(yaml.safe_load(toc)))
    names = [path.relative_to(ROOT).with_suffix("").as_posix() for path in notebooks()]
    assert [name for name in names if name not in listed] == []


@every_notebook
def test_no_cell_is_exempt_and_errors_are_intended(path):
    for cell in code_cells(path):
        tags = cell.metadata.get("tags", [])
        assert not re.search("nbval|pytest_validate", f"{tags} {cell.source}", re.IGNORECASE)
        fails = any(output.output_type == "error" for output in cell.outputs)
        # A program has the tag too, so that Run All gets past it where nobody can type.
        is_a_program = "typed" in cell.metadata or cell.id.startswith("answer-")
        assert fails == ("raises-exception" in tags and not is_a_program), cell.id


@every_notebook
def test_it_is_valid_and_names_no_machine(path):
    text = path.read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert not re.search(r"site-packages|ipykernel_\d|\.py:\d", text)


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/*.ipynb")), ids=lambda path: path.stem)
def test_a_prediction_comes_straight_before_its_cell(path):
    for cell, following in pairwise(nbformat.read(path, 4).cells):
        assert "**Predict.**" not in cell.source or following.cell_type == "code", cell.id
