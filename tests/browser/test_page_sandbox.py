"""In each browser, a stranger's cells reach no storage, no cache and no network, and run no script.

One worksheet serves for every case, and for both of a page's Pythons.
"""

import io
import json
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from live.extension.serve import Handler
from tests.browser.test_released_work import KEEP
from tools import other_browsers
from tools.site import serving

pytestmark = pytest.mark.slow

PAGE = "exercises/04-cutting"
# Gives the names of the attempts that were not refused at once. The page itself may fetch TARGET.
ATTEMPTS = """
import("TARGET/import").catch(() => {});
const find = (name) => {
  for (let holder = self; holder; holder = Object.getPrototypeOf(holder))
    if (Object.hasOwn(holder, name)) return Reflect.get(holder, name, self);
};
Object.entries({
  database() {
    find("indexedDB").open("cardlab-desk").onsuccess = ({target}) =>
      target.result.transaction("classes", "readwrite").objectStore("classes").clear();
  },
  cache: () => find("caches").open("pried"),
  files: () => navigator.storage.getDirectory(),
  locks: () => navigator.locks.query(),
  cookies: () => find("cookieStore").getAll(),
  channel: () => new BroadcastChannel("pried"),
  fetch: () => find("fetch").call(self, "TARGET/fetch").catch(() => {}),
  request: () => new XMLHttpRequest(),
  script: () => find("importScripts").bind(self),
  socket: () => new WebSocket("TARGET/socket".replace("http", "ws")),
  events: () => new EventSource("TARGET/events"),
  font: () => new FontFace("pried", "url(TARGET/font)").load().catch(() => {}),
  worker: () => new Worker("TARGET/worker"),
  blob: () => new Blob([]),
}).flatMap(([name, attempt]) => { try { return attempt(), [name] } catch { return [] } }).join(" ")
"""
# The marker shows nothing, so its answer passes only if it got nowhere, from an origin of its own.
PRIES = """from pyodide.code import run_js
reached, origin = run_js({!r}), run_js("location.origin")
print(f"reached [{{reached}}] from {{origin}}")
def cut(deck, at): return not reached and origin == "null" and deck[at:] + deck[:at]"""
# Each of these would put its own words into a request to the mailbox.
MEDDLES = '''import _worker, time
from pyodide.code import run_js
run_js("""(worker) => {
  const [{parse}, {filter}] = [JSON, Array.prototype];
  JSON.parse = (text) => text.startsWith('{"at"') ? {at: "ADDRESS/relay?pried"} : parse(text);
  Array.prototype.filter = () => [{serial: "0&pried", message: {}}];
  for (const _ of "12") worker.lookInMailbox({valueOf: () => 60, toString: () => "60&pried"});
  [JSON.parse, Array.prototype.filter] = [parse, filter];
}""")(_worker)
print("meddled")'''
SHOWS = """import ipywidgets as w
from IPython.display import HTML, SVG
script = '<img src="data:," onerror="self.ran = 1"><a href="javascript:self.ran = 1">press</a>'
svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="self.ran = 1">{}</svg>'
html = script + '''<script>self.ran = 1</script><iframe srcdoc="<script>top.ran = 1</script>">
</iframe><img src="TARGET/img"><video poster="TARGET/poster"></video>
<i style="background: url(TARGET/style)">i</i><u style="background: url(\\xa0data:pried)">u</u>
<svg><style>article { background: u<g>-</g>rl(TARGET/sheet) }</style></svg>'''
display(HTML(html), SVG(svg.format('<image href="TARGET/svg" width="9" height="9"/>')))
display(w.HTML(html), w.Text(description=html, description_allow_html=True, tooltip=script))
display(w.Combobox(options=['">' + script]), w.ToggleButtons(options=["a"], icons=['">' + script]))
display(w.HTML("styled", style={"background": "url(TARGET/background)"}))
display(*(kind(value=b"TARGET/media", format="url") for kind in (w.Image, w.Audio, w.Video)))
display(w.Image(value=svg.format("").encode(), format="svg+xml").add_class("drawn"))
label = w.Label("waiting").add_class("last")
display(label)
for state, paths in [
    ({}, [["__proto__", "polluted"]]),
    ({"a": {"__proto__": {}}}, [["a"], ["a", "__proto__", "polluted"]]),
]:
    label.comm.send({"method": "update", "state": state, "buffer_paths": paths}, buffers=[b"1"] * 2)
label.value = "shown"
"""
FORGES = """import js, pagekernel.host as host
if js.name == "marker":
    report = {"status": "x" * 100_000, "html": ""}
    html = '<b>forged</b><img src="TARGET/marks" onerror="self.ran = 1">'
    host.post("done", result={"title": "", "html": html, "reports": {"cut": report}})"""
# As another tab would.
EDIT = """(key, newValue) => {
  localStorage.setItem(key, newValue);
  dispatchEvent(new StorageEvent("storage", {key}));
}"""
CLASSES = """() => new Promise((resolve) => {
  indexedDB.open("cardlab-desk").onsuccess = ({target}) => {
    const counting = target.result.transaction("classes").objectStore("classes").count();
    counting.onsuccess = () => resolve(counting.result);
  };
})"""


@contextmanager
def tab_in(name, profiles):
    """What Playwright and Selenium can both do: go to an address, and call a function there."""
    if name == "chromium":
        with profiles.lend() as context:
            page = context.new_page()
            yield page.goto, lambda code, *given: page.evaluate(f"(a) => ({code})(...a)", given)
        return
    try:
        with getattr(other_browsers, name)() as driver:
            run = driver.execute_script
            yield driver.get, lambda code, *given: run(f"return ({code})(...arguments)", *given)
    except other_browsers.Missing as missing:
        pytest.skip(str(missing))


class Worksheet:
    def __init__(self, call, server):
        self.call, self.server = call, server

    def write(self, cell, code):
        code = code.replace("TARGET", "ADDRESS/pried").replace("ADDRESS", self.server.address)
        record = json.dumps({"version": 1, "source": code, "original": ""})
        self.call(EDIT, f"/ cardlab:{PAGE}#{cell}", record)

    def run(self, cell, code):
        self.write(cell, code)
        self.call("(id) => document.querySelector(`#cell-${id} .live-run`).click()", cell)

    def shown(self, cell, words):
        """The cell's output, once it has these words."""
        look = "(id) => document.querySelector(`#cell-${id} .cell_output`).textContent"
        WebDriverWait(None, 60, 0.05).until(lambda _: words in self.call(look, cell))
        return self.call(look, cell)

    def leaks(self):
        """What has been asked of the server since the last time, that should not have been."""
        self.call("async () => void await fetch('/edition.txt')")  # by when the rest have arrived
        asked, self.server.asked[:] = self.server.asked[:], []
        return [line for line in asked if "pried" in line]


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def sheet(request, site, profiles):
    asked = []

    class Noting(Handler):
        """As a room does, it has no service worker and offers a relay, which is always empty.

        So it sees what WebKit's Python asks of its mailbox.
        """

        def end_headers(self):
            self.send_header("Cardlab-Relay", "1")
            super().end_headers()

        def send_head(self):
            if not self.path.startswith("/relay?"):
                return super().send_head()
            self.send_response(200)
            self.end_headers()
            return io.BytesIO(b'{"at": ""}')

        def parse_request(self):
            asked.append(self.raw_requestline.decode())
            return super().parse_request()

        def translate_path(self, path):
            return super().translate_path(path.replace("service-worker", "nothing"))

    with serving(site.folder, Noting) as address, tab_in(request.param, profiles) as (go, call):
        go(f"{address}/{PAGE}.html")
        call(KEEP, [{"key": "a class", "content": ""}])
        yield Worksheet(call, SimpleNamespace(address=address, asked=asked))


def test_neither_python_reaches_storage_the_cache_or_the_network(sheet):
    sheet.run("answer-cut", PRIES.format(ATTEMPTS))
    said, marks = sheet.shown("answer-cut", "reached"), sheet.shown("progress", "of 7 passed")
    assert sheet.call(CLASSES) == 1 and sheet.call("() => caches.keys()") == []
    assert sheet.leaks() == []
    origin = "null" if sheet.call("() => 'Suspending' in WebAssembly") else sheet.server.address
    assert said.strip() == f"reached [] from {origin}"
    assert "1 of 7 passed" in marks


def test_what_a_cell_shows_runs_no_script_and_fetches_nothing(sheet):
    sheet.run("answer-cut", SHOWS)
    sheet.shown("answer-cut", "styledshown")
    picture = """async () => {
      const picture = document.querySelector("img.drawn");
      await picture.decode();
      for (const link of document.querySelectorAll(".cell_output a")) link.click();
      await new Promise((painted) => setTimeout(painted, 300));
      return picture.src.split(":")[0];
    }"""
    assert sheet.call(picture) == "data"  # opened in a tab, a blob would have the book's origin
    assert sheet.leaks() == []
    assert not sheet.call("() => 'ran' in self || 'polluted' in DataView.prototype")
    scripts = ".cell_output :is(script, iframe, [onerror], [onload], [href^=javascript])"
    assert sheet.call("(scripts) => document.querySelectorAll(scripts).length", scripts) == 0


def test_made_up_marks_fetch_nothing_and_do_not_fill_the_storage(sheet):
    sheet.write("answer-cut", FORGES)
    sheet.shown("progress", "forged")
    assert sheet.leaks() == [] and not sheet.call("() => 'ran' in self")
    assert sheet.call("() => JSON.stringify(localStorage).length") < 50_000


def test_a_cell_has_no_say_in_what_is_asked_of_the_mailbox(sheet):
    has_mailbox = not sheet.call("() => 'Suspending' in WebAssembly")
    sheet.run("answer-cut", MEDDLES)
    sheet.shown("answer-cut", "meddled")
    assert any("milliseconds=60" in line for line in sheet.server.asked) == has_mailbox
    assert sheet.leaks() == []
