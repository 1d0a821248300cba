"""A notebook's cells, and those that get ready for a student's own runs."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from cardlab_tutor.diagnosis.runs import few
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
    cell = _setting_up(id, f"{start}{listed}}}.items():\n{_WRITES}")
    cell["metadata"]["jupyter"] = {"source_hidden": True}
    return [cell] if files else []


def files_shown(files: Mapping[str, str]) -> str:
    """The start of each, in Markdown."""
    starts = {
        name: few(text.splitlines()).replace("```", "`\u200b``") for name, text in files.items()
    }
    parts = [f"The file `{name}` holds:\n\n```text\n{text}\n```" for name, text in starts.items()]
    return "\n\n".join(parts)


def files_of(exercise: Exercise) -> dict[str, str]:
    """Its own, and those of each part that is not hidden."""
    shown = [exercise, *(part for part in exercise.part if not part.hidden)]
    return dict(ChainMap(*(group.files for group in shown)))


def before_a_run(id: str, exercise: Exercise) -> list[dict[str, Any]]:
    shown = [exercise, *(part for part in exercise.part if not part.hidden)]
    cells = files_cell(f"files-{id}", files_of(exercise))
    if any(group.argv for group in exercise.groups):
        runs = (run for group in shown for run in group.argv if run)
        argv = [f"{exercise.name}.py", *next(runs, [])]
        source = f"{layout.ABOVE_THE_ARGUMENTS}\nimport sys\n\nsys.argv = {argv!r}"
        cells.append(_setting_up(f"argv-{id}", source))
    return cells
