"""Run notebooks and store their outputs, with nothing in them that belongs to one machine."""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from tools import keyboard, worksheets

ROOT = Path(__file__).resolve().parent.parent
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def notebooks() -> list[Path]:
    """Every notebook of the project."""
    found = [path for folder in ("book", "exercises") for path in (ROOT / folder).rglob("*.ipynb")]
    found += worksheets.paths()
    return sorted(path for path in set(found) if ".ipynb_checkpoints" not in path.parts)


def refresh(path: Path) -> None:
    made = worksheets.wanted(path.resolve()) if path.resolve() in worksheets.paths() else None
    notebook = nbformat.from_dict(made) if made else nbformat.read(path, as_version=4)
    notebook.metadata.pop("widgets", None)
    client = NotebookClient(notebook, timeout=120, record_timing=False, coalesce_streams=True)
    client.on_cell_execute = lambda cell, **_: _silently(client, keyboard.around(cell)[0])
    client.on_cell_executed = lambda cell, **_: _silently(client, keyboard.around(cell)[1])
    with tempfile.TemporaryDirectory() as folder:  # for the files that it writes
        client.execute(cwd=folder)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                output.traceback = [line for line in output.traceback if not _names_a_file(line)]
    _drop_unshown_widgets(notebook)
    text = _number_widgets(notebook)
    path.write_text(nbformat.writes(nbformat.reads(text, 4)) + "\n", "utf-8", newline="\n")


async def _silently(client: NotebookClient, code: str) -> None:
    if code and client.kc:
        await client.async_wait_for_reply(client.kc.execute(code, silent=True))


def _names_a_file(frame: str) -> bool:
    """Frames inside a library name a path of this machine, and are not the reader's lines."""
    return _COLOUR.sub("", frame).lstrip().startswith("File ")


def _drop_unshown_widgets(notebook: Any) -> None:
    """Checking an answer may make hundreds that no output shows."""
    state = notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    texts, unshown = [json.dumps(notebook.cells)], set(state)
    for text in texts:
        named = unshown & set(re.findall("[0-9a-f]{32}", text))
        unshown -= named
        texts += [json.dumps(state[each]) for each in named]
    for each in unshown:
        del state[each]


def _number_widgets(notebook: Any) -> str:
    """The notebook as JSON, with random widget ids counted instead so that diffs stay small."""
    state = notebook.metadata.get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    text = json.dumps(notebook)
    for number, random_id in enumerate(state, start=1):
        text = text.replace(random_id, f"{number:032d}")
    return text


def main(names: list[str]) -> None:
    for path in [Path(name) for name in names] or notebooks():
        if path.resolve() not in notebooks():
            sys.exit(f"{path} is not one of the notebooks. Name one such as book/01-deck.ipynb.")
        print(f"Running {path.name}", flush=True)
        try:
            refresh(path)
        except CellExecutionError as error:
            sys.exit(f"{error}\n{path} was left as it was.")


if __name__ == "__main__":
    main(sys.argv[1:])
