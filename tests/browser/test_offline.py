"""The service worker, against a host that goes away, half updates, and changes hands."""

import functools
import gzip
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from live.extension import offline
from tests.browser.reader import Reader
from tests.browser.teacher import PAGE, Teacher
from tests.grading.classroom import CUT, write

pytestmark = pytest.mark.slow


class Host(ThreadingHTTPServer):
    """Serves a copy of the site under a sub-path. While it is `down`, it hangs up."""

    def __init__(self, built, folder):
        self.site = shutil.copytree(built, folder / "year9")
        self.down, self.refuses, self.asked = False, "nothing", []
        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/year9"

    def handle_error(self, request, client_address):
        pass

    def publish(self, edits):
        """A new edition, in which every page names it and some files have other text."""
        pointer = (self.site / "edition.txt").read_text().split()[1]
        packed = self.site / f"_static/live/packed/{pointer}.gz"
        name = json.loads(gzip.decompress(packed.read_bytes()))["name"]
        renamed = name.replace("-", "-0", 1)
        for page in self.site.rglob("*.html"):
            page.write_bytes(page.read_bytes().replace(name.encode(), renamed.encode()))
        for file in self.site.glob(f"_static/live/{name}*"):
            file.rename(file.with_name(file.name.replace(name, renamed)))
        for path, (old, new) in edits.items():
            text = (self.site / path).read_text("utf-8")
            assert old in text
            (self.site / path).write_text(text.replace(old, new), "utf-8")
        worker = next(self.site.glob("_static/live/*/service-worker.js"))
        offline.write(self.site, worker, renamed)


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if not self.server.down and self.server.refuses not in self.path:
            self.server.asked.append(self.path)
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(site, tmp_path):
    with Host(site.folder, tmp_path) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def reader(browser, host):
    with browser.new_context(viewport={"width": 375, "height": 700}) as context:
        yield Reader(context, host.address)


def is_kept(reader):
    expect(reader.page.get_by_text("available offline")).to_be_visible(timeout=90_000)


def test_after_one_visit_the_book_needs_no_network_and_nor_does_the_desk_after_a_teachers(
    host, reader, tmp_path
):
    page = reader.open("book/first-steps").page
    assert reader.run("first-sum") == "42"
    assert "available offline" not in page.content()
    is_kept(reader)
    session = reader.context.new_cdp_session(page)
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in problems} <= {"in-incognito"}
    assert page.evaluate("document.documentElement.scrollWidth - innerWidth") == 0
    host.down = True
    session.send("Network.clearBrowserCache")

    page.goto(f"{host.address}/")
    page.wait_for_url("**/book/index.html")
    is_kept(reader)
    page.get_by_role("button", name="Flip").click()
    expect(page.locator(".war-caption")).to_contain_text("Round 1")
    reader.open("exercises/04-cutting")
    assert "passes" in reader.run("answer-cut", f"{CUT}check(cut)")
    expect(reader.output("progress")).to_contain_text("1 of 7 passed")
    reader.open("book/workbench")
    assert reader.run(reader.add("import fractions; print(fractions.Fraction(4, 52))")) == "1/13"
    assert reader.download("Save all my work").stat().st_size
    page.goto(f"{host.address}/search.html?q=riffle")
    expect(page.locator("#search-results")).to_contain_text("Is my shuffle fair?")
    page.goto(f"{host.address}/book/drills.html")
    expect(page.locator(".drill h2")).to_be_visible()
    assert [path for path in host.asked if "desk" in path] == []
    assert len([path for path in host.asked if "/wasm-" in path]) == 1

    reader.open(PAGE)
    expect(page.locator("body")).to_contain_text("Open any of them once with a connection")
    reader.complaints[:] = [said for said in reader.complaints if "503" not in said]
    host.down = False
    is_kept(reader.open("book/teachers/course"))
    host.down = True
    teacher = Teacher(reader.open(PAGE).page)
    teacher.mark(write(tmp_path / "in", {"Ada Ash.py": CUT}) / "Ada Ash.py")
    assert teacher.scores() == {"Ada Ash": "1"}
    assert reader.complaints == []


def test_with_too_little_room_it_does_not_claim_to_be_kept(host, reader):
    session = reader.context.new_cdp_session(reader.page)
    origin = host.address.removesuffix("/year9")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2_000_000})
    reader.context.add_init_script(
        "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
    )
    reader.open("book/glossary").press("Keep a copy")
    expect(reader.page.locator(".live-offline")).to_have_text("no room for a copy")


def test_a_new_edition_comes_whole_or_not_at_all_and_work_is_kept(host, reader):
    def edition(page):
        """As a page's own text, and its style sheet, have it."""
        style = "fetch('../_static/book.css').then((response) => response.text())"
        return "Second" in page.locator("h1").last.inner_text(), "second look" in page.evaluate(
            style
        )

    page = reader.open("book/first-steps").page
    assert reader.run("first-sum", "8 * 7") == "56"
    is_kept(reader)
    old_tab = reader.context.new_page()
    old_tab.goto(f"{host.address}/book/glossary.html")
    host.publish(
        {
            "book/first-steps.html": ("<h1>First steps", "<h1>Second steps"),
            "book/sorting.html": ("<h1>Sorting", "<h1>Second sorting"),
            "_static/book.css": ("The book's look", "The second look"),
        }
    )
    host.refuses = offline.digest((host.site / "_static/book.css").read_bytes())
    host.asked.clear()
    page.reload()
    assert "Second" in page.locator("h1").last.inner_text()
    expect(page.locator("html")).to_have_attribute("data-offline", "failed")
    host.down = True
    page.reload()
    assert edition(page) == (False, False)
    is_kept(reader)

    # A file that arrives is still not believed, unless it is the one that was listed.
    packed = host.site / f"_static/live/packed/{host.refuses}.gz"
    right = packed.read_bytes()
    packed.write_bytes(gzip.compress(b"/* half uploaded */"))
    host.down, host.refuses = False, "nothing"
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-offline", "failed")

    packed.write_bytes(right)
    unused = "caches.open('cardlab /year9/').then((cache) => cache.{})"
    page.evaluate(unused.format("put('../kept/abc123', new Response('of an old edition'))"))
    page.reload()
    assert edition(page) == (True, True)
    assert reader.run("first-sum") == "56"
    is_kept(reader)
    assert not page.evaluate(unused.format("match('../kept/abc123').then(Boolean)"))
    assert edition(old_tab) == (False, False)
    assert len({path for path in host.asked if "/packed/" in path}) < 8
    host.down = True
    assert edition(reader.open("book/sorting").page) == (True, True)

    # What a reader's code does to the copy is noticed, and mended from the network.
    page.evaluate("""async () => {
      const cache = await caches.open("cardlab /year9/");
      for (const key of await cache.keys())
        if ((await (await cache.match(key)).text()).includes("Second sorting"))
          await cache.put(key, new Response("<h1>Forged</h1>"));
    }""")
    host.down = False
    assert edition(reader.open("book/sorting").page) == (True, True)

    shutil.rmtree(host.site)
    write(host.site, {"book/sorting.html": "<h1>Another site</h1>"})
    page.reload()
    expect(page.locator("h1")).to_have_text("Another site")
    assert "8 * 7" in str(reader.stored())
