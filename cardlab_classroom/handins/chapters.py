"""A chapter defines some of its worksheet's functions, so handed in it would seem to earn marks."""

import re
from collections import defaultdict
from functools import cache

from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.spelling import words
from cardlab_tutor.exercises import built_in

_POINTS_TO_A_WORKSHEET = re.compile(
    r"\]\(\.\./exercises/[\w-]+\.ipynb\)|this chapter['’]s worksheet\]? ?(\(|has )"
    r"|\*\*Practise:\*\* \[?the worksheet"
)
_HEADING = re.compile(r"^#{2,3} (.{1,100})", re.MULTILINE)


def is_chapter(file: File) -> bool:
    ids = {cell.id for cell in file.cells}
    if file.worksheet or any(id.startswith("answer-") for id in ids):
        return False
    if "opening" in ids and any(f"after-{id}" in ids for id in ids):
        return True
    headings = {" ".join(words(heading)) for heading in _HEADING.findall(file.prose)}
    is_pointing = bool(_POINTS_TO_A_WORKSHEET.search(file.prose))
    return is_pointing or any(len(headings & sections) >= 3 for sections in _sections())


@cache
def _sections() -> list[set[str]]:
    """For each chapter, the headings that its exercises refer to."""
    found = defaultdict(set)
    for exercise in (each for sheet in built_in() for each in sheet.exercise):
        for section in (exercise.section, *(each.section for each in exercise.mistake)):
            page, _, anchor = section.partition("#")
            found[page].add(" ".join(words(anchor)))
    return list(found.values())
