"""A worksheet with keys in place of its answers, as the students' edition has it."""

import gzip
import json
import marshal
from dataclasses import replace
from typing import Any

from cardlab_tutor.diagnosis.spare_cases import spare_cases
from cardlab_tutor.exercises import Exercise, Worksheet
from cardlab_tutor.exercises.catalogue import key_file
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.definitions import Part
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.runner.running import FILE
from cardlab_tutor.stored import to_data


def files_for(sheet: Worksheet) -> dict[str, bytes]:
    """By their paths in `cardlab_tutor/exercises`. They suit only this version of Python."""
    data = to_data(replace(sheet, exercise=[]), brief=True)
    data["exercise"] = [*map(without_answers, sheet.exercise)]
    files = {f"{sheet.name}.json": json.dumps(data).encode()}
    for each in sheet.exercise:
        key = json.dumps(to_data(_whole(compile_key(each)), brief=True), separators=(",", ":"))
        files[key_file(each)] = gzip.compress(key.encode(), mtime=0)
    return files


def without_answers(exercise: Exercise) -> Any:
    """As data. Its key has its cases."""
    bare = replace(
        exercise,
        answer="",
        also_right=[],
        random_case="",
        subject="",
        also_subject=[],
        part=[
            Part(title=each.title, points=each.points, hidden=each.hidden) for each in exercise.part
        ],
        mistake=[replace(each, code="", change=[]) for each in exercise.mistake],
        fault=[replace(each, code="", change=[]) for each in exercise.fault],
    )
    worked_out = {"is_class": exercise.is_class, "several": exercise.several}
    return to_data(bare, brief=True) | worked_out | {"right": sorted(exercise.right)}


def with_spare_cases(key: Key) -> Key:
    """With all that the search for a repair would ask of the model answer."""
    extra = spare_cases(key) if key.task.cases else {}
    return replace(key, spare_cases=[*extra], spare_expected=[*extra.values()])


def _whole(key: Key) -> Key:
    task = replace(
        key.task,
        support=_compiled(key.task.support),
        right_versions=[*map(_compiled, key.task.right_versions)],
        faulty_versions=[*map(_compiled, key.task.faulty_versions)],
    )
    return replace(with_spare_cases(key), task=task, support=_compiled(key.support))


def _compiled(code: str) -> str:
    """Some cases need another exercise to be working, so that runs, but is not there to be read."""
    made = marshal.dumps(compile(code, FILE, "exec", dont_inherit=True))
    return code and f"exec(__import__('marshal').loads(bytes.fromhex('{made.hex()}')))"
