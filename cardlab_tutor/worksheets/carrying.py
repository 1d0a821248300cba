"""What a teacher's worksheet carries inside it, so that `check` needs no other file."""

import copy
import functools
import json
from dataclasses import replace

from cardlab_tutor.exercises import Exercise, Worksheet, parse, support
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.exercises.key import Key
from cardlab_tutor.exercises.packing import KEYS_VERSION
from cardlab_tutor.exercises.writing import for_students
from cardlab_tutor.judge.verdict import judge
from cardlab_tutor.stored import to_data
from cardlab_tutor.worksheets.keys_only import with_spare_cases, without_answers


def carried_by(sheet: Worksheet, with_answers: bool) -> str:
    """The exercise file, or else only its keys. Neither has a hidden case or a marking note."""
    text = for_students(sheet)
    return text if with_answers else _keys(text, sheet.name)


@functools.lru_cache(maxsize=64)
def _keys(text: str, name: str) -> str:
    sheet = parse(text, name)
    own = [each for each in sheet.exercise if each.sheet is sheet]
    keys = {each.name: _key(each) for each in own if not needs_an_answer(each)}
    exercises = [without_answers(_without_hidden_mistakes(each)) for each in own]
    about = to_data(replace(sheet, exercise=[], show_answers=False), brief=True)
    keyed = {name: to_data(key, brief=True) for name, key in keys.items()}
    whole = {"version": KEYS_VERSION, "sheet": about | {"exercise": exercises}, "keys": keyed}
    return json.dumps(whole, separators=(",", ":"))


def _without_hidden_mistakes(exercise: Exercise) -> Exercise:
    """The words about one that only a hidden case shows would give that case away."""
    if not any(part.hidden for part in exercise.part):
        return exercise
    key, kept = compile_key(exercise), copy.copy(exercise)
    passing = {
        id for id, seen in key.mistakes.items() if not key.expected or judge(key, seen).passed
    }
    kept.mistake = [each for each in exercise.mistake if each.id not in passing]
    return kept


def needs_an_answer(exercise: Exercise) -> bool:
    """Whether it cannot be checked without another exercise's model answer, or its own."""
    if exercise.kind == "test":
        return any(each.answer == exercise.subject for each in exercise.sheet.exercise)
    return bool(support.without_answers(exercise.sheet, support.reads([exercise.accept]))[1])


def _key(exercise: Exercise) -> Key:
    key, sheet = with_spare_cases(compile_key(exercise)), exercise.sheet
    if not exercise.is_code:
        return key
    code, borrows = support.without_answers(sheet, support.needed_by_cases(exercise, key.task))
    task = replace(key.task, support=code, borrows=[n for n in borrows if n != exercise.name])
    conditions, _ = support.without_answers(sheet, support.needed_by_conditions(exercise))
    shown = [exercise.prompt, *(each.printed + each.result.text for each in key.expected)]
    words = [word for word in key.words if any(word in text for text in shown)]
    return replace(key, task=task, support=conditions, words=words, defines=[])
