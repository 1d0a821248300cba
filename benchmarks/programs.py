"""Grading five whole programs against nbgrader: python -m benchmarks.programs

nbgrader cannot run a script on typed lines. So there each is a function, whose test stands in for
`input` and reads what is printed, on the same runs. One hand-in in thirty loops.
"""

import csv
import json
import sys
import tempfile
import textwrap
from pathlib import Path

from benchmarks.grading import MEASURED, as_json, cell, nbgrader, timed, write
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.worksheets.loading import from_text
from cardlab_tutor.worksheets.notebooks import worksheet

STUDENTS = 30
PROGRAMS = {
    "greet": ('print("Hello,", input("Name: "))', ["Ada", "Bo", "Cy Cox"]),
    "share": ('print(int(input("Pot: ")) // int(input("Players: ")))', [[9, 2], [8, 4], [1, 5]]),
    "grade": ('print("Pass" if int(input("Score: ")) >= 50 else "Fail")', [49, 50, 80]),
    "table": ("n = int(input())\nfor i in range(1, 11):\n    print(i * n)", [2, 7, 12]),
    "total": (
        "total = 0\nwhile n := int(input()):\n    total += n\nprint(total)",
        [[3, 4, 0], [0], [10, -2, 5, 0]],
    ),
}
LOOPS = "while True:\n    pass"
FILE = "".join(
    f'[[exercise]]\nname = "{name}"\nkind = "program"\nprompt = "Write {name}."\n'
    f"answer = {json.dumps(answer)}\ninputs = {json.dumps(inputs)}\n"
    for name, (answer, inputs) in PROGRAMS.items()
)
SHEET = from_text(FILE, "five.toml")
TEST = """import contextlib, io, unittest.mock
for typed, wanted in {runs}:
    with unittest.mock.patch("builtins.input", side_effect=typed):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            {name}()
    assert printed.getvalue().strip() == wanted"""


def answer_to(name: str, loops: bool) -> str:
    return LOOPS if loops and name == "total" else PROGRAMS[name][0]


def for_nbgrader(loops: bool) -> str:
    cells = []
    for name, key in ((each.name, compile_key(each)) for each in SHEET.exercise):
        runs = [(c.typed, t.printed) for c, t in zip(key.task.cases, key.expected, strict=True)]
        function = f"def {name}():\n{textwrap.indent(answer_to(name, loops), '    ')}"
        cells.append(cell(function, name, solution=True))
        cells.append(cell(TEST.format(runs=runs, name=name), f"{name}-test", grade=True, points=1))
    return as_json(cells)


def cardlab(folder: Path, students: int) -> float:
    write(folder / "five.toml", FILE)
    for number in range(students):
        notebook = worksheet(SHEET, checked=False)
        for each in notebook["cells"]:
            if each["id"].startswith("answer-"):
                each["source"] += answer_to(each["id"].removeprefix("answer-"), number == 1)
        write(folder / f"{students}/s{number}.ipynb", json.dumps(notebook))
    flags = [str(students), "--out", f"out{students}", "--exercises", "five.toml"]
    seconds, _ = timed([sys.executable, "-c", MEASURED, "grade", *flags], folder)
    rows = csv.DictReader((folder / f"out{students}/grades.csv").read_text("utf-8-sig").split("\n"))
    assert sum(int(row["score"]) for row in rows) == 5 * students - min(students - 1, 1)
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cardlab(Path(scratch), 1)  # the first run on a computer prepares the sandbox
        ours = cardlab(Path(scratch), STUDENTS)
        print(f"cardlab:  {ours:6.1f} s", flush=True)
        theirs = nbgrader(Path(scratch), STUDENTS, for_nbgrader)
        print(f"nbgrader: {theirs:6.1f} s  cardlab takes {ours / theirs:.3f} of that")


if __name__ == "__main__":
    main()
