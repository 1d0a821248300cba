"""A model answer in shuffled pieces, to be put in order.

`pieces` cuts it up, `board` holds the learner's arrangement, `trying` marks that, and `widget`
shows it.
"""

from typing import TYPE_CHECKING, Any

from cardlab._arguments import shown, suggestion
from cardlab_tutor.checker import known
from cardlab_tutor.views.puzzle.board import Board
from cardlab_tutor.views.reports import Note

if TYPE_CHECKING:
    from cardlab_tutor.views.puzzle.widget import Puzzle

__all__ = ["put_in_order"]


def put_in_order(exercise: Any) -> "Puzzle | Note":
    """A model answer's lines, shuffled, for you to put in order. Any order that works is right.

    Give the exercise's name, or your function.
    """
    name, exercises = getattr(exercise, "__name__", exercise), known.exercises
    if not isinstance(name, str) or name not in exercises:
        raise ValueError(f"There is no exercise called {shown(name)}.{suggestion(name, exercises)}")
    found = exercises[name]
    if found.kind == "predict":
        advice = "This is a prediction. Work through its code by hand, then run it to compare."
        return Note("No lines to put in order", advice)
    if not found.is_code:
        return Note("No lines to put in order", "The answer to this one is not code.")
    board = Board(found.answer, seed=name)
    if len({piece.text for piece in board.pieces}) < 2:
        advice = f'The answer is too short to shuffle. Run `answer("{name}")` to see it.'
        return Note("No lines to put in order", advice)

    from cardlab_tutor.views.puzzle.widget import Puzzle  # checking an answer needs no ipywidgets

    return Puzzle(found, board)
