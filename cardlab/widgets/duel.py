"""What the tables for Go Fish and Gin Rummy share: cards to press, and opponents who reply."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from time import monotonic
from typing import Any
from urllib.parse import quote
from zlib import crc32

import ipywidgets

from cardlab.cards import Card
from cardlab.display.art import face, finish
from cardlab.display.svg import Shape, safe
from cardlab.games._referee import Foul, Strategy, let_move, name_of
from cardlab.widgets.parts import Panel, Status

# The usual longest gap between the two halves of a double click. The online book can see a double
# click for what it is, and needs no such wait.
SECONDS_TO_SETTLE = 0 if sys.platform == "emscripten" else 0.5


class _MoveButton(ipywidgets.Button):
    """Ignores a press made before its player could have seen the last move.

    Such a press is half of a double click, or has waited in line while Python was busy.
    """

    def __init__(self, table: "Duel", text: str) -> None:
        super().__init__(description=text)
        self._table = table

    def _handle_button_msg(self, *message: Any) -> None:
        if monotonic() >= self._table.settled_at:
            super()._handle_button_msg(*message)


class Duel(Panel):
    """A table at which you are player 1. `stand_in` moves whenever `opponent` cannot."""

    _game: Any

    def __init__(self, opponent: Strategy, stand_in: Strategy) -> None:
        super().__init__(stylesheet="duel.css")
        self.add_class("cardlab-duel")
        self._opponent, self._stand_in = opponent, stand_in
        self._status = Status()
        self.settled_at = 0.0

    def _tell(self, move: Any) -> str:
        """Make a move for whoever's turn it is, and say what happened."""
        raise NotImplementedError

    def _draw(self, told: list[str]) -> ipywidgets.Button:
        """Show the game, and return the button that the keyboard should go on from."""
        raise NotImplementedError

    def _button(
        self, text: str, action: Callable[[], object], *, main: bool = False
    ) -> ipywidgets.Button:
        made = _MoveButton(self, text)
        made.on_click(lambda _: action())
        return made.add_class("cardlab-main") if main else made

    def _play(self, move: Any) -> None:
        if self._recovered():
            return
        try:
            told = [self._tell(move)]
        except ValueError as error:
            self._status.say(str(error))
        else:
            self._reply(told, self._opponent)

    def _recovered(self) -> bool:
        """Whether the opponent was stopped in mid-thought. If so, its turn is finished for it."""
        interrupted = self._game.turn not in (1, None)
        if interrupted:
            fault = f"{name_of(self._opponent)} never chose a move."
            self._reply([self._excuse(fault)], self._stand_in)
        return interrupted

    def _reply(self, told: list[str], strategy: Strategy) -> None:
        """Let the others play until it is your turn, and then show the table."""
        while (player := self._game.turn) and player != 1:
            try:
                told.append(let_move(strategy, self._game.view(player), self._tell))
            except Foul as foul:
                told.append(self._excuse(str(foul)))
                strategy = self._stand_in
                told.append(self._tell(strategy(self._game.view(player))))
        self._draw(told).focus()
        self.settled_at = monotonic() + SECONDS_TO_SETTLE

    def _excuse(self, fault: str) -> str:
        stand_in = name_of(self._stand_in)
        return f"Your opponent went wrong: {fault} So {stand_in} stood in until your turn."


class CardGroup(ipywidgets.VBox):
    """Buttons that look like cards, under a title. A button's text is its spoken name."""

    def __init__(self) -> None:
        self._title, self._cards = ipywidgets.HTML(), ipywidgets.HBox().add_class("cardlab-cards")
        super().__init__([self._title, self._cards])
        self.add_class("cardlab-group")

    def show(self, title: str, cards: Sequence[tuple[ipywidgets.Button, Shape]]) -> None:
        # A button can hold only text, so its picture is a background, found by a class.
        rules = "".join(_background(shape) for _, shape in cards)
        self._title.value = f"{safe(title)}<style>{rules}</style>"
        for each, shape in cards:
            each._dom_classes = ["cardlab-card", _class_of(shape)]
        self._cards.children = [each for each, _ in cards]
        self.layout.display = None if cards else "none"


def _class_of(shape: Shape) -> str:
    return f"cardlab-{crc32(shape.body.encode()):x}"


def _background(shape: Shape) -> str:
    address = "data:image/svg+xml," + quote(finish(shape, ""), safe=" =/:,()")
    return f'.{_class_of(shape)}{{--cardlab-picture:url("{address}")}}'


class Hand:
    """Your cards, in up to `groups` groups. A card keeps its button wherever it is moved."""

    def __init__(self, make_button: Callable[[Card], ipywidgets.Button], groups: int = 1) -> None:
        self.button = cache(make_button)
        self._groups = [CardGroup() for _ in range(groups)]
        self.widget = ipywidgets.HBox(self._groups).add_class("cardlab-groups")

    def show(self, groups: Sequence[tuple[str, Sequence[Card]]], disabled: bool) -> None:
        for number, place in enumerate(self._groups):
            title, cards = groups[number] if number < len(groups) else ("", ())
            place.show(title, [(self.button(card), face(card)) for card in cards])
            for card in cards:
                self.button(card).disabled = disabled
