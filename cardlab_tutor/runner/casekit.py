"""The names that an exercise file's cases, scripts and conditions can use."""

import functools
from typing import Any

from cardlab.cards import Rank, Suit
from cardlab.notation import parse_cards
from cardlab.shuffling import shuffled_deck
from cardlab_tutor.runner.files import file_contents, file_holding, missing_file
from cardlab_tutor.runner.values import difference, is_card, spelt_cards

__all__ = ["card", "cards", "difference", "parts", "press", "shown_after", "some_cards"]
__all__ += ["file_contents", "file_holding", "missing_file"]
MAKES_CARDS = ("card", "cards", "some_cards")
_RANKS, _SUITS = {rank.value: rank for rank in Rank}, {suit.value: suit for suit in Suit}


class Pair(tuple[int, str]):
    """A plain pair in every way, which also has the `rank` and `suit` of a `Card`."""

    __slots__ = ()

    @property
    def rank(self) -> Rank:
        return _RANKS[self[0]]

    @property
    def suit(self) -> Suit:
        return _SUITS[self[1]]


Pair.__name__ = "tuple"  # as Python's messages should call it


def fresh(value: Any, named: bool, copies: dict[int, Any] | None = None) -> Any:
    """A copy of some plain data. If `named`, each card in it becomes a `Pair`."""
    copies = {} if copies is None else copies
    if id(value) in copies:
        return copies[id(value)]
    if type(value) is list:
        copies[id(value)] = items = list[Any]()
        if spelt_cards(value) and type(value[0]) is tuple:  # the commonest value, made quickly
            items += map(copies.setdefault, map(id, value), map(Pair, value)) if named else value
        else:
            items += (fresh(item, named, copies) for item in value)
    elif type(value) is dict:
        copies[id(value)] = table = dict[Any, Any]()
        table |= {fresh(k, named, copies): fresh(v, named, copies) for k, v in value.items()}
    elif type(value) is tuple and named and is_card(value):
        copies[id(value)] = Pair(value)
    elif type(value) in (tuple, set):
        copies[id(value)] = type(value)(fresh(item, named, copies) for item in value)
    return copies.get(id(value), value)


@functools.cache
def names(named: bool = False) -> dict[str, Any]:
    """All of the kit. If `named`, the cards that it makes have a `rank` and a `suit`."""

    def naming(make: Any) -> Any:
        return lambda *arguments, **options: fresh(make(*arguments, **options), named=True)

    kit = {name: globals()[name] for name in __all__}
    return kit | {name: naming(kit[name]) for name in MAKES_CARDS if named}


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
    return [_every(widget, kind)[0] for kind in kinds]


def _every(widget: Any, kind: str) -> list[Any]:
    """All the widgets of one kind inside a box. There must be at least one."""
    family = [widget]
    for each in family:
        family += getattr(each, "children", ())
    if found := [each for each in family if kind in (k.__name__ for k in type(each).__mro__)]:
        return found
    raise LookupError(f"what your function returned has no {kind} in it")


def press(button: Any, times: int = 1) -> None:
    """Click as a person would. Unlike `button.click()`, this lets a callback's error through."""
    for _ in range(times):
        for callback in [] if button.disabled else button._click_handlers.callbacks:
            callback(button)


def shown_after(box: Any, presses: int) -> str:
    """Press a box's button, and give the text of the first label that changes: not a caption."""
    labels = _every(box, "Label")
    before = [label.value for label in labels]
    changed: list[Any] = []
    for _ in range(presses):
        press(*parts(box, "Button"))
        changed += [
            label for label, text in zip(labels, before, strict=True) if label.value != text
        ]
    return str((changed or labels)[0].value)
