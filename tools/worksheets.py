"""The notebooks in exercises/, which are made from the exercises' definitions."""

from pathlib import Path

from cardlab_tutor.exercises import built_in
from cardlab_tutor.worksheets.notebooks import Notebook, worksheet

FOLDER = Path(__file__).resolve().parent.parent / "exercises"


def paths() -> list[Path]:
    """Each worksheet, and its solutions."""
    folders = (FOLDER, FOLDER / "solutions")
    return [folder / f"{sheet.name}.ipynb" for sheet in built_in() for folder in folders]


def wanted(path: Path) -> Notebook:
    """What one of those files should hold, apart from its outputs."""
    (sheet,) = (each for each in built_in() if each.name == path.stem)
    if path.parent == FOLDER:
        links = f"These exercises go with [{sheet.title}](../book/{path.name})."
        return worksheet(sheet, links=links)
    links = f"One way to answer each exercise of [the worksheet](../{path.name})."
    solved = worksheet(sheet, solved=True, links=links)
    cells = {cell["id"]: cell for cell in solved["cells"]}
    for program in (each for each in sheet.exercise if each.is_program and each.inputs):
        cells[f"answer-{program.name}"]["metadata"]["typed"] = program.inputs[0]
    return solved
