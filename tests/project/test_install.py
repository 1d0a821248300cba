"""The package works where pip puts it, away from the checkout. Nothing is downloaded."""

import csv
import json
import os
import shutil
import subprocess
import sys

import pytest

from cardlab_tutor.worksheets.blanks import blank_chapters
from tests.grading.classroom import CUT, WRONG_CUT, write
from tools.refresh import ROOT

pytestmark = pytest.mark.slow


def run(*command, cwd, **environment):
    environment = os.environ | {"PYTHONUTF8": "1"} | environment
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they are now, committed or not."""
    for name in ("cardlab", "cardlab_tutor", "cardlab_classroom", "book", "tools"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=Ada", "-c", "user.email=ada@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *command, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def installed(request, tmp_path_factory):
    source, target = request.param(tmp_path_factory.mktemp("from")), tmp_path_factory.mktemp("to")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--no-compile"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", target, source, cwd=target)
    return target


def test_it_needs_few_packages_and_carries_no_unit_test_or_picture(installed):
    metadata = next(installed.glob("*.dist-info/METADATA")).read_text("utf-8").splitlines()
    needs = [line for line in metadata if line.startswith("Requires-Dist") and "extra" not in line]
    names = [line.split()[1].partition("<")[0].partition(">")[0] for line in needs]
    assert " ".join(names) == "chardet filelock ipywidgets jinja2 markdown-it-py openpyxl tomlkit"
    assert not list(installed.rglob("unit-test*"))
    book = list((installed / "cardlab_tutor/_book").iterdir())
    assert {path.suffix for path in book} == {".ipynb"}
    assert not any('"outputs"' in path.read_text("utf-8") for path in book)


def test_it_plays_checks_and_grades(installed, tmp_path):
    def there(*command):
        return run(*command, cwd=tmp_path, PYTHONPATH=str(installed))

    cardlab = next(installed.glob("*/cardlab.exe" if os.name == "nt" else "bin/cardlab"))
    assert "Player 2 won the game!" in there(cardlab, "war", "--seed", "8")

    script = "import cardlab.widgets\nfrom cardlab.practice import check\n"
    script += f"cardlab.widgets.WarTable()\nprint(cardlab.__file__)\n{WRONG_CUT}print(check(cut))"
    write(tmp_path, {"mine.py": script, "in/Ada.py": CUT, "in/Bo.py": WRONG_CUT})
    told = there(sys.executable, "mine.py")
    assert told.startswith(str(installed)) and "A card is lost" in told

    there(cardlab, "grade", "in", "--out", "out", "--only", "cut")
    rows = csv.DictReader((tmp_path / "out/grades.csv").read_text("utf-8-sig").splitlines())
    assert [(row["student"], row["score"]) for row in rows] == [("Ada", "1"), ("Bo", "0")]


@pytest.mark.parametrize("installed", [wheel], indirect=True)
def test_it_makes_the_same_handouts_as_the_checkout(installed, tmp_path):
    for kind in ("blanks", "worksheets"):
        run(sys.executable, "-m", "cardlab", kind, kind, cwd=tmp_path, PYTHONPATH=str(installed))
    blanks = {
        path.name.replace("-blank", ""): json.loads(path.read_bytes())
        for path in tmp_path.glob("blanks/*")
    }
    assert blanks == blank_chapters() and "crazy-eights.ipynb" in blanks
    sheets = {path.name for path in tmp_path.glob("worksheets/*")}
    assert sheets == {path.name for path in ROOT.glob("exercises/*.ipynb")}
