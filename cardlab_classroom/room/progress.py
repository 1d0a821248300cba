"""How each student is getting on, as their own page says. No mark comes from this."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from cardlab_classroom.room import assignments, limits, work
from cardlab_classroom.room.actions import Call, Row, Who, action, clipped

STUCK_AFTER_TRIES = 3
STUCK_AFTER_SECONDS = 300
_MATTERS_FOR_SECONDS = 3600
_NOT_STUCK = (
    "tries = 0, first_failed = NULL, last_failed = NULL, mistake = '', message = '', tried = ''"
)
_WHERE = "WHERE assignment_id = ? AND student_id = ? AND exercise = ?"


@dataclass
class Failure:
    """A Run that went wrong."""

    code: str
    mistake: str
    message: str
    line: int


@dataclass
class Report:
    code: str
    is_started: bool
    is_passed: bool | None
    """None if the page has not checked this text."""
    failure: Failure | None
    """The latest since the last report."""


@action(Who.STUDENT, changes=True)
def report(call: Call, page: str, exercises: dict[str, Report]) -> None:
    wanted = assignments.at_page(call, call.key["class_id"], work.checked_page(page))
    for name in set(json.loads(wanted["exercises"])) & exercises.keys():
        _note(call, (wanted["id"], call.student, name), exercises[name])


def _note(call: Call, place: tuple[str, str, str], said: Report) -> None:
    sql = "INSERT OR IGNORE INTO progress (assignment_id, student_id, exercise) VALUES (?, ?, ?)"
    call.run(sql, *place)
    known, code = call.one(f"SELECT * FROM progress {_WHERE}", *place), _short(said.code)
    still_passes = known["is_passed"] and code == known["code"]
    is_passed = still_passes if said.is_passed is None else said.is_passed
    values = (said.is_started, is_passed, code)
    call.run(
        f"UPDATE progress SET is_started = ?, is_passed = ?, code = ? {_WHERE}",
        *values,
        *place,
    )
    if is_passed:
        call.run(f"UPDATE progress SET {_NOT_STUCK} {_WHERE}", *place)
    elif failure := said.failure:
        tried = _short(failure.code)
        line = failure.line if 0 < failure.line <= len(tried.split("\n")) else 0
        words = (clipped(failure.mistake, 60), clipped(failure.message, 600))
        call.run(
            "UPDATE progress SET tries = tries + ?, first_failed = coalesce(first_failed, ?), "
            f"last_failed = ?, mistake = ?, message = ?, line = ?, tried = ? {_WHERE}",
            *(tried != known["tried"], call.now, call.now, *words, line, tried, *place),
        )


def _short(code: str) -> str:
    return clipped(code, limits.LONGEST_CODE)


def state(call: Call, row: Row) -> str:
    if row["is_passed"]:
        return "passed"
    is_long = row["tries"] and call.now - row["first_failed"] > STUCK_AFTER_SECONDS
    if row["tries"] >= STUCK_AFTER_TRIES or is_long:
        return "stuck"
    return "trying" if row["is_started"] or row["tries"] else "not started"


def rows_of(call: Call, wanted: Row) -> list[Row]:
    """Without their code."""
    return call.all(
        "SELECT student_id, exercise, is_started, is_passed, tries, first_failed, last_failed, "
        "mistake, message FROM progress JOIN students ON id = student_id "
        "WHERE assignment_id = ? AND class_id = ?",
        wanted["id"],
        wanted["class_id"],
    )


def title_of(mistake: str) -> str:
    return mistake.replace("-", " ") or "stuck, for no common reason"


def groups(call: Call, rows: list[Row]) -> list[Any]:
    """Those whose last Run showed the same mistake, the most first. One alone must be stuck."""
    alike = defaultdict(list)
    for row in rows:
        is_recent = row["tries"] and call.now - row["last_failed"] < _MATTERS_FOR_SECONDS
        if is_recent and (row["mistake"] or state(call, row) == "stuck"):
            alike[row["exercise"], row["mistake"]].append(row)
    found = []
    for (exercise, mistake), same in sorted(alike.items(), key=lambda e: (-len(e[1]), e[0])):
        if same[1:] or state(call, same[0]) == "stuck":
            # Words that only some were told may not be true of the rest.
            told = Counter(row["message"] for row in same)
            about = {"exercise": exercise, "mistake": mistake, "title": title_of(mistake)}
            who = sorted(row["student_id"] for row in same)
            found.append(
                about | {"students": who, "message": next(iter(told)) if len(told) == 1 else ""}
            )
    return found


@action(Who.TEACHER)
def look(call: Call, student: str, page: str) -> Any:
    """One student's present code. A line is marked only in the text that it was found in."""
    rows = call.all(
        "SELECT progress.* FROM progress JOIN assignments ON id = assignment_id "
        "WHERE student_id = ? AND page = ?",
        student,
        page,
    )
    shown = ("code", "tried", "line", "message", "tries")
    return {
        "exercises": {
            row["exercise"]: {name: row[name] for name in shown} | {"state": state(call, row)}
            for row in rows
        },
        "cells": list(map(_short, work.typed_on(call, student, page)[:100])),
    }
