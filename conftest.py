"""Settings shared by the doctests, the tests and the notebooks."""

import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        # The quick subset keeps the eight chapters, and leaves out the other notebooks.
        if item.path.suffix == ".ipynb" and not item.path.match("book/0*"):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CARDLAB_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, which CARDLAB_NO_SKIPS forbids: {report.longrepr}"
    return report
