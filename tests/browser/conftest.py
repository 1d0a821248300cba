import pytest
from playwright.sync_api import expect, sync_playwright

from tools import chromium

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = chromium.launch(playwright)
        if found is None:
            pytest.skip(chromium.MISSING)
        yield found
        found.close()
