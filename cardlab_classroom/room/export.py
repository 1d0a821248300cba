"""Everything in the room as a zip of ordinary files, which is sent as it is made."""

import io
import time
import zipfile
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

from cardlab_classroom import spreadsheets
from cardlab_classroom.handins.platforms import as_folder, room_folder
from cardlab_classroom.marks import term
from cardlab_classroom.room import handins
from cardlab_classroom.room.actions import Call, Row, Who, action
from cardlab_classroom.room.database import unpacked

Files = Iterator[tuple[str, str | bytes]]


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self.pieces.append(bytes(piece))
        return len(piece)

    def taken(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


@action(Who.TEACHER)
def export(call: Call) -> Iterator[bytes]:
    pipe = _Pipe()
    with closing(call.room.database.connect()) as db, zipfile.ZipFile(pipe, "w") as archive:
        db.execute("BEGIN")  # so that it is all of one moment
        call = replace(call, db=db)
        for home in call.all("SELECT * FROM classes"):
            for name, content in _of_class(call, home["id"]):
                entry = zipfile.ZipInfo(f"{_folder(home)}/{name}", time.localtime()[:6])
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
                yield pipe.taken()
    yield pipe.taken()


def _folder(row: Row) -> str:
    """Two may have one title."""
    return f"{as_folder(row['title'])} {row['id'][:4]}"


def _of_class(call: Call, class_id: str) -> Files:
    students = call.all("SELECT id, name FROM students WHERE class_id = ? ORDER BY name", class_id)
    yield "students.csv", spreadsheets.written(["Name"], [[name] for _, name in students])
    counted = set()
    for each in call.all("SELECT * FROM assignments WHERE class_id = ?", class_id):
        if each["source"]:
            yield f"{_folder(each)}/{each['worksheet']}.toml", each["source"]
        for handin in handins.latest(call, each).values():
            path = handins.path_of(handin, each["worksheet"])
            yield f"{_folder(each)}/hand-ins/{path}", handins.notebook_of(call, handin)
            counted.add(handin["id"])
    for id, name in students:
        for path, content in _of_student(call, id, counted):
            yield f"students/{room_folder(name, id)}/{path}", content
    whole = term.Term()
    for (content,) in call.all(
        "SELECT content FROM marks WHERE class_id = ? AND kind = 'term' ORDER BY saved", class_id
    ):
        with suppress(ValueError):  # it is still in the zip as it is
            whole.merge(term.opened("The kept term", unpacked(content).encode()))
    yield "term.csv", whole.as_csv()
    for key, kind in call.all("SELECT key, kind FROM marks WHERE class_id = ?", class_id):
        (content,) = call.one(
            "SELECT content FROM marks WHERE class_id = ? AND key = ?", class_id, key
        )
        yield (
            f"marks/{as_folder(key)}/{'term' if kind == 'term' else 'class'}.json",
            unpacked(content),
        )


def _of_student(call: Call, id: str, counted: set[int]) -> Files:
    for page, content in call.all("SELECT page, notebook FROM work WHERE student_id = ?", id):
        if notebook := unpacked(content):
            yield f"work/{page}.ipynb", notebook
    for each in call.all("SELECT id, page FROM handins WHERE student_id = ?", id):
        if each["id"] not in counted:
            yield (
                f"earlier hand-ins/{each['page']}-{each['id']}.ipynb",
                handins.notebook_of(call, each),
            )
    sql = (
        "SELECT * FROM standings JOIN assignments ON id = assignment_id "
        "WHERE student_id = ? AND returned_at"
    )
    for each in call.all(sql, id):
        yield f"feedback/{_folder(each)}.html", unpacked(each["feedback"])
