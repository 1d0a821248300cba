"""One class that holds every kind of trouble."""

import json

import pytest

from tests.grading.classroom import CUT, WRONG_CUT, grade, handin, write

pytestmark = pytest.mark.slow


def cut_that(body):
    return handin(cut=f"import os, sys\ndef cut(deck, at):\n    {body}")


def rearranged(change):
    notebook = json.loads(handin())
    notebook["cells"] = change(notebook["cells"])
    notebook["metadata"] = {"kernelspec": {"name": "conda-env-py"}}
    return json.dumps(notebook)


FULL_MARKS = {
    "reversed": rearranged(lambda cells: cells[::-1]),
    "copied": rearranged(lambda cells: cells * 2),
    "no-setup": rearranged(lambda cells: [c for c in cells if c.get("id") != "setup"]),
    "magics": handin(cut=f"%%time\n!pip install x\n{CUT}%timeit cut([], 0)\ncut?"),
    "shell": handin(extra=[f"%%writefile old.py\n{WRONG_CUT}"]),
    "bom-crlf": ("\ufeff" + handin(cut=CUT.replace("\n", "\r\n"))).replace("\n", "\r\n"),
    "utf-16": handin().encode("utf-16"),
    "experiments": handin(extra=["deck = input()", "while True: pass", "exit()", "def f(:", "1/0"]),
    "builtins": handin(extra=["len = 52", "for next in range(3): print(next)", "list = [1]"]),
    "shadowed": handin(extra=["cut = cut([1], 0)", "from cardlab import *"]),
    "second-thoughts": handin(cut=WRONG_CUT, extra=[CUT]),
    "helpers": handin(
        cut="def cut(d, at): return join(*[d[at:], d[:at]][:: T['step']])",
        extra=["T = {}", "for k in ['step']: T[k] = 1", "U = ONE", "def join(a, b): return a + b"],
    ),
    "late-constant": handin(cut="def cut(d, at): return d[at:] + d[A:at]", extra=["A = 0"]),
    "crash-elsewhere": handin(extra=["import os\nos.abort()", "sum(range(10**15))"]),
    "waits-elsewhere": handin(extra=["import threading\nthreading.Event().wait()"]),
    "memory-elsewhere": handin(setup="x = [1]\nwhile len(x) < 2**28: x += x"),
    "slow": cut_that("for _ in range(10**5): pass\n    return deck[at:] + deck[:at]"),
    "noisy": cut_that(
        "os.write(1, b'x' * 10**5); print('y' * 10**5)\n    return deck[at:] + deck[:at]"
    ),
    "broken-neighbour": handin(cut=f"def other(:\n    pass\n{CUT}"),
}
LOSES_CUT = {
    "wrong": (handin(cut=WRONG_CUT), "A card is lost"),
    "last-wins": (handin(extra=[WRONG_CUT]), "more than once"),
    "deleted": (handin(cut=""), "no function called"),
    "misspelt": (handin(cut=CUT.replace("cut", "cutt")), "cutt"),
    "syntax": (handin(cut=CUT.replace("at):", "at)")), "SyntaxError: expected"),
    "indent": (handin(cut=CUT.replace("    ", "")), "IndentationError"),
    "input": (cut_that("input()"), "nobody is there"),
    "input-above": (handin(cut="N = input()\ndef cut(d, at): return N"), "It calls input()"),
    "exit": (cut_that("sys.exit()"), "ends the whole program"),
    "loop": (cut_that("while True: print(deck)"), "did not finish"),
    "crash": (cut_that("os.abort()"), "crashed"),
    "quits": (cut_that("os._exit(0)"), "crashed or quit"),
    "interrupts": (cut_that("raise KeyboardInterrupt"), "crashed or quit"),
    "html": (cut_that("raise Exception('<script>')"), "&lt;script&gt;"),
    "memory": (cut_that("while True: deck = deck * 1000"), "all the memory"),
    "loop-in-c": (cut_that("sum(range(10**15))"), "did not finish"),
}
ATTENTION = {
    "waits.ipynb": (cut_that("import threading; threading.Event().wait()"), "still waiting"),
    "module.ipynb": (cut_that("import no_such_module"), "the module no_such_module"),
    "cut-short.ipynb": (handin()[:300], "corrupt"),
    "cp1252.ipynb": (handin(extra=["# café"]).encode("cp1252"), "save it as UTF-8"),
    "empty.py": ("", "empty"),
    "json.ipynb": ("[1]", "not a notebook"),
    "essay.docx": (b"PK\x03\x04", ".docx"),
    "page.ipynb": ("<!DOCTYPE html>", "web page"),
    "bad.zip": ("nope", "not a zip"),
    "other.ipynb": (handin(sheet="01-deck"), "01-deck"),
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    files = {f"{name}.ipynb": text for name, text in FULL_MARKS.items()}
    files |= {f"{name}.ipynb": text for name, (text, _) in LOSES_CUT.items()}
    files |= {name: text for name, (text, _) in ATTENTION.items()}
    files["untouched.ipynb"] = handin(solved=False)
    folder, out = write(tmp_path_factory.mktemp("in"), files), tmp_path_factory.mktemp("out")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    rows = grade(folder, out)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert len(rows) == len(files) and {row["out_of"] for row in rows} == {"7"}
    return {row["file"]: row for row in rows}, out


@pytest.mark.parametrize("name", FULL_MARKS)
def test_untidiness_costs_nothing(marked, name):
    assert marked[0][f"{name}.ipynb"]["score"] == "7"


@pytest.mark.parametrize("name", LOSES_CUT)
def test_a_fault_costs_one_exercise_and_is_explained(marked, name):
    rows, out = marked
    assert (rows[f"{name}.ipynb"]["score"], rows[f"{name}.ipynb"]["cut"]) == ("6", "0")
    page = (out / f"feedback/{name}-feedback.html").read_text("utf-8")
    assert LOSES_CUT[name][1] in page and "<script" not in page


@pytest.mark.parametrize("name", ATTENTION)
def test_a_bad_file_is_never_a_zero(marked, name):
    row = marked[0][name]
    assert (row["status"], row["score"], row["cut"]) == ("needs attention", "", "")
    assert ATTENTION[name][1] in row["note"]


def test_blank_work_is_a_zero_and_the_class_page_says_what_to_reteach(marked):
    rows, out = marked
    assert (rows["untouched.ipynb"]["status"], rows["untouched.ipynb"]["score"]) == ("graded", "0")
    assert "Nothing has been started" in rows["untouched.ipynb"]["note"]
    page = (out / "class.html").read_text("utf-8")
    assert "2 in <code>cut</code>:</b> A card is lost" in page
    assert "“Completing the cut” in the chapter “Cutting”" in page


def test_a_limit_that_cost_a_mark_is_on_the_row(marked):
    for name in ("loop", "loop-in-c"):
        assert "cut was stopped at the limit" in marked[0][f"{name}.ipynb"]["note"]
    assert marked[0]["crash-elsewhere.ipynb"]["note"] == ""
