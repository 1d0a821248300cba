"""Slide the place where a deck is cut."""

from collections.abc import Iterable
from dataclasses import replace

import ipywidgets

from cardlab.cutting import split
from cardlab.display.art import face, finish
from cardlab.display.layouts import describe, flow, rows, titled
from cardlab.widgets.parts import Panel, a_few, on_change, row


class CutSlider(Panel):
    """Shows both parts of a cut, and the completed cut, for up to 13 cards."""

    def __init__(self, cards: Iterable[tuple[int, str]]) -> None:
        self._cards = a_few(cards, 1, 13)
        size = len(self._cards)
        self._at = ipywidgets.IntSlider(size // 2, min=0, max=size, description="Cut at")
        self._drawing = ipywidgets.HTML()
        super().__init__(row(self._at), self._drawing)
        on_change(self._at, self._draw)
        self._draw()

    def _draw(self) -> None:
        at = self._at.value
        top, bottom = split(self._cards, at)
        parts = {f"cards[:{at}]": top, f"cards[{at}:]": bottom}
        parts[f"cards[{at}:] + cards[:{at}]"] = bottom + top
        first, second, whole = (
            titled(code, rows([face(card) for card in cards])) for code, cards in parts.items()
        )
        spoken = ". ".join(f"{code} is {describe(cards)}" for code, cards in parts.items())
        # A fixed width keeps the cards still while the slider moves.
        lines = [flow([first, second], page_width=999), whole]
        shape = flow(lines, page_width=0)
        self._drawing.value = finish(replace(shape, width=whole.width + 135), spoken)
