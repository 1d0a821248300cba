"""Calls for help, notes from the teacher, and one question for the whole class."""

from typing import Any

from cardlab_classroom.room import joining, limits, work
from cardlab_classroom.room.actions import Call, Refused, Who, action, within

_IN_THE_CLASS = "student_id IN (SELECT id FROM students WHERE class_id = ?)"


@action(Who.STUDENT, changes=True)
def ask_for_help(call: Call, page: str, text: str) -> None:
    """Asking again keeps their place in the queue."""
    call.run(
        "INSERT INTO calls_for_help VALUES (?, ?, ?, ?) "
        "ON CONFLICT (student_id) DO UPDATE SET page = excluded.page, text = excluded.text",
        *(
            call.student,
            work.checked_page(page),
            within(text, limits.LONGEST_REPLY, "This"),
            call.now,
        ),
    )


@action(Who.STUDENT, changes=True)
def need_no_help(call: Call) -> None:
    helped(call, call.student)


@action(Who.TEACHER, changes=True)
def helped(call: Call, student: str) -> None:
    call.run("DELETE FROM calls_for_help WHERE student_id = ?", student)


def queue(call: Call, class_id: str) -> list[Any]:
    sql = f"SELECT * FROM calls_for_help WHERE {_IN_THE_CLASS} ORDER BY at"
    return [
        {"student": student, "page": page, "text": text, "minutes": int(call.now - at) // 60}
        for student, page, text, at in call.all(sql, class_id)
    ]


@action(Who.TEACHER, changes=True)
def send_note(call: Call, students: list[str], text: str) -> None:
    text = within(text, limits.LONGEST_NOTE, "A note")
    for student in students:
        call.run("INSERT INTO notes SELECT NULL, id, ? FROM students WHERE id = ?", text, student)


@action(Who.STUDENT, changes=True)
def read_note(call: Call, id: int) -> None:
    call.run("DELETE FROM notes WHERE id = ? AND student_id = ?", id, call.student)


@action(Who.TEACHER, changes=True)
def ask_question(call: Call, class_id: str, text: str, code: str) -> None:
    put_question_away(call, class_id)
    text, code = (within(each, limits.LONGEST_NOTE, "A question") for each in (text, code))
    call.run("INSERT INTO questions VALUES (NULL, ?, ?, ?, 1)", class_id, text, code)


@action(Who.TEACHER, changes=True)
def close_question(call: Call, class_id: str) -> None:
    call.run("UPDATE questions SET is_open = 0 WHERE class_id = ?", class_id)


@action(Who.TEACHER, changes=True)
def put_question_away(call: Call, class_id: str) -> None:
    call.run("DELETE FROM questions WHERE class_id = ?", class_id)


@action(Who.STUDENT, changes=True)
def reply(call: Call, question: int, text: str) -> None:
    sql = "SELECT 1 FROM questions WHERE id = ? AND class_id = ? AND is_open"
    if not call.first(sql, question, call.key["class_id"]):
        raise Refused("Your teacher has closed that question.", 403)
    text = within(text, limits.LONGEST_REPLY, "A reply").strip()
    call.run("REPLACE INTO replies VALUES (?, ?, ?)", question, call.student, text)


def question_with_spread(call: Call, class_id: str) -> Any:
    """Only the very same text is the same reply: in Python, True is not true."""
    if not (asked := call.first("SELECT * FROM questions WHERE class_id = ?", class_id)):
        return None
    sql = (
        "SELECT text, count(*) FROM replies WHERE question_id = ? GROUP BY text ORDER BY 2 DESC, 1"
    )
    spread = list(map(list, call.all(sql, asked["id"])))
    return {name: asked[name] for name in ("text", "code", "is_open")} | {"spread": spread}


@action(Who.TEACHER, changes=True)
def end_lesson(call: Call, class_id: str) -> None:
    """Shared computers are left ready for the next class."""
    joining.end_shared_keys(call, class_id)
    put_question_away(call, class_id)
    for table in ("calls_for_help", "notes"):
        call.run(f"DELETE FROM {table} WHERE {_IN_THE_CLASS}", class_id)
