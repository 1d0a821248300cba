"""Someone using the built book in a browser."""

import re

import nbformat
from playwright.sync_api import expect

# What each cell shows, in a form that is the same for a stored output and a live one.
RESULTS = """() => Object.fromEntries([...document.querySelectorAll("div.cell")].map((cell) => [
  cell.id.replace("cell-", ""),
  [...cell.querySelectorAll(".cell_output > .output")].map((output) => {
    const all = (selector) => [...output.querySelectorAll(selector)].map((e) => e.textContent);
    if (output.matches(".live-widget, :has(.still)"))
      return all(".widget-button, .widget-label:not(label, span), .widget-html-content").join("|");
    // The theme gives each stored <pre> a tabindex.
    if (output.matches(".text_html"))
      return output.innerHTML.trim().replace(/ tabindex=".*?"/g, "");
    const text = output.textContent.trim();
    return output.matches(".traceback") ? text.split("\\n").at(-1) : text;
  }),
]))"""
TIMING = re.compile(r"\d+\.\d+ (?=seconds|times as long)")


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
        """Replace a cell's text, a key at a time."""
        keys = self.page.keyboard
        self.editor(cell_id).click()
        keys.press("ControlOrMeta+a")
        keys.press("Backspace")
        for number, line in enumerate(source.split("\n")):
            if number:
                keys.press("Enter")
                # The editor may have guessed at an indent, and the source has its own.
                if not self.source(cell_id).endswith("\n"):
                    keys.press("Shift+Home")
                    keys.press("Backspace")
            keys.type(line)
        assert self.source(cell_id) == source

    def source(self, cell_id):
        return self.cell(cell_id).locator(".live-printed").text_content()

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

    def results(self):
        """What every cell shows, by id."""
        shown = self.page.evaluate(RESULTS)
        return {cell: [TIMING.sub("", output) for output in shown[cell]] for cell in shown}

    def download(self):
        """The path of the page's notebook, which must be a valid one."""
        with self.page.expect_download() as download:
            self.press("Download notebook")
        path = download.value.path()
        nbformat.validate(nbformat.read(path, 4))
        return path
