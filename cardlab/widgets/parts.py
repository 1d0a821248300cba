"""What the widgets share: a felt panel, its buttons, and a line that speaks."""

from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files
from typing import Any

import ipywidgets

from cardlab.display.art import finish
from cardlab.display.layouts import rows
from cardlab.display.svg import Shape, safe
from cardlab.pile import Pile


class Panel(ipywidgets.VBox):
    """A column of widgets on green felt. It brings its own colours, so it suits any theme."""

    def __init__(self, *children: ipywidgets.Widget, stylesheet: str | None = None) -> None:
        names = ["panel.css", stylesheet] if stylesheet else ["panel.css"]
        css = "".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)
        style = ipywidgets.HTML(f"<style>{css}</style>", layout={"display": "none"})
        super().__init__([style, *children])
        self.add_class("cardlab-panel")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in a notebook to use it>"


class Status(ipywidgets.HTML):
    """The sentences that say what has just happened. The live book reads them aloud."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("cardlab-status")

    def say(self, *sentences: str) -> None:
        self.value = "".join(f"<div>{safe(sentence)} </div>" for sentence in sentences)


def button(text: str, action: Callable[[], object], *, main: bool = False) -> ipywidgets.Button:
    """A button that calls `action`. The `main` one is the big gold one."""
    made = ipywidgets.Button(description=text)
    made.on_click(lambda _: action())
    return made.add_class("cardlab-main") if main else made


def row(*children: ipywidgets.Widget) -> ipywidgets.HBox:
    """Widgets side by side, wrapping on a narrow screen."""
    return ipywidgets.HBox(children).add_class("cardlab-row")


def on_change(widget: ipywidgets.Widget, action: Callable[[], object]) -> None:
    """Call `action` whenever the widget's value changes."""
    widget.observe(lambda _: action(), names="value")


def a_few(cards: Iterable[Any], fewest: int, most: int) -> Pile:
    """A copy of the cards, provided that there is room to show them."""
    pile = Pile(cards)
    if not fewest <= len(pile) <= most:
        tip = f" Try a slice, such as cards[:{most}]." if len(pile) > most else ""
        raise ValueError(f"This widget shows {fewest} to {most} cards, not {len(pile)}.{tip}")
    return pile


def heading(text: str) -> str:
    return f'<div class="cardlab-heading">{safe(text)}</div>'


def spread(title: str, cards: Sequence[Shape], description: str, small: bool = False) -> str:
    """Some cards under a title, as HTML."""
    drawing = finish(rows(cards, apart=1), description or "no cards")
    size = ' class="cardlab-small"' if small else ""
    return f"<div{size}><div>{safe(title)}</div>{drawing}</div>"


def spreads(*each: str) -> str:
    """Spreads side by side, wrapping on a narrow screen."""
    return f'<div class="cardlab-spreads">{"".join(each)}</div>'
