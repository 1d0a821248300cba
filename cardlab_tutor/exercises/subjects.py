"""Completes an exercise whose answer is a test, with right and faulty versions of its subject."""

import ast
from collections.abc import Sequence
from typing import Any

from cardlab_tutor.exercises.definitions import Exercise, Fault
from cardlab_tutor.exercises.functions import function
from cardlab_tutor.exercises.records import record, refuse_others, tidy
from cardlab_tutor.source.cells import UNREADABLE, parse

FOR_TESTS = ("subject", "also_subject", "fault", "allowed", "refusal")
_SETTINGS = {"name", "title", "kind", "prompt", "answer", "points", "hints", "section", "level"}
_SETTINGS |= {"edition", "starter", "also_right", "mistake", *FOR_TESTS}


def a_test(table: dict[str, Any]) -> Exercise:
    refuse_others(table, _SETTINGS)
    exercise = function(table)
    exercise.fault = [record(Fault, each) for each in table.get("fault", [])]
    if exercise.is_class:
        raise ValueError(f"a test must be a function, starting 'def {exercise.name}('.")
    if not exercise.subject:
        raise ValueError("subject is missing. Give a right version of the function to be tested.")
    if not exercise.fault:
        raise ValueError("there is no [[exercise.fault]], so an empty test would pass.")
    if len({each.id for each in exercise.fault}) < len(exercise.fault):
        raise ValueError("two faults have the same id.")
    if bool(exercise.allowed) != bool(exercise.refusal):
        raise ValueError("allowed and refusal go together: a condition, and what to say otherwise.")
    for mistake in exercise.mistake:
        if mistake.when or mistake.finds or mistake.credit:
            raise ValueError(
                f"the mistake {mistake.id} is known by the faults that it misses, so it takes "
                "code or change, and no when or finds. It earns no credit."
            )
    return exercise


def complete_subjects(exercises: Sequence[Exercise]) -> None:
    """Afterwards each version is code, even if a subject was given as another exercise's name."""
    for exercise in (each for each in exercises if each.kind == "test"):
        try:
            _complete(exercise, exercises)
        except ValueError as error:
            raise ValueError(f"in exercise {exercise.name}, {error}") from None


def _complete(exercise: Exercise, others: Sequence[Exercise]) -> None:
    if exercise.subject.isidentifier():
        answers = {each.name: each.answer for each in others if each.kind in ("write", "mend")}
        if exercise.subject not in answers:
            raise ValueError(
                f"the subject {exercise.subject} is not a function that this file asks for. Give "
                "the name of one, or the subject's code."
            )
        exercise.subject_name, exercise.subject = exercise.subject, answers[exercise.subject]
    exercise.subject_name = exercise.subject_name or _outermost(exercise.subject)
    exercise.also_subject = [tidy(each) for each in exercise.also_subject]
    for fault in exercise.fault:
        if bool(fault.code) == bool(fault.change):
            raise ValueError(f"the fault {fault.id} needs either code or change.")
        if fault.change:
            if len(fault.change) != 2 or fault.change[0] not in exercise.subject:
                raise ValueError(f"change in {fault.id} must be [text in the subject, new text].")
            fault.code = exercise.subject.replace(fault.change[0], fault.change[1], 1)
    versions = [("subject", exercise.subject)]
    versions += [("also_subject", code) for code in exercise.also_subject]
    versions += [(f"the fault {each.id}", each.code) for each in exercise.fault]
    for what, code in versions:
        if exercise.subject_name not in _functions(code, what):
            raise ValueError(f"{what} must define {exercise.subject_name}.")


def _outermost(code: str) -> str:
    """The last function that none of the others uses. The rest are its helpers."""
    names = _functions(code, "subject")
    used = {
        node.id
        for statement in parse(code).body
        for node in ast.walk(statement)
        if isinstance(node, ast.Name) and node.id != getattr(statement, "name", "")
    }
    return ([name for name in names if name not in used] or names)[-1]


def _functions(code: str, what: str) -> list[str]:
    try:
        body = parse(code).body
    except UNREADABLE as error:
        raise ValueError(f"Python cannot read {what}: {error}.") from None
    if names := [node.name for node in body if isinstance(node, ast.FunctionDef)]:
        return names
    raise ValueError(f"{what} must define a function, starting 'def'. It cannot be a class.")
