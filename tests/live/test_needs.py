import ast
import contextlib
import io
import re

import nbformat
import pytest

from live.pagekernel.needs import Cell, History
from tools.refresh import ROOT


def page(*sources):
    return [Cell(str(i), source) for i, source in enumerate(sources)]


@pytest.mark.parametrize(
    ("sources", "needed"),
    [
        (["a = 1", "b = 2", "a"], "0"),
        (["a = 1", "a = 2", "a"], "1"),
        (["a = []", "a.append(1)", "a"], "01"),
        (["a = 1", "a += 1"], "0"),
        (["a = 1", "if 0: a = 2", "a"], "01"),
        (["a = 1", "def f(): return a", "f()"], "01"),
        (["def f(): return g()", "def g(): pass", "f()"], "01"),
        (["a = 1", "def f(a): return a", "[f(a) for a in 'x']"], "1"),
        (["a = 1", "{a: a for a in 'x'}, {a for a in 'x'}"], ""),
        (["import math", "math.pi", "math.e"], "0"),
        (["from math import *", "a = 1", "pi"], "0"),
        (["a = 1", "a = 2\na"], ""),
    ],
)
def test_what_a_cell_needs(sources, needed):
    *above, cell = page(*sources)
    assert History().to_run_first(above, cell, {}) == list(needed)


def test_a_cell_is_run_again_only_for_a_reason():
    first, second, later = page("a = 1", "a", "a = 2")
    history = History()
    history.record(first)
    assert history.to_run_first([first], second, {"a"}) == []
    assert history.to_run_first([first], second, {}) == ["0"]
    assert history.to_run_first([Cell("0", "a = 3")], second, {"a"}) == ["0"]
    history.record(later)
    assert history.to_run_first([first], second, {"a"}) == ["0"]


def shown_by(cell, names):
    *body, last = ast.parse(cell.source).body
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(compile(ast.Module(body, []), "", "exec"), names)
            run = eval if isinstance(last, ast.Expr) else exec
            print(repr(run(ast.unparse(last), names)))
        except Exception as error:
            print(repr(error))
    return re.sub(r"\d+\.\d+ (seconds|times)", "", printed.getvalue())


@pytest.mark.parametrize("path", sorted(ROOT.glob("book/0*.ipynb")), ids=lambda path: path.stem)
def test_any_cell_can_be_the_first_that_a_reader_runs(path):
    cells = [
        Cell(cell.id, cell.source, tags=cell.metadata.get("tags", []))
        for cell in nbformat.read(path, 4).cells
        if cell.cell_type == "code"
    ]
    in_order = {"__name__": "page"}
    expected = [shown_by(cell, in_order) for cell in cells]
    for position, cell in enumerate(cells):
        names = {"__name__": "page"}
        plan = History().to_run_first(cells[:position], cell, names)
        for needed in cells[:position]:
            if needed.id in plan:
                shown_by(needed, names)
        assert shown_by(cell, names) == expected[position], cell.id
