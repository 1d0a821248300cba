"""The page's Python and this one give the same verdicts. Pyodide is run by Node, for speed."""

import json
import subprocess

import pytest

from live.extension.runtime import LIVE

VERDICTS = """
import json
from cardlab.practice.exercises import Catalogue
from cardlab.practice.marking.cases import defined
from cardlab.practice.marking.feedback import mark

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


@pytest.mark.slow
def test_every_answer_and_mistake_gets_the_same_verdict_in_both_pythons(site):
    (packages,) = site.folder.glob("_static/live/*/packages.zip")
    command = ["node", "--input-type=module", "-e", IN_PYODIDE, packages, VERDICTS]
    with subprocess.Popen(command, cwd=LIVE, stdout=subprocess.PIPE) as pyodide:
        here = {}
        exec(VERDICTS, here)
        expected = json.loads(here["verdicts"]())
        assert json.loads(pyodide.stdout.read()) == expected
    assert {status for status, _ in expected.values()} == {"passed", "failed", "not started"}
