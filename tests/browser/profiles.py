"""Browser profiles that pass from test to test, with their caches warm and their storage empty.

A new profile costs a test more than its own work does: most of it goes on compiling Pyodide.
"""

from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from live.extension.runtime import LIVE

# Chromium heeds only the last list of features, so this one replaces Playwright's.
UNUSED = [
    *("AimEnabled", "BackForwardCache", "HttpsUpgrades", "LensOverlay", "MediaRouter"),
    *("OptimizationHints", "PaintHolding", "RenderDocument", "SpareRendererForSitePerProcess"),
    *("Translate", "WebUIOmniboxAimPopup", "WebUIOmniboxPopup"),
]
FLAGS = [
    # Routing requests would do this too, but it turns the cache off. Reader reports the failure.
    # A room is tried as room.test, since a browser takes 127.0.0.1 for a secure address.
    "--host-resolver-rules=MAP room.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Compiled WebAssembly is shared only within a process.
    "--process-per-site",
    f"--disable-features=IsolateSandboxedIframes,{','.join(UNUSED)}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-smooth-scrolling",
]
# While this module lives, whoever compiles the same bytes is given its machine code.
HOLD_PYODIDE = """async () => {
  self.held = await WebAssembly.compile(await (await fetch("holder.wasm")).arrayBuffer());
}"""


class Profiles:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site
        self.spare = []

    @contextmanager
    def lend(self):
        holder = self.spare.pop() if self.spare else self._holder()
        loan = Loan(holder)
        yield loan
        loan.end()
        self.spare.append(holder)

    def _holder(self):
        """The tab that keeps a new profile's process alive."""
        page = self.browser.new_context(service_workers="block").new_page()
        page.route("**/holder", lambda route: route.fulfill(content_type="text/html"))
        page.goto(f"{self.site.address}/holder")
        wasm = LIVE / "node_modules/pyodide/pyodide.asm.wasm"
        page.route("**/holder.wasm", lambda route: route.fulfill(path=wasm))
        page.evaluate(HOLD_PYODIDE)
        return page


class Loan:
    """A browser context, which takes back whatever a test has added to it."""

    def __init__(self, holder):
        self._holder, self._context = holder, holder.context
        self._undo, self._origins = ExitStack(), set()
        self._tools = self._context.new_cdp_session(holder)
        self.on("framenavigated", self._note_origin)

    def __getattr__(self, name):
        return getattr(self._context, name)

    def _note_origin(self, frame):
        if frame.url.startswith("http"):
            self._origins.add(f"http://{urlsplit(frame.url).netloc}")

    @property
    def pages(self):
        return [page for page in self._context.pages if page != self._holder]

    def on(self, event, listener):
        self._context.on(event, listener)
        self._undo.callback(self._context.remove_listener, event, listener)

    def add_init_script(self, *arguments, **options):
        self._undo.enter_context(self._context.add_init_script(*arguments, **options))

    def route(self, *arguments, **options):
        self._context.route(*arguments, **options)
        self._undo.callback(self._tools.send, "Network.clearBrowserCache")
        self._undo.callback(self._context.unroute_all, behavior="ignoreErrors")

    def close(self):
        for page in self.pages:
            page.close()

    def end(self):
        self.close()
        self._undo.close()
        for origin in self._origins:
            self._tools.send(
                "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"}
            )
        self._tools.detach()
        assert self._holder.evaluate("localStorage.length") == 0
