"""Finds, among a gradebook's people, those whom a hand-in is from."""

from collections import defaultdict
from dataclasses import dataclass, field

from cardlab_classroom.handins.spelling import is_made_of, key, signers, squeezed, words
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.reports.gradebook.table import Person, Table
from cardlab_classroom.rows import Row


@dataclass
class Owners:
    people: list[Person] = field(default_factory=list)
    """Several for a group, and none if they are not listed or there is a doubt."""
    doubt: str = ""
    candidates: list[Person] = field(default_factory=list)


class Register:
    def __init__(self, table: Table) -> None:
        self._platform = table.platform
        self._by_id = {person.id: person for person in table.people}
        self._by_name: dict[str, list[Person]] = defaultdict(list)
        self._by_login: dict[str, list[Person]] = defaultdict(list)
        self._by_group: dict[str, list[Person]] = defaultdict(list)
        for person in table.people:
            self._by_name[key(person.name)].append(person)
            self._by_group[squeezed(person.group)].append(person)
            for login in person.logins:
                self._by_login[login].append(person)
        self._by_name.pop("", None)
        self._by_group.pop("", None)

    def match(self, row: Row) -> Owners:
        """The teacher's word comes first, then this platform's id, then the class list's word."""
        if row.is_assigned:
            return self._by_owners(row.owners)
        if row.student.platform == self._platform:
            return self._by_upload(row.student)
        listed = self._by_owners(row.owners)
        if listed.people or len(row.owners) > 1:
            return listed
        return self._by_what_they_are_called(row.student)

    def label(self, person: Person) -> str:
        """What a teacher would write to mean this person, and not a namesake."""
        is_plain = len(self._by_name.get(key(person.name), [])) == 1
        return str(person) if is_plain else f"{person} #{person.id}"

    def _by_upload(self, student: Student) -> Owners:
        # Moodle numbers groups and participants separately, so the name must agree as well.
        if members := self._by_group.get(squeezed(student.name)):
            # Group 1.1 and Group 11 look the same in a file's name.
            is_one_group = len({person.group for person in members}) == 1
            return Owners(members) if is_one_group else self._unknown_group(student, None)
        if not (person := self._by_id.get(student.id)):
            return Owners()
        if _is_called(person, student):
            return Owners([person])
        return self._unknown_group(student, person)

    def _by_owners(self, owners: list[str]) -> Owners:
        found = [self._called(owner) for owner in owners]
        for owner, people in zip(owners, found, strict=True):
            if len(people) > 1:
                doubt = f"In the gradebook, more than one person is called {owner}."
                return Owners(doubt=doubt, candidates=people)
            if not people and len(owners) > 1:
                return Owners(doubt=f"{owner} is not in the gradebook.")
        return Owners(list(dict.fromkeys(person for people in found for person in people)))

    def _called(self, owner: str) -> list[Person]:
        name, _, id = (part.strip() for part in owner.partition("#"))
        login = (id or name).partition("@")[0].casefold()
        people = self._by_name.get(key(name)) or self._by_login.get(login, [])
        if not people and (known := self._by_id.get(id)) and not known.name:
            return [known]  # the marking is blind
        return [each for each in people if id == each.id or login in each.logins] or people

    def _unknown_group(self, student: Student, person: Person | None) -> Owners:
        if self._platform == "Canvas" and len(student.signatures) == 1:
            # Canvas gives a group's name, and one member's id. Only the signature has the rest.
            names = signers(student.signatures[0])
            found = [self._by_name.get(key(name), []) for name in names]
            members = list({each[0]: None for each in found if len(each) == 1})
            if len(members) == len(found) > 1 and person in members:
                return Owners(members)
        whose = f", but in the gradebook {student.id} is {person}" if person else ""
        return Owners(
            doubt=f"This is from {student.name}{whose}. If it is a group's, the gradebook does "
            f"not say who is in the group: say whose it is, with ; between the names."
        )

    def _by_what_they_are_called(self, student: Student) -> Owners:
        named = [self._by_name.get(key(name), []) for name in (student.name, *student.aliases)]
        people = list({person: None for found in named for person in found})
        if student.platform == "Blackboard":
            people = self._by_login.get(student.id.casefold(), people)
        if len(people) <= 1:
            return Owners(people)
        if len({key(person.name) for person in people}) == 1:
            return Owners([], "In the gradebook, more than one person has this name.", people)
        either = " or ".join(map(str, people))
        return Owners([], f"In the gradebook, this could be {either}.", people)


def _is_called(person: Person, student: Student) -> bool:
    """Whether the name in a platform's file name is this person's, and not their group's."""
    name = "" if student.name == student.id else student.name.removesuffix(f" {student.id}")
    if words(name) == words(person.called):
        return True  # the marking is blind
    # Canvas drops all but ASCII from some names, and Moodle may add to them.
    plain = words(person.name.encode("ascii", "ignore").decode())
    known = words(person.name)
    if student.platform == "Moodle" and known and set(known) <= set(words(name)):
        return True
    return is_made_of(name, known + plain)
