"""The lines as buttons, and the buttons that move the chosen one."""

from functools import partial
from importlib.resources import files

import ipywidgets

from cardlab._guard.host import current_host
from cardlab.display.svg import safe
from cardlab.widgets.parts import Panel, Status, button, row
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.views.puzzle.board import Board
from cardlab_tutor.views.puzzle.pieces import indented
from cardlab_tutor.views.puzzle.trying import tried


class Puzzle(Panel):
    """Only the text moves. No button is moved or disabled, so the focus stays where it is put."""

    def __init__(self, exercise: Exercise, board: Board) -> None:
        self._exercise, self._board = exercise, board
        self._noun = "part" if board.is_one_line else "line"
        self._slots = [button("", partial(self._choose, i)) for i in range(len(board.pieces))]
        self._status, self._code = Status(), ipywidgets.HTML()
        moves = [
            button(f"Choose next {self._noun}", lambda: self._choose(board.chosen + 1)),
            button("Move up", lambda: self._move(-1)),
            button("Move down", lambda: self._move(1)),
        ]
        task = "Put these parts of one line in order, with the first at the top."
        if not board.is_one_line:
            task = "Put these lines in order, and indent them."
            moves += [
                button("Indent", lambda: self._indent(1)),
                button("Unindent", lambda: self._indent(-1)),
            ]
        css = files(__package__).joinpath("puzzle.css").read_text("utf-8")
        super().__init__(
            ipywidgets.HTML(f"<style>{css}</style>{task} Press one to choose it."),
            ipywidgets.VBox(self._slots).add_class("cardlab-lines"),
            row(*moves),
            row(button("Check", self._check, main=True)),
            self._status,
            self._code,
        )
        self.add_class("cardlab-puzzle")
        self._show()

    def _choose(self, place: int) -> None:
        self._board.chosen = place % len(self._slots)
        self._show()

    def _move(self, by: int) -> None:
        end = "top" if by < 0 else "bottom"
        self._show("" if self._board.move(by) else f"It is already at the {end}. ")

    def _indent(self, by: int) -> None:
        self._board.indent(by)
        self._show()

    def _where(self, place: int) -> str:
        where = f"{self._noun} {place + 1} of {len(self._slots)}"
        depth = self._board.pieces[place].depth
        return where if self._board.is_one_line else f"{where}, indent {depth}"

    def _show(self, remark: str = "") -> None:
        board = self._board
        for place, (slot, piece) in enumerate(zip(self._slots, board.pieces, strict=True)):
            slot.description, slot.tooltip = indented(piece.text, 0).strip(), self._where(place)
            chosen = ["cardlab-chosen"] if place == board.chosen else []
            slot._dom_classes = (f"cardlab-indent-{piece.depth}", *chosen)
        text = self._slots[board.chosen].description
        self._status.say(f"{remark}Chosen: {self._where(board.chosen)}.", text)
        self._code.value = _as_code(board.code() if board.is_one_line else "")

    def _check(self) -> None:
        code = self._board.code()
        with current_host().checking():
            outcome = tried(self._exercise, code)
        self._board.is_solved = outcome.passed
        self._status.say(outcome.message, *filter(None, [outcome.detail]))
        self._code.value = _as_code(code if outcome.passed or self._board.is_one_line else "")


def _as_code(text: str) -> str:
    return f'<div class="cardlab-copy">{safe(text)}</div>' if text else ""
