"""Grading against nbgrader, on the same three functions: python -m benchmarks.grading

nbgrader is installed for this alone, into _build/nbgrader. Peak memory is measured on Linux.
The time for 30 is the median of three.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat

from cardlab_tutor.exercises import Catalogue
from tasks import ROOT

NBGRADER = ROOT / "_build" / "nbgrader"
TESTS = {
    "make_deck": "assert len(set(make_deck())) == 52",
    "cut": "assert cut([1, 2, 3], 1) == [2, 3, 1]",
    "deal": "assert deal([1, 2, 3, 4, 5], 2, 2) == [[1, 3], [2, 4]]",
}
LOOPS = "def cut(deck, at):\n    while True:\n        pass"
MEASURED = (
    "import resource, sys; from cardlab.cli import main; main(sys.argv[1:]);"
    "print(sum(resource.getrusage(who).ru_maxrss for who in (0, -1)))"  # with its largest Deno
)


def cell(source: str, name: str, **role: Any) -> Any:
    about = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return nbformat.v4.new_code_cell(
        source, metadata={"nbgrader": about | role | {"grade_id": name}}
    )


def as_json(cells: list[Any]) -> str:
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return json.dumps(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))


def notebook(loops: bool) -> str:
    cells = []
    for name, test in TESTS.items():
        answer = LOOPS if loops and name == "cut" else Catalogue().exercises[name].answer
        cells += [
            cell(answer, name, solution=True),
            cell(test, f"{name}-test", grade=True, points=1),
        ]
    return as_json(cells)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def timed(command: list[Any], folder: Path) -> tuple[float, str]:
    start = time.perf_counter()
    path = {"PATH": f"{Path(command[0]).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(
        command, cwd=folder, env=os.environ | path, check=True, capture_output=True, text=True
    )
    return time.perf_counter() - start, done.stdout


def hand_in(folder: Path, students: int) -> Path:
    for number in range(students):
        write(folder / f"{students}/s{number}.ipynb", notebook(loops=number % 30 == 0))
    return folder / str(students)


def ensure_right(grades: bytes, students: int) -> None:
    rows = csv.DictReader(grades.decode("utf-8-sig").splitlines())
    assert sum(int(row["score"]) for row in rows) == 3 * students - len(range(0, students, 30))


def cardlab(folder: Path, students: int) -> tuple[float, int]:
    hand_in(folder, students)
    flags = [str(students), "--out", f"out{students}", "--only", ",".join(TESTS)]
    seconds, said = timed([sys.executable, "-c", MEASURED, "grade", *flags], folder)
    ensure_right((folder / f"out{students}/grades.csv").read_bytes(), students)
    return seconds, int(said.split()[-1]) // 1024


def nbgrader(folder: Path, students: int = 30, made: Callable[[bool], str] = notebook) -> float:
    program = NBGRADER / "bin" / "nbgrader"
    if not program.exists():
        timed([sys.executable, "-m", "venv", NBGRADER], ROOT)
        timed([NBGRADER / "bin" / "pip", "install", "nbgrader==0.9.6"], ROOT)
    write(folder / "source/sheet/sheet.ipynb", made(False))
    for number in range(students):
        write(folder / f"submitted/s{number}/sheet/sheet.ipynb", made(number == 0))
    timed([program, "generate_assignment", "sheet", "--CourseDirectory.course_id=c"], folder)
    return timed([program, "autograde", "sheet"], folder)[0]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cardlab(Path(scratch), 1)  # the first run on a computer prepares the sandbox
        small, small_memory = sorted(cardlab(Path(scratch), 30) for _ in range(3))[1]
        large, large_memory = cardlab(Path(scratch), 300)
        print(f"cardlab, 30:  {small:6.1f} s  {small_memory} MB")
        print(
            f"cardlab, 300: {large:6.1f} s  {large_memory} MB  {large / small:.1f} x 30", flush=True
        )
        theirs = nbgrader(Path(scratch))
        print(f"nbgrader, 30: {theirs:6.1f} s  cardlab takes {small / theirs:.3f} of that")


if __name__ == "__main__":
    main()
