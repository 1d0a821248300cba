"""Finds the text of a student's program, in a worksheet as they may have left it."""

import re
from collections.abc import Sequence

from cardlab_tutor.exercises import layout
from cardlab_tutor.exercises.definitions import Exercise
from cardlab_tutor.source.cells import CELL_MARK, Cell

_FIRST_LINE = re.compile(r"^# Program: (\w+)", re.MULTILINE)
_A_CHECK = re.compile(r"""(check|progress)\(["'].*\)\s*""")
# Jupyter exports Markdown as comments, and Colab as long strings.
_EXPORTED = re.compile('^(# |""")|"""$')


def first_line(name: str) -> str:
    """Colab and an export may drop a cell's id, so a program's cell starts with this."""
    return f"# Program: {name} (keep this line)"


def named_in(code: str) -> list[str]:
    return _FIRST_LINE.findall(code)


def program_in(exercise: Exercise, cells: Sequence[Cell]) -> str | None:
    """Its cell is known by its id, or else its first line, or else by standing under its prompt."""
    code = [cell for cell in cells if cell.kind == "code"]
    if found := [cell for cell in code if cell.id == f"answer-{exercise.name}"]:
        return found[-1].source
    if found := [cell for cell in code if exercise.name in named_in(cell.source)]:
        is_a_script = len(code) == len(cells) and not any(cell.id for cell in cells)
        return _in_an_export(exercise, cells) if is_a_script else found[-1].source
    others = under_the_prompt(exercise, cells)
    return others[0].source if len(others) == 1 else None


def under_the_prompt(exercise: Exercise, cells: Sequence[Cell]) -> list[Cell]:
    """The code between its prompt and the next, without the cells that help it to run."""
    found, is_inside = [], False
    for cell in cells:
        start = cell.source.lstrip().partition("\n")[0]
        if cell.kind != "code" and _is_landmark(start, exercise):
            heading = layout.NUMBERED.fullmatch(start.strip())
            is_inside = bool(heading and heading[1] == exercise.title)
        elif is_inside and cell.kind == "code" and cell.source.strip():
            is_ours = start in layout.BEFORE_A_RUN or _A_CHECK.fullmatch(cell.source.strip())
            found += [] if is_ours or start == layout.ABOVE_THE_STAMP else [cell]
    return found


def _is_landmark(line: str, exercise: Exercise) -> bool:
    ends = [layout.BEFORE_PROGRESS, layout.HAND_IN, exercise.sheet.closing.partition("\n")[0]]
    return bool(layout.NUMBERED.fullmatch(line.strip())) or line.startswith(
        tuple(filter(None, ends))
    )


def _in_an_export(exercise: Exercise, cells: Sequence[Cell]) -> str:
    """From its first line to the worksheet's next words, since Colab marks no cell's end."""
    lines = "\n".join(cell.source for cell in cells).split("\n")
    start = max(n for n, line in enumerate(lines) if named_in(line) == [exercise.name])
    for end, line in enumerate(lines[start + 1 :], start + 1):
        is_text = _EXPORTED.match(line) and _is_landmark(_EXPORTED.sub("", line), exercise)
        is_ours = named_in(line) or _A_CHECK.fullmatch(line) or line == layout.ABOVE_THE_STAMP
        if is_text or is_ours or CELL_MARK.match(line):
            return "\n".join(lines[start:end]).rstrip()
    return "\n".join(lines[start:]).rstrip()
