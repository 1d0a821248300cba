import copy
import lzma
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.test_other_browsers import RECURSIONS

pytestmark = pytest.mark.slow

FIRST, SECOND = "card-as-list", "cheat-with-list"
NO_JSPI = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
# A cell that starts so has used most of its ten seconds, and none of the processor.
LATE = "import time; time.sleep(8)\n"


def notice(reader, cell_id):
    return reader.cell(cell_id).locator(".live-notice")


@contextmanager
def python_held_back(reader):
    """Its download waits, so that Python is sure to be still loading."""
    held = []
    reader.context.route("**/wasm-*.xz", lambda route: held.append(route), times=1)
    yield
    while not held:
        expect(reader.page.locator("html")).to_have_attribute("data-python", "loading")
    held[0].continue_()


def test_a_cell_runs_what_it_needs_and_reports_trouble_above(visit):
    reader = visit("book/05-dealing")
    assert reader.run("holdem-with-flop").startswith("40 cards left")
    expect(reader.cell("deal")).to_have_attribute("data-runs", "1")
    expect(reader.cell("deal-stepper")).not_to_have_attribute("data-runs", "1")
    # Going back up must bring back the earlier deal, which leaves the deck whole.
    assert reader.run("not-consumed").startswith("52")

    reader.paste("deal", "def deal(:")
    reader.run("holdem-with-flop")
    expect(notice(reader, "holdem-with-flop")).to_contain_text("needs one above")
    reader.press("Show me")
    expect(reader.editor("deal")).to_be_focused()
    expect(reader.output("deal")).to_contain_text("SyntaxError")
    reader.press("Reset", "deal")
    assert reader.run("holdem-with-flop").startswith("40 cards left")


def test_results_and_errors(revisit):
    reader = revisit("book/01-deck")
    assert reader.run(FIRST, "print('<b>hi</b>')\n{'a': len}").startswith("<b>hi</b>\n{'a': <func")
    assert reader.run(FIRST, "1 + 1;") == ""
    reader.run(FIRST, "from IPython.display import HTML\ndisplay(HTML('<i>a</i>'))")
    expect(reader.output(FIRST).locator("i")).to_have_text("a")

    reader.run(FIRST, "import cardlab\ndef f():\n    cardlab.cut([], 9)")
    assert reader.run(SECOND, "f()") == (
        "This cell, line 1\n----> 1 f()\n\n"
        "Another cell, line 3, in f\n      1 import cardlab\n      2 def f():\n"
        "----> 3     cardlab.cut([], 9)\n\n"
        "ValueError: Cannot cut at 9: the deck has 0 cards, so choose a number from 0 to 0."
    )
    for source, said in {
        "prnt(1)": "Did you mean: 'print'",
        "def f(): f()\nf()": "more calls",
        "%timeit 1": "only Jupyter knows it: %timeit 1",
        "%%writefile a.py": "belong to Jupyter",
        ">>> 6 * 7": "42",
        "import numpy": "standard library, cardlab and ipywidgets",
        "import turtle": "turtle is not available here",
        "import tkinter.ttk": "tkinter is not available here",
        "exit()": "still running",
    }.items():
        shown = reader.run(FIRST, source)
        assert said in shown and len(shown) < 700

    reader.press("Reset", FIRST)
    expect(reader.output(FIRST)).to_have_text("[7, 'Hearts']")


def test_an_endless_loop_is_stopped_and_honest_work_goes_on(revisit):
    reader = revisit("book/01-deck")
    stubborn = "n = 0\nwhile True:\n    try:\n        while True: n += 1\n    except: pass"
    reader.run(FIRST, LATE + stubborn)
    expect(notice(reader, FIRST)).to_contain_text("still running after 10 seconds")
    assert reader.run(SECOND, "n > 0") == "True"

    reader.start(FIRST, "import time\nprint('begun')\ntime.sleep(10.5)\nprint('done')")
    expect(reader.output(FIRST)).to_have_text("begun")
    reader.press("Keep going")
    expect(reader.output(FIRST)).to_contain_text("done")


def test_a_flood_is_stopped_unless_it_is_wanted(revisit):
    reader = revisit("book/01-deck")
    reader.run(FIRST, "for n in range(20_000): print(n)")
    expect(notice(reader, FIRST)).to_contain_text("printed more than")
    assert reader.run(SECOND, "n") == "10000"
    reader.press("Run with no limit")
    reader.wait(FIRST)
    assert reader.run(SECOND) == "19999"
    for flood in ["print('x' * 10**7)", "while True: display(1)"]:
        assert len(reader.run(FIRST, flood)) < 600_000
        expect(notice(reader, FIRST)).to_contain_text("printed more than")
    reader.run(FIRST, "import cardlab\nwhile True: display(cardlab.new_deck())")
    expect(notice(reader, FIRST)).to_contain_text("printed more than")
    assert 20 < reader.output(FIRST).locator("svg, img").count() < 100


def test_stop_always_works(visit):
    reader = visit("book/01-deck")
    with python_held_back(reader):
        reader.start(FIRST, "never = 1")
        reader.press("Stop", FIRST)
    assert reader.run(SECOND, "'never' in dir()") == "False"

    for source, ending in [
        ("kept = 1; print('go')\nwhile True: pass", "variables are still there"),
        ("import time; print('go'); time.sleep(99)", "variables are still there"),
        ("import time; print('go'); time.sleep(0.2); sum(range(10**15))", "restarting"),
    ]:
        reader.run(FIRST, "pass")
        reader.start(FIRST, source)
        expect(reader.output(FIRST)).to_have_text("go")
        reader.page.locator(".live-status").get_by_role("button", name="Stop").click()
        expect(notice(reader, FIRST)).to_contain_text(ending)
        assert reader.run(SECOND, "'kept' in dir()") == str(ending != "restarting")


def test_endless_recursion_is_an_error_and_not_a_crash(revisit):
    reader = revisit("book/01-deck")
    for source in RECURSIONS:
        assert "RecursionError" in reader.run(FIRST, f"import time; time.sleep(0.2); {source}")
    deep = "import functools; f = functools.cache(lambda n: n and f(n - 1) + 1); f(300)"
    assert reader.run(FIRST, deep) == "300"


def test_a_crash_is_survived(revisit):
    reader = revisit("book/01-deck")
    reader.run(FIRST, "import os; os.abort()")
    expect(notice(reader, FIRST)).to_contain_text("crashed")
    expect(notice(reader, FIRST)).to_contain_text("RuntimeError")
    assert reader.run(SECOND, "1 + 1") == "2"

    reader.run(FIRST, "import pagekernel.requests as kernel\ndel kernel._kernel._history")
    reader.run(SECOND)
    expect(notice(reader, SECOND)).to_contain_text("no attribute '_history'")
    expect(notice(reader, SECOND)).not_to_contain_text("memory")
    reader.complaints.clear()  # Pyodide logs its own death
    assert reader.run(SECOND) == "2"


def test_reset_stops_a_run_and_shows_only_the_books_result(revisit):
    reader = revisit("book/01-deck")
    reader.start(FIRST, "import time\nfor n in range(900):\n    print(n)\n    time.sleep(0.01)")
    expect(reader.output(FIRST)).to_contain_text("3")
    reader.press("Reset", FIRST)
    assert reader.run("unpack", "n < 899") == "True"
    expect(reader.output(FIRST)).to_have_text("[7, 'Hearts']")
    expect(notice(reader, FIRST)).to_have_count(0)
    expect(reader.cell(FIRST)).not_to_contain_text("before this edit")


@pytest.mark.parametrize(
    "loop",
    [
        "clear_output(wait=True); display(cards)",
        "box.value = cards._repr_svg_(); cards.reverse()",
    ],
)
def test_stop_gets_through_an_endless_stream_of_pictures(revisit, loop):
    reader = revisit("book/01-deck")
    start = "import cardlab, ipywidgets\nfrom IPython.display import clear_output\n"
    start += "cards, box = cardlab.new_deck(), ipywidgets.HTML()\ndisplay(box)\n"
    reader.start(FIRST, f"{start}while True: {loop}")
    expect(reader.output(FIRST).locator("svg")).to_have_count(1)
    reader.page.locator(".live-status").get_by_role("button", name="Stop").click()
    expect(notice(reader, FIRST)).to_contain_text("Stopped.")
    assert reader.run("court-cards", "len(globals()['cards'])") == "52"


def test_input(revisit):
    reader = revisit("book/01-deck")
    reader.start(FIRST, "input('Name? ').upper()")
    reader.page.get_by_label("Name?").fill("Ada")
    reader.page.keyboard.press("Enter")
    expect(reader.output(FIRST)).to_have_text("Name? Ada 'ADA'")
    reader.start(FIRST)
    reader.output(FIRST).get_by_role("button", name="Stop").click()
    expect(notice(reader, FIRST)).to_contain_text("Stopped")


def test_a_browser_in_which_python_cannot_wait(visit):
    def without_jspi(route):
        route.fulfill(response=(real := route.fetch()), body=NO_JSPI + real.text())

    reader = visit()  # which allows no service worker
    reader.context.add_init_script(NO_JSPI)
    reader.context.route("**/worker.js", without_jspi)
    reader.open("book/01-deck")
    assert 'name = "Ada"' in reader.run(FIRST, "input()")
    reader.run(FIRST, f"{LATE}n = 1\nwhile True: pass")
    expect(notice(reader, FIRST)).to_contain_text("variables are still there")
    assert reader.run(SECOND, "n") == "1"
    reader.press("Run with no limit")
    reader.page.locator(".live-status").get_by_role("button", name="Stop").click()
    expect(notice(reader, FIRST)).to_contain_text("restarting")
    assert reader.run(SECOND, "2") == "2"


def test_on_plain_http_in_a_room_python_hears_stop_and_input(room):
    reader = room.student().join("Ada").open("book/01-deck")
    assert reader.page.evaluate("[isSecureContext, 'SharedArrayBuffer' in self]") == [False, False]
    reader.start(FIRST, "kept = input('Name? ')\nwhile True: pass")
    reader.page.get_by_label("Name?").fill("Ada")
    reader.page.keyboard.press("Enter")
    reader.press("Keep going")
    reader.press("Stop", FIRST)
    expect(notice(reader, FIRST)).to_contain_text("Stopped. Your variables are still there")
    assert reader.run(SECOND, "globals()['kept']") == "'Ada'"


def test_without_jspi_or_a_service_worker_python_hears_the_page_through_the_rooms_server(room):
    reader = room.student()
    reader.context.add_init_script(NO_JSPI)
    sent = []
    reader.context.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    reader.context.route("**/relay?*serial=1&*", lambda route: route.fulfill(status=304), times=1)
    reader.open("book/01-deck").start(FIRST, "ascii([input(f'Name {n}? ') for n in range(2)])")
    typed = ['secret é♠🂡 "&#%\\', ""]
    for number, text in enumerate(typed):  # the first is lost on its way, and is sent again
        reader.page.get_by_label(f"Name {number}?").fill(text)
        reader.page.keyboard.press("Enter")
    expect(reader.output(FIRST)).to_contain_text(repr(ascii(typed)))
    assert any("/relay?" in each for each in sent) and not any("secret" in each for each in sent)

    reader.start(FIRST, "kept = 7\nwhile True: pass")
    reader.press("Keep going")
    reader.press("Stop", FIRST)
    expect(notice(reader, FIRST)).to_contain_text("Stopped. Your variables are still there")
    assert reader.run(SECOND, "globals()['kept']") == "7"


def test_without_jspi_python_hears_the_page_through_the_service_worker(visit):
    def answer(reader, text):
        reader.page.get_by_label("Name?").fill(text)
        reader.page.keyboard.press("Enter")

    reader = visit(service_workers="allow")
    # A worker that is given a mailbox uses it, though it has JSPI itself.
    reader.context.add_init_script(NO_JSPI)
    sent = []
    reader.context.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    other = copy.copy(reader)
    other.page = reader.context.new_page()
    twice = "ascii([input('Name? '), input('Name? ')])"
    reader.open("book/01-deck").start(FIRST, twice)
    expect(reader.page.get_by_label("Name?")).to_be_visible()
    # After a hard reload, a page is not under the service worker's control.
    tools = other.context.new_cdp_session(other.open("book/01-deck").page)
    with other.page.expect_navigation():
        tools.send("Page.reload", {"ignoreCache": True})
    assert other.page.evaluate("navigator.serviceWorker.controller") is None
    other.start(FIRST)
    expect(other.page.get_by_label("Name?")).to_be_visible()

    tools.send("ServiceWorker.enable")
    tools.send("ServiceWorker.stopAllWorkers")
    typed = ['secret é♠🂡 "&#%\\', ""]
    for text in typed:
        answer(reader, text)
    expect(reader.output(FIRST)).to_contain_text(repr(ascii(typed)))
    expect(other.output(FIRST)).not_to_contain_text("secret")
    other.output(FIRST).get_by_role("button", name="Stop").click()
    expect(notice(other, FIRST)).to_contain_text("Stopped.")
    assert any("mailbox" in each for each in sent) and not any("secret" in each for each in sent)

    # This Stop is never collected by the cell that it was meant for.
    deaf = "import _worker, time; _worker.ticking(False); end = time.time() + 2\n"
    reader.start(FIRST, f"{deaf}print('go', flush=True); display(1)\nwhile time.time() < end: pass")
    expect(reader.output(FIRST)).to_contain_text("go")
    reader.press("Stop", FIRST)
    reader.wait(FIRST)
    assert reader.run(SECOND, "import time; time.sleep(0.6); 'end' in dir()") == "True"

    patient = "import pagekernel.requests as k\nwhile not k._kernel._guard.patient: pass\n"
    reader.start(FIRST, f"{patient}print('no limit')\nwhile True: pass")
    reader.press("Keep going")
    expect(reader.output(FIRST)).to_have_text("no limit")
    reader.press("Stop", FIRST)
    expect(notice(reader, FIRST)).to_contain_text("Stopped. Your variables are still there")


def test_a_tick_at_any_moment_stops_only_the_work(revisit):
    """If it stopped the kernel's own code, Python would die."""
    start = """import signal, sys, pagekernel.guard as g, pagekernel.requests as k


def tick(*_):
    if next(calls) == moment: k._kernel._guard._deadline = 0; signal.raise_signal(signal.SIGINT)"""
    sweep = """seen = set()
for moment in range(120):
    calls = iter(range(10**6)); sys.setprofile(tick)
    ending = k._kernel._guarded('', int, False); sys.setprofile(None)
    seen.add((ending, sys.monitoring.get_events(g._TOOL)))"""
    reader = revisit("book/01-deck")
    # Under the guard's own file name, the sweep is not watched as this cell is.
    run = f"exec({start!r}); exec(compile({sweep!r}, g._do.__code__.co_filename, 'exec'))"
    assert reader.run(FIRST, f"{run}; sorted(seen)") == "[('ok', 0), ('time', 0)]"


def test_a_slow_check_is_not_taken_for_a_loop_that_never_ends(revisit):
    code = """import time, pagekernel.requests as k, cardlab_tutor.checker as checker


def slowly(*_, real=checker._shadowed):
    checker._shadowed = real
    k._kernel._guard._deadline = time.monotonic() + 2
    time.sleep(3)
    return real(*_)
def cut(deck, at): return deck[at:] + deck[:at]
checker._shadowed = slowly
from cardlab.practice import check
check(cut).status"""
    assert revisit("book/01-deck").run(FIRST, code) == "'passed'"


def test_a_tick_while_the_cell_is_suspended_stops_the_cell_and_not_python(revisit):
    """Pyodide then runs callbacks of its own, as it does whenever pictures are paced."""
    code = """import asyncio, signal, time, pagekernel.requests as k


kept = 52
def meanwhile():
    k._kernel._guard._deadline = 0
    signal.raise_signal(signal.SIGINT)
    time.sleep(0.01)
asyncio.get_event_loop().call_soon(meanwhile)
time.sleep(5)"""
    reader = revisit("book/01-deck")
    reader.run(FIRST, code)
    expect(notice(reader, FIRST)).to_contain_text("Your variables are still there")
    assert reader.run("court-cards", "globals()['kept']") == "52"


@pytest.mark.parametrize(
    ("missing", "answer", "reason"),
    [
        ("worker.js", {"status": 404}, "did not load"),
        ("wasm-*.xz", {"status": 404}, "the server answered 404"),
        ("cardlab-*.xz", {"body": "<p>Sign in to the wifi</p>"}, "it arrived damaged"),
        ("stdlib-*.xz", {"body": lzma.compress(b"cut short")[:-5]}, "it arrived damaged"),
    ],
    ids=["no worker", "no wasm", "another page", "cut short"],
)
def test_a_failed_load_says_what_to_do(visit, missing, answer, reason):
    reader = visit()
    reader.context.route(f"**/{missing}", lambda route: route.fulfill(**answer))
    reader.open("book/01-deck").run(FIRST)
    expect(reader.page.locator(".live-status")).to_contain_text("Check your connection")
    expect(reader.page.locator(".live-status")).to_contain_text(reason)
    expect(reader.output(FIRST)).to_have_text("[7, 'Hearts']")
    reader.complaints[:] = [said for said in reader.complaints if "404" not in said]

    reader.context.unroute(f"**/{missing}")
    reader.press("Try again")
    expect(reader.page.get_by_role("progressbar")).to_be_visible()
    assert reader.run(FIRST, "1 + 1") == "2"


def test_a_file_of_the_right_size_that_is_damaged_is_fetched_again(visit):
    def spoil(route):
        body = bytearray(route.fetch().body())
        body[len(body) // 2] ^= 1
        route.fulfill(body=bytes(body))

    reader = visit()
    reader.context.route("**/cardlab-*.xz", spoil, times=1)
    reader.open("book/01-deck").run(FIRST)
    expect(reader.page.locator(".live-status")).to_contain_text("it arrived damaged")
    assert reader.run(FIRST, "1 + 1") == "2"


def test_a_worksheet_fetches_python_once(visit):
    fetched, reader = [], visit()
    reader.context.route("**/*.xz", lambda r: (fetched.append(r.request.url), r.continue_()))
    reader.open("exercises/04-cutting")
    code = "import cardlab, inspect\nprint(inspect.getsource(cardlab.cut))"
    assert "def cut(" in reader.run("answer-cut", code)
    expect(reader.page.locator(".live-mark[title$='exercises pass']").first).to_be_attached()
    assert len(set(fetched)) == len(fetched) > 0


def test_a_page_opened_from_disk_says_what_to_do(visit, site):
    reader = visit()
    reader.page.goto((site.folder / "book/01-deck.html").as_uri())
    expect(reader.page.get_by_role("alert")).to_contain_text("python tasks.py serve")
    # The theme preloads its fonts in a way that browsers refuse from disk.
    reader.complaints[:] = [c for c in reader.complaints if "font" not in c and "ERR_F" not in c]


def test_the_keyboard_alone(visit):
    reader = visit("book/01-deck")
    keys = reader.page.keyboard
    reader.editor(FIRST).focus()
    keys.press("Tab")
    expect(reader.cell(FIRST).get_by_role("button", name="Run")).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.type("if True:\nx = 6\n")
    keys.press("Shift+Tab")
    keys.type("x * 7")
    keys.press("Shift+Enter")
    expect(reader.output(FIRST)).to_have_text("42")
    expect(reader.cell(FIRST).get_by_role("status")).to_have_text("Finished. 42")
    for key in ("Home", "Escape", "Tab"):
        keys.press(key)
    expect(reader.editor(FIRST)).not_to_be_focused()
