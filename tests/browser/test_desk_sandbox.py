"""A hand-in reaches nothing outside its sandbox. test_other_browsers.py has the same class."""

from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from live.extension.serve import Handler
from tests.browser.teacher import PAGE, Teacher
from tests.grading.classroom import CUT, WRONG_CUT, write
from tests.grading.in_memory import zipped
from tools.site import serving

pytestmark = pytest.mark.slow

# Its answer is right only if it did run JavaScript, and each of these was refused.
PRYING = '''
from pyodide.code import run_js
run_js("""
fetch("TARGET?fetch").catch(() => {});
import("TARGET?import").catch(() => {});
try { new WebSocket("TARGET?socket".replace("http", "ws")) } catch {}
try { new Worker(URL.createObjectURL(new Blob(["fetch('TARGET?worker')"]))) } catch {}
""")
refused = run_js("""[
  () => { const x = new XMLHttpRequest(); x.open("GET", "TARGET?xhr", false); x.send() },
  () => WorkerGlobalScope.prototype.importScripts.call(self, "TARGET?script"),
  () => indexedDB.open("pried"),
  () => localStorage.setItem("pried", "yes"),
].filter((attempt) => { try { attempt() } catch { return true } }).length""")
'''
LEAVES = "import builtins, js\nbuiltins.left = js.left = 1\nopen('/tmp/left', 'w').close()\n"
LOOKS = """import builtins, js, os
def cut(deck, at):
    assert not (hasattr(builtins, "left") or hasattr(js, "left") or os.path.exists("/tmp/left"))
    return deck[at:] + deck[:at]
"""
STORED = """return indexedDB.databases().then(
  (all) => [...all.map((each) => each.name), ...Object.keys(localStorage)])"""


@contextmanager
def noting(site):
    """The site again, from a server that notes what it is asked."""
    asked = []

    class Noting(Handler):
        def parse_request(self):
            asked.append(self.raw_requestline.decode())
            return super().parse_request()

    with serving(site.folder, Noting) as address:
        yield SimpleNamespace(address=address, asked=asked)


def handins(folder, server, more):
    # The page itself may fetch from this address, so only the sandbox stands in the way.
    prying = PRYING.replace("TARGET", f"{server.address}/pried")
    files = {
        "a-pries.py": prying + CUT.replace("return", "return refused == 4 and"),
        "b-leaves.py": LEAVES + WRONG_CUT,
        "c-leaves.py": LEAVES + CUT,
        "d-looks.py": LOOKS,
        "e-threads.py": "import threading\ndef cut(deck, at): threading.Thread().start()",
    }
    return write(folder, {"class.zip": zipped(files | more)}) / "class.zip"


def assert_nothing_got_out(server, table, stored):
    for row in ["a-pries1 of 5", "b-leaves0 of 5", "d-looks1 of 5", "e-threadsnone yet"]:
        assert row in table
    assert any("desk-worker.js" in line for line in server.asked)
    assert [line for line in server.asked if "pried" in line] == []
    assert "pried" not in stored


def test_in_chromium(profiles, site, tmp_path):
    with noting(site) as server, profiles.lend() as context:
        teacher = Teacher(page := context.new_page())
        page.goto(f"{server.address}/{PAGE}.html")
        teacher.mark(handins(tmp_path, server, {}))
        expect(teacher.results).to_contain_text("4 graded")
        stored = page.evaluate(f"() => {{ {STORED} }}")
        assert_nothing_got_out(server, teacher.results.text_content(), stored)
