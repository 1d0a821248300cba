"""The names that an exercise file's cases, scripts and conditions can use."""

from typing import Any

from cardlab.notation import parse_cards
from cardlab.practice.values import difference
from cardlab.shuffling import shuffled_deck

__all__ = ["card", "cards", "difference", "parts", "press", "some_cards"]


def cards(text: str) -> list[tuple[int, str]]:
    """Plain pairs, from text such as "AS 10H"."""
    return [(rank.value, suit.value) for rank, suit in parse_cards(text)]


def card(text: str) -> tuple[int, str]:
    (only,) = cards(text)
    return only


def some_cards(count: int, seed: int = 0) -> list[tuple[int, str]]:
    """The top of a shuffled deck, as plain pairs."""
    return [(rank.value, suit.value) for rank, suit in shuffled_deck(seed)[:count]]


def parts(widget: Any, *kinds: str) -> list[Any]:
    """The first widget of each kind, such as "Button", inside a box."""
    family = [widget]
    for each in family:
        family += getattr(each, "children", ())
    found = {type(each).__name__: each for each in reversed(family)}
    for kind in kinds:
        if kind not in found:
            raise LookupError(f"what your function returned has no {kind} in it")
    return [found[kind] for kind in kinds]


def press(button: Any, times: int = 1) -> None:
    """Click as a person would. Unlike `button.click()`, this lets a callback's error through."""
    for _ in range(times):
        for callback in [] if button.disabled else button._click_handlers.callbacks:
            callback(button)
