"""A student's work as they go. The room keeps one notebook for each page, and their pages merge."""

import hashlib
import json
import re
from typing import Any

from cardlab_classroom.room import limits
from cardlab_classroom.room.actions import Call, Refused, Who, action
from cardlab_classroom.room.database import packed, unpacked

_PAGE = re.compile(r"(book|exercises|exercises/solutions|workbench)/[\w-]{1,40}", re.ASCII)
_INSTEAD = "Press Save all my work, and show your teacher this message."


def checked_page(page: str) -> str:
    if not _PAGE.fullmatch(page):
        raise Refused("The book has no such page.")
    return page


def cells_in(notebook: str) -> list[dict[str, str]]:
    """The id and the source of each."""
    try:
        cells = json.loads(notebook)["cells"]
        return [{"id": str(cell["id"]), "source": "".join(cell["source"])} for cell in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Refused("That is not a notebook.") from None


def ensure_room(call: Call) -> None:
    """Call it after a change, which a refusal then undoes."""
    sizes = "SELECT count(*), total(length(notebook)) FROM {} WHERE student_id = ?"
    pages, of_work = call.one(sizes.format("work"), call.student)
    _, of_handins = call.one(sizes.format("handins"), call.student)
    if pages > limits.MOST_PAGES:
        raise Refused(
            f"The room keeps {limits.MOST_PAGES} notebooks for each student. {_INSTEAD}", 413
        )
    if of_work + of_handins > limits.MOST_KEPT_FOR_A_STUDENT:
        most = limits.MOST_KEPT_FOR_A_STUDENT // 10**6
        raise Refused(f"The room keeps {most} MB for each student. {_INSTEAD}", 413)


@action(Who.STUDENT)
def get_work(call: Call, page: str) -> Any:
    found = call.one("SELECT * FROM work WHERE student_id = ? AND page = ?", call.student, page)
    return {"revision": found["revision"], "notebook": unpacked(found["notebook"])}


@action(Who.STUDENT, changes=True)
def save_work(call: Call, page: str, after: int, notebook: str) -> int:
    """Only over the revision that the page has merged. An empty text deletes the notebook."""
    typed = digest_of(notebook) if notebook else ""
    sql = "SELECT revision FROM work WHERE student_id = ? AND page = ?"
    (known,) = call.first(sql, call.student, checked_page(page)) or (0,)
    if known not in (0, after):
        raise Refused("The room has work from another computer.", 409, "merge")
    # From the clock, so that a room that is put back from a backup uses no number twice.
    revision = max(known + 1, int(call.now * 1000))
    values = (call.student, page, revision, typed, packed(notebook))
    call.run("REPLACE INTO work VALUES (?, ?, ?, ?, ?)", *values)
    ensure_room(call)
    return revision


def _typed_in(notebook: str) -> list[str]:
    """The cells that have been changed or added."""
    cells = cells_in(notebook)
    try:
        touched = set(json.loads(notebook)["metadata"]["cardlab"]["origin"]["cells"])
    except (LookupError, TypeError):
        return []
    return [cell["source"] for cell in cells if cell["id"] in touched]


def digest_of(notebook: str) -> str:
    return hashlib.sha256(json.dumps(_typed_in(notebook)).encode()).hexdigest()[:16]


def typed_on(call: Call, student: str, page: str) -> list[str]:
    found = call.first("SELECT notebook FROM work WHERE student_id = ? AND page = ?", student, page)
    notebook = unpacked(found["notebook"]) if found else ""
    return _typed_in(notebook) if notebook else []
