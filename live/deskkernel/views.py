"""What the page shows, as the types in `desk/messages.d.ts`. All of it is plain text."""

import re
from typing import Any

from cardlab_classroom.marks import rubric
from cardlab_classroom.marks.groups import in_groups
from cardlab_classroom.marks.members import Decision, Member
from cardlab_classroom.marks.record import Record
from cardlab_classroom.marks.settling import is_stale
from cardlab_classroom.reports import ClassReport, answers
from cardlab_classroom.rows import WHOLE, Row
from cardlab_tutor.exercises.forms import in_words

_CONTROLS = {
    "add --exercises": "choose the .toml file that you made it from under Exercise file",
    "use --only": "name it under Only these exercises",
    "Give --column one of": "Under Gradebook column, type one of",
    "Add --scale": "Under More choices, tick Scale to the gradebook's maximum, and press Mark",
    "to --scale to": "to scale to",
    "leave out --gradebook": "do without the gradebook",
    "add --overwrite": "answer the question above",
    "Give --assignment one of": "Under Assignment, type one of",
    "add --anyway": "tick Mark copies that read differently, under More choices, and press Mark",
}


def for_the_desk(message: str) -> str:
    """The command's own message, with the desk's controls in place of its flags."""
    return re.sub("|".join(_CONTROLS), lambda flag: _CONTROLS[flag[0]], message)


def when_done(message: str) -> str:
    """What the command says as it starts, the desk shows at the end."""
    return re.sub("^Marking ", "Marked: ", for_the_desk(message))


def overview(report: ClassReport, class_title: str, title: str) -> dict[str, Any]:
    group, gradebook = report.group, report.gradebook
    labels = {row: group.labels[member] for member, row in report.results.everyone.items()}
    left_out = [row for row in labels if row.is_left_out]
    names = [each.name for each in group.exercises]
    people = group.class_list or (gradebook.people if gradebook else [])
    return {
        "id": group.id,
        "title": title,
        "classTitle": class_title,
        "summary": report.summary,
        "exercises": names,
        "rows": [_row(row, labels[row], names) for row in report.rows + left_out],
        "lists": {title: list(map(for_the_desk, items)) for title, items in report.lists.items()},
        "hasGradebook": bool(gradebook),
        "clashes": gradebook.clashes if gradebook else [],
        "people": [each.label for each in people],
    }


def classes(record: Record) -> list[dict[str, Any]]:
    found = []
    for term in sorted(record.terms.values(), key=lambda each: each.title.casefold()):
        header, lines = term.table()
        weeks = [
            {
                "id": week.class_id,
                "title": week.title,
                "students": sum(each.handed_in for each in week.entries),
                "changed": week.changed,
                "isRemoved": week.is_removed,
                "hasWork": record.has(week.class_id),
            }
            for week in term.weeks
        ]
        about = {"id": term.id, "title": term.title}
        found.append(about | {"weeks": weeks, "header": header, "lines": lines})
    return found


def _row(row: Row, label: str, exercises: list[str]) -> dict[str, Any]:
    shown = {
        "label": label,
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


def _item(whole: ClassReport, member: Member, exercise: str) -> dict[str, Any]:
    row = whole.results.everyone[member]
    made, report = member.decisions.get(exercise, Decision()), row.reports.get(exercise)
    return {
        "label": whole.group.labels[member],
        "name": row.name,
        "exercise": exercise,
        "worth": row.most(exercise),
        "found": row.found(exercise),
        "status": row.status(exercise),
        "message": "" if report is None else report.message,
        "lines": [] if report is None else [[line.label, line.text] for line in report._lines],
        "form": in_words(row.forms[exercise].values) if exercise in row.forms else "",
        "answer": row.answers.get(exercise, ""),
        "mark": "" if made.mark is None else str(made.mark),
        "comment": made.comment,
        "owner": made.owner,
        "items": made.items,
        "isApart": made.is_apart,
        "isStale": is_stale(row, exercise, made),
    }


def student(report: ClassReport, member: Member) -> dict[str, Any]:
    row = report.results.everyone[member]
    files = [file for file in member.student.files if file.cells and str(file.path) in row.paths]
    return {
        "name": member.student.name if row.is_left_out else row.name,
        "paths": row.paths,
        "candidates": row.candidates,
        "items": [_item(report, member, name) for name in [WHOLE, *row.worth]],
        "rubrics": {name: _rubric(report, name) for name in row.worth},
        "files": [
            [str(file.path), "\n\n".join(cell.source for cell in file.cells)[:50_000]]
            for file in files
        ],
    }


def _rubric(report: ClassReport, exercise: str) -> list[dict[str, str]]:
    return [
        {"id": id, "text": item.text, "points": "" if item.points is None else str(item.points)}
        for id, item in rubric.for_exercise(report.group.rubric, exercise).items()
    ]


def answers_to(report: ClassReport, name: str) -> dict[str, Any]:
    members = {row: member for member, row in report.results.everyone.items()}
    exercise = next(each for each in report.group.exercises if each.name == name)

    def alike(rows: list[Row]) -> list[list[dict[str, Any]]]:
        found = in_groups({members[row]: row for row in rows}, name)
        return [[_item(report, member, name) for member in group] for group in found]

    return {
        "prompt": exercise.prompt,
        "model": exercise.answer,
        "rubric": _rubric(report, name),
        "groups": [
            {"title": each.title, "alike": alike(each.rows)}
            for each in answers.grouped(report.rows, name)
        ],
    }
