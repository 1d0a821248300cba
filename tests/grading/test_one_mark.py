"""The rule by which cells are marked, tried in this process. test_real_students has real ones."""

import gc
import json
import random
import sys
import time

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from cardlab._guard import host
from cardlab._guard import watch as guard
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.source.cells import Cell, cells_of_script
from tests.practice.learner import check_among
from tests.practice.teacher import in_a_batch
from tests.sampling import slow_unless

EXERCISES = Catalogue().exercises

CUT = "def cut(deck, at):\n    return deck[at:] + deck[:at]\n"
WRONG = CUT.replace("[at:]", "[at + 1 :]")
STARTER = "def cut(deck, at):\n    ...\n"
BY_TABLE = "def cut(deck, at):\n    return deck[at:] + deck[T[0] : at]\n"


def marked(*cells, only=("cut",), modules=None):
    cells = [cell if isinstance(cell, Cell) else Cell(cell) for cell in cells]
    job = Job(cells, [EXERCISES[name] for name in only], modules or {})
    return in_a_batch(job)


PASSES = {
    "filled by a call": ["T = []\ndef fill(): T.append(0)\nfill()", BY_TABLE],
    "item deleted": ["T = [9, 0]\ndel T[0]", BY_TABLE],
    "main guard": ["if __name__ == '__main__':\n    T = [0]", BY_TABLE],
    "made below": [BY_TABLE, "T = [0]"],
    "spoilt below": ["T = [0]", BY_TABLE, "T.clear()"],
    "alias": [STARTER, CUT.replace("cut", "mine") + "cut = mine"],
    "name reused": [CUT, "cut = cut([1], 0)", "del cut"],
    "recursive, and name reused": [
        "def cut(d, at): return cut(d[1:] + d[:ONE], at - 1) if at else d[:]",
        "ONE = 1\ncut = 0",
    ],
    "imported over": [CUT, "from cardlab import *", "from random import shuffle as cut"],
    "prompts": [">>> def cut(d, at):\n...     return d[at:] + d[:at]\n...\n>>> cut([], 0)\n[]"],
    "IPython's prompts": ["In [3]: def cut(d, at):\n   ...:     return d[at:] + d[:at]\nOut[3]: 1"],
    "timed": ["%time T = [0]", f"%%time\n{BY_TABLE}"],
    "commands inside": ["def cut(d, at):\n    !ls\n    return d[at:] + d[:(at\n        % 99)]"],
    "indented": ["  T = [0]\n  def cut(d, at):\n      return d[at:] + d[T[0]:at]"],
    "beside a broken one": [f"def other(:\n    pass\n{CUT}x = (1,\n"],
    "a table beside a broken line": ["it's\nT = [\n0,\n1]\n'''\nT = 1\n'''", BY_TABLE],
    "decorated beside a broken line": [f"?!'\nsame = lambda f: f\n@same\n{CUT}"],
    "broken second try": [CUT, "def cut(deck, at)\n    return 1"],
    "after trouble": ["1 / 0\ninput()\nexit()\nraise KeyboardInterrupt\nwhile 1: pass\n" + CUT],
    "pasted output": ["Round 1: player 2's K♠ (wins\n" * 10_000 + CUT + "[Round 2\n" * 10_000],
    "unknown annotation": [CUT.replace("deck,", "deck: List[Card],")],
    "random.seed assigned": ["import random\nrandom.seed, kept = 7, random.seed", CUT]
    + ["random.seed = kept"],
    "uses a check": [
        "from cardlab.practice import check",
        "def two_halves(d): return d[:len(d)//2], d[len(d)//2:]",
        f"if check(two_halves).passed:\n    T = [0]\n{BY_TABLE}",
    ],
    "sleeps": ["from time import sleep\nsleep(3600)", CUT.replace("ret", "sleep(3600); ret")],
}


@pytest.mark.parametrize(
    "name", slow_unless(lambda name: name not in ("pasted output", "after trouble"), PASSES)
)
def test_a_right_answer_passes_however_it_is_arranged(name, monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: pytest.fail("it really slept"))
    marking = marked(*PASSES[name])
    assert marking.reports[0].passed, marking.reports[0]
    assert marking.doubts == marking.notes == []


@pytest.mark.parametrize(
    ("cells", "status", "said"),
    [
        ([CUT, WRONG], "failed", "The last one counts"),
        ([CUT, STARTER], "not started", "The last one counts"),
        ([STARTER, CUT.replace("):", ")")], "failed", "line 1: def cut(deck, at)\n"),
        (["from cardlab import cut"], "failed", "cardlab's own"),
        (["cut = 3"], "failed", "not a function"),
        (["T = [0", BY_TABLE], "failed", "This could not run: line 1: T = [0"),
        (["T = [1]", BY_TABLE, "T = 1"], "failed", "It returned"),
        ([WRONG.replace("at:]", "at:ONE]"), "ONE = None"], "failed", "A card is lost"),
        ([f"@missing\n{CUT}"], "failed", "NameError"),
        (["import numpyy\nx = numpyy.zeros(3)", WRONG], "failed", "A card is lost"),
        (["import itertools\ndef cut(d, at): return itertools.chian(d)"], "failed", "chian"),
        (['def cut(d, at): return f"{d"'], "failed", "SyntaxError"),
        (['def cut(d, at): return f"{d}" +'], "failed", "SyntaxError"),
        ([Cell("Write `cut(deck, at)`.", "markdown"), STARTER], "not started", "Replace"),
    ],
)
def test_a_wrong_answer_is_told_what_is_true(cells, status, said):
    marking = marked(*cells)
    assert marking.reports[0].status == status and said in str(marking.reports[0])
    assert marking.doubts == marking.notes == []


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        (["import numpyy", "def cut(d, at): return numpyy.roll(d, -at)"], "module numpyy"),
        (["def cut(d, at):\n    import numpyy"], "module numpyy"),
        (["from mine import *", "def cut(d, at): return roll(d, at)"], "module mine"),
        (["import mine\nT = []\ndef fill(): T.append(mine.N)\nfill()", BY_TABLE], "module mine"),
        ([STARTER, Cell(f"```\n{CUT}```", "markdown")], "a Markdown cell"),
        ([Cell(CUT, "raw")], "a raw cell"),
        ([f"%%timeit\n{CUT}"], "%%timeit"),
    ],
)
def test_what_cannot_be_told_is_not_marked_wrong(cells, why):
    marking = marked(*cells)
    assert marking.reports[0].status == "cannot tell" and marking.reports[0].mistake is None
    assert why in marking.doubts[0] and "cut" in marking.doubts[0]


@pytest.mark.slow
def test_a_limit_that_costs_a_mark_is_noted():
    assert "cut was stopped" in marked("def cut(d, at):\n    while True: pass").notes[0]
    assert "may need" in marked("T = [1]\nwhile T: T[0] += 1", BY_TABLE).notes[0]
    assert marked("while True: pass", WRONG).notes == []


def test_the_clock_does_not_count_and_processor_time_does(monkeypatch):
    hours = iter(range(0, 10**15, 3600))
    monkeypatch.setattr(guard, "perf_counter", lambda: next(hours))
    monkeypatch.setattr(guard.Watch, "_next_heartbeat", 0)
    assert verdict_on(EXERCISES["cut"], cut := defined(EXERCISES["cut"], CUT)).passed
    monkeypatch.setattr(host, "process_time", lambda: next(hours))
    assert not verdict_on(EXERCISES["cut"], cut).passed


def test_checking_one_answer_does_not_spoil_the_next():
    spoils = "def cut(d, at):\n    global N\n    N = 0\n    T['n'].clear()"
    needs = "def bottom_cards(d, count): return d[len(d) - count * N * T['n'][0] :]"
    marking = marked("N, T = 1, {'n': [1]}", spoils, needs, only=["cut", "bottom_cards"])
    assert [report.passed for report in marking.reports] == [False, True]


def test_a_students_own_module_can_be_imported():
    assert marked("from my_helpers import cut", modules={"my_helpers": CUT}).reports[0].passed


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    [
        f"# In[1]:\n\nget_ipython().run_cell_magic('time', '', {CUT!r})\n",
        f"get_ipython().run_line_magic('time', 'T = [0]')\nget_ipython().system('ls')\n{BY_TABLE}",
        "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
        + "".join(f"# {line}\n" for line in CUT.split("\n")),
        f"# %%\nT = [0]\n# %%\n{BY_TABLE}# %%\nT = 1",
        f'T = [0]\n{BY_TABLE}\n"""## Next\n"""\n\nT = 1',
        f"T = [0]\n{BY_TABLE}\ncheck(cut)\nT = 1",
        f'HELP = """\n# %%\n\n"""\n{CUT}',
    ],
)
def test_an_exported_notebook_gets_its_cells_back(script):
    assert marked(*cells_of_script(script)).reports[0].passed


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"reports": [[1]]}', "[" * 10**5])
def test_what_is_not_a_marking_is_refused(text):
    with pytest.raises(ValueError, match="."):
        Marking.from_json(text)
    forged = json.loads(marked(CUT).to_json())
    forged["reports"][0][1] = "<b>"
    with pytest.raises(ValueError, match="not a valid Status"):
        Marking.from_json(json.dumps(forged))


# Each statement here that can fail ends its cell, where IPython's way and the grader's are alike.
PARTS = [
    *["T = [0]", "T = [1]", "T = [1, 0]", "U = T", "del T[0]", "U.insert(0, 0)", "del T"],
    *["def fill(): T.insert(0, 0)", "fill()", "if __name__ == '__main__':\n    T = [0]"],
    *["def join(a, b): return a + b", "def join(a, b): return b + a", "join = 1", "%time T = [0]"],
    *[CUT, WRONG, STARTER, f"%%time\n{BY_TABLE}", BY_TABLE, "cut = mine", "cut = 1", "del cut"],
    *[
        "def cut(d, at): return join(d[at:], d[T[0]:at])",
        "def mine(d, n): return join(d[n:], d[:n])",
    ],
    *[">>> def cut(d, at):\n...     return list(d[at:] + d[T[0]:at])", "list = [1]", "del list"],
    *["from cardlab import cut", "1 / 0", "def broken(:", "  T = [0]", "T: [0"],
]


def passes(answer):
    """The verdict of `check`, without its search for a repair."""
    return check_among({"cut": answer}, "cut").passed


def by_ipython(shell, cells):
    """The rule, carried out by the real thing."""
    shell.reset()
    names, answer, passed = shell.user_ns, None, False
    for cell in cells:
        shell.run_cell(cell)
        now = names.get("cut")
        if now is not answer and getattr(now, "__module__", "") == "__main__":
            answer = names["cut"]
            passed = passes(answer)
    return passed or bool(answer and passes(answer))


@pytest.fixture
def shell(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr(gc, "collect", int)  # each reset would search all that other tests left
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})
    return InteractiveShell(config=config, ipython_dir=str(tmp_path))


@pytest.mark.slow
def test_the_mark_is_that_of_a_real_run_in_ipython(shell):
    chance, marks = random.Random(12), []
    for _ in range(80):
        cells = chance.choices(PARTS, k=chance.randint(3, 10))
        with capture_output():
            expected = by_ipython(shell, cells)
        assert marked(*cells).reports[0].passed == expected, cells
        marks.append(expected)
    assert 16 < sum(marks) < 64


COMMENTED = "# My idea:\ndef cut(d, at):\n    return join(d[at:], d[T[0]:at])  # so\n    # Done."
BROKEN = "def cut(d, at)\n    return 1"


@pytest.mark.parametrize(
    ("cells", "quoted"),
    [
        ([STARTER], ""),
        (["x = 1"], ""),
        ([WRONG, CUT + "print(cut([1], 0))"], CUT.strip()),
        ([STARTER, BROKEN], BROKEN),
        ([CUT, BROKEN], f"{CUT}\n{BROKEN}"),
        (
            ["T = []\nT.append(0)\nprint(T)\nU = 1", "def join(a, b): return a + b", COMMENTED],
            f"T = []\n\nT.append(0)\n\ndef join(a, b): return a + b\n\n{COMMENTED}",
        ),
        (
            ["from itertools import chain, islice, tee", "cut = lambda d, at: chain(d)"],
            "cut = lambda d, at: chain(d)",
        ),
    ],
)
def test_the_students_own_text_is_quoted(cells, quoted):
    assert marked(*cells).answers == {"cut": quoted}


def test_a_quotation_is_capped():
    assert marked(f"T = [0]  # {'x' * 10**5}", BY_TABLE).answers["cut"] == BY_TABLE.strip()
    quoted = marked(f"{CUT}    # {'x' * 10**5}").answers["cut"]
    assert quoted.startswith(CUT) and len(quoted) == 20_000
