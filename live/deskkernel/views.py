"""What the page shows, as the types in `desk/messages.d.ts`. All of it is plain text."""

import re
from typing import Any

from cardlab_classroom.marks.marked import Class
from cardlab_classroom.marks.members import Decision, Member
from cardlab_classroom.marks.settling import is_stale
from cardlab_classroom.reports import ClassReport, answers
from cardlab_classroom.rows import WHOLE, Row

_CONTROLS = {
    "Marking ": "Marked: ",
    "add --exercises": "choose the .toml file that you made it from under Exercise file",
    "use --only": "name it under Only these exercises",
    "Give --column one of": "Under Gradebook column, type one of",
    "Add --scale": "Tick Scale to the gradebook's maximum",
    "to --scale to": "to scale to",
    "leave out --gradebook": "do without the gradebook",
    "add --overwrite": "answer the question above",
    "with --week": "under Title for this week",
}


def for_the_desk(message: str) -> str:
    """The command's own message, with the desk's controls in place of its flags."""
    return re.sub("|".join(_CONTROLS), lambda flag: _CONTROLS[flag[0]], message)


def overview(group: Class, report: ClassReport) -> dict[str, Any]:
    numbers = {row: number for number, row in enumerate(report.results.everyone.values())}
    left_out = [row for row in numbers if row.is_left_out]
    names, gradebook = [each.name for each in group.exercises], report.gradebook
    people = [each.label for each in group.class_list] or (gradebook.people if gradebook else [])
    return {
        "id": group.id,
        "title": group.title,
        "summary": report.summary,
        "exercises": names,
        "hasDecisions": bool(group.decisions),
        "rows": [_row(row, numbers[row], names) for row in report.rows + left_out],
        "lists": {title: list(map(for_the_desk, items)) for title, items in report.lists.items()},
        "clashes": gradebook.clashes if gradebook else [],
        "people": people,
    }


def _row(row: Row, number: int, exercises: list[str]) -> dict[str, Any]:
    shown = {
        "number": number,
        "name": row.name,
        "score": row.score,
        "outOf": row.out_of,
        "isLeftOut": row.is_left_out,
        "hasDoubts": row.has_doubts,
        "unmarked": row.unmarked,
        "note": for_the_desk(row.note),
        "cells": [_cell(row, name) for name in exercises],
    }
    if row.is_left_out:
        shown.update(name=row.student.name, score=None, hasDoubts=False, unmarked=[])
    return shown


def _cell(row: Row, exercise: str) -> dict[str, Any]:
    status = "decided" if exercise in row.marks else row.status(exercise)
    return {"status": status, "points": row.earned(exercise)}


def _item(member: Member, number: int, row: Row, exercise: str) -> dict[str, Any]:
    made, report = member.decisions.get(exercise, Decision()), row.reports.get(exercise)
    return {
        "number": number,
        "name": row.name,
        "exercise": exercise,
        "worth": row.most(exercise),
        "found": row.found(exercise),
        "status": row.status(exercise),
        "message": "" if report is None else report.message,
        "lines": [] if report is None else [[line.label, line.text] for line in report._lines],
        "answer": row.answers.get(exercise, ""),
        "mark": "" if made.mark is None else str(made.mark),
        "comment": made.comment,
        "owner": made.owner,
        "isStale": bool(made) and is_stale(row, exercise, made),
    }


def student(report: ClassReport, number: int) -> dict[str, Any]:
    member, row = list(report.results.everyone.items())[number]
    files = [file for file in member.student.files if file.cells and str(file.path) in row.paths]
    return {
        "name": member.student.name if row.is_left_out else row.name,
        "paths": row.paths,
        "candidates": row.candidates,
        "items": [_item(member, number, row, name) for name in [WHOLE, *row.worth]],
        "files": [
            [str(file.path), "\n\n".join(cell.source for cell in file.cells)[:50_000]]
            for file in files
        ],
    }


def answers_to(group: Class, report: ClassReport, name: str) -> dict[str, Any]:
    places = {row: (m, n) for n, (m, row) in enumerate(report.results.everyone.items())}
    exercise = next(each for each in group.exercises if each.name == name)
    return {
        "prompt": exercise.prompt,
        "model": exercise.answer,
        "groups": [
            {"title": each.title, "items": [_item(*places[row], row, name) for row in each.rows]}
            for each in answers.grouped(report.rows, name)
        ],
    }


def nameless(report: ClassReport, name: str) -> list[dict[str, Any]]:
    return report.nameless(name)
