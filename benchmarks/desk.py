"""The teacher's desk against nbgrader, on the hand-ins of `grading`: python -m benchmarks.desk

Each time runs from opening the page, with nothing cached, until the marks have been downloaded.
The time for the smaller class is the median of three. Memory is that of all Chromium's processes,
and is measured on Linux, in other runs, since reading it slows them.
"""

import argparse
import os
import shutil
import statistics
import tempfile
import threading
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.grading import TESTS, ensure_right, hand_in, nbgrader
from tasks import ROOT
from tools import chromium
from tools.site import build, serving

# A timer that should fire every 20 ms is late by as long as the page could not answer a key.
PULSE = """() => {
  let last = performance.now();
  window.pauses = [];
  setInterval(() => pauses.push(-last + (last = performance.now()) - 20), 20);
}"""
# Playwright's own waiting looks only twice a second.
MARKED = """async () => {
  while (!document.querySelector(".desk-results:not([hidden], [inert])"))
    await new Promise((resume) => setTimeout(resume, 20));
}"""


def megabytes(pid: str) -> float:
    """That process's share of memory, with its descendants'."""
    total = 0.0
    with suppress(OSError, IndexError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            total += sum(map(megabytes, (task / "children").read_text().split()))
        if "chrom" in Path(f"/proc/{pid}/cmdline").read_text().partition("\0")[0]:
            total += (
                int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
                / 1024
            )
    return total


@contextmanager
def memory_samples() -> Iterator[list[float]]:
    samples, stop = [0.0], threading.Event()

    def sample() -> None:
        while not stop.wait(1):
            samples.append(megabytes(str(os.getpid())))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        stop.set()


def desk(playwright: Playwright, address: str, folder: Path, students: int) -> float:
    archive = shutil.make_archive(
        str(folder / f"class-{students}"), "zip", hand_in(folder, students)
    )
    if not (browser := chromium.launch(playwright)):
        raise SystemExit(chromium.MISSING)
    with browser:
        page, start = browser.new_page(), time.perf_counter()
        page.goto(f"{address}/_build/html/book/teachers/desk.html")
        page.evaluate(PULSE)
        page.get_by_label("Hand-ins").set_input_files(archive)
        page.get_by_text("More choices").click()
        page.get_by_label("Only these exercises").fill(",".join(TESTS))
        page.get_by_role("button", name="Mark", exact=True).click()
        page.evaluate(MARKED)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download marks").click()
        with zipfile.ZipFile(download.value.path()) as report:
            seconds = time.perf_counter() - start
            ensure_right(report.read("grades.csv"), students)
        pause = page.evaluate("Math.max(...pauses)")
    print(f"the desk, {students}: {seconds:6.1f} s  longest pause {pause:.0f} ms", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs=2, default=[30, 300], metavar="N")
    parser.add_argument("--built", action="store_true", help="use the site that is in _build")
    options = parser.parse_args()
    few, many = options.students
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if not options.built:
            build(folder).check_returncode()
        with serving(ROOT if options.built else folder) as address, sync_playwright() as playwright:
            small = statistics.median(desk(playwright, address, folder, few) for _ in range(3))
            large = desk(playwright, address, folder, many)
            for students in (few, many):
                with memory_samples() as memory:
                    desk(playwright, address, folder, students)
                print(f"with memory measured: at most {max(memory):.0f} MB", flush=True)
        print(f"{many} take {large / small:.1f} x as long as {few}", flush=True)
        theirs = nbgrader(folder, few)
        print(f"nbgrader, {few}: {theirs:6.1f} s  the desk takes {small / theirs:.2f} of that")


if __name__ == "__main__":
    main()
