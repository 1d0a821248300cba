"""Handing in, closing, and the way to the marking and back. Every hand-in is kept."""

import json
from typing import Any

from cardlab_classroom.handins.platforms import room_folder
from cardlab_classroom.room import assignments, limits, names, work
from cardlab_classroom.room.actions import Call, Refused, Row, Who, action
from cardlab_classroom.room.database import packed, unpacked

CLOSED = "Your teacher has closed this. Your work is kept: ask them to let you hand it in late."


@action(Who.STUDENT, changes=True)
def hand_in(call: Call, page: str, notebook: str) -> int:
    wanted = assignments.at_page(call, call.key["class_id"], work.checked_page(page))
    if (
        wanted["is_closed"]
        and not assignments.standing(call, call.student, wanted["id"])["may_be_late"]
    ):
        raise Refused(CLOSED, 403, "closed")
    if not _is_their_copy(call, call.student, wanted, notebook):
        raise Refused("This is not the copy that you were given. Reload the page, and try again.")
    sql = "SELECT count(*) FROM handins WHERE student_id = ? AND page = ?"
    if call.one(sql, call.student, page)[0] >= limits.MOST_HANDINS:
        raise Refused(
            f"You have handed this in {limits.MOST_HANDINS} times, which is the limit.", 413
        )
    how = "late" if wanted["is_closed"] else ""
    id = _keep(call, call.student, page, how, work.digest_of(notebook), packed(notebook))
    work.ensure_room(call)
    return id


def _is_their_copy(call: Call, student: str, wanted: Row, notebook: str) -> bool:
    """Or a friend's answers could come in with the friend's form, and be marked as right."""
    stamp = assignments.stamp_of(notebook)
    if not wanted["edition"]:
        return not stamp or stamp.worksheet == wanted["worksheet"]
    dealt = call.first(
        "SELECT forms FROM copies JOIN standings USING (assignment_id) "
        "WHERE assignment_id = ? AND student_id = ? AND number = copy",
        wanted["id"],
        student,
    )
    said = stamp and (stamp.worksheet, stamp.forms)
    return bool(dealt and said == (wanted["worksheet"], json.loads(dealt["forms"])))


def _keep(call: Call, student: str, page: str, how: str, typed: str, content: bytes) -> int:
    values = (student, page, call.now, how, typed, content)
    return (
        call.db.execute("INSERT INTO handins VALUES (NULL, ?, ?, ?, ?, ?, ?)", values).lastrowid
        or 0
    )


def latest_where(call: Call, condition: str, *values: object) -> list[Row]:
    """Each student's last for each page, and whether they have typed since. No notebook."""
    # With max(), SQLite gives the other columns of that same row.
    return call.all(
        "SELECT max(handins.id) AS id, student_id, page, name, at, how, "
        "coalesce(work.typed != handins.typed AND revision + 1 > 1000 * at, 0) AS is_behind "
        "FROM students JOIN handins ON students.id = student_id "
        f"LEFT JOIN work USING (student_id, page) WHERE {condition} GROUP BY student_id, page",
        *values,
    )


def latest(call: Call, wanted: Row) -> dict[str, Row]:
    found = latest_where(call, "class_id = ? AND page = ?", wanted["class_id"], wanted["page"])
    return {each["student_id"]: each for each in found}


def path_of(handin: Row, worksheet: str) -> str:
    """Where the marking expects it."""
    how = f" ({handin['how']})" if handin["how"] else ""
    return f"{room_folder(handin['name'], handin['student_id'])}/{worksheet}{how}.ipynb"


def notebook_of(call: Call, handin: Row) -> str:
    return unpacked(call.one("SELECT notebook FROM handins WHERE id = ?", handin["id"])[0])


@action(Who.TEACHER, changes=True)
def close(call: Call, id: str, is_closed: bool) -> None:
    call.run("UPDATE assignments SET is_closed = ? WHERE id = ?", is_closed, id)
    call.run("UPDATE standings SET may_be_late = 0 WHERE assignment_id = ?", id)


@action(Who.TEACHER, changes=True)
def allow_late(call: Call, id: str, student: str, is_allowed: bool) -> None:
    assignments.set_standing(call, student, id, may_be_late=is_allowed)


@action(Who.TEACHER, changes=True)
def collect(call: Call, id: str, rest: bool, newer: bool) -> list[str]:
    """Take work as it stands: from the `rest`, and whatever is `newer` than a hand-in."""
    wanted, taken = assignments.assignment(call, id), []
    done = latest(call, wanted)
    sql = "SELECT * FROM students JOIN work ON id = student_id WHERE class_id = ? AND page = ?"
    for each in call.all(sql, wanted["class_id"], wanted["page"]):
        student, page = each["id"], wanted["page"]
        is_due = newer and done[student]["is_behind"] if student in done else rest
        is_begun = is_due and work.typed_on(call, student, page)
        if is_begun and _is_their_copy(call, student, wanted, unpacked(each["notebook"])):
            _keep(call, student, page, "collected", each["typed"], each["notebook"])
            taken.append(each["name"])
    return sorted(taken, key=str.casefold)


@action(Who.TEACHER)
def get_handins(call: Call, id: str) -> Any:
    """All that the marking needs: each student's latest, the class, and the exercise file."""
    wanted = assignments.assignment(call, id)
    handins, worksheet = latest(call, wanted).values(), wanted["worksheet"]
    students = call.all("SELECT * FROM students WHERE class_id = ?", wanted["class_id"])
    about = {
        "id": id,
        "title": wanted["title"],
        "worksheet": worksheet,
        "source": wanted["source"],
        "class_id": wanted["class_id"],
        "class_title": call.one("SELECT title FROM classes WHERE id = ?", wanted["class_id"])[0],
        "people": [_as_listed(call, each) for each in students],
    }
    files = [[path_of(each, worksheet), notebook_of(call, each)] for each in handins]
    return {"about": about, "files": files, "last": max((e["id"] for e in handins), default=0)}


def _as_listed(call: Call, student: Row) -> Any:
    """A gradebook takes what follows a # for an id, and the room's own number is not one."""
    name, _, number = (part.strip() for part in student["name"].partition("#"))
    has_namesake = len(names.called(call, student["class_id"], name)) > 1
    which = (has_namesake and names.listed_id(student)) or (number and f"{number} in the room")
    ids = [f"room {student['id']}", *json.loads(student["list_ids"] or "[]")]
    return {"name": name, "ids": ids, "label": f"{name} #{which}" if which else name}


@action(Who.TEACHER, changes=True)
def note_marked(call: Call, id: str, last: int) -> None:
    call.run("UPDATE assignments SET marked = ? WHERE id = ?", last, id)


@action(Who.TEACHER, changes=True)
def return_feedback(call: Call, id: str, pages: dict[str, str]) -> None:
    """By student. It takes the place of all that was returned before."""
    call.run("UPDATE standings SET feedback = NULL, returned_at = NULL WHERE assignment_id = ?", id)
    for student, page in pages.items():
        assignments.set_standing(call, student, id, feedback=packed(page), returned_at=call.now)


@action(Who.STUDENT)
def get_feedback(call: Call, id: str) -> str:
    sql = (
        "SELECT feedback FROM standings WHERE student_id = ? AND assignment_id = ? AND returned_at"
    )
    return unpacked(call.one(sql, call.student, id)[0])
