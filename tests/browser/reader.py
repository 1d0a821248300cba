"""Someone using the built book in a browser."""

import re

import nbformat
from playwright.sync_api import expect


class Reader:
    def __init__(self, context, address):
        self.context, self.address = context, address
        self.complaints = []
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), self._block)
        context.on("console", self._overhear)
        context.on("weberror", lambda failure: self.complaints.append(str(failure.error)))
        self.page = context.new_page()

    def _block(self, route):
        self.complaints.append(f"asked another host for {route.request.url}")
        route.abort()

    def _overhear(self, message):
        if message.type == "error":
            self.complaints.append(message.text)

    def open(self, name):
        self.page.goto(f"{self.address}/{name}.html")
        return self

    def cell(self, cell_id):
        return self.page.locator(f"#cell-{cell_id}")

    def editor(self, cell_id):
        return self.cell(cell_id).locator(".cm-content")

    def output(self, cell_id):
        return self.cell(cell_id).locator(".cell_output")

    def press(self, name, cell_id=None):
        place = self.cell(cell_id) if cell_id else self.page
        place.get_by_role("button", name=name, exact=True).first.click()

    def type(self, cell_id, source):
        self.editor(cell_id).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def start(self, cell_id, source=None):
        if source is not None:
            self.type(cell_id, source)
        self.press("Run", cell_id)

    def wait(self, cell_id):
        expect(self.cell(cell_id)).to_have_attribute("data-state", "idle")

    def run(self, cell_id, source=None):
        """The text of the cell's output, once it has run."""
        self.start(cell_id, source)
        self.wait(cell_id)
        return self.output(cell_id).text_content().strip()

    def download(self):
        """The path of the page's notebook, which must be a valid one."""
        with self.page.expect_download() as download:
            self.press("Download notebook")
        path = download.value.path()
        nbformat.validate(nbformat.read(path, 4))
        return path
