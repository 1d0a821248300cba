"""The teacher's classes, and who is in them."""

import base64
import json
from collections import Counter
from dataclasses import asdict
from typing import Any

from cardlab_classroom import roster
from cardlab_classroom.handins.spelling import key
from cardlab_classroom.room import limits, marks, names
from cardlab_classroom.room.actions import Call, Refused, Row, Who, action, within
from cardlab_classroom.room.database import new_id
from cardlab_classroom.roster.columns import WhichColumns


def _title(title: str) -> str:
    if not title.strip():
        raise Refused("A class needs a name.")
    return within(title.strip(), limits.LONGEST_NAME, "The name of a class")


@action(Who.TEACHER, changes=True)
def add_class(call: Call, title: str) -> None:
    call.run("INSERT INTO classes (id, title) VALUES (?, ?)", id := new_id(), _title(title))
    open_class(call, id)


@action(Who.TEACHER, changes=True)
def open_class(call: Call, class_id: str) -> None:
    call.run(
        "UPDATE room SET open_class = ?",
        call.one("SELECT id FROM classes WHERE id = ?", class_id)[0],
    )


@action(Who.TEACHER, changes=True)
def change_class(
    call: Call, class_id: str, title: str, admits_anyone: bool, shows_names: bool
) -> None:
    sql = "UPDATE classes SET title = ?, admits_anyone = ?, shows_names = ? WHERE id = ?"
    call.run(sql, _title(title), admits_anyone, shows_names, class_id)


@action(Who.TEACHER, deletes=True)
def delete_class(call: Call, class_id: str) -> None:
    students = call.all("SELECT id FROM students WHERE class_id = ?", class_id)
    call.run("DELETE FROM marks WHERE class_id = ?", class_id)
    delete_students(call, [id for (id,) in students])
    call.run("DELETE FROM classes WHERE id = ?", class_id)
    if other := call.first("SELECT id FROM classes ORDER BY title"):
        open_class(call, other["id"])
    else:
        add_class(call, "My class")


@action(Who.TEACHER)
def get_students(call: Call, class_id: str) -> Any:
    found = call.all(
        "SELECT id, name, code, list_ids, "
        "EXISTS (SELECT 1 FROM work WHERE student_id = students.id) "
        "OR EXISTS (SELECT 1 FROM handins WHERE student_id = students.id) AS has_work "
        "FROM students WHERE class_id = ?",
        class_id,
    )
    found.sort(key=lambda each: each["name"].casefold())
    return [dict(each) | {"listed_id": names.listed_id(each)} for each in found]


@action(Who.TEACHER)
def read_class_list(call: Call, name: str, content: str, columns: list[str]) -> Any:
    """`content` is in Base64. Nobody is added until the teacher has seen the names."""
    said: list[str] = []
    try:
        people = roster.read(name, base64.b64decode(content), said.append, columns)
    except WhichColumns as question:
        return {"columns": question.lines}
    except ValueError as error:
        raise Refused(str(error)) from None
    return {"people": list(map(asdict, people)), "said": said}


@action(Who.TEACHER, changes=True)
def add_class_list(call: Call, class_id: str, people: list[roster.Person]) -> None:
    """From then on, a name that is not in the class waits for the teacher."""
    claimed: set[str] = set()
    counts = Counter(names.spelling(person.name) for person in people)
    for person in people:
        name = names.tidied(person.name[: limits.LONGEST_NAME])
        found = [each for each in names.called(call, class_id, name) if each["id"] not in claimed]
        same = _already_here(person, found, is_alone=counts[names.spelling(person.name)] == 1)
        claimed.add(id := same or names.add_student(call, class_id, name))
        sql = "UPDATE students SET list_ids = coalesce(?, list_ids, '[]') WHERE id = ?"
        call.run(sql, json.dumps(person.ids) if person.ids else None, id)
    call.run("UPDATE classes SET admits_anyone = 0 WHERE id = ?", class_id)


def _already_here(person: roster.Person, found: list[Row], is_alone: bool) -> str:
    """An id leads to a row of the gradebook, so nobody is given one that may be a namesake's."""
    ids = {each["id"]: set(json.loads(each["list_ids"] or "[]")) for each in found}
    by_id = [id for id, known in ids.items() if known & set(person.ids)]
    open_to_it = [each for each in found if not (person.ids and ids[each["id"]])]
    exact = [e["id"] for e in open_to_it if key(e["name"].partition("#")[0]) == key(person.name)]
    if person.ids and (person.label != person.name or exact[1:]):
        exact = []
    only = [each["id"] for each in open_to_it] if is_alone and len(open_to_it) == 1 else []
    return str(next(iter(by_id + exact + only), ""))


@action(Who.TEACHER, changes=True)
def change_student(call: Call, student: str, name: str, class_id: str) -> None:
    """Their work goes with them."""
    name = names.free(call, class_id, names.tidied(name), student)
    spelling = names.spelling(name)
    call.run(
        "UPDATE students SET former = spelling WHERE id = ? AND spelling != ?", student, spelling
    )
    sql = "UPDATE students SET name = ?, spelling = ?, class_id = ? WHERE id = ?"
    call.run(sql, name, spelling, class_id, student)


@action(Who.TEACHER, deletes=True)
def delete_students(call: Call, students: list[str]) -> None:
    """With their work, their hand-ins, their feedback and their marks."""
    gone = {
        id: row["name"]
        for id in students
        if (row := call.first("SELECT name FROM students WHERE id = ?", id))
    }
    call.db.executemany("DELETE FROM students WHERE id = ?", zip(gone, strict=True))
    marks.forget(call, gone)
