"""Some skills as an exercise file, from which a teacher gives each student a different test."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from cardlab_tutor.drills.generators import Generator, Kind, Skill
from cardlab_tutor.drills.questions import HEADING, Question, as_exercise
from cardlab_tutor.exercises.forms import PLACE

_MOST_FORMS = 8
"""Of one question. Each is tried whenever the file is loaded."""


def exercise_file(chosen: Sequence[Skill], rng: Random) -> str:
    """No question asks what code prints, since a student at a computer could run it."""
    coded = [each for skill in chosen for each in skill.generators if Kind.WRITE in each.kinds]
    parts = [_varied(each, place % 2 == 1, rng) for place, each in enumerate(coded)]
    return f'title = "Skills test"\n{HEADING}{"".join(parts)}'


def _varied(generator: Generator, is_to_mend: bool, rng: Random) -> str:
    table = dict(generator.table)
    if is_to_mend and Kind.MEND in generator.kinds:
        table |= {"kind": "mend", "starter": "{{starter}}"}
        table["prompt"] += " One thing is wrong with it. Put it right."
    places = rng.sample(range(len(generator.forms)), min(_MOST_FORMS, len(generator.forms)))
    used = set(PLACE.findall(as_exercise(table)))
    rows = "".join(f"  {_row(Question(generator, Kind.MEND, place), used)},\n" for place in places)
    # The names go in one table, so that only these forms are made.
    return PLACE.sub(r"{{form.\1}}", as_exercise(table)) + f"vary.form = [\n{rows}]\n"


def _row(question: Question, used: set[str]) -> str:
    values: dict[str, Any] = question.generator.forms[question.form]
    values = values | ({"starter": question.code} if "starter" in used else {})
    pairs = (f'"{name}" = {json.dumps(text)}' for name, text in values.items() if name in used)
    return f"{{ {', '.join(pairs)} }}"
