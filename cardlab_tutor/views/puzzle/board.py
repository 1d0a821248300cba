"""The pieces as the learner has arranged them."""

import random
from dataclasses import dataclass

from cardlab_tutor.source.cells import UNREADABLE, parse
from cardlab_tutor.views.puzzle.pieces import indented, lines_of, parts_of

DEEPEST = 8


@dataclass
class Piece:
    text: str
    depth: int = 0


class Board:
    def __init__(self, answer: str, seed: str) -> None:
        texts = list(lines_of(answer))
        self.is_one_line = len(texts) == 1 or (len(texts) == 2 and texts[0].endswith(":"))
        """Two lines would be no puzzle, so then the pieces are parts of the last."""
        self.heading = ""
        if self.is_one_line:
            self.heading, texts = "".join(texts[:-1]), parts_of(texts[-1])
        self.pieces = [Piece(text) for text in texts]
        self.chosen, self.is_solved = 0, False
        chance = random.Random(seed)
        for tries in range(200):
            chance.shuffle(self.pieces)
            is_mixed = [piece.text for piece in self.pieces] != texts
            # Another order may work too, but not one that Python cannot read.
            if is_mixed and (tries > 100 or not self._is_readable()):
                break

    def code(self) -> str:
        if not self.is_one_line:
            return "\n".join(indented(piece.text, piece.depth) for piece in self.pieces)
        line = "".join(piece.text for piece in self.pieces).strip()
        return f"{indented(self.heading, 0)}\n{indented(line, 1)}" if self.heading else line

    def move(self, by: int) -> bool:
        """Whether there was room."""
        target = self.chosen + by
        if not 0 <= target < len(self.pieces):
            return False
        self.pieces.insert(target, self.pieces.pop(self.chosen))
        self.chosen = target
        return True

    def indent(self, by: int) -> None:
        piece = self.pieces[self.chosen]
        piece.depth = max(0, min(piece.depth + by, DEEPEST))

    def _is_readable(self) -> bool:
        try:
            parse(self.code())
        except UNREADABLE:
            return False
        return True
