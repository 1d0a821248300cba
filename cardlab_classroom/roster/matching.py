"""Matches hand-ins to a class list, by the whole path and the signature. A near miss is asked."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from cardlab_classroom.handins.spelling import is_made_of, key, signers, squeezed, words
from cardlab_classroom.handins.whose import NAMELESS, Student
from cardlab_classroom.roster import Listed
from cardlab_classroom.rows import Row

_MOST_CANDIDATES = 4


@dataclass(frozen=True)
class MissingStudent:
    name: str
    perhaps: list[str]
    """Hand-ins that may turn out to be theirs."""

    def __str__(self) -> str:
        return self.name + "".join(f" (unless {each} is theirs)" for each in self.perhaps[:1])


def match(rows: Sequence[Row], people: Sequence[Listed]) -> list[MissingStudent]:
    """Tell each row whose it is, or that this is in doubt. Gives those with no hand-in."""
    index = _Index(people)
    places = Counter(part for row in rows for part in set(_parts(row.student)))
    # A folder around the whole class may be named for a teacher, who may be on the list.
    common = {part for part, count in places.items() if count == len(rows) > 2}
    claims: dict[Listed, list[Row]] = defaultdict(list)
    for row in rows:
        found = _assigned(row, index) if row.is_assigned else _matched(row, index, common)
        for person in found:
            claims[person].append(row)
    for person, claimants in claims.items():
        # A stray picture that is named for someone does not dispute their mark.
        if len(work := [row for row in claimants if row.student.has_work]) > 1:
            for row in work:
                row.owner_doubts.append(two_handins(person.label))
    return [
        MissingStudent(
            person.label, [row.paths[-1] for row in rows if person.label in row.candidates]
        )
        for person in people
        if person not in claims
    ]


def two_handins(name: str) -> str:
    return f"Two hand-ins are {name}'s. Leave one out, or say whose it is."


def _parts(student: Student) -> list[str]:
    return list(dict.fromkeys(part[:300] for file in student.files for part in file.path.parts))


def _assigned(row: Row, index: "_Index") -> list[Listed]:
    found = []
    for place, name in enumerate(row.owners):
        people = index.called(name)
        if len(people) == 1:
            found += people
            row.owners[place] = people[0].label
        elif people:
            _ask(row, people, f"More than one person on the class list is called {name}.")
        else:
            row.notes.append(f"{name} is not on the class list.")
    return found


def _matched(row: Row, index: "_Index", common: set[str]) -> list[Listed]:
    student = row.student
    signed = [name for each in student.signatures for name in signers(each)]
    if student.platform:  # whoever uploaded it outranks a signature
        texts = [student.name, *student.aliases]
        named = index.uploader(student, [person for text in texts for person in index.inside(text)])
    else:
        texts = [part for part in _parts(student) if part not in common]
        named = [person for text in texts + signed for person in index.inside(text)]
    named = list(dict.fromkeys(named))
    if group := _group(student, signed, named, index):
        named = group
    elif len(named) > 1:
        _ask(row, named, "More than one person on the class list fits.")
        return []
    elif not named:
        if near := index.near(texts + signed):
            _ask(row, near, "Nobody on the class list has quite this name.")
        elif not row.owner_doubts:
            row.notes.append("Not on the class list.")
        return []
    row.owners = [person.label for person in named]
    row.owner_doubts = [each for each in row.owner_doubts if not each.startswith(NAMELESS)]
    return named


def _group(
    student: Student, signed: list[str], named: list[Listed], index: "_Index"
) -> list[Listed]:
    """Those in one signature of several names, if all are listed and nothing says otherwise."""
    if len(student.signatures) != 1 or len(signed) < 2 or (student.platform and named):
        return []
    group = [people[0] for people in map(index.called, signed) if len(people) == 1]
    is_whole = len(group) == len(signed) and set(named) <= set(group)
    return list(dict.fromkeys(group)) if is_whole else []


def _ask(row: Row, people: list[Listed], why: str) -> None:
    row.candidates = [person.label for person in people[:_MOST_CANDIDATES]]
    row.owner_doubts.append(f"{why} Is it from {' or '.join(row.candidates)}?")


def _words(text: str) -> list[str]:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)) + words(text)


class _Index:
    def __init__(self, people: Sequence[Listed]) -> None:
        self._words = {person: set(words(person.name)) for person in people}
        self._by_word: dict[str, list[Listed]] = defaultdict(list)
        self._by_name: dict[str, list[Listed]] = defaultdict(list)
        self._by_id: dict[str, list[Listed]] = defaultdict(list)
        self._by_letters: dict[str, list[Listed]] = defaultdict(list)
        for person in people:
            for word in self._words[person]:
                self._by_word[word].append(person)
            for name in {key(person.name), key(person.label)}:
                self._by_name[name].append(person)
            for id in {*person.ids, *(each.partition("@")[0] for each in person.ids)}:
                self._by_id[id].append(person)
            self._by_letters["".join(sorted(squeezed(person.name)))].append(person)

    def called(self, name: str) -> list[Listed]:
        return self._by_name.get(key(name)) or self._by_id.get(name.casefold(), [])

    def uploader(self, student: Student, named: list[Listed]) -> list[Listed]:
        """A platform's number may be anybody's in a school's own list, so it only breaks a tie."""
        by_id = self._by_id.get(student.id.casefold(), [])
        if student.platform == "Blackboard" and by_id:
            return by_id
        return [person for person in named if person in by_id] or named

    def inside(self, text: str) -> list[Listed]:
        """Those whose whole name, address or login is in some text."""
        found = set(_words(text))
        people = {p for word in found for p in self._by_word.get(word, [])}
        whole = [person for person in self._words if person in people]
        whole = [person for person in whole if self._words[person] <= found]
        # Mary Ann Lee's file is not Ann Lee's.
        whole = [p for p in whole if not any(self._words[p] < self._words[q] for q in whole)]
        for word in sorted(found):  # ashada
            alike = self._by_letters.get("".join(sorted(word)), [])
            whole += [
                p for p in alike if len(self._words[p]) > 1 and is_made_of(word, self._words[p])
            ]
        bare = re.sub(r"\.(ipynb|py|zip)$", "", text.casefold())
        for token in dict.fromkeys([bare, *re.findall(r"[^\s_(),-]+", bare)]):
            # A short number may be a week's, and a plain word may be anyone's first name.
            is_long = len(token) > (4 if token.isdigit() or token.isalpha() else 2)
            if is_long and token not in self._by_word:
                whole += self._by_id.get(token, [])
        return whole

    def near(self, texts: list[str]) -> list[Listed]:
        """Those with part of their name in the texts, or a misspelling of it, the best first."""
        found = {word for text in texts for word in _words(text) if len(word) > 1}
        fits: Counter[Listed] = Counter()
        for word in sorted(word for word in found if not word.isdigit()):
            known = [each for each in self._by_word if each[0] == word[0] or each in word]
            close = get_close_matches(word, known, cutoff=0.8)
            ends = [k for k in known if len(k) > 2 and k in (word[1:], word[:-1])]  # aash
            starts = [k for k in known if len(word) > 2 and k.startswith(word)]
            for each in dict.fromkeys(close + ends + starts):
                fits.update(dict.fromkeys(self._by_word[each], 2 if each == word else 1))
        best = max(fits.values(), default=0)
        return [person for person, count in fits.items() if count == best]
