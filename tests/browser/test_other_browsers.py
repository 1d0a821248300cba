"""The everyday things, in Firefox and in Safari's engine as well as in Chromium."""

import string

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from selenium.common.exceptions import (
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tools import other_browsers
from tools.room import RunningRoom
from tools.site import serving

pytestmark = pytest.mark.slow

FIRST, SECOND = "card-as-list", "cheat-with-list"
RECURSIONS = [
    "A = type('A', (), {'__repr__': lambda self: f'{self!r}'}); A()",
    "import functools; f = functools.cache(lambda n: f(n + 1)); f(0)",
    "A = type('A', (), {'__getattr__': lambda self, name: self.other}); A().x",
    "f = lambda n: sorted([n], key=f); f(0)",
]


class Visitor:
    """What `Reader` is to Playwright, as far as these tests need."""

    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def open(self, name):
        self.driver.get(f"{self.address}/{name}.html")
        return self

    def until(self, condition, *passing):
        patience = WebDriverWait(self.driver, 240, 0.05, [StaleElementReferenceException, *passing])
        return patience.until(lambda _: condition())

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return self.driver.execute_script(script, selector) or ""  # None while a page is loading

    def sees(self, words, selector):
        self.until(lambda: words in self.text(selector))

    def click(self, path):
        script = "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"

        def attempt():
            element = self.driver.find_element(By.XPATH, path)
            self.driver.execute_script(script, element)
            element.click()
            return True

        self.until(attempt, ElementNotInteractableException)

    def press(self, name, cell):
        self.click(f"//*[@id='cell-{cell}']//button[normalize-space()='{name}']")

    def type(self, cell, text):
        self.click(f"//*[@id='cell-{cell}']//*[@role='textbox']")
        keys = ActionChains(self.driver, duration=0)
        keys.key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        keys.send_keys(text.replace("\n", Keys.ENTER)).perform()

    def run(self, cell, text):
        self.type(cell, text)
        keys = ActionChains(self.driver, duration=0)
        keys.key_down(Keys.SHIFT).send_keys(Keys.ENTER).key_up(Keys.SHIFT).perform()

    def answer(self, text):
        box = self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, ".live-question input"))
        self.driver.execute_script("arguments[0].value = arguments[1]", box, text)
        box.send_keys(Keys.ENTER)

    def shows(self, words, cell):
        self.sees(words, f"#cell-{cell}[data-state=idle] .cell_output")


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def visitor(request, site):
    try:
        with getattr(other_browsers, request.param)() as driver:
            driver.set_window_size(1200, 900)
            yield Visitor(driver, site.address)
    except other_browsers.Missing as missing:
        pytest.skip(str(missing))


def test_from_a_first_visit_to_another_with_the_server_gone(visitor, site):
    with serving(site.folder) as address:  # another port, so the browser has never been here
        visitor = Visitor(visitor.driver, address).open("book/01-deck")
        visitor.run(FIRST, "ascii(input('Hit? '))")
        visitor.answer("é♠🂡")
        visitor.shows(r"\\xe9\\u2660\\U0001f0a1", FIRST)

        visitor.run(FIRST, "6000/6")
        visitor.shows("1000.0", FIRST)
        visitor.run(FIRST, "kept = 7; print('go')\nwhile True: pass")
        visitor.sees("go", f"#cell-{FIRST} .cell_output")
        visitor.click("//button[normalize-space()='Keep going']")
        visitor.press("Stop", FIRST)
        visitor.sees("Stopped. Your variables are still there", f"#cell-{FIRST} .live-notice")
        visitor.run(SECOND, "kept * 6")
        visitor.shows("42", SECOND)

        for number, source in enumerate(RECURSIONS):  # each is an error, and not a crash
            visitor.run(FIRST, f"print('try {number}'); {source}")
            visitor.shows(f"try {number}", FIRST)
            assert "RecursionError" in visitor.text(f"#cell-{FIRST} .cell_output")

        every_key = string.ascii_letters + string.digits + string.punctuation + " ."
        visitor.type(FIRST, every_key)
        visitor.sees("available offline", ".live-offline")
    visitor.open("book/01-deck")  # Firefox reloads from the network when WebDriver asks
    assert visitor.text(f"#cell-{FIRST} .live-printed") == every_key
    visitor.run(FIRST, "int(input()) * 6")
    visitor.answer("7")
    visitor.shows("42", FIRST)


def test_an_answer_is_checked(visitor):
    answer = "def cut(deck, at): return deck[at:] + deck[:{}]\ncheck(cut)"
    visitor.open("exercises/04-cutting").run("answer-cut", answer.format("at + 1"))
    visitor.shows("cut is not right yet", "answer-cut")
    visitor.run("answer-cut", answer.format("at"))
    visitor.shows("cut passes", "answer-cut")
    visitor.shows("1 of 7 passed", "progress")


def test_a_notebook_opens_on_the_workbench(visitor, tmp_path):
    cells = [new_markdown_cell("*Hello*"), new_code_cell("6 * 7", id="sum")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "a.ipynb")
    chooser = visitor.open("book/workbench").driver.find_element(By.CSS_SELECTOR, "[type=file]")
    visitor.driver.execute_script("arguments[0].hidden = false", chooser)
    chooser.send_keys(str(tmp_path / "a.ipynb"))
    visitor.sees("Hello", ".live-prose em")
    visitor.press("Run", "sum")
    visitor.shows("42", "sum")


def test_war_is_played_to_its_end(visitor):
    visitor.open("book/index").press("Flip", "welcome-game")
    visitor.sees("Round 1", ".live-widget .war-caption")
    visitor.press("Autoplay", "welcome-game")
    visitor.until(lambda: visitor.text(".live-widget .war-caption") != "Round 1")
    visitor.press("Skip to the end", "welcome-game")
    visitor.sees("Computer won the game!", "#cell-welcome-game .live-widget")


def test_joining_input_and_handing_in_work_in_a_room(visitor, edition, tmp_path):
    with RunningRoom(edition.folder, tmp_path) as room:
        pupil = Visitor(visitor.driver, room.students_link.rstrip("/")).open("book/room")
        box = pupil.until(lambda: pupil.driver.find_element(By.CSS_SELECTOR, ".room-door input"))
        box.send_keys("Ada Ash" + Keys.ENTER)
        pupil.sees("You are in the room as Ada Ash", "article")
        pupil.open("exercises/04-cutting").run("answer-cut", "int(input()) * 6")
        pupil.answer("7")
        pupil.shows("42", "answer-cut")
        assert pupil.driver.execute_script("return navigator.serviceWorker.controller") is None
        pupil.click("//button[normalize-space()='Hand in']")
        pupil.sees("Handed in", ".room-handed")
        id = room.teacher("board", chosen="")["shown"]["id"]
        assert "int(input()) * 6" in room.teacher("get_handins", id=id)["files"][0][1]
    if pupil.driver.execute_script("return 'Suspending' in WebAssembly"):
        return
    # With the server gone, code still runs, and a question does not wait for ever.
    pupil.run("answer-cut", "import time; time.sleep(0.3); input()")
    pupil.shows("the computer that serves the book has stopped", "answer-cut")
