"""What a class is set: a page of the book, or copies of a worksheet that the board has made."""

import json
from itertools import count
from typing import Any

from cardlab_classroom.room import limits
from cardlab_classroom.room.actions import Call, Refused, Row, Who, action, clipped
from cardlab_classroom.room.database import new_id, packed, unpacked
from cardlab_classroom.room.work import cells_in
from cardlab_tutor.exercises.stamps import Stamp, stamp_in


def stamp_of(notebook: str) -> Stamp | None:
    return stamp_in("\n".join(cell["source"] for cell in cells_in(notebook)))


def assignment(call: Call, id: str) -> Row:
    return call.one("SELECT * FROM assignments WHERE id = ?", id)


def at_page(call: Call, class_id: str, page: str) -> Row:
    """A worksheet of the book's is on the board once anybody begins it, set or not."""
    sql = "SELECT * FROM assignments WHERE class_id = ? AND page = ?"
    if found := call.first(sql, class_id, page):
        return found
    known = call.room.book.pages.get(page)
    if not (known and known.stamp):
        raise Refused("Your teacher has not set this in the room.", 404)
    return assignment(call, _add(call, new_id(), class_id, page, known.title, known.stamp))


def _add(call: Call, id: str, class_id: str, page: str, title: str, stamp: Stamp) -> str:
    call.run(
        "INSERT INTO assignments (id, class_id, page, title, worksheet, exercises) "
        "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "title = excluded.title, worksheet = excluded.worksheet, exercises = excluded.exercises",
        *(id, class_id, page, clipped(title, 200), stamp.worksheet, json.dumps([*stamp.questions])),
    )
    return id


def standing(call: Call, student: str, id: str) -> Row:
    """One student's place in one assignment."""
    call.run(
        "INSERT OR IGNORE INTO standings (student_id, assignment_id) VALUES (?, ?)", student, id
    )
    return call.one(
        "SELECT * FROM standings WHERE student_id = ? AND assignment_id = ?", student, id
    )


def set_standing(call: Call, student: str, id: str, **values: object) -> None:
    standing(call, student, id)
    changes = ", ".join(f"{column} = ?" for column in values)
    sql = f"UPDATE standings SET {changes} WHERE student_id = ? AND assignment_id = ?"
    call.run(sql, *values.values(), student, id)


@action(Who.TEACHER, changes=True)
def set_page(call: Call, class_id: str, page: str) -> str:
    show(call, id := at_page(call, class_id, page)["id"], True)
    return str(id)


@action(Who.TEACHER, changes=True)
def set_copies(
    call: Call, class_id: str, id: str, title: str, source: str, copies: list[str]
) -> str:
    """With an `id`, they correct that assignment, and each student keeps their copy's number."""
    stamps = [stamp for each in copies if (stamp := stamp_of(each))]
    earlier = forms_of(call, id)
    if not copies or len(stamps) < max(len(copies), len(earlier)):
        raise Refused("Those are not worksheets that the board has made.")
    id = assignment(call, id)["id"] if earlier else new_id()
    others = call.all("SELECT title FROM assignments WHERE class_id = ? AND id != ?", class_id, id)
    titles = (f"{title} ({n})" if n > 1 else title for n in count(1))
    title = next(each for each in titles if each not in {other for (other,) in others})
    _add(call, id, class_id, f"workbench/room-{id}", title, stamps[0])
    for number, (copy, stamp) in enumerate(zip(copies, stamps, strict=True)):
        values = (id, number, json.dumps(stamp.forms), packed(copy))
        call.run("REPLACE INTO copies VALUES (?, ?, ?, ?)", *values)
    source = clipped(source, limits.LARGEST_TEACHERS_REQUEST)
    call.run("UPDATE assignments SET source = ?, edition = edition + 1 WHERE id = ?", source, id)
    show(call, id, True)
    return id


def forms_of(call: Call, id: str) -> list[dict[str, str]]:
    sql = "SELECT forms FROM copies WHERE assignment_id = ? ORDER BY number"
    return [json.loads(forms) for (forms,) in call.all(sql, id)]


@action(Who.TEACHER)
def get_source(call: Call, id: str) -> Any:
    found = assignment(call, id)
    return {"name": found["worksheet"], "text": found["source"], "forms": forms_of(call, id)}


@action(Who.TEACHER, changes=True)
def show(call: Call, id: str, is_set: bool) -> None:
    """Put it on the students' list, or take it off. No work goes with it."""
    call.run("UPDATE assignments SET set_at = ? WHERE id = ?", call.now if is_set else None, id)


@action(Who.STUDENT, changes=True)
def get_copy(call: Call, page: str) -> Any:
    """Copies are dealt in turn, and a student's is theirs for good."""
    sql = "SELECT * FROM assignments WHERE class_id = ? AND page = ? AND edition AND set_at"
    found = call.one(sql, call.key["class_id"], page)
    id = found["id"]
    if (number := standing(call, call.student, id)["copy"]) is None:
        sql = "SELECT copy, count(*) FROM standings WHERE assignment_id = ? GROUP BY copy"
        dealt = dict(map(tuple, call.all(sql, id)))
        (made,) = call.one("SELECT count(*) FROM copies WHERE assignment_id = ?", id)
        number = min(range(made), key=lambda each: dealt.get(each, 0))
        set_standing(call, call.student, id, copy=number)
    sql = "SELECT notebook FROM copies WHERE assignment_id = ? AND number = ?"
    return {"edition": found["edition"], "notebook": unpacked(call.one(sql, id, number)[0])}
