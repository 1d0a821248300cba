"""Lets the quick subset keep a few cases of a test that has hundreds."""

import pytest

from cardlab_tutor.exercises import Catalogue

QUICK_EXERCISES = {each.name for each in Catalogue().worksheets["04-cutting"].exercise}


def slow_unless(is_quick, cases):
    slow = pytest.mark.slow
    return [case if is_quick(case) else pytest.param(case, marks=slow) for case in cases]


def by_exercise(cases):
    """Each case is an exercise's name, and perhaps a colon and more."""
    return slow_unless(lambda case: case.partition(":")[0] in QUICK_EXERCISES, cases)
