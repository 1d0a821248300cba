import os
import re
import shutil

import nbformat
import pytest
import yaml

from live.extension.students import SWITCH, adapt, contents
from tools import site
from tools.refresh import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def small_book(tmp_path):
    """Builds the project's own configuration around one page, with no Node to be found."""
    shutil.copy(ROOT / "_config.yml", tmp_path)
    shutil.copytree(ROOT / "live/extension", tmp_path / "live/extension")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: page\n")

    def build_page(*cells):
        cells = [nbformat.v4.new_markdown_cell("# Title"), *cells]
        about = {"language_info": {"name": "python"}}
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata=about), tmp_path / "page.ipynb"
        )
        return site.build(tmp_path, cwd=tmp_path, env=os.environ | {"PATH": ""})

    return build_page


def test_without_node_the_book_is_readable_and_says_what_node_adds(small_book, tmp_path):
    built = small_book(nbformat.v4.new_code_cell("1 + 1"))
    assert built.returncode == 0, built.stderr
    assert len([line for line in built.stdout.splitlines() if "Node" in line]) == 1
    assert "page.js" not in (tmp_path / "_build/html/page.html").read_text("utf-8")
    assert all((tmp_path / "_build/html" / name).is_file() for name in ("serve.py", ".nojekyll"))

    # If a second build changed its styles' addresses, a returning reader would fetch every page.
    def links():
        page = (tmp_path / "_build/html/page.html").read_text("utf-8")
        return re.findall(r'<link rel="stylesheet"[^>]*>', page)

    first = links()
    assert small_book().returncode == 0
    assert links() == first != []


def test_a_dead_link_and_a_stored_callback_error_fail_the_build(small_book):
    error = nbformat.v4.new_output("error", ename="KeyError", evalue="", traceback=[])
    built = small_book(
        nbformat.v4.new_markdown_cell("[gone](nowhere.md)"),
        nbformat.v4.new_code_cell("button.click()", outputs=[error]),
    )
    assert built.returncode != 0
    assert "nowhere.md" in built.stderr and "shows KeyError" in built.stderr


def test_the_student_edition_has_every_other_page_and_no_link_to_those_left_out(monkeypatch):
    monkeypatch.setenv(SWITCH, "1")
    toc = (ROOT / "_toc.yml").read_text("utf-8")
    every, kept = (
        re.findall(r"(?:file|root): (\S+)", text)
        for text in (toc, yaml.safe_dump(contents(yaml.safe_load(toc)), sort_keys=False))
    )
    assert kept == [name for name in every if not re.search("teachers/|solutions", name)] != every
    for name in kept:
        (path,) = ROOT.glob(f"{name}.*")
        adapt(None, name, source := [path.read_text("utf-8")])
        assert not re.search(r"teachers/|[(<`/]solutions", source[0]), name
