"""The page's Python and this one give the same verdicts. Pyodide is run by Node, for speed."""

import gzip
import json
import subprocess
from zipfile import ZipFile

import pytest

from cardlab_tutor.exercises import Catalogue
from live.extension.runtime import LIVE

VERDICTS = """
import json
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.checker import mark

def verdicts():
    found = {}
    for name, each in Catalogue().exercises.items():
        codes = [each.answer, each.starter, *each.also_right, *(m.code for m in each.mistake)]
        for number, code in enumerate(codes):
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
import { loadPyodide } from "pyodide";
const [stdLibURL, names, code] = process.argv.slice(1);
const pyodide = await loadPyodide({ stdLibURL, stdout() {} });
pyodide.globals.set("names", names);
console.log(pyodide.runPython(code));
"""


def inflated(site, *roles):
    files = [file for role in roles for file in site.folder.glob(f"_static/live/{role}-*.gz")]
    return b"".join(gzip.decompress(file.read_bytes()) for file in files)


@pytest.mark.slow
def test_the_trimmed_standard_library_imports_all_that_pyodides_own_does(site, tmp_path):
    whole, trimmed = LIVE / "node_modules/pyodide/python_stdlib.zip", tmp_path / "stdlib.zip"
    trimmed.write_bytes(inflated(site, "stdlib"))
    with ZipFile(whole) as archive:
        files = [name.removesuffix(".py") for name in archive.namelist() if name.endswith(".py")]
    names = [file.removesuffix("/__init__").replace("/", ".") for file in files]
    names = [name for name in names if not name.endswith(("__main__", "antigravity"))]

    def importable(library):
        command = ["node", "--input-type=module", "-e", IN_EACH_LIBRARY, library]
        said = subprocess.check_output([*command, json.dumps(names), IMPORTABLE], cwd=LIVE)
        return json.loads(said)

    expected = importable(whole)
    assert {"asyncio", "email.parser", "os", "fractions"} < set(expected)
    assert importable(trimmed) == expected


@pytest.mark.slow
def test_every_answer_and_mistake_gets_the_same_verdict_in_both_pythons(site, tmp_path):
    packages = tmp_path / "packages.zip"
    packages.write_bytes(inflated(site, "libraries", "cardlab", "exercises"))
    command = ["node", "--input-type=module", "-e", IN_PYODIDE, packages, VERDICTS]
    # tests/practice/test_exercises.py holds this Python to the same verdicts.
    expected = {}
    for name, each in Catalogue().exercises.items():
        verdicts = [["passed", None], ["not started", None]]
        verdicts += [["passed", None] for _ in each.also_right]
        verdicts += [["failed", mistake.id] for mistake in each.mistake]
        expected |= {f"{name} {number}": verdict for number, verdict in enumerate(verdicts)}
    assert json.loads(subprocess.check_output(command, cwd=LIVE)) == expected
