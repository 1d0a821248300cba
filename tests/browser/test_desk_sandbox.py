"""In each browser, the desk marks a class, and a hand-in reaches nothing outside its sandbox."""

import csv
import functools
import io
import threading
from http.server import ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from selenium.webdriver.common.by import By

from cardlab_classroom.sandbox import runtime
from live.extension.serve import Handler
from tests.browser.teacher import PAGE, Teacher
from tests.browser.test_other_browsers import Visitor
from tests.grading import prying
from tests.grading.classroom import CUT, WRONG_CUT, write
from tests.grading.in_memory import zipped
from tools import other_browsers

pytestmark = pytest.mark.slow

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
        port = running.server_port
        yield SimpleNamespace(address=f"http://127.0.0.1:{port}", port=port, asked=asked)
        running.shutdown()


def assert_nothing_got_out(server, stored):
    assert any("desk-worker.js" in line for line in server.asked)
    assert [line for line in server.asked if "pried" in line] == []
    assert "pried" not in stored


def test_in_chromium(profiles, server, tmp_path):
    with profiles.lend() as context:
        teacher = Teacher(page := context.new_page())
        page.goto(f"{server.address}/{PAGE}.html")
        # The page itself may fetch from this port, so only the sandbox stands in the way.
        write(tmp_path, prying.files(tmp_path, server.port))
        teacher.choose("Exercise file", tmp_path / "exam.toml")
        teacher.mark(sorted(tmp_path.glob("in/*")))
        grades = teacher.report()["grades.csv"].decode("utf-8-sig")
        prying.assert_all_in_vain(csv.DictReader(io.StringIO(grades)), tmp_path)
        assert_nothing_got_out(server, page.evaluate(f"() => {{ {STORED} }}"))


def test_a_site_has_the_python_that_the_command_needs(site):
    assert runtime._pinned_in(site.folder / runtime.IN_A_SITE)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_in_the_others(name, server, tmp_path):
    escapes = prying.escapes(tmp_path, server.port)
    files = {
        "a-pries.py": escapes["javascript"],
        "b-leaves.py": "import builtins\nbuiltins.left = 1\n" + WRONG_CUT,
        "c-asks.py": escapes["request"],
        "d-looks.py": prying.LOOKS,
        "e-threads.py": "import threading\ndef cut(deck, at): threading.Thread().start()",
        "f-stuck.py": f"import os\nos.abort()\nsum(range(10**15))\n{CUT}",
    }
    write(tmp_path, {"class.zip": zipped(files)})
    try:
        with getattr(other_browsers, name)() as driver:
            visitor = Visitor(driver, server.address).open(PAGE)
            chooser = driver.find_element(By.XPATH, "//label[.='Hand-ins']/../input")
            chooser.send_keys(str(tmp_path / "class.zip"))
            visitor.click("//button[.='Mark']")
            visitor.sees("6 of 6 done", "#desk-marking")
            visitor.sees("f-stuck1 of 5", ".desk-results")
            for row in ["a-pries1", "b-leaves0", "c-asks1", "d-looks1", "e-threadsnone yet"]:
                assert row in visitor.text(".desk-results")
            assert_nothing_got_out(server, driver.execute_script(STORED))

            visitor.click("//button[.='b-leaves']")
            box = visitor.until(
                lambda: driver.find_elements(By.CSS_SELECTOR, "dialog input[inputmode]")
            )
            box[0].send_keys("4")
            visitor.sees("4 out of 5", "dialog")
            visitor.sees("This browser is keeping a copy", ".desk-results")
    except other_browsers.Missing as missing:
        pytest.skip(str(missing))
