"""What the teacher's board shows, and what it puts on the projector."""

import json
from collections import Counter, defaultdict
from typing import Any

import segno

from cardlab_classroom.reports.nameless import Scrubber
from cardlab_classroom.room import assignments, handins, joining, progress, talking, work
from cardlab_classroom.room.actions import Call, Row, Who, action
from cardlab_classroom.room.database import unpacked

# A browser wakes a hidden tab only once a minute.
_HERE_FOR_SECONDS = 75


@action(Who.TEACHER)
def board(call: Call, chosen: str) -> Any:
    """The open class. Unless an assignment is `chosen`, it is the last that was set or begun."""
    home = joining.open_class(call)
    every = call.all(
        "SELECT id, class_id, page, title, worksheet, exercises, set_at, is_closed, edition, "
        "marked FROM assignments WHERE class_id = ? ORDER BY set_at DESC, rowid DESC",
        home["id"],
    )
    shown = next((each for each in every if each["id"] == chosen), every[0] if every else None)
    titles = {page: each.title for page, each in call.room.book.pages.items()}
    titles |= {each["page"]: each["title"] for each in every}
    students = call.all("SELECT id, name, code FROM students WHERE class_id = ?", home["id"])
    students.sort(key=lambda each: each["name"].casefold())
    return {
        "class": dict(home),
        "classes": list(map(dict, call.all("SELECT id, title FROM classes ORDER BY title"))),
        "students": [_whereabouts(call, each, titles) for each in students],
        "assignments": [
            dict(each) | {"exercises": json.loads(each["exercises"])} for each in every
        ],
        "shown": shown and _lesson(call, shown),
        "knocks": joining.waiting_at(call, home["id"]),
        "help": [e | {"title": titles.get(e["page"], "")} for e in talking.queue(call, home["id"])],
        "question": talking.question_with_spread(call, home["id"]),
        "trouble": call.room.database.trouble,
    }


def _whereabouts(call: Call, student: Row, titles: dict[str, str]) -> Any:
    when, page = call.room.seen.get(student["id"], (0, ""))
    is_here = call.now - when < _HERE_FOR_SECONDS
    about = {"id": student["id"], "name": student["name"], "has_joined": bool(student["code"])}
    return about | {"is_here": is_here, "on": titles.get(page, "") if is_here else ""}


def _lesson(call: Call, shown: Row) -> Any:
    rows, states = progress.rows_of(call, shown), defaultdict[str, dict[str, str]](dict)
    for row in rows:
        states[row["student_id"]][row["exercise"]] = progress.state(call, row)
    sql = "SELECT student_id, may_be_late, returned_at FROM standings WHERE assignment_id = ?"
    standings = call.all(sql, shown["id"])
    return {
        "id": shown["id"],
        "states": states,
        "groups": progress.groups(call, rows),
        "handins": {
            student: {name: each[name] for name in ("at", "how", "is_behind")}
            | {"is_new": each["id"] > shown["marked"]}
            for student, each in handins.latest(call, shown).items()
        },
        "may_be_late": [each["student_id"] for each in standings if each["may_be_late"]],
        "returned": [each["student_id"] for each in standings if each["returned_at"]],
    }


@action(Who.TEACHER)
def get_links(call: Call) -> Any:
    return [
        {"link": link, "picture": segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)}
        for link in call.room.links
    ]


@action(Who.TEACHER)
def get_worksheets(call: Call) -> Any:
    return [[page, each.title] for page, each in call.room.book.pages.items() if each.stamp]


def _scrubber(call: Call, class_id: str, given: str) -> Scrubber:
    students = call.all("SELECT name, list_ids FROM students WHERE class_id = ?", class_id)
    known = [each for name, ids in students for each in (name, *json.loads(ids or "[]"))]
    return Scrubber(known, [given])


@action(Who.TEACHER)
def project_mistake(call: Call, id: str, exercise: str, students: list[str]) -> Any:
    """Each different answer once, in an order that says nothing about whose it is."""
    wanted = assignments.assignment(call, id)
    if copy := call.first("SELECT notebook FROM copies WHERE assignment_id = ? LIMIT 1", id):
        cells = work.cells_in(unpacked(copy["notebook"]))
        given = "\n".join(cell["source"] for cell in cells if cell["id"].startswith("answer-"))
    else:
        given = page.code if (page := call.room.book.pages.get(wanted["page"])) else ""
    scrub = _scrubber(call, wanted["class_id"], given).scrub
    sql = "SELECT * FROM progress WHERE assignment_id = ? AND exercise = ? AND tries"
    rows = (row for row in call.all(sql, id, exercise) if row["student_id"] in students)
    counts = Counter((scrub(row["tried"]), scrub(row["message"]), row["line"]) for row in rows)
    return [
        dict(zip(("code", "message", "line"), each, strict=True)) | {"count": counts[each]}
        for each in sorted(counts, key=lambda each: (-counts[each], each))
    ]


@action(Who.TEACHER)
def project_replies(call: Call, class_id: str) -> Any:
    if asked := talking.question_with_spread(call, class_id):
        scrub = _scrubber(call, class_id, asked["code"]).scrub
        asked["spread"] = [[scrub(text), count] for text, count in asked["spread"]]
    return asked
