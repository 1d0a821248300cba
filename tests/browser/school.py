"""A teacher and students in a room, each at a computer of their own."""

import re

from playwright.sync_api import expect

from tests.browser.reader import Reader
from tests.browser.teacher import Teacher

# The browser logs these whenever the room says no, or the network is down.
EXPECTED = re.compile(r"Failed to load resource: (net::ERR_|.* status of (401|403|409|413|507) )")


class Pupil(Reader):
    def knock_at(self, name):
        """Go to the students' link, and type a name."""
        self.page.goto(self.address)
        self.page.get_by_label("Your name").fill(name)
        self.press("Join")
        return self

    def join(self, name, code=""):
        self.knock_at(name)
        if code:
            expect(self.page.get_by_label("Your code")).to_be_focused()
            self.page.keyboard.type(f"{code.lower()}\n")
        return self.is_in(name)

    def is_in(self, name):
        self.sees(f"You are in the room as {name}.")
        self.code = self.page.locator(".room-code").text_content()
        return self

    def sees(self, words):
        expect(self.page.locator("article")).to_contain_text(words, use_inner_text=True)

    def follow(self, link):
        self.page.locator("article").get_by_role("link", name=link).first.click()
        return self

    def has(self, cell_id, source):
        expect(self.cell(cell_id).locator(".live-printed")).to_have_text(source)

    def is_kept(self):
        expect(self.page.locator(".room-strip")).to_contain_text("Kept in the room")

    def hand_in(self):
        self.press("Hand in")
        expect(self.page.locator(".room-handed")).to_have_text(re.compile(r"^Handed in[^.]*\.$"))

    def feedback(self, title):
        self.page.goto(self.address)
        self.press(f"Read my feedback on {title}")
        return self.page.frame_locator("dialog iframe").locator("main")


class AtTheBoard(Teacher):
    def sees(self, words, where="#board"):
        expect(self.page.locator(where)).to_contain_text(words, use_inner_text=True)

    def square(self, name, exercise, state):
        found = self.button(f"{name}, {exercise}: {state}")
        expect(found).to_be_visible()
        return found

    def fill(self, label, text):
        self.dialog.get_by_label(label).last.fill(text)

    def confirm(self, button):
        self.dialog.last.get_by_role("button", name=button, exact=True).click()

    def set_from_the_book(self, title):
        self.press("Set work")
        self.page.get_by_role("combobox", name="A worksheet from the book").select_option(
            label=title
        )
        self.press("Set this worksheet")
        expect(self.button("Lesson")).to_have_attribute("aria-pressed", "true")

    def set_own(self, name, text, button="Set it as a worksheet", *answers):
        self.press("Set work")
        self.choose("Open a file to edit", {"name": name, "mimeType": "", "buffer": text.encode()})
        self.sees("Ready to set")
        self.press(button)
        for answer in answers:
            self.confirm(answer)
        expect(self.button("Lesson")).to_have_attribute("aria-pressed", "true", timeout=120_000)

    def mark(self):
        self.press("Mark")
        self.wait()


class School:
    def __init__(self, server, computer):
        self.server, self.computer, self.readers = server, computer, []
        self.address = f"http://room.test:{server.port}"

    def student(self):
        self.readers.append(Pupil(self.computer(), self.address))
        return self.readers[-1]

    def teacher(self):
        page = self.student().page
        page.goto(self.server.teachers_link)
        return AtTheBoard(page)

    @property
    def complaints(self):
        said = (each for reader in self.readers for each in reader.complaints)
        return [each for each in said if not EXPECTED.match(each)]
