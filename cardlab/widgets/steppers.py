"""Watch an algorithm one step at a time."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import ipywidgets

from cardlab._arguments import Rng, as_random, whole_number
from cardlab.cards import Card
from cardlab.display.art import EMPTY, HEIGHT, WIDTH, face, finish
from cardlab.display.layouts import describe, flow, titled
from cardlab.display.svg import GOLD, WHITE, Shape, label
from cardlab.widgets.parts import Panel, Status, a_few, button, row

_PITCH = WIDTH + 6


class _Stepper(Panel):
    """Pages through frames, each an SVG and the sentences that explain it."""

    def __init__(self, frames: list[tuple[str, list[str]]]) -> None:
        self._frames = frames
        self._drawing, self._status = ipywidgets.HTML().add_class("cardlab-steps"), Status()
        self._back = button("Back", lambda: self._go_to(self._step - 1))
        self._next = button("Next", lambda: self._go_to(self._step + 1), main=True)
        again = button("Start again", lambda: self._go_to(0))
        super().__init__(self._drawing, self._status, row(self._back, self._next, again))
        self._go_to(0)

    def _go_to(self, step: int) -> None:
        last = len(self._frames) - 1
        self._step = max(0, min(step, last))
        self._drawing.value, sentences = self._frames[self._step]
        self._status.say(*sentences)
        self._back.disabled, self._next.disabled = self._step == 0, self._step == last


class ShuffleStepper(_Stepper):
    """Fisher-Yates on 2 to 8 cards: choose, swap, and move one place to the left."""

    def __init__(self, cards: Iterable[tuple[int, str]], rng: Rng = None) -> None:
        deck, chance = a_few(cards, 2, 8), as_random(rng)
        start = ["No card is settled yet.", "Press Next to choose one for the last position."]
        frames = [(_draw_shuffle(deck, len(deck), {}), start)]
        for i in range(len(deck) - 1, 0, -1):
            j = chance.randint(0, i)
            marks = {i: "i, j"} if i == j else {i: "i", j: "j"}
            chosen = f"i is {i}, and randint(0, {i}) gives j = {j}: the {deck[j].name}."
            frames.append((_draw_shuffle(deck, i + 1, marks), [chosen]))
            moved = "stays where it is" if i == j else f"swaps with the {deck[i].name}"
            swapped = [f"The {deck[j].name} {moved}.", f"Position {i} is settled."]
            deck[i], deck[j] = deck[j], deck[i]
            frames.append((_draw_shuffle(deck, i, marks), swapped))
        frames.append((_draw_shuffle(deck, 0, {}), ["One card is left for position 0. Shuffled."]))
        super().__init__(frames)


def _draw_shuffle(deck: Sequence[Card], unsettled: int, marks: dict[int, str]) -> str:
    body = ""
    for position, card in enumerate(deck):
        x, middle = position * _PITCH, position * _PITCH + WIDTH / 2
        body += face(card).at(x, 24 if position in marks else 36)
        body += label(position, middle, HEIGHT + 58, size=17)
        if position in marks:
            body += label(marks[position], middle, 16, fill=GOLD, size=20)
    width = len(deck) * _PITCH - 6
    if unsettled < len(deck):
        left = unsettled * _PITCH
        body += f'<path d="M{left} {HEIGHT + 64}v5H{width}v-5" fill="none" stroke="{WHITE}"/>'
        body += label("settled", (left + width) / 2, HEIGHT + 91, size=17)
    return finish(Shape(body, width, HEIGHT + 94), describe(deck))


class DealStepper(_Stepper):
    """`zip` drawing groups from one iterator that it holds several times, for up to 8 cards."""

    def __init__(self, cards: Iterable[tuple[int, str]], num_hands: int = 3) -> None:
        deck = a_few(cards, 1, 8)
        size = whole_number("num_hands", num_hands, 1, 4)
        call = f"zip({', '.join(['dealer'] * size)})"
        frames = [(_draw_deal(deck, 0, size), [f"{call} has not asked for a card yet."])]
        for taken, card in enumerate(deck, start=1):
            seat = (taken - 1) % size + 1
            sentences = [f"zip calls next() on argument {seat}, and gets the {card.name}."]
            if seat == size:
                sentences.append("Every argument has answered, so zip hands over a group.")
            frames.append((_draw_deal(deck, taken, size), sentences))
        dropped = deck[len(deck) - len(deck) % size :]
        ending = ["zip asks again, but the dealer has run out, so zip stops."]
        if dropped:
            ending.append(f"The unfinished group is thrown away: {describe(dropped)}.")
        frames.append((_draw_deal(deck, len(deck), size, len(deck) - len(dropped)), ending))
        super().__init__(frames)


def _draw_deal(deck: Sequence[Card], taken: int, size: int, kept: int | None = None) -> str:
    kept = taken if kept is None else kept
    width = len(deck) * _PITCH
    the_list = "".join(face(card).at(i * _PITCH + 3, 0) for i, card in enumerate(deck))
    x = taken * _PITCH
    the_list += f'<path d="M{x} -4V{HEIGHT + 8}l-7 10h14l-7-10" fill="{GOLD}" stroke="{GOLD}"/>'
    anchor, offset = ("end", -12) if taken * 2 > len(deck) else ("start", 12)
    the_list += label("dealer", x + offset, HEIGHT + 24, anchor=anchor, fill=GOLD, size=17)

    groups: list[Shape] = []
    for start in range(0, len(deck), size):
        places = [face(deck[i]) if i < kept else EMPTY for i in range(start, start + size)]
        body = "".join(place.at(seat * _PITCH, 0) for seat, place in enumerate(places))
        groups.append(titled(f"group {len(groups) + 1}", Shape(body, size * _PITCH - 6, HEIGHT)))
    top = titled("the list", Shape(the_list, width, HEIGHT + 28))
    shape = flow([top, flow(groups, page_width=width + 50)], page_width=0)
    shape = replace(shape, body=shape.at(8, 0), width=shape.width + 16)
    return finish(shape, f"The list: {describe(deck)}. In groups so far: {describe(deck[:kept])}.")
