"""Coming in and going out. A name that is in use takes its code, or the teacher's say-so."""

import hashlib
import secrets
from typing import Any

from cardlab_classroom.room import limits, names
from cardlab_classroom.room.actions import Call, Refused, Row, Who, action
from cardlab_classroom.room.database import new_key

# In seconds.
SHARED_COMPUTER, OWN_COMPUTER, TO_WAIT, TO_FINISH = 3600, 180 * 86_400, 600, 120
_PROVE = "If it is yours, type your code, or ask your teacher to let you in."
_UNLISTED = "Check how you have spelt your name, or ask your teacher to let you in."


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def holder_of(call: Call, key: str) -> Row | None:
    return call.first(
        "SELECT keys.*, name, code, class_id FROM keys JOIN students ON id = student_id "
        "WHERE digest = ?",
        digest(key),
    )


def open_class(call: Call) -> Row:
    return call.one("SELECT classes.* FROM classes JOIN room ON classes.id = open_class")


@action(Who.ANYONE)
def door(call: Call) -> Any:
    """Names are shown only if the teacher has said so, and only those that can be taken."""
    home = open_class(call)
    sql = (
        "SELECT name FROM students WHERE class_id = ? "
        "GROUP BY spelling HAVING count(*) = 1 AND code IS NULL"
    )
    listed = [name for (name,) in call.all(sql, home["id"])] if home["shows_names"] else []
    return {"title": home["title"], "names": sorted(listed, key=str.casefold)}


@action(Who.ANYONE, changes=True)
def join(call: Call, name: str, code: str, is_own: bool) -> Any:
    name = names.tidied(name)
    student = _with_code(call, name, code) if code.strip() else _newcomer(call, name)
    _give_key(call, digest(key := new_key()), student, is_own)
    return {"key": key}


def _with_code(call: Call, name: str, code: str) -> str:
    """In any class, since a code is proof enough."""
    spelling, guesses = names.spelling(name), call.room.rates.wrong_codes_by_name
    if not guesses.has_some(spelling):
        raise Refused("Too many wrong codes. Wait a minute, or ask your teacher.", 429, "code")
    for each in names.known_as(call, name):
        if names.is_code(code, each["code"]):
            return str(each["id"])
    guesses.spend(spelling)
    raise Refused("That name and that code do not go together.", 403, "code")


def _newcomer(call: Call, name: str) -> str:
    home = open_class(call)
    found = names.called(call, home["id"], name)
    if found[1:]:
        raise Refused(f"More than one student has that name. {_PROVE}", 403, "code")
    # One who has been renamed, or is in another class, must not start again as somebody new.
    if found[0]["code"] if found else names.known_as(call, name):
        raise Refused(f"That name is in use. {_PROVE}", 403, "code")
    if not found and not home["admits_anyone"]:
        raise Refused(f"{home['title']} has nobody of that name. {_UNLISTED}", 403, "knock")
    if not call.room.rates.new_names_by_address.take(call.address):
        raise Refused(
            "Too many have joined from here. Ask your teacher to let you in.", 429, "knock"
        )
    return str(found[0]["id"]) if found else names.add_student(call, home["id"], name)


def _give_key(call: Call, digest: str, student: str, is_own: bool) -> None:
    until = call.now + (OWN_COMPUTER if is_own else SHARED_COMPUTER)
    call.run("UPDATE students SET code = coalesce(code, ?) WHERE id = ?", names.new_code(), student)
    call.run("INSERT INTO keys VALUES (?, ?, ?, ?, 0)", digest, student, is_own, until)
    call.run(
        "DELETE FROM keys WHERE digest IN "
        "(SELECT digest FROM keys WHERE student_id = ? ORDER BY until DESC LIMIT -1 OFFSET ?)",
        student,
        limits.MOST_KEYS,
    )


@action(Who.ANYONE, changes=True)
def knock(call: Call, name: str, is_own: bool) -> Any:
    """The number is on their screen and on the board, to tell two who give the same name."""
    call.run("DELETE FROM knocks WHERE until < ?", call.now)
    waiting = call.all("SELECT number, address FROM knocks")
    numbers = sorted(set(range(100, 1000)) - {each["number"] for each in waiting})
    from_here = sum(each["address"] == call.address for each in waiting)
    if not numbers or from_here >= limits.MOST_KNOCKS_FROM_AN_ADDRESS:
        raise Refused("Too many are waiting. Try again when your teacher has let some in.", 429)
    key, number = new_key(), secrets.choice(numbers)
    about = (names.tidied(name), number, is_own, call.address, call.now + TO_WAIT)
    call.run(
        "INSERT INTO knocks VALUES (?, ?, ?, ?, ?, ?, ?)",
        digest(key),
        open_class(call)["id"],
        *about,
    )
    return {"key": key, "number": number}


def is_waiting(call: Call, key: str) -> bool:
    return bool(
        call.first("SELECT 1 FROM knocks WHERE digest = ? AND until > ?", digest(key), call.now)
    )


def waiting_at(call: Call, class_id: str) -> list[Any]:
    sql = "SELECT * FROM knocks WHERE class_id = ? AND until > ? ORDER BY until"
    return [
        {
            "id": each["digest"],
            "name": each["name"],
            "number": each["number"],
            "fitting": [found["id"] for found in names.called(call, class_id, each["name"])],
            "others": [
                [found["id"], f"{found['name']}, in {found['title']}"]
                for found in names.known_as(call, each["name"])
                if found["class_id"] != class_id
                or found["spelling"] != names.spelling(each["name"])
            ],
        }
        for each in call.all(sql, class_id, call.now)
    ]


@action(Who.TEACHER, changes=True)
def let_in(call: Call, knock: str, student: str) -> None:
    """With no `student`, as somebody new."""
    found = call.one("SELECT * FROM knocks WHERE digest = ?", knock)
    student = student or names.add_student(call, found["class_id"], found["name"])
    _give_key(call, knock, student, found["is_own"])
    turn_away(call, [knock])


@action(Who.TEACHER, changes=True)
def turn_away(call: Call, knocks: list[str]) -> None:
    call.db.executemany("DELETE FROM knocks WHERE digest = ?", zip(knocks, strict=True))


@action(Who.STUDENT, changes=True)
def stay(call: Call) -> None:
    """Somebody is at the keys."""
    until = call.now + (OWN_COMPUTER if call.key["is_own"] else SHARED_COMPUTER)
    call.run(
        "UPDATE keys SET until = ? WHERE digest = ? AND NOT is_ending", until, call.key["digest"]
    )


@action(Who.KEY_HOLDER, changes=True)
def leave(call: Call, revisions: dict[str, int]) -> bool:
    """Whether the room has all of that work, so that the computer need not keep it."""
    call.run("DELETE FROM keys WHERE digest = ?", call.key["digest"])
    call.room.seen.pop(call.student, None)
    kept = dict(
        map(tuple, call.all("SELECT page, revision FROM work WHERE student_id = ?", call.student))
    )
    return all(kept.get(page, 0) >= revision for page, revision in revisions.items())


@action(Who.TEACHER, changes=True)
def change_code(call: Call, student: str) -> None:
    """Every computer at which they have joined must join again."""
    call.run("UPDATE students SET code = ? WHERE id = ?", names.new_code(), student)
    call.run("UPDATE keys SET until = 0 WHERE student_id = ?", student)


def end_shared_keys(call: Call, class_id: str) -> None:
    """Each has time to send its last work."""
    call.run(
        "UPDATE keys SET is_ending = 1, until = min(until, ?) WHERE NOT is_own "
        "AND student_id IN (SELECT id FROM students WHERE class_id = ?)",
        call.now + TO_FINISH,
        class_id,
    )
