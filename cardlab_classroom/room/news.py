"""All that one student's page needs to know. It asks every two seconds."""

from typing import Any

from cardlab_classroom.room import handins
from cardlab_classroom.room.actions import Call, Who, action, clipped


@action(Who.STUDENT)
def news(call: Call, page: str) -> Any:
    """`page` is the one that they are looking at, if this is it."""
    student, class_id = call.student, call.key["class_id"]
    call.room.seen[student] = call.now, clipped(page, 60) or call.room.seen.get(student, (0, ""))[1]
    question = call.first(
        "SELECT id, questions.text, code, replies.text AS reply FROM questions "
        "LEFT JOIN replies ON id = question_id AND student_id = ? WHERE class_id = ? AND is_open",
        student,
        class_id,
    )
    work = call.all("SELECT page, revision FROM work WHERE student_id = ?", student)
    notes = call.all("SELECT id, text FROM notes WHERE student_id = ? ORDER BY id", student)
    return {
        "id": student,
        "name": call.key["name"],
        "code": call.key["code"],
        "class_title": call.one("SELECT title FROM classes WHERE id = ?", class_id)[0],
        "is_ending": bool(call.key["is_ending"]),
        "work": dict(map(tuple, work)),
        "assignments": _assignments(call),
        "notes": list(map(dict, notes)),
        "question": question and dict(question),
        "wants_help": bool(
            call.first("SELECT 1 FROM calls_for_help WHERE student_id = ?", student)
        ),
    }


def _assignments(call: Call) -> list[Any]:
    """What is set, and whatever else they have handed in or have had back. The latest is first."""
    done = {
        each["page"]: {name: each[name] for name in ("at", "how", "is_behind")}
        for each in handins.latest_where(call, "student_id = ?", call.student)
    }
    found = call.all(
        "SELECT id, page, title, edition, set_at, returned_at, "
        "is_closed AND NOT coalesce(may_be_late, 0) AS is_closed FROM assignments "
        "LEFT JOIN standings ON id = assignment_id AND student_id = ? WHERE class_id = ? "
        "ORDER BY set_at DESC",
        call.student,
        call.key["class_id"],
    )
    return [
        dict(each) | {"handin": done.get(each["page"])}
        for each in found
        if each["set_at"] or each["returned_at"] or each["page"] in done
    ]
