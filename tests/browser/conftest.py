import os
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from live.extension.runtime import find_node
from tasks import STUDENTS_SITE
from tests.browser.profiles import FLAGS, Profiles
from tests.browser.reader import Reader
from tests.browser.school import School
from tools import chromium, students
from tools.room import RunningRoom
from tools.site import ROOT, build, serving

expect.set_options(timeout=30_000)

SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = chromium.launch(playwright, FLAGS)
        if found is None:
            pytest.skip(chromium.MISSING)
        yield found
        found.close()


def shared_folder(tmp_path_factory):
    """Parallel workers share one build."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


def built_once(tmp_path_factory):
    folder = shared_folder(tmp_path_factory)
    with FileLock(folder / "site.lock"):
        if not (folder / "built").exists():
            built = build(folder)
            assert built.returncode == 0, built.stdout + built.stderr
            (folder / "built").touch()
    return folder


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """A fresh build, served under a sub-path by a plain static server."""
    if not find_node():
        pytest.skip("the live pages need Node.js 20 or later to be built")
    folder = ROOT if os.environ.get("CARDLAB_BUILT") else built_once(tmp_path_factory)
    with serving(folder) as address:
        yield SimpleNamespace(address=f"{address}/_build/html", folder=folder / "_build/html")


@pytest.fixture(scope="package")
def edition(tmp_path_factory):
    """The students' edition."""
    if os.environ.get("CARDLAB_BUILT"):
        return SimpleNamespace(folder=STUDENTS_SITE)
    if not find_node():
        pytest.skip("the live pages need Node.js 20 or later to be built")
    folder = shared_folder(tmp_path_factory)
    with FileLock(folder / "site.lock"):
        if not (folder / "students").exists():
            students.main(folder / "students")
    return SimpleNamespace(folder=folder / "students")


@pytest.fixture
def room(edition, browser, tmp_path):
    """A room that is running, with ways to come to it. Any complaint fails the test."""
    with RunningRoom(edition.folder, tmp_path / "room") as server, ExitStack() as computers:
        yield (school := School(server, lambda: computers.enter_context(browser.new_context())))
    assert school.complaints == []


@pytest.fixture(scope="package")
def profiles(browser, site):
    return Profiles(browser, site)


@pytest.fixture
def saving_data():
    """With this, `visit` gives browsers that start Python at the first Run, not the first key."""


@pytest.fixture
def visit(browser, profiles, site, left_open, request):
    """Makes readers, each with a browser profile of their own. Any complaint fails the test."""
    readers = []
    left_open.in_use.close()  # its profile is the warmest
    left_open.name = None

    def new_reader(name=None, viewport=None, color_scheme=None, **settings):
        if settings:
            # Otherwise each would fetch the whole book. test_offline.py allows them.
            settings = {"service_workers": "block"} | settings
            context = in_use.enter_context(browser.new_context(**settings))
        else:
            context = in_use.enter_context(profiles.lend())
        if "saving_data" in request.fixturenames:
            context.add_init_script(SAVE_DATA)
        readers.append(reader := Reader(context, site.address, viewport, color_scheme))
        return reader.open(name) if name else reader

    with ExitStack() as in_use:
        yield new_reader
    assert [complaint for reader in readers for complaint in reader.complaints] == []


@pytest.fixture(scope="module")
def left_open():
    with ExitStack() as in_use:
        yield SimpleNamespace(name=None, reader=None, in_use=in_use)


@pytest.fixture
def revisit(profiles, site, left_open, request):
    """Like `visit`, but the page stays open for the file's next test, with its Python running.

    Each edited cell is reset in between. A test that uses this must not care what has been run.
    """

    def reader_at(name):
        if left_open.name != name:
            left_open.in_use.close()
            context = left_open.in_use.enter_context(profiles.lend())
            left_open.reader = Reader(context, site.address).open(name)
        left_open.name = None  # until this test has passed
        asked.append(name)
        return left_open.reader

    asked, failures = [], request.session.testsfailed
    yield reader_at
    if asked and request.session.testsfailed == failures:
        left_open.reader.reset_every_cell()
        assert left_open.reader.complaints == []
        left_open.name = asked[-1]
