"""The desk's record of a class, kept here for the board. It is the board that marks and merges."""

from importlib.resources import files
from typing import Any

from cardlab_classroom.marks import class_file, term
from cardlab_classroom.room.actions import Call, Refused, Who, action
from cardlab_classroom.room.database import packed, unpacked

_STALE = "A student or a class has been deleted since this board was opened. Reload the page."


@action(Who.TEACHER)
def get_exercise_files(call: Call) -> dict[str, str]:
    """The book's, with their answers, which the students' edition lacks."""
    home = files("cardlab_tutor.exercises")
    return {
        f"cardlab_tutor/exercises/{prefix}{file.name}": file.read_text("utf-8")
        for prefix, folder in (("", home), ("examples/", home / "examples"))
        for file in folder.iterdir()
        if file.name.endswith(".toml")
    }


@action(Who.TEACHER)
def list_marks(call: Call, class_id: str) -> Any:
    sql = "SELECT key, kind, id AS classId, saved FROM marks WHERE class_id = ? ORDER BY saved"
    return list(map(dict, call.all(sql, class_id)))


@action(Who.TEACHER)
def get_marks(call: Call, class_id: str, key: str) -> str:
    return unpacked(
        call.one("SELECT content FROM marks WHERE class_id = ? AND key = ?", class_id, key)[0]
    )


@action(Who.TEACHER, changes=True)
def keep_marks(
    call: Call,
    class_id: str,
    removals: int,
    key: str,
    kind: str,
    id: str,
    saved: int,
    content: str,
    merged: dict[str, int],
) -> None:
    """A copy that has been `merged` into this one goes, unless its tab has added to it since."""
    if not call.first("SELECT 1 FROM classes WHERE id = ? AND removals = ?", class_id, removals):
        raise Refused(_STALE, 409)
    for other, when in merged.items():
        call.run(
            "DELETE FROM marks WHERE class_id = ? AND key = ? AND saved = ?", class_id, other, when
        )
    call.run("DELETE FROM marks WHERE class_id = ? AND key = ?", class_id, key)
    if content:
        call.run(
            "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?)",
            class_id,
            key,
            kind,
            id,
            saved,
            packed(content),
        )


def forget(call: Call, students: dict[str, str]) -> None:
    """Take these ids and names out of every record. They may have been in another class before."""
    for (row,) in call.all("SELECT rowid FROM marks"):
        class_id, kind, content = call.one(
            "SELECT class_id, kind, content FROM marks WHERE rowid = ?", row
        )
        text = unpacked(content)
        if found := {id: name for id, name in students.items() if id in text}:
            without = term.without if kind == "term" else class_file.without
            content = packed(without(text.encode(), found).decode())
            call.run("UPDATE marks SET content = ? WHERE rowid = ?", content, row)
            call.run("UPDATE classes SET removals = removals + 1 WHERE id = ?", class_id)
