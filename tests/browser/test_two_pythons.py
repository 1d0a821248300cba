"""The page's Python and this one give the same verdicts. Pyodide is run by Node, for speed."""

import json
import lzma
import random
import subprocess
from zipfile import ZipFile

import nbformat
import pytest

from cardlab_tutor.exercises import Catalogue
from live.extension.runtime import LIVE
from tests.browser.reader import TIMING
from tests.browser.test_every_page import LESSONS, RUN_IN_THE_PAGE
from tools import keyboard
from tools.refresh import ROOT

# Every answer and starter is marked in Pyodide. So are these exercises' other answers and mistakes.
IN_FULL = [sheet.exercise[-1].name for sheet in Catalogue().worksheets.values()]
VERDICTS = """
import json
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.checker import mark

def verdicts():
    found = {}
    for name, each in Catalogue().exercises.items():
        codes = [each.answer, each.starter, *each.also_right, *(m.code for m in each.mistake)]
        for number, code in enumerate(codes if name in IN_FULL else codes[:2]):
            report = mark(each, defined(each, code))
            found[f"{name} {number}"] = [report.status, report.mistake]
    return json.dumps(found)
"""
IN_PYODIDE = """
import { loadPyodide } from "pyodide";
import { readFileSync } from "node:fs";
const [packages, code] = process.argv.slice(1);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/packages.zip", readFileSync(packages));
pyodide.registerJsModule("_worker", { post() {} });
pyodide.runPython("import sys; sys.path.append('/packages.zip'); import pagekernel.requests");
console.log(pyodide.runPython(`${code}\\nverdicts()`));
"""
# As the page does, this runs what a cell needs before the cell. It gives what each one shows.
PRESSES = """
import ast, builtins, contextlib, io, json, sys, types
from IPython.lib.pretty import pretty
from pagekernel.history import History
from pagekernel.needs import Cell

def text(value):
    bundle = value._repr_mimebundle_() if hasattr(value, "model_id") else {}  # a widget's is cut
    return bundle.get("text/plain") or pretty(value)

def run(cells, history, names):
    with history.running(cells) as running, contextlib.redirect_stdout(io.StringIO()) as shown:
        try:
            *body, last = ast.parse(cells[-1].source).body
            exec(compile(ast.Module(body, []), "", "exec"), names)
            value = (eval if isinstance(last, ast.Expr) else exec)(ast.unparse(last), names)
            if value is not None and not cells[-1].source.endswith(";"):
                print(text(value))
            running.finished = True
        except Exception as error:
            print(type(error).__name__)
    return shown.getvalue()

def press(cells, order, before):
    sys.modules["__main__"] = main = types.ModuleType("__main__")
    names, cells = vars(main), [Cell(id, source, source, tags) for id, source, tags in cells]
    names["display"] = lambda *values: print(*map(text, values), sep="\\n")
    history, shown = History(names), {}
    for place in order:
        needed = history.to_run_first(cells[: place + 1])
        for above in [above for above in range(place) if cells[above].id in needed]:
            run(cells[: above + 1], history, names)
        exec(before[place], vars(builtins))
        shown[cells[place].id] = run(cells[: place + 1], history, names)
    return shown

json.dumps([press(*lesson) for lesson in json.loads(lessons)])
"""
IN_ONE_PYODIDE = """
import { loadPyodide } from "pyodide";
import { readFileSync } from "node:fs";
const [packages, code] = process.argv.slice(1);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("/packages.zip", readFileSync(packages));
pyodide.runPython("import sys; sys.path.append('/packages.zip')");
pyodide.globals.set("lessons", readFileSync(0, "utf8"));
console.log(pyodide.runPython(code));
"""
IMPORTABLE = """
import importlib, json, warnings
warnings.simplefilter("ignore")
def imports(name):
    try:
        return bool(importlib.import_module(name))
    except Exception:
        return False
json.dumps([name for name in json.loads(names) if imports(name)])
"""
IN_EACH_LIBRARY = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
const [stdLibURL, packages, names, code] = process.argv.slice(1);
const pyodide = await loadPyodide({ stdLibURL, stdout() {} });
pyodide.FS.writeFile("/packages.zip", readFileSync(packages));
pyodide.runPython("import sys; sys.path.append('/packages.zip')");
pyodide.globals.set("names", names);
console.log(pyodide.runPython(code));
"""


def inflated(site, *roles):
    files = [file for role in roles for file in site.folder.glob(f"_static/live/{role}-*.xz")]
    return b"".join(lzma.decompress(file.read_bytes()) for file in files)


@pytest.mark.slow
def test_the_trimmed_standard_library_imports_all_that_pyodides_own_does(site, tmp_path):
    whole, trimmed = LIVE / "node_modules/pyodide/python_stdlib.zip", tmp_path / "stdlib.zip"
    trimmed.write_bytes(inflated(site, "stdlib"))
    packages = tmp_path / "packages.zip"  # which has all that Pyodide can start without
    packages.write_bytes(inflated(site, "libraries", "cardlab", "exercises"))
    with ZipFile(whole) as archive:
        files = [name.removesuffix(".py") for name in archive.namelist() if name.endswith(".py")]
    names = [file.removesuffix("/__init__").replace("/", ".") for file in files]
    names = [name for name in names if not name.endswith(("__main__", "antigravity"))]

    def importable(library, names):
        command = ["node", "--input-type=module", "-e", IN_EACH_LIBRARY, library, packages]
        said = subprocess.check_output([*command, json.dumps(names), IMPORTABLE], cwd=LIVE)
        return json.loads(said)

    found = importable(trimmed, names)
    assert {"asyncio", "email.parser", "os", "fractions"} < set(found)
    assert importable(whole, [name for name in names if name not in found]) == []


@pytest.mark.slow
def test_answers_and_mistakes_get_the_same_verdict_in_both_pythons(site, tmp_path):
    packages = tmp_path / "packages.zip"
    packages.write_bytes(inflated(site, "libraries", "cardlab", "exercises"))
    code = f"IN_FULL = {IN_FULL}\n{VERDICTS}"
    command = ["node", "--input-type=module", "-e", IN_PYODIDE, packages, code]
    # tests/practice/test_exercises.py holds this Python to the same verdicts.
    expected = {}
    for name, each in Catalogue().exercises.items():
        verdicts = [["passed", None], ["not started", None]]
        verdicts += [["passed", None] for _ in each.also_right]
        verdicts += [["failed", mistake.id] for mistake in each.mistake]
        verdicts = verdicts if name in IN_FULL else verdicts[:2]
        expected |= {f"{name} {number}": verdict for number, verdict in enumerate(verdicts)}
    assert json.loads(subprocess.check_output(command, cwd=LIVE)) == expected


def stored_text(cell):
    return "".join(
        output.get("text") or f"{output.get('ename') or output.data['text/plain']}\n"
        for output in cell.outputs
    )


@pytest.mark.slow
def test_every_lessons_cells_give_their_stored_text_in_a_random_order(site, tmp_path):
    """test_every_page.py runs the rest of the lessons so, in the page itself."""
    packages = tmp_path / "packages.zip"
    packages.write_bytes(inflated(site, "libraries", "cardlab", "exercises"))
    names = [name for name in LESSONS if name not in RUN_IN_THE_PAGE]
    lessons, stored = [], []
    for name in names:
        cells = [c for c in nbformat.read(ROOT / f"{name}.ipynb", 4).cells if c.cell_type == "code"]
        order = random.Random(name.removeprefix("book/")).sample(range(len(cells)), len(cells))
        lessons.append([[[c.id, c.source, c.metadata.get("tags", [])] for c in cells], order])
        lessons[-1].append([keyboard.around(cell)[0] for cell in cells])
        stored.append([c for c in cells if "run-again" not in c.metadata.get("tags", [])])
    command = ["node", "--input-type=module", "-e", IN_ONE_PYODIDE, packages, PRESSES]
    said = subprocess.check_output(command, input=json.dumps(lessons).encode(), cwd=LIVE)
    assert [
        (name, cell.id, shown[cell.id], stored_text(cell))
        for name, cells, shown in zip(names, stored, json.loads(said), strict=True)
        for cell in cells
        if TIMING.sub("", shown[cell.id]) != TIMING.sub("", stored_text(cell))
    ] == []
