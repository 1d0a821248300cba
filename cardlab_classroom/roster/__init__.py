"""A teacher's class list: finds the people in a table, or asks which columns hold them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from cardlab_classroom.handins.spelling import key, printable
from cardlab_classroom.roster import columns
from cardlab_classroom.spreadsheets import Spreadsheet

MOST_MEGABYTES = 20
MOST_PEOPLE = 5_000
_NAMES_SHOWN = 40
_IN_ROOM = re.compile("room ([0-9a-f]{10})")
# Lines that platforms put among the people.
_NOT_A_PERSON = re.compile(r"points( possible)?|max points|date|class average|total|test student")


@dataclass(eq=False)
class Person:
    name: str
    ids: list[str] = field(default_factory=list)
    """Their email address, logins and numbers, in lower case."""
    label: str = ""
    """Their name, and more if someone else has it too."""

    @property
    def in_room(self) -> str:
        """Their id there, if this list is a room's."""
        return next((found[1] for id in self.ids if (found := _IN_ROOM.fullmatch(id))), "")


def read(
    name: str, content: bytes, say: Callable[[str], object] = print, chosen: Sequence[str] = ()
) -> list[Person]:
    """`chosen` has the columns of names: by title, or by number if there is no header."""
    layout = columns.layout_of(file := Spreadsheet(name, content), chosen)
    people = list(filter(None, (person_in(line, layout) for line in layout.body)))
    # Teams lists someone once for each assignment. With no id, a repeat may be a namesake.
    people = list({(key(p.name), *p.ids) if p.ids else p: p for p in people}.values())
    if not people:
        raise columns.no_names(name)
    if len(people) > MOST_PEOPLE:
        raise ValueError(f"{name} lists more than the limit of {MOST_PEOPLE:,} people.")
    label(people)
    more = ", …" if people[_NAMES_SHOWN:] else "."
    say(f"{name} lists {len(people)}: {'; '.join(p.name for p in people[:_NAMES_SHOWN])}{more}")
    for caution in file.cautions():
        say(caution)
    return people


def label(people: Sequence[Person]) -> None:
    counts = Counter(key(person.name) for person in people)
    for number, person in enumerate(people, start=1):
        which = f" #{person.ids[0] if person.ids else number}"
        person.label = person.name + (which if counts[key(person.name)] > 1 else "")


def person_in(line: list[str], layout: columns.Layout) -> Person | None:
    name = layout.name_in(line)
    is_person = any(map(str.isalpha, name)) and not _NOT_A_PERSON.fullmatch(key(name))
    if not is_person or line == layout.header:
        return None
    return Person(printable(name[:100]), layout.ids_in(line))
