"""What the objects in a recording are called: a letter each, and every name that leads to one."""

from collections import defaultdict
from dataclasses import dataclass
from string import ascii_uppercase

from cardlab.cards import Card
from cardlab_tutor.runner.values import is_card
from cardlab_tutor.tracer.steps import Call, Plain, Recording, Step, Thing, Value


@dataclass(frozen=True)
class Tag:
    name: str
    owner: str = ""
    """The function whose variable it is."""

    def __str__(self) -> str:
        return f"{self.name} in {self.owner}" if self.owner else self.name


def letters(recording: Recording) -> dict[int, str]:
    numbers = dict.fromkeys(number for step in recording.steps for number in step.things)
    return {
        number: f"{ascii_uppercase[place % 26]}{place // 26 or ''}"
        for place, number in enumerate(numbers)
    }


def tags(step: Step) -> dict[int, list[Tag]]:
    found: dict[int, list[Tag]] = defaultdict(list)
    for call in step.calls:
        for name, value in call.variables:
            if isinstance(value, int):
                found[value].append(Tag(name, title(call) if call.name else ""))
    if isinstance(step.value, int):
        found[step.value].append(Tag("the result"))
    for number, thing in step.things.items():  # whatever holds a thing comes before it
        for key, value in thing.parts:
            if isinstance(value, int) and found[number] and (path := _path(thing, key)):
                holder = found[number][0]
                found[value].append(Tag(holder.name + path, holder.owner))
    return found


def _path(thing: Thing, key: str) -> str:
    return {"row": f"[{key}]", "table": f"[{key}]", "object": f".{key}"}.get(thing.shape, "")


def title(call: Call) -> str:
    unnamed = {"": "Outside any function", "<genexpr>": "a generator", "<lambda>": "a lambda"}
    return unnamed.get(call.name, call.name)


def card_of(value: Value) -> Card | None:
    pair = value.pair if isinstance(value, Plain) else None
    return Card(*pair) if pair and is_card(pair) else None


def amount(thing: Thing) -> str:
    """Such as "3 cards", or how far an iterator has got."""
    if thing.shape in ("iterator", "object"):
        return thing.state
    if not thing.size:
        return "empty"
    is_cards = thing.shape != "table" and all(card_of(value) for _, value in thing.parts)
    noun = "card" if is_cards else "item"
    return f"1 {noun}" if thing.size == 1 else f"{thing.size:,} {noun}s"
