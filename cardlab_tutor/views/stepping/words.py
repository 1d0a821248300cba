"""One step in sentences: what has changed since the step before, and what happens now."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cardlab_tutor.errors.words import with_and
from cardlab_tutor.tracer.steps import Plain, Recording, Step, Thing, Value
from cardlab_tutor.views.stepping.labels import amount, card_of, tags, title

_MOST_CHANGES = 6
_MOST_LISTED = 5
HALTS = {
    "never-ends": "It was still running after a very long time, so it was stopped. It may be an "
    "endless loop: go back, and see what should have changed each time round.",
    "recursion": "The calls went hundreds deep without returning, so it was stopped.",
    "exits": "The code asked Python to quit.",
    "asks-for-input": "It calls input(), but nothing is typed in this example.",
    "misdraws": "This call could never give what the example draws.",
    "out-of-input": "It calls input() again, but every line of this example has been typed.",
}


class Narrator:
    def __init__(self, recording: Recording, letters: Mapping[int, str]) -> None:
        self._recording, self._letters = recording, letters

    def sentences(self, place: int) -> list[str]:
        steps = self._recording.steps
        step, changes = steps[place], []
        if self._recording.has_gap and place == len(steps) - 1:
            changes = ["Many steps are left out here."]
        elif place:
            changes = list(self._changes(steps[place - 1], step))
        if len(changes) > _MOST_CHANGES:
            changes[_MOST_CHANGES:] = ["There are other changes too."]
        return [*changes, self._event(step)]

    def _event(self, step: Step) -> str:
        call = step.calls[-1]
        name, value = title(call), "" if step.value is None else self._said(step.value, step)
        where = f"Line {call.line}" if call.line else "The call"
        match step.event:
            case "line":
                text = self._recording.sources[call.filename][call.line - 1 : call.line]
                return f"Line {call.line} is next: {''.join(text).strip()}"
            case "call":
                given = [f"{key} as {self._said(each, step)}" for key, each in call.variables]
                return f"Calling {name}, with {_listed(given)}." if given else f"Calling {name}."
            case "resume":
                return f"Back in {name}, which carries on from line {call.line}."
            case "return":
                return f"Leaving {name}, which returns {value}." if value else f"End of {name}."
            case "yield":
                return f"Pausing {name}, which yields {value}."
            case "error":
                return f"{where} raises {value}"
            case "failed":
                return f"{where} stops with {value}"
            case "finished":
                return f"Finished. The result is {value}." if value else "Finished."
        return HALTS.get(step.event, "It was stopped.")

    def _changes(self, before: Step, step: Step) -> Iterator[str]:
        earlier = {call.number: dict(call.variables) for call in before.calls}
        names = tags(step)
        for call in step.calls:
            for name, value in call.variables if call.number in earlier else ():
                old = earlier[call.number].get(name)
                # A global that a call has only just brought into view has not changed.
                only_shown = old is None and not call.number and step.event == "call"
                if old != value and name.isidentifier() and not only_shown:
                    yield self._rebound(name, value, before, step)
        for number, thing in step.things.items():
            if (was := before.things.get(number, thing)) != thing:
                known_as = _listed([str(tag) for tag in names[number]])
                subject = self._called(number, step) + (f" ({known_as})" if known_as else "")
                yield f"The {subject} {self._difference(was, thing, before, step)}."
        if new := self._recording.printed[before.printed : step.printed].strip():
            yield f"Printed: {new[:200]}"

    def _rebound(self, name: str, value: Value, before: Step, step: Step) -> str:
        if isinstance(value, int) and value in before.things:
            others = [str(tag) for tag in tags(step)[value] if tag.name != name]
            if others:
                return f"{name} is now the same {step.things[value].kind} as {_listed(others)}."
        return f"{name} is now {self._said(value, step)}."

    def _difference(self, old: Thing, new: Thing, before: Step, step: Step) -> str:
        if new.shape == "iterator":
            return f"has moved on: {new.state}" if new.state else "has moved on"
        if new.shape in ("table", "object"):
            parts = [
                f"{k} as {self._said(v, step)}" for k, v in new.parts if (k, v) not in old.parts
            ]
            return f"now has {_listed(parts)}" if parts else f"now has {new.size} entries"
        if len(old.parts) < old.size or len(new.parts) < new.size:
            return f"has changed, and has {amount(new)}"
        had, has = (Counter(value for _, value in each.parts) for each in (old, new))
        lost = _listed([self._brief(value, before) for value in (had - has).elements()])
        gained = _listed([self._brief(value, step) for value in (has - had).elements()])
        moves = [f"{verb} {what}" for verb, what in [("lost", lost), ("gained", gained)] if what]
        if not moves:
            return f"is in a new order: {_listed([self._brief(v, step) for _, v in new.parts])}"
        return " and ".join(moves)

    def _called(self, number: int, step: Step) -> str:
        return f"{step.things[number].kind} {self._letters[number]}"

    def _brief(self, value: Value, step: Step) -> str:
        if not isinstance(value, Plain):
            return self._called(value, step)
        card = card_of(value)
        return f"the {card.name}" if card else value.text

    def _said(self, value: Value, step: Step) -> str:
        if isinstance(value, Plain):
            return self._brief(value, step)
        thing = step.things[value]
        about = amount(thing)
        if thing.shape in ("row", "bag") and 0 < thing.size <= _MOST_LISTED:
            about = _listed([self._brief(part, step) for _, part in thing.parts])
        return self._called(value, step) + (f" ({about})" if about else "")


def _listed(items: Sequence[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[: _MOST_LISTED - 1], f"{len(items) - _MOST_LISTED + 1} more"]
    return with_and(items)
