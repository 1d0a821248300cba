"""The notebooks in exercises/, which are made from the exercises' definitions."""

from pathlib import Path

from cardlab.practice.exercises import built_in
from cardlab.practice.notebooks import Notebook, worksheet

FOLDER = Path(__file__).resolve().parent.parent / "exercises"


def wanted() -> dict[Path, Notebook]:
    """What each file should hold, apart from its outputs."""
    notebooks = {}
    for sheet in built_in():
        file = f"{sheet.name}.ipynb"
        links = f"These exercises go with [{sheet.title}](../book/{file})."
        notebooks[FOLDER / file] = worksheet(sheet, links=links)
        links = f"One way to answer each exercise of [the worksheet](../{file})."
        notebooks[FOLDER / "solutions" / file] = worksheet(sheet, solved=True, links=links)
    return notebooks
