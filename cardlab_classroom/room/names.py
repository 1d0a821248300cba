"""Who is meant by a name, and adding somebody to a class."""

import json
import re
import secrets
from itertools import count

from cardlab_classroom.handins.spelling import key, printable
from cardlab_classroom.room import limits
from cardlab_classroom.room.actions import Call, Refused, Row, within
from cardlab_classroom.room.database import new_id

# No vowels, so that a code spells nothing, and no pairs that look alike.
_LETTERS, _CODE_LENGTH = "BCDFGHJKMNPQRTVWXY34679", 6


def tidied(name: str) -> str:
    """As the page would have it, where it goes between quotes."""
    within(name, limits.LONGEST_NAME, "A name")
    name = " ".join(printable(re.sub(r'["\\\s]', " ", name)).split())
    if not any(map(str.isalpha, name.partition("#")[0])):
        raise Refused("A name needs at least one letter.")
    return name


def spelling(name: str) -> str:
    """The same whatever its capitals, accents and order, and any number after #."""
    return " ".join(sorted(key(name.partition("#")[0]).split()))


def called(call: Call, class_id: str, name: str) -> list[Row]:
    sql = "SELECT * FROM students WHERE class_id = ? AND spelling = ?"
    return call.all(sql, class_id, spelling(name))


def known_as(call: Call, name: str) -> list[Row]:
    """Those in any class who have joined under this name, even if they have another now."""
    return call.all(
        "SELECT students.*, title FROM students JOIN classes ON classes.id = class_id "
        "WHERE ? IN (spelling, former) AND code IS NOT NULL",
        spelling(name),
    )


def listed_id(student: Row) -> str:
    """Their email address or number on the class list, which tells namesakes apart."""
    return str(next(iter(json.loads(student["list_ids"] or "[]")), ""))


def free(call: Call, class_id: str, name: str, student: str = "") -> str:
    """With a number after it, if somebody else in the class has it."""
    sql = "SELECT name FROM students WHERE class_id = ? AND spelling = ? AND id != ?"
    taken = {key(each["name"]) for each in call.all(sql, class_id, spelling(name), student)}
    bare = name.partition("#")[0].strip()
    return next(e for n in count(1) if key(e := f"{bare} #{n}" if n > 1 else name) not in taken)


def add_student(call: Call, class_id: str, name: str) -> str:
    (size,) = call.one("SELECT count(*) FROM students WHERE class_id = ?", class_id)
    if size >= limits.MOST_STUDENTS:
        raise Refused(f"A class can have {limits.MOST_STUDENTS:,} students, and this is full.")
    values = (id := new_id(), class_id, free(call, class_id, name), spelling(name))
    call.run("INSERT INTO students (id, class_id, name, spelling) VALUES (?, ?, ?, ?)", *values)
    return id


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def is_code(typed: str, code: str | None) -> bool:
    plain = re.sub("[^A-Z0-9]", "", typed.upper())
    return bool(code) and secrets.compare_digest(plain, code or "")
