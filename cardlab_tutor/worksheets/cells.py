"""A notebook's cells, and those that get ready for a student's own runs."""

from collections.abc import Mapping
from typing import Any

from cardlab_tutor.exercises import Exercise, layout

_WRITES = """\
    file = pathlib.Path(file_name)
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.exists() and file.read_bytes() != file_text.encode():
        file.replace(f"{file_name}.before")
    file.write_bytes(file_text.encode())"""


def text_cell(id: str, source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": id, "metadata": {}, "source": source}


def code_cell(id: str, source: str) -> dict[str, Any]:
    cell = {"cell_type": "code", "id": id, "metadata": {}}
    return cell | {"source": source, "outputs": [], "execution_count": None}


def _setting_up(id: str, source: str) -> dict[str, Any]:
    """The page runs such a cell before any below it."""
    return code_cell(id, source) | {"metadata": {"tags": ["sets-up"]}}


def files_cell(id: str, files: Mapping[str, str]) -> list[dict[str, Any]]:
    """It is plain Python, as an exam may be sat where there is no cardlab."""
    listed = "".join(f"    {name!r}: {text!r},\n" for name, text in files.items())
    start = f"{layout.ABOVE_THE_FILES}\nimport pathlib\n\nfor file_name, file_text in {{\n"
    return [_setting_up(id, f"{start}{listed}}}.items():\n{_WRITES}")] if files else []


def before_a_run(id: str, exercise: Exercise) -> list[dict[str, Any]]:
    shown = [exercise, *(part for part in exercise.part if not part.hidden)]
    files = {name: text for group in reversed(shown) for name, text in group.files.items()}
    cells = files_cell(f"files-{id}", files)
    if any(group.argv for group in exercise.groups):
        runs = (run for group in shown for run in group.argv if run)
        argv = [f"{exercise.name}.py", *next(runs, [])]
        source = f"{layout.ABOVE_THE_ARGUMENTS}\nimport sys\n\nsys.argv = {argv!r}"
        cells.append(_setting_up(f"argv-{id}", source))
    return cells
