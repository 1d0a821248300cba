"""Settings shared by the doctests, the tests and the notebooks."""

import os

import pytest
from hypothesis import settings

from tools import keyboard

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def is_slow_notebook(path):
    """The quick subset keeps the eight chapters, and leaves out the other notebooks."""
    return path.suffix == ".ipynb" and not path.match("book/0*")


def pytest_ignore_collect(collection_path, config):
    """Even reading what the quick subset leaves out would take each worker seconds."""
    is_slow = is_slow_notebook(collection_path) or collection_path.match("tests/browser")
    return True if is_slow and config.option.markexpr == "not slow" else None


def pytest_collection_modifyitems(items):
    for item in items:
        if is_slow_notebook(item.path):
            item.add_marker("slow")
    long = {item.path for item in items if item.get_closest_marker("slow")}

    def turn(path):
        """A worker takes a file at a time. With the short ones last, they finish together."""
        if path.match("tests/browser/test_every_page.py"):
            return 0  # whose worker builds the site
        if path.match("tests/browser/*"):
            return 2
        if path.match("tests/live/*"):
            return 3  # which must not bundle the scripts while that build does
        return 1 if path in long and path.suffix == ".py" else 4

    def shares_a_page(item):
        return "revisit" in getattr(item, "fixturenames", ())

    items.sort(key=lambda item: (turn(item.path), item.path, shares_a_page(item)))


def run_silently(kernel, code):
    if code:
        kernel.await_reply(kernel.kc.execute(code, silent=True), timeout=60)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """nbval has no keyboard, and would leave a notebook's files in the project."""
    if not (kernel := getattr(item.parent, "kernel", None)):
        return (yield)
    before, after = keyboard.around(item.cell)
    run_silently(kernel, keyboard.IN_A_SCRATCH_FOLDER if item.cell_num == 0 else "")
    run_silently(kernel, before)
    try:
        return (yield)
    finally:
        run_silently(kernel, after)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CARDLAB_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CARDLAB_NO_SKIPS forbids: {report.longrepr}"
    return report
