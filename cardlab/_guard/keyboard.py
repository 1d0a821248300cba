"""Types lines for code that calls `input()`, and halts it when there are none to type."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardlab._guard.watch import Halted, halt


class Keyboard(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self._left: list[str] | None = None
        self._asked: list[str] = []

    @contextmanager
    def typing(self, lines: Sequence[str] | None) -> Iterator[list[str]]:
        """Gives the prompt that each line was asked for with. None means that nobody is there."""
        before = self._left, self._asked
        self._left, self._asked = None if lines is None else list(lines), []
        try:
            yield self._asked
        finally:
            self._left, self._asked = before

    def input(self, prompt: object = "") -> str:
        if not self._left:
            halt(Halted.ASKS if self._left is None else Halted.OUT_OF_INPUT)
        self._asked.append(str(prompt).strip())
        return self._left.pop(0)

    def readline(self, *_: Any) -> str:  # type: ignore[override]
        return self.input() + "\n"

    def __next__(self) -> str:  # type: ignore[override]
        if self._left == []:
            raise StopIteration
        return self.readline()

    def readlines(self, *_: Any) -> list[str]:  # type: ignore[override]
        return list(self)

    def read(self, *_: Any) -> str:
        return "".join(self)

    def close(self) -> None:
        """The next answer needs it too."""


KEYBOARD = Keyboard()
