"""Build, serve and test the book: `python tasks.py serve`. Needs only Python 3.11 or later.

The first run makes `.venv` and installs `requirements.txt` into it.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
SITE = ROOT / "_build" / "html"
STUDENTS_SITE = ROOT / "_build" / "students"
# The same as `jupyter-book build .`, whose script would break if the project were moved.
# The module would spend two seconds on a parser that nothing uses, and the collector longer still.
BUILD = [
    "-c",
    "import gc, sys; gc.set_threshold(200_000); sys.modules['rfc3987_syntax'] = None\n"
    "from jupyter_book.cli.main import main; main()",
    "build",
    ".",
    "-Wnq",
    "--keep-going",
]
# A notebook's cells must all go to the same worker. conftest.py puts the long files first.
TWO_AT_ONCE = ["--numprocesses=2", "--dist=loadscope", "--no-loadscope-reorder"]


def run(*command: object, trouble: str = "") -> None:
    """Run a command as if `.venv` were activated, and stop here if it fails."""
    path = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    environment = os.environ | {"PATH": path, "VIRTUAL_ENV": str(VENV), "PYTHONUTF8": "1"}
    status = subprocess.call([str(part) for part in command], cwd=ROOT, env=environment)
    if status:
        sys.exit(trouble or status)


def install() -> None:
    """Make `.venv` match `requirements.txt`, unless it already does."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    # The install points at this folder, so moving the project also makes it stale.
    wanted = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed.sha256"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing the book's tools into .venv. This takes a few minutes, once.", flush=True)
    trouble = "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again."
    if Path(sys.prefix).resolve() != VENV:
        run(sys.executable, "-m", "venv", VENV, trouble=trouble)
    trouble = "Could not install the tools. Check your internet connection and try again."
    run(PYTHON, "-m", "pip", "install", "--quiet", "-r", "requirements.txt", trouble=trouble)
    stamp.write_text(wanted)


def build(for_students: bool) -> Path:
    """Build the book, treating warnings as errors, and give its folder."""
    if for_students:
        run(PYTHON, "-m", "tools.students", STUDENTS_SITE)
        return STUDENTS_SITE
    # Sphinx only warns about pages that it reads again, so always start from nothing.
    for folder in (SITE, SITE.parent / ".doctrees"):
        shutil.rmtree(folder, ignore_errors=True)
    run(PYTHON, *BUILD)
    return SITE


def pdf(for_students: bool, paper: str) -> None:
    """Build the book and print it as one PDF."""
    run(PYTHON, "-m", "tools.pdf")  # so that a missing browser is found before the long build
    file = SITE.parent / ("cardlab-students.pdf" if for_students else "cardlab.pdf")
    run(PYTHON, "-m", "tools.pdf", build(for_students), file, "--paper", paper)


def serve(site: Path, options: argparse.Namespace) -> None:
    """Run the server that comes with every built book."""
    sys.argv[1:] = [] if options.port is None else [f"--port={options.port}"]
    if options.no_browser:
        sys.argv.append("--no-browser")
    runpy.run_path(str(site / "serve.py"), run_name="__main__")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must explain itself on old Pythons)
        sys.exit(f"cardlab needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(dest="task", required=True)
    serving = tasks.add_parser("serve", help="build the book and serve it on this computer")
    serving.add_argument("--port", type=int, help="default: 8000, or any free one")
    serving.add_argument("--no-browser", action="store_true", help="do not open a browser")
    building = tasks.add_parser("build", help="build the book into _build/html")
    for task in (serving, building):
        summary = "leave out the answers and the teachers' pages, and build into _build/students"
        task.add_argument("--students", action="store_true", help=summary)
    printing = tasks.add_parser("pdf", help="build the book and print it as _build/cardlab.pdf")
    summary = "leave out the solutions and the teachers' pages, and make cardlab-students.pdf"
    printing.add_argument("--students", action="store_true", help=summary)
    printing.add_argument("--paper", choices=["A4", "Letter"], default="A4", help="default: A4")
    tasks.add_parser("install", help="only make .venv")
    passed_on = {
        "room": (
            "serve a class the students' edition; further arguments go to `cardlab room`",
            ["cardlab", "room"],
        ),
        "lab": ("open the notebooks in JupyterLab", ["jupyterlab"]),
        "test": ("run the tests; further arguments go to pytest", ["pytest", *TWO_AT_ONCE]),
        "refresh": ("re-run the notebooks named, or all, and store outputs", ["tools.refresh"]),
    }
    for name, (summary, _) in passed_on.items():
        tasks.add_parser(name, help=summary)
    options, extra = parser.parse_known_args()
    if extra and options.task not in passed_on:
        parser.error(f"{options.task} does not take {' '.join(extra)}")

    install()
    if options.task == "serve":
        serve(build(options.students), options)
    elif options.task == "build":
        build(options.students)
    elif options.task == "pdf":
        pdf(options.students, options.paper)
    elif options.task == "room":
        site = build(for_students="--with-answers" not in extra)
        run(PYTHON, "-m", "cardlab", "room", "--site", site, *extra)
    elif options.task in passed_on:
        run(PYTHON, "-m", *passed_on[options.task][1], *extra)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
