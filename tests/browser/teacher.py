"""Someone at the teacher's desk."""

import csv
import io
import zipfile

from playwright.sync_api import expect

PAGE = "book/teachers/desk"


class Teacher:
    def __init__(self, page):
        self.page = page
        self.results = page.locator(".desk-results")
        self.dialog = page.locator("dialog")

    def choose(self, label, files):
        self.page.get_by_label(label, exact=True).set_input_files(files)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, name):
        self.button(name).click()

    def wait(self):
        expect(self.button("Mark")).to_have_attribute("aria-disabled", "false", timeout=240_000)

    def mark(self, handins, button="Mark"):
        self.choose("Hand-ins", handins)
        self.press(button)
        self.wait()

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        return download.value

    def report(self):
        """The files that Download marks gives, by name."""
        with zipfile.ZipFile(self.download("Download marks").path()) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def scores(self):
        rows = csv.DictReader(io.StringIO(self.report()["grades.csv"].decode("utf-8-sig")))
        return {row["student"]: row["score"] for row in rows}

    def term(self, title):
        """Each student's line of one class's term, without the totals."""
        rows = self.page.get_by_role("group", name=title, exact=True).locator("tbody tr").all()
        return [row.locator("th, td").all_text_contents()[:-3] for row in rows]

    def type(self, group, label, text):
        """Into a box of one answer, a key at a time."""
        box = self.page.get_by_role("group", name=group, exact=True).get_by_label(label)
        box.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        return box
