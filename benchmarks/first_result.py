"""The first result, against another build: python -m benchmarks.first_result OTHER_SITE

The two take turns, each time in a new browser with nothing cached. Run a build first.
"""

import argparse
import itertools
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.live_page import FLIP, PRESS, RUN
from tasks import SITE
from tools import chromium, site

PRESSES = {"Run": ("01-deck", RUN), "Flip": ("08-war-table", FLIP)}
MEGABITS_A_SECOND = {"on this computer": 0, "at 100 Mbit/s": 100, "at 20 Mbit/s": 20}


def milliseconds(browser: Browser, address: str, button: str, megabits: int) -> float:
    page, (name, press) = browser.new_page(), PRESSES[button]
    if rate := megabits * 125_000:
        link = {"latency": 10, "downloadThroughput": rate, "uploadThroughput": rate}
        session = page.context.new_cdp_session(page)
        session.send("Network.emulateNetworkConditions", {"offline": False, **link})
    page.goto(f"{address}/book/{name}.html")
    return float(page.evaluate(PRESS, press)[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the folder of another built book")
    parser.add_argument("--repeats", type=int, default=9)
    options = parser.parse_args()
    with site.serving(SITE) as ours, site.serving(options.other) as theirs, sync_playwright() as pw:
        for (link, megabits), button in itertools.product(MEGABITS_A_SECOND.items(), PRESSES):
            times = defaultdict(list)
            for turn in range(options.repeats):
                for address in (ours, theirs) if turn % 2 else (theirs, ours):
                    with chromium.launch(pw) or sys.exit(chromium.MISSING) as browser:
                        times[address].append(milliseconds(browser, address, button, megabits))
            mine, other = (statistics.median(times[each]) for each in (ours, theirs))
            said = f"{mine:.0f} ms against {other:.0f}, or {mine / other:.2f} x"
            print(f"first {button}, {link}: {said}", flush=True)


if __name__ == "__main__":
    main()
