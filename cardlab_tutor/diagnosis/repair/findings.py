"""Weighs what the search has tried, and says which line there is evidence against."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cardlab_tutor.diagnosis.repair import borrowing
from cardlab_tutor.diagnosis.repair.editing import Code, Edit, lines_changed, runs
from cardlab_tutor.diagnosis.repair.questions import UNSURE, question
from cardlab_tutor.diagnosis.repair.trying import Texts
from cardlab_tutor.source.source_lookup import Definition, Place

_DOUBT = 3
"""Votes for no line at all, which a few stray ones cannot outweigh."""
_ENOUGH, _WITH_A_REPAIR = 0.4, 0.5
"""The share of the votes that a line needs. A repair brings many votes of its own."""
_LEAD, _BOLD_LEAD = 1.4, 2
"""Or else how many times those of the next line. A bold change more often mends the wrong one."""
MOST_CASES, _BOLD, _MOST_CONFIRMED = 2 / 3, 3, 3


@dataclass(frozen=True)
class Finding:
    slip: str
    """Empty if the evidence is against a line, and does not say what is wrong with it."""
    place: Place
    question: str
    repaired: dict[Definition, str] = field(default_factory=dict)
    """The new text of each definition that was changed. Empty unless that passes everything."""
    has_more: bool = False
    """Whether the repair changes something else too."""
    rival: Place | None = None
    """Another line, if there is too much against it to tell which of the two is at fault."""


class Change(NamedTuple):
    definition: Definition
    code: Code
    """Which earlier changes may have made longer or shorter."""
    edit: Edit
    tier: int

    @property
    def place(self) -> Place:
        line, old = self.edit.line or self.edit.node.lineno, self.definition.text
        for at, was, now in [] if old == self.code.text else runs(old, self.code.text):
            line -= len(now) - len(was) if at + len(now) <= line else 0
        return self.definition.place(max(line, 2 if self.definition.is_program else 1))

    def found(self) -> Finding:
        about = self.edit.about or self.code[self.edit.node]
        return Finding(self.edit.slip, self.place, question(self.edit.slip, about))


def oddness(changes: list[Change], old: Texts, new: Texts, right: tuple[str, ...]) -> float:
    """Of two repairs, the likelier is the smaller, and the more like a right answer."""
    pairs = [(old[name], new[name]) for name in old if old[name] != new[name]]
    size = sum(borrowing.distance(*each) + lines_changed(*each) - 1 for each in pairs)
    # A borrowed piece is bound to be like a right answer, so that counts only so far.
    gain = min(borrowing.nearness(new, right) - borrowing.nearness(old, right), 0.15)
    boldness = sum(3 + each.tier + 1.5 * len(each.edit.spans[1:]) ** 2 for each in changes)
    # An earlier line can often be made to suit a fault, and a later one seldom can.
    tiebreak = len(changes[-1].edit.text) / 100 - changes[0].place.line
    return boldness + max(size, 1) / 2 - 8 * gain + tiebreak / 1000


def _foremost(changes: list[Change], texts: Texts) -> Change:
    """The first, unless a later one took that back, or it only spares an argument."""

    def is_beside_the_point(change: Change) -> bool:
        line = change.place.line - change.definition.first + 1
        changed = runs(change.definition.text, texts[change.definition.name])
        is_kept = any(at - 1 <= line <= at + len(was) for at, was, _ in changed)
        return change.edit.slip == "changes-argument" or bool(change.edit.spans and not is_kept)

    return min(changes, key=is_beside_the_point)


class Votes:
    """Any change may mend an example by luck, but those that do gather at the line at fault."""

    def __init__(self) -> None:
        self._votes = defaultdict[tuple[Place, str], float](float)
        self._repairs = defaultdict[Place, float](float)
        self._helps = defaultdict[Place, list[tuple[float, Change]]](list)
        self._near: list[Change] = []

    def add(self, change: Change, mended: float, is_nearly_right: bool = False) -> None:
        """`mended` is the share of the failing cases, or 0 if it breaks one that was right."""
        self._votes[change.place, change.edit.slip] += 1 + 25 * mended**2 if mended else 0.2
        self._helps[change.place] += [(mended, change)] if mended else []
        self._near += [change] if is_nearly_right else []

    def add_repair(self, changes: list[Change], texts: Texts, odd: float) -> None:
        """A plain one outweighs all other votes, and an odd one needs some of them."""
        weight = 200 * 0.6 ** ((odd - 8) / len(changes) ** 0.5)
        place = _foremost(changes, texts).place
        self._repairs[place] = max(self._repairs[place], weight)

    def _shares(self) -> dict[Place, float]:
        """The greatest is first."""
        lines = self._repairs.copy()
        for (place, _), weight in self._votes.items():  # changes of one kind are much alike
            lines[place] += weight**0.5
        total = _DOUBT + sum(lines.values())
        return {each: lines[each] / total for each in sorted(lines, key=lambda e: -lines[e])}

    def on_a_repair(
        self, changes: list[Change], texts: Texts, bypassed: Callable[[str], int | None]
    ) -> Finding:
        first, shares = _foremost(changes, texts), self._shares()
        own, is_bold = shares.pop(first.place), first.tier >= _BOLD
        lead = _BOLD_LEAD if is_bold else _LEAD if own < _WITH_A_REPAIR else 0
        rivals = [each for each in shares if own < lead * shares[each]]
        # New code may only have found a way round the line at fault.
        is_new = is_bold and borrowing.distance(first.code.text, first.edit.text)
        if is_new and (line := bypassed(first.definition.name)):
            rivals[:0] = {first.definition.place(line)} - {first.place}
        return replace(
            first.found(),
            repaired={each.definition: texts[each.definition.name] for each in changes},
            has_more=len(changes) > 1 or len(first.edit.spans) > 1,
            rival=rivals[0] if rivals else None,
        )

    def with_no_repair(self, breaks_nothing: Callable[[Change], bool]) -> Finding | None:
        """The line must also have a change that does no harm, on cases that it has not seen."""
        for near in self._near[:1]:  # the plainest
            rivals = (e.place for e in self._near if e.tier == near.tier and e.place != near.place)
            found = near.found() if near.tier < _BOLD else Finding("", near.place, UNSURE)
            return replace(found, rival=next(rivals, None))
        for place in [each for each, share in self._shares().items() if share > _ENOUGH][:1]:
            best = sorted(self._helps[place], key=lambda each: -each[0])[:_MOST_CONFIRMED]
            for mended, change in (each for each in best if breaks_nothing(each[1])):
                is_telling = mended >= MOST_CASES and change.tier < _BOLD
                unsure = Finding("", place, UNSURE) if best[1:] else None  # one may be luck
                return replace(change.found(), has_more=True) if is_telling else unsure
        return None
