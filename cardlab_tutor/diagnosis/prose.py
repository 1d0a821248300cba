"""Finds a written answer among a student's cells.

Its cell has an id, but Colab drops those, a script has none, and a student may add cells of their
own. So it is also whatever stands between its prompt and the worksheet's next words.
"""

import re
from collections.abc import Sequence

from cardlab_tutor.exercises import Catalogue, Exercise, layout
from cardlab_tutor.source.cells import Cell

_Line = tuple[Cell, str]
_EXPORTERS_MARK = re.compile(r"# ?(%%|In\[[\d ]*\]:|<\w+cell>).*")


def written_answer(exercise: Exercise, cells: Sequence[Cell]) -> str | None:
    """Empty if nothing is written, and None if its place cannot be found."""
    lines = [(cell, line) for cell in cells for line in [*cell.source.split("\n"), ""]]
    id, sign = f"answer-{exercise.name}", layout.where_to_write(exercise)
    signs = [place for place, (_, line) in enumerate(lines) if sign in line]
    places = {place for place, (cell, _) in enumerate(lines) if cell.id == id}
    if not signs and not places:
        return None
    if signs and lines[signs[0]][0].kind == "code":
        lines = _unexported(lines, in_comments=lines[signs[0]][1].startswith("#"))
    titles = _titles(exercise)
    ends = [layout.BEFORE_PROGRESS, layout.HAND_IN, layout.ABOVE_THE_STAMP]
    ends.append(exercise.sheet.closing.partition("\n")[0])

    def is_landmark(place: int) -> bool:
        cell, line = lines[place]
        if cell.id in (id, f"prompt-{exercise.name}"):
            return False
        heading = layout.NUMBERED.fullmatch(line.strip())
        is_known = line.strip() in filter(None, ends) or bool(heading and heading[1] in titles)
        return is_known or cell.id.startswith(("prompt-", "answer-"))

    for start in signs or [min(places)]:  # a student may have copied the question
        end = next((i for i in range(start + 1, len(lines)) if is_landmark(i)), len(lines))
        places.update(range(start, end))
    text = "\n".join(lines[place][1] for place in sorted(places))
    for given in (f"*{sign}*", sign, layout.PLACEHOLDER, layout.PLACEHOLDER.strip("*")):
        text = text.replace(given, "")
    return re.sub(r"\n{3,}", "\n\n", text).strip() or _in_the_prompt(exercise, lines, signs)


def _titles(exercise: Exercise) -> set[str]:
    """Any of the book's exercises may have been picked to follow it."""
    return {each.title for each in Catalogue([exercise.sheet]).exercises.values()}


def _in_the_prompt(exercise: Exercise, lines: list[_Line], signs: list[int]) -> str:
    """What was typed straight under the question, in the question's own cell."""
    above = [line.strip() for _, line in lines[: signs[0] if signs else 0]]
    headings = [place for place, line in enumerate(above) if layout.NUMBERED.fullmatch(line)]
    given = {"", *map(str.strip, exercise.prompt.split("\n"))}
    added = [line for line in above[headings[-1] + 1 :] if line not in given] if headings else []
    return "\n".join(added)


def _unexported(lines: list[_Line], in_comments: bool) -> list[_Line]:
    """Jupyter exports Markdown as comments, and Colab as long strings."""
    wrapping = re.compile("^# ?" if in_comments else '^"""|"""$')
    return [
        (cell, "" if _EXPORTERS_MARK.fullmatch(line) else wrapping.sub("", line))
        for cell, line in lines
    ]
