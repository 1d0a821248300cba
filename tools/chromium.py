"""Finds and starts a browser for the tests and the benchmarks."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, Playwright

MISSING = (
    "no Chromium found: install one, or run 'playwright install chromium', "
    "or set CARDLAB_CHROMIUM to its path"
)
# Otherwise each new window spends a second of processor on menus that nobody will see.
_NO_ADDRESS_BAR = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding"


def launch(playwright: Playwright, flags: Sequence[str] = (_NO_ADDRESS_BAR,)) -> Browser | None:
    """A headless Chromium, or None if this machine has none."""
    places = [
        os.environ.get("CARDLAB_CHROMIUM"),
        *(shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome")),
        playwright.chromium.executable_path,
    ]
    for place in places:
        if place and Path(place).exists():
            return playwright.chromium.launch(executable_path=place, args=flags)
    return None
