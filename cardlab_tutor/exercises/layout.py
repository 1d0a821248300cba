"""A worksheet's own words, by which a written answer is found again among its cells."""

import re

from cardlab_tutor.exercises.definitions import LEVELS, Exercise

PLACEHOLDER = "*Double-click here, and replace this line with your answer.*"
NAME = 'student_name = ""  # your full name, between the quotes'
BEFORE_PROGRESS = "## How far you have got"
HAND_IN = "To hand in your work, save this notebook and send the file."
ABOVE_THE_STAMP = "# This tells your teacher's marking which worksheet this is. Leave it as it is."
ABOVE_THE_FILES = "# This writes the files that your code needs. Run it again to put them back."
ABOVE_THE_ARGUMENTS = "# These are the arguments for your own runs. Change them, and run this cell."
BEFORE_A_RUN = (ABOVE_THE_FILES, ABOVE_THE_ARGUMENTS)
_ASIDE = rf"(?:{'|'.join(LEVELS)}|[\d.,]+ points?)"
NUMBERED = re.compile(rf"## \d+\. (?:Mend: |Predict: )?(.*?)(?: \({_ASIDE}(?:, {_ASIDE})?\))?")
_KINDS = {"mend": "Mend: ", "predict": "Predict: "}


def heading(number: int, exercise: Exercise, with_points: bool) -> str:
    unit = "point" if exercise.points == 1 else "points"
    worth = f"{figure(exercise.points)} {unit}" if with_points else ""
    aside = ", ".join(filter(None, [exercise.level, worth]))
    title = f"## {number}. {_KINDS.get(exercise.kind, '')}{exercise.title}"
    return f"{title} ({aside})" if aside else title


def figure(points: float) -> str:
    """As a person writes it: 2, and not 2.0; 0.3, and not 0.30000000000000004."""
    return f"{points:.6f}".rstrip("0").rstrip(".")


def where_to_write(exercise: Exercise) -> str:
    return f"Write your answer to `{exercise.name}` in the cell below. Your teacher marks it."
