"""In each browser, the desk marks a class, and a hand-in reaches nothing outside its sandbox."""

import functools
import threading
from http.server import ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from selenium.webdriver.common.by import By

from live.extension.serve import Handler
from tests.browser.teacher import PAGE, Teacher
from tests.browser.test_other_browsers import Visitor
from tests.grading.classroom import CUT, WRONG_CUT, write
from tests.grading.in_memory import zipped
from tools import other_browsers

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


@pytest.fixture
def server(site):
    """The site again, from a server that notes what it is asked."""
    asked = []

    class Noting(Handler):
        def parse_request(self):
            asked.append(self.raw_requestline.decode())
            return super().parse_request()

    handler = functools.partial(Noting, directory=str(site.folder))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield SimpleNamespace(address=f"http://127.0.0.1:{running.server_port}", asked=asked)
        running.shutdown()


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


def test_in_chromium(profiles, server, tmp_path):
    with profiles.lend() as context:
        teacher = Teacher(page := context.new_page())
        page.goto(f"{server.address}/{PAGE}.html")
        teacher.mark(handins(tmp_path, server, {}))
        expect(teacher.results).to_contain_text("4 graded")
        stored = page.evaluate(f"() => {{ {STORED} }}")
        assert_nothing_got_out(server, teacher.results.text_content(), stored)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_in_the_others(name, server, tmp_path):
    stuck = {"f-stuck.py": f"import os\nos.abort()\nsum(range(10**15))\n{CUT}"}
    try:
        with getattr(other_browsers, name)() as driver:
            visitor = Visitor(driver, server.address).open(PAGE)
            chooser = driver.find_element(By.XPATH, "//label[.='Hand-ins']/../input")
            chooser.send_keys(str(handins(tmp_path, server, stuck)))
            visitor.click("//button[.='Mark']")
            visitor.sees("6 of 6 done", "#desk-marking")
            visitor.sees("f-stuck1 of 5", ".desk-results")
            stored = driver.execute_script(STORED)
            assert_nothing_got_out(server, visitor.text(".desk-results"), stored)

            visitor.click("//button[.='b-leaves']")
            box = visitor.until(
                lambda: driver.find_elements(By.CSS_SELECTOR, "dialog input[inputmode]")
            )
            box[0].send_keys("4")
            visitor.sees("4 out of 5", "dialog")
            visitor.sees("This browser is keeping a copy", ".desk-results")
    except other_browsers.Missing as missing:
        pytest.skip(str(missing))
