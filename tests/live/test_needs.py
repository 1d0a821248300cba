import ast
import contextlib
import io
import random
import re
from dataclasses import replace

import nbformat
import pytest

from live.pagekernel.history import History
from live.pagekernel.needs import Cell
from tools.refresh import ROOT


def page(*sources):
    return [Cell(str(i), source, source) for i, source in enumerate(sources)]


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
        (["# Program: one\nr = input()", "while 1:\n r = input()\n print(r)"], ""),
        (["# Program: one\ndef f(): pass", "f()"], "0"),
    ],
)
def test_what_a_cell_needs(sources, needed):
    assert History({}).to_run_first(page(*sources)) == list(needed)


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


class Page:
    """Runs cells as the live page does."""

    def __init__(self, cells):
        self.cells, self.names = cells, {"__name__": "__main__"}
        self.history = History(self.names)
        self.replayed = []

    def press(self, place, source=None):
        if source is not None:
            self.cells[place] = replace(self.cells[place], source=source)
        self.replayed = self.history.to_run_first(self.cells[: place + 1])
        for above, cell in enumerate(self.cells[:place]):
            if cell.id in self.replayed:
                self.run(above)
        return self.run(place)

    def run(self, place):
        with self.history.running(self.cells[: place + 1]) as run:
            shown = shown_by(self.cells[place], self.names)
            run.finished = "Error(" not in shown
        return shown.strip()


def test_a_cell_is_run_again_only_for_a_reason():
    reader = Page(page("a = [1]", "b = 5", "len(a) + b", "a = 2"))
    assert (reader.press(2), reader.replayed) == ("6", ["0", "1"])
    assert (reader.press(2), reader.replayed) == ("6", [])
    reader.press(3)
    assert (reader.press(2), reader.replayed) == ("6", ["0"])
    del reader.names["b"]
    assert (reader.press(2), reader.replayed) == ("6", ["1"])
    reader.cells[1] = replace(reader.cells[1], source="b = 7")
    assert (reader.press(2), reader.replayed) == ("8", ["1"])


@pytest.mark.parametrize(
    "sources",
    [
        ["a = [1, 2]", "a.pop()"],
        ["a = iter('xy')", "b = [a]", "next(b[0])"],
        ["a = {'k': []}", "def f(): a['k'].append(1)", "f()\na"],
        ["a = {'k': 1}", "a['j' + str(list(a))] = a.pop(next(iter(a)))\na"],
        ["def f(seen=[]):\n seen.append(1)\n return seen", "f()"],
        ["class C: n = 0", "c = C()", "c.n += 1\nc.n"],
        ["class C: seen = []", "C.seen.append(1)\nC.seen"],
        ["import random\nr = random.Random(1)", "r.random()"],
        ["import random\nrandom.seed(1)", "random.random()"],
        ["a = list(range(9000))", "a.pop()"],
        ["n = 0", "n += 1\nn"],
    ],
)
def test_a_second_press_gives_the_same_result(sources):
    reader, last = Page(page(*sources)), len(sources) - 1
    first = reader.press(last)
    assert "Error" not in first
    assert [reader.press(last), reader.press(last)] == [first, first]


def test_a_cell_marked_run_again_carries_on():
    cells = page("a = iter('xyz')", "next(a)")
    reader = Page([cells[0], replace(cells[1], tags=["run-again"])])
    assert [reader.press(1), reader.press(1)] == ["'x'", "'y'"]
    reader.press(0)
    assert reader.press(1) == "'x'"


def test_an_edit_reaches_every_cell_that_was_made_from_it():
    reader = Page(page("a = 1", "b = a + 1", "b", "pass", "pass", "pass"))
    assert reader.press(2) == "2"
    reader.press(0, "a = 5")
    assert reader.press(2) == "6"
    reader.press(0, "a = 1")
    assert reader.press(2) == "2"

    reader.press(3, "mine = 1")
    reader.press(4, "double = mine * 2")
    reader.press(3, "mine = 4")
    assert reader.press(5, "double") == "8"


def test_a_readers_own_variables_are_left_alone():
    reader = Page(page("deck = [1, 2]", "list(deck)", "pass", "pass"))
    reader.press(2, "mine = []\ntotal = 0\nlist = 'shadow'")
    assert reader.press(3, "mine.append(deck.pop())\ntotal += 1\nmine, total") == "([2], 1)"
    assert reader.press(1) == "[1, 2]"
    assert reader.press(3) == "([2, 2], 2)"
    assert reader.names["list"] == "shadow"


def test_a_readers_own_chance_is_not_replayed():
    reader = Page(page("import random\nrandom.seed(1)\ndeck = list(range(52))", "deck"))
    mine = "random.shuffle(deck)\ndeck"
    assert len({reader.press(1, mine) for _ in range(3)}) == 3


def test_a_cell_that_was_stopped_half_way_is_run_again():
    reader = Page(page("a = [1]\na.append(2)", "a"))
    with reader.history.running(reader.cells[:1]):
        reader.names["a"] = [1]
    assert reader.press(1) == "[1, 2]"


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(ROOT.glob("book/0*.ipynb")), ids=lambda path: path.stem)
def test_any_cell_gives_the_books_result_whatever_was_pressed_before(path):
    cells = [
        Cell(cell.id, cell.source, cell.source, cell.metadata.get("tags", []))
        for cell in nbformat.read(path, 4).cells
        if cell.cell_type == "code" and cell.id != "race"  # which only measures time, slowly
    ]
    in_order = {"__name__": "__main__"}
    expected = [shown_by(cell, in_order).strip() for cell in cells]
    for place, cell in enumerate(cells):
        assert Page(cells).press(place) == expected[place], cell.id
    reader = Page(cells)
    for place in random.Random(1).choices(range(len(cells)), k=8 * len(cells)):
        assert reader.press(place) == expected[place], cells[place].id
