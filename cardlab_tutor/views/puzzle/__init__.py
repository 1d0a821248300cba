"""A model answer in shuffled pieces, to be put in order.

`pieces` cuts it up, `board` holds the learner's arrangement, `trying` marks that, and `widget`
shows it.
"""

from typing import Any

from cardlab_tutor.exercises import Exercise
from cardlab_tutor.views.puzzle.board import Board
from cardlab_tutor.views.reports import Note
from cardlab_tutor.views.reports.report import no_answers

_boards: dict[Exercise, Board] = {}
"""A puzzle that is opened again is as it was left."""


def puzzle_for(found: Exercise) -> Any:
    """A widget, or a note that says why there is none."""
    if found.kind == "predict":
        advice = "This is a prediction. Work through its code by hand, then run it to compare."
        return Note("No lines to put in order", advice)
    if not found.is_code:
        return Note("No lines to put in order", "The answer to this one is not code.")
    if not found.sheet.has_answers:
        return Note("No lines to put in order", no_answers(found))
    if found not in _boards or _boards[found].is_solved:
        _boards[found] = Board(found.answer, seed=found.name)
    board = _boards[found]
    if len({piece.text for piece in board.pieces}) < 2:
        advice = f'The answer is too short to shuffle. Run `answer("{found.name}")` to see it.'
        return Note("No lines to put in order", advice)

    from cardlab_tutor.views.puzzle.widget import Puzzle  # checking an answer needs no ipywidgets

    return Puzzle(found, board)
