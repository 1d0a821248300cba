"""Someone using the built book in a browser."""

import json
import re
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect

# What each cell shows, in a form that is the same for a stored output and a live one.
RESULTS = """(cells) => Object.fromEntries([...document.querySelectorAll(cells)].map((cell) => [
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
PASTE = """(editor, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  editor.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""
TURN_TO = """async (address) => {
  const other = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const [old, next] = [document, other].map((each) => each.querySelector("article.bd-article"));
  for (const code of next.querySelectorAll("pre")) code.tabIndex = 0; // as the theme does
  const images = [...next.querySelectorAll("img")];
  for (const image of images) image.src = new URL(image.getAttribute("src"), address);
  old.replaceWith(next);
  await Promise.all(images.map((image) => image.decode()));
}"""
RESET_EVERY_CELL = """() => {
  for (const button of document.querySelectorAll("div.cell button:not([hidden])"))
    if (button.textContent === "Reset") button.click();
}"""
UNDER_MORE = ("Restart Python", "Show the set-up", "Clear my work")
ELSEWHERE = re.compile(r"https?://(?!(127\.0\.0\.1|room\.test)[:/])")
TIMING = re.compile(r"\d+\.\d+ (?=seconds|times as long)")


class Reader:
    def __init__(self, context, address, viewport=None, color_scheme=None):
        self.context, self.address = context, address
        self.complaints = []
        context.on("requestfailed", self._notice_other_hosts)
        context.on("console", self._overhear)
        context.on("weberror", lambda failure: self.complaints.append(str(failure.error)))
        self.page = context.new_page()
        if viewport:
            self.page.set_viewport_size(viewport)
        if color_scheme:
            self.page.emulate_media(color_scheme=color_scheme)
        # Even with no screen, drawing the tab bar and its spinner is a quarter of a page's cost.
        tools = context.new_cdp_session(self.page)
        window = tools.send("Browser.getWindowForTarget")
        tools.send("Browser.setWindowBounds", window | {"bounds": {"windowState": "fullscreen"}})

    def _notice_other_hosts(self, request):
        """The browser can reach none. What the page's own policy stopped was never asked for."""
        if ELSEWHERE.match(request.url) and request.failure != "csp":
            self.complaints.append(f"asked another host for {request.url}")

    def _overhear(self, message):
        # Chromium asks for this by itself, on a page that names no icon.
        if message.type == "error" and not message.location["url"].endswith("/favicon.ico"):
            self.complaints.append(message.text)

    def open(self, name):
        self.page.goto(f"{self.address}/{name}.html")
        return self

    def turn_to(self, name):
        """Put that page's article in place of this one's. It is quick, but runs no script."""
        self.page.evaluate(TURN_TO, f"{self.address}/{name}.html")
        return self

    def cell(self, cell_id):
        return self.page.locator(f"#cell-{cell_id}")

    def editor(self, cell_id):
        return self.cell(cell_id).locator(".cm-content")

    def output(self, cell_id):
        return self.cell(cell_id).locator(".cell_output")

    def press(self, name, cell_id=None):
        place = self.cell(cell_id) if cell_id else self.page
        if name in UNDER_MORE:
            place.get_by_text("More", exact=True).click()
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

    def paste(self, cell_id, source):
        """Replace a cell's text at once, which is far cheaper where the keys are not the point."""
        self.editor(cell_id).press("ControlOrMeta+a")
        self.editor(cell_id).evaluate(PASTE, source)
        assert self.source(cell_id) == source

    def source(self, cell_id):
        return self.cell(cell_id).locator(".live-printed").text_content()

    def start(self, cell_id, source=None):
        if source is not None:
            (self.paste if source else self.type)(cell_id, source)
        self.press("Run", cell_id)

    def wait(self, cell_id):
        expect(self.cell(cell_id)).to_have_attribute("data-state", "idle")

    def run(self, cell_id, source=None):
        """The text of the cell's output, once it has run."""
        self.start(cell_id, source)
        self.wait(cell_id)
        return self.output(cell_id).text_content().strip()

    def reset_every_cell(self):
        self.page.evaluate(RESET_EVERY_CELL)
        expect(self.page.locator("div.cell:not([data-state=idle])")).to_have_count(0)

    def results(self, selector="div.cell"):
        """What every cell shows, by id."""
        shown = self.page.evaluate(RESULTS, selector)
        return {cell: [TIMING.sub("", output) for output in shown[cell]] for cell in shown}

    def download(self, button="Download notebook"):
        """The path of the file that a button gives. A notebook must be a valid one."""
        with self.page.expect_download() as download:
            self.press(button)
        path = download.value.path()
        path = path.rename(
            Path(tempfile.mkdtemp(dir=path.parent), download.value.suggested_filename)
        )
        if path.suffix == ".ipynb":
            nbformat.validate(json.loads(path.read_text("utf-8")))
        return path

    def choose(self, *paths):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open notebook")
        chooser.value.set_files(paths)

    def open_file(self, path, *answers):
        """Open a file, and press these buttons in answer to any questions."""
        with self.page.expect_navigation():
            self.choose(path)
            for answer in answers:
                self.press(answer)
        return self

    def take_in(self, path, *answers):
        """Open a file that is not yet known for this student's, and say that it is."""
        self.open_file(path)
        with self.page.expect_navigation():
            for answer in ["This is my work", *answers]:
                self.press(answer)
        return self

    def new_tab(self):
        """Which begins another sitting."""
        old, self.page = self.page, self.context.new_page()
        self.page.goto(old.url)
        old.close()
        return self

    def history(self, cell_id):
        self.press("History", cell_id)
        texts = self.page.get_by_role("dialog").locator("pre").all_text_contents()
        self.press("Close")
        return texts

    def answer(self, text):
        """Type into the question that is being asked, and press Enter."""
        expect(self.page.get_by_role("dialog").get_by_role("textbox")).to_be_focused()
        self.page.keyboard.type(f"{text}\n")

    def become(self, name):
        self.press("Change student")
        with self.page.expect_navigation():
            self.answer(name)

    def add(self, source, below=None):
        """Add a cell, and give its id."""
        self.press("Add cell", below)
        focused = "document.activeElement.closest('div.cell').id"
        cell_id = self.page.evaluate(focused).removeprefix("cell-")
        self.paste(cell_id, source)
        return cell_id

    def sources(self):
        return self.page.locator(".live-printed").all_text_contents()

    def stored(self):
        return self.page.evaluate("({...localStorage})")

    def own(self, key):
        """The name under which this copy of the book stores a key."""
        return f"{urlsplit(self.address).path}/ {key}"
