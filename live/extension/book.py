"""Every notebook of the book in one file, by which the page recognises one that is opened."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cardlab_tutor.drills.generators import skills
from cardlab_tutor.exercises import built_in
from cardlab_tutor.worksheets.notebooks import worksheet

EARLIER = Path(__file__).with_name("released_cells.json")


def text_hash(text: str) -> str:
    """FNV-1a, as `live/page/hash.js` works it out."""
    total = 0x811C9DC5
    for byte in text.strip().encode():
        total = (total ^ byte) * 0x01000193 % 2**32
    return f"{total:x}"


def hashes(notebook: Any) -> dict[str, str]:
    return {text_hash("".join(cell["source"])): cell["id"] for cell in notebook["cells"]}


def without_outputs(path: Path) -> Any:
    notebook = json.loads(path.read_text("utf-8"))
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        cell.pop("outputs", None)
    return notebook


def _title(notebook: Any) -> str:
    return str(notebook["cells"][0]["source"].partition("\n")[0].lstrip("# "))


def skills_in(folder: Path) -> list[dict[str, str]]:
    """So that a page can list them before Python has started."""
    found = []
    for skill in skills().values():
        stem, _, section = skill.section.partition("#")
        chapter = _title(without_outputs(folder / "book" / f"{stem}.ipynb"))
        where = {"page": f"book/{stem}", "section": section, "chapter": chapter}
        found.append({"name": skill.name, "title": skill.title} | where)
    return found


def index(folder: Path, names: Iterable[str]) -> str:
    """The pages that are notebooks, in the order given, as JSON."""
    earlier = json.loads(EARLIER.read_text("utf-8"))
    handed_out = {f"exercises/{sheet.name}": hashes(worksheet(sheet)) for sheet in built_in()}
    pages = {}
    for name in names:
        if (path := folder / f"{name}.ipynb").exists():
            notebook = without_outputs(path)
            pages[name] = {
                "title": _title(notebook),
                "notebook": notebook,
                "earlier": earlier.get(name, {}) | handed_out.get(name, {}),
            }
    return json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
