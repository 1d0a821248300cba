"""Compile, run and judge in this one Python, which is enough for practice."""

from typing import Any

from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.judge.verdict import Verdict, judge
from cardlab_tutor.runner.observe import observe


def verdict_on(exercise: Exercise, answer: Any) -> Verdict:
    key = compile_key(exercise)
    return judge(key, observe(key.task, answer))
