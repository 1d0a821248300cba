"""Types lines for code that calls `input()`, and halts it when there are none to type."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardlab._guard.watch import Halted, halt

Listener = Callable[[str, str | None], None]
"""Hears each prompt, and the line that is typed, or None at the end of the input."""


class Keyboard(io.StringIO):
    def __init__(self) -> None:
        super().__init__()
        self._left: list[str] | None = None
        self._asked: list[str] = []
        self._listener: Listener | None = None

    @contextmanager
    def typing(
        self, lines: Sequence[str] | None, listener: Listener | None = None
    ) -> Iterator[list[str]]:
        """Gives the prompt that each line was asked for with. None means that nobody is there.

        A `listener` is for a whole program, whose input comes to an end as a file's would.
        """
        before = self._left, self._asked, self._listener
        self._left, self._asked, self._listener = None if lines is None else [*lines], [], listener
        try:
            yield self._asked
        finally:
            self._left, self._asked, self._listener = before

    def input(self, prompt: object = "") -> str:
        if self._listener:
            self._listener(str(prompt), self._left[0] if self._left else None)
            if not self._left:
                raise EOFError("EOF when reading a line")
        if not self._left:
            halt(Halted.ASKS if self._left is None else Halted.OUT_OF_INPUT)
        self._asked.append(str(prompt).strip())
        return self._left.pop(0)

    def readline(self, *_: Any) -> str:  # type: ignore[override]
        return "" if self._listener and not self._left else self.input() + "\n"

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
