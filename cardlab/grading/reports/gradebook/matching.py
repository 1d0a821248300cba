"""Finds, among a gradebook's people, those whom a hand-in is from."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from cardlab.grading.handins.names import is_made_of, key, words
from cardlab.grading.handins.students import Student
from cardlab.grading.reports.gradebook.table import Person, Table

_BETWEEN_NAMES = re.compile(r"[,;&+/]|\band\b")


@dataclass
class Match:
    people: list[Person] = field(default_factory=list)
    """Several for a group, and none if they are not listed or there is a doubt."""
    doubt: str = ""


class Register:
    def __init__(self, table: Table) -> None:
        self._platform = table.platform
        self._by_id = {person.id: person for person in table.people}
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        self._by_login: dict[str, list[Person]] = defaultdict(list)
        self._by_group: dict[str, list[Person]] = defaultdict(list)
        for person in table.people:
            self._by_name[key(person.name)].append(person)
            self._by_group["".join(words(person.group))].append(person)
            for login in person.logins:
                self._by_login[login].append(person)
        self._by_name.pop("", None)
        self._by_group.pop("", None)

    def match(self, student: Student) -> Match:
        if student.platform != self._platform:
            return self._by_what_they_are_called(student)
        person = self._by_id.get(student.id)
        # Moodle numbers groups and participants separately, so the name must agree as well.
        if members := self._by_group.get("".join(words(student.name))):
            return Match(members) if _is_one_group(members) else self._unknown_group(student, None)
        if person is None:
            return Match()
        return (
            Match([person]) if _is_called(person, student) else self._unknown_group(student, person)
        )

    def _unknown_group(self, student: Student, person: Person | None) -> Match:
        if self._platform == "Canvas" and len(student.signatures) == 1:
            # Canvas gives a group's name, and one member's id. Only the signature has the rest.
            names = filter(str.strip, _BETWEEN_NAMES.split(student.signatures[0]))
            found = [self._by_name.get(key(name), []) for name in names]
            members = list({each[0]: None for each in found if len(each) == 1})
            if len(members) == len(found) > 1 and person in members:
                return Match(members)
        whose = f", but in the gradebook {student.id} is {person}" if person else ""
        return Match(
            doubt=f"This is from {student.name}{whose}. If it is a group's, the gradebook does "
            f"not say who is in the group: enter the mark in {self._platform} yourself."
        )

    def _by_what_they_are_called(self, student: Student) -> Match:
        people = (
            self._by_login.get(student.id.casefold()) if student.platform == "Blackboard" else []
        )
        named = [self._by_name.get(key(name), []) for name in (student.name, *student.aliases)]
        people = people or list({person: None for found in named for person in found})
        if len(people) <= 1:
            return Match(people)
        if len({key(person.name) for person in people}) == 1:
            return Match(doubt="In the gradebook, more than one person has this name.")
        return Match(doubt=f"In the gradebook, this could be {' or '.join(map(str, people))}.")


def _is_one_group(members: list[Person]) -> bool:
    """Group 1.1 and Group 11 look the same in a file's name."""
    return len({person.group for person in members}) == 1


def _is_called(person: Person, student: Student) -> bool:
    """Whether the name in a platform's file name is this person's, and not their group's."""
    name = "" if student.name == student.id else student.name.removesuffix(f" {student.id}")
    if words(name) == words(person.called):
        return True  # the marking is blind
    # Canvas drops all but ASCII from some names, and Moodle may add to them.
    plain = words(person.name.encode("ascii", "ignore").decode())
    known = words(person.name)
    is_inside = student.platform == "Moodle" and bool(known) and set(known) <= set(words(name))
    return is_inside or is_made_of(name, known + plain)
