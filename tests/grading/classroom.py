"""Makes hand-ins, and grades them."""

import csv
import json

from cardlab.cli import main
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.worksheets.notebooks import worksheet

CUT = "def cut(deck, at):\n    return deck[at:] + deck[:at]\n"
WRONG_CUT = CUT.replace("[at:]", "[at + 1 :]")


def handin(name="", sheet="04-cutting", extra=(), solved=True, **answers):
    """A worksheet as JSON, with some answers replaced and some cells added."""
    notebook = worksheet(Catalogue().worksheets[sheet], solved=solved)
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"].removeprefix("answer-"), cell["source"])
    for source in [f'student_name = "{name}"', *extra]:
        notebook["cells"].append({"cell_type": "code", "source": source.splitlines(True)})
    return json.dumps(notebook, ensure_ascii=False, indent=1)


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def grade(source, out, *flags):
    assert main(["grade", str(source), "--out", str(out), *map(str, flags)]) == 0
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
