"""Menus for War's house rules."""

from collections.abc import Callable

import ipywidgets

from cardlab.games.war import Rules
from cardlab.games.war.rules import MOST_FACE_DOWN
from cardlab.widgets.parts import on_change

_MENUS: dict[str, tuple[str, dict[str, object]]] = {
    "face_down": ("Face down in a tie", {str(n): n for n in range(MOST_FACE_DOWN + 1)}),
    "pickup": (
        "Won cards",
        {
            "go to a won pile": "won-pile",
            "go under, shuffled": "shuffled",
            "go under, winner's first": "winner-first",
            "go under, loser's first": "loser-first",
            "go under, player 1's first": "player-1-first",
        },
    ),
    "when_short": (
        "Too few for a tie",
        {"you lose": "lose", "it is a draw": "draw", "use your last card": "last-card"},
    ),
}


class RuleControls:
    """One menu for each rule, which calls `changed` whenever a choice is made."""

    def __init__(self, rules: Rules, changed: Callable[[], object]) -> None:
        self.widgets = [
            ipywidgets.Dropdown(options=options, value=getattr(rules, rule), description=title)
            for rule, (title, options) in _MENUS.items()
        ]
        for menu in self.widgets:
            on_change(menu, changed)

    @property
    def chosen(self) -> Rules:
        return Rules(**{rule: menu.value for rule, menu in zip(_MENUS, self.widgets, strict=True)})
