"""The one matcher, for class lists, gradebooks and terms. Less than a whole match is a question."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Generic, TypeVar

from cardlab_classroom.handins.handin_file import stem
from cardlab_classroom.handins.platforms import ROOM
from cardlab_classroom.handins.spelling import key, signers, spaced, words
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.roster import Person

Listed = TypeVar("Listed", bound=Person)
_MOST_CANDIDATES = 4
_MOST_WORDS = 8
_ASIDE = re.compile(r"\([^()]*\)")


@dataclass
class Match(Generic[Listed]):
    people: list[Listed] = field(default_factory=list)
    """Several for a group. None if nobody is like it, or if there are `candidates`."""
    candidates: list[Listed] = field(default_factory=list)
    why: str = ""

    @property
    def question(self) -> str:
        labels = [person.label for person in self.candidates[:_MOST_CANDIDATES]]
        return f"{self.why} Is it from {' or '.join(labels)}?" if labels else self.why


def _words(name: str) -> list[str]:
    return key(_ASIDE.sub(" ", name)).split()


def _run_together(name: str) -> set[str]:
    """As Canvas writes it, from the surname on. It drops all but ASCII from some names."""
    spellings = (_words(name)[:_MOST_WORDS], _words(name.encode("ascii", "ignore").decode()))
    return {"".join(each[n:] + each[:n]) for each in spellings for n in range(len(each))}


class Matcher(Generic[Listed]):
    def __init__(self, people: Iterable[Listed] = (), given: Iterable[str] = ()) -> None:
        """`given` are words that anybody's file may have in its name."""
        self._given = set(given)
        self._around: set[str] = set()
        self._keeps_order = False
        """Whether the hand-ins are known to put names in the list's order."""
        self._by_word: dict[str, list[Listed]] = defaultdict(list)
        self._by_name: dict[tuple[str, ...], list[Listed]] = defaultdict(list)
        self._by_letters: dict[str, list[Listed]] = defaultdict(list)
        self._by_id: dict[str, list[Listed]] = defaultdict(list)
        for person in people:
            self.add(person)

    def add(self, person: Listed) -> None:
        found = _words(person.name)
        self._by_name[tuple(sorted(found))].append(person)
        for word in set(found):
            self._by_word[word].append(person)
        for letters in _run_together(person.name):
            self._by_letters[letters].append(person)
        for id in {
            *person.ids,
            *(each.partition("@")[0] for each in person.ids),
            person.in_room,
        } - {""}:
            self._by_id[id].append(person)

    def called(self, name: str) -> list[Listed]:
        """Those whose whole name this is. An id may follow it, as in "Sam Lee #12"."""
        name, _, id = (part.strip().casefold() for part in name.partition("#"))
        found = _words(name)
        people = self._by_name.get(tuple(sorted(found)), []) if found else []
        if not people:  # one of the two may be run together
            alike = (p for each in _run_together(name) for p in self._by_letters.get(each, []))
            people = [p for p in dict.fromkeys(alike) if 1 in (len(found), len(_words(p.name)))]
        labelled = [p for p in people if p in self._with_id(id) or p.label.endswith(f"#{id}")]
        in_order = [p for p in people if self._keeps_order and _words(p.name) == found]
        return labelled or in_order or people

    def _with_id(self, id: str) -> list[Listed]:
        return self._by_id.get(id) or self._by_id.get(id.partition("@")[0], [])

    def learn_from(self, students: Sequence[Student]) -> None:
        """What a whole download shows about how its names are written."""
        paths = [student.files[0].path.parts for student in students]
        if paths[2:]:
            # A folder around everybody may be named for a teacher, who may be on the list.
            self._around = set(paths[0][:-1]).intersection(*paths)
            counts = Counter(word for parts in paths for word in set(words(" ".join(parts))))
            common = {word for word, count in counts.items() if 2 * count > len(paths)}
            self._given |= common - self._by_word.keys()
        # James Thomas is told from Thomas James only if everyone else's name keeps its order.
        names = [student.name for student in students if len(_words(student.name)) > 1]
        found = [(name, people) for name in names if len(people := self.called(name)) == 1]
        self._keeps_order = {_words(name) == _words(one.name) for name, (one,) in found} == {True}

    def typed(self, names: Sequence[str]) -> Match[Listed]:
        """Those whom the teacher has named. One who is not listed is left out."""
        people = []
        for name in names:
            found = self.called(name) or self._with_id(name.casefold())
            exact = [person for person in found if key(person.label) == key(name)]
            if len(exact or found) > 1:
                return Match([], exact or found, f"More than one person is called {name}.")
            people += exact or found
        return Match(list(dict.fromkeys(people)))

    def of(self, student: Student) -> Match[Listed]:
        signed = [name for each in student.signatures for name in signers(each)]
        if student.platform:  # whoever uploaded it outranks a signature
            texts, people = student.uploader, self._uploader(student)
        else:
            texts = self._names_in_paths(student)
            people = [person for text in texts for person in self._in_a_file_name(text)]
            people += [person for name in signed for person in self.called(name)]
        people = list(dict.fromkeys(people))
        group = [found[0] for found in map(self.called, signed) if len(found) == 1]
        is_group = len(student.signatures) == 1 and len(group) == len(signed) > 1
        if is_group and set(people) <= set(group) and not (student.platform and people):
            return Match(list(dict.fromkeys(group)))
        if len(people) > 1:
            return Match([], people, "More than one person fits.")
        if people and (student.platform or not self._points_elsewhere(people[0], texts + signed)):
            return Match(people)
        if people:
            near = self._near([text for text in texts + signed if self.called(text) != people])
            others = list(dict.fromkeys(people + near))
            return Match([], others, "Its name and its signature do not agree.")
        return Match() if student.is_blind else self.near(*texts, *signed)

    def near(self, *texts: str) -> Match[Listed]:
        near = self._near(texts)
        return Match([], near, "Nobody has quite this name." if near else "")

    def _uploader(self, student: Student) -> list[Listed]:
        """A platform's number may be anybody's in a school's own list, so it only breaks a tie."""
        by_id = self._with_id(student.id.casefold())
        if student.platform in ("Blackboard", ROOM) and by_id:
            return by_id
        named = self.called(student.name) or [
            person for file in student.files for person in self.called(file.sender)
        ]
        # A signature may be a short form of the platform's name, and another person's whole one.
        signed = [p for name in student.uploader for p in self.called(name) if p in by_id]
        return [person for person in named if person in by_id] or named or signed

    def _names_in_paths(self, student: Student) -> list[str]:
        paths = [file.path for file in student.files if file.may_be_work] or [student.files[0].path]
        parts = (
            part[:300] for path in paths[:50] for part in path.parts if part not in self._around
        )
        names = (stem(p)[0] if re.search(r"\.\w{2,5}$", p) else p for p in parts)
        return [name for name in dict.fromkeys(names) if not set(words(name)) <= self._given]

    def _in_a_file_name(self, text: str) -> list[Listed]:
        """A whole name or a login, apart from the words that everybody's file has."""
        people = []
        for part in dict.fromkeys([text, *text.split(" - ")]):
            found = words(spaced(_ASIDE.sub(" ", part)))
            kept = [w for w in found if w in self._by_word or w not in self._given]
            bare = " ".join(word for word in kept if not word.isdigit() and word != "v")
            plain = " ".join(word for word in bare.split() if word not in self._given)
            people += self.called(part) or self.called(bare) or self.called(plain)
        for token in dict.fromkeys([text.casefold(), *re.findall(r"[^\s_(),-]+", text.casefold())]):
            # A short number may be a week's, and a plain word may be anyone's first name.
            is_long = len(token) > (4 if token.isdigit() or token.isalpha() else 2)
            if is_long and token not in self._by_word and token not in self._given:
                people += self._by_id.get(token, [])
        return people

    def _points_elsewhere(self, person: Listed, texts: list[str]) -> bool:
        """Whether a text that does not name them has part of somebody else's name."""
        theirs = {*_words(person.name), *self._given}
        rest = (word for text in texts for word in _words(text) if len(word) > 1)
        return any(word in self._by_word and word not in theirs for word in rest)

    def _near(self, texts: Sequence[str]) -> list[Listed]:
        """Those with part of their name in the texts, or a misspelling of it, the best first."""
        found = {word for text in texts for word in words(spaced(text)) if len(word) > 1}
        fits: Counter[Listed] = Counter()
        for word in sorted(each for each in found - self._given if not each.isdigit()):
            known = [each for each in self._by_word if each[0] == word[0] or each in word]
            close = get_close_matches(word, known, cutoff=0.8)
            ends = [k for k in known if len(k) > 2 and (word.endswith(k) or word.startswith(k))]
            starts = [k for k in known if len(word) > 2 and k.startswith(word)]
            for each in dict.fromkeys(close + ends + starts):
                fits.update(dict.fromkeys(self._by_word[each], 2 if each == word else 1))
        best = max(fits.values(), default=0)
        return [person for person, count in fits.most_common(_MOST_CANDIDATES) if count >= best - 1]
