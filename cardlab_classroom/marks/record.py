"""All that the desk keeps: classes, and their assignments. A class's term is a view of those.

It is kept as the files that a teacher downloads, and whatever is opened is merged into it.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import count

from cardlab_classroom.handins.download import Download, Say
from cardlab_classroom.handins.which_work import Fit, name_of
from cardlab_classroom.marks import class_file, gathering, merging, term
from cardlab_classroom.marks.assignment import Assignment, after
from cardlab_classroom.marks.members import digest
from cardlab_classroom.marks.term import Term
from cardlab_classroom.roster import Person
from cardlab_tutor.exercises import Worksheet

Key = tuple[str, str]
"""The kind of file, "term" or "class", and an id."""


class Record:
    def __init__(self) -> None:
        self.terms: dict[str, Term] = {}
        self._assignments: dict[str, Assignment] = {}
        self._unread: dict[str, list[bytes]] = {}
        """An assignment is slow to read, so that waits until it is needed."""
        self.unkept: set[Key] = set()
        self._before: dict[Key, bytes | None] = {}

    def has(self, id: str) -> bool:
        """A week that came in a term's file has only its scores."""
        return id in self._assignments or id in self._unread

    def term_of(self, id: str) -> Term | None:
        return next((each for each in self.terms.values() if each.week(id)), None)

    def assignment(self, id: str) -> Assignment:
        if unread := self._unread.get(id):
            copies = [class_file.opened("The kept class", each) for each in unread]
            copies = [self._assignments[id], *copies] if id in self._assignments else copies
            del self._unread[id]
            # An earlier release could give two weeks one id.
            same = [each for each in copies if each.work.is_like(copies[0].work)] or copies
            self._assignments[id] = reduce(merging.merged, same)
            for each in (each for each in copies if each not in same):
                self.open(each)
        return self._assignments[id]

    def take_kept(self, key: Key, content: bytes) -> None:
        """A file that this browser has kept. Terms come first."""
        (kind, id), self._before = key, {}
        if kind == "term":
            self.terms.setdefault(id, Term(id=id)).merge(term.opened("The kept term", content))
            return
        needs_reading = self.has(id) or not self.term_of(id)
        self._unread.setdefault(id, []).append(content)
        if needs_reading:
            made = self.assignment(id)
            self._show(made, self.term_of(id) or self._class_for(made) or self._new_class(id, ""))

    def file(self, key: Key) -> bytes | None:
        kind, id = key
        if kind == "term":
            return term.saved(self.terms[id]) if id in self.terms else None
        return class_file.saved(self.assignment(id)) if self.has(id) else None

    def begin_change(self) -> None:
        """`undo` comes back to here."""
        self._before = {}

    def _touch(self, key: Key) -> None:
        if key not in self._before:
            self._before[key] = self.file(key)
        self.unkept.add(key)

    def undo(self) -> None:
        for (kind, id), content in self._before.items():
            (self.terms if kind == "term" else self._assignments).pop(id, None)
            if content and kind == "term":
                self.terms[id] = term.opened("The kept term", content)
            elif content:
                self._assignments[id] = class_file.opened("The kept class", content)
        self.unkept |= self._before.keys()
        self._before = {}

    def own_files_for(self, download: Download) -> list[Worksheet]:
        """The exercise file of an assignment that these hand-ins are copies of, if only one is."""
        if len(download.folders) > 1:  # last week's is among them
            return []
        names = set(map(name_of, download.handed_in))
        found: dict[str, Assignment] = {}
        for made in self._assignments_named(self.terms.values(), names):
            fits = [made.work.fit(file) for file in download.handed_in if file.cells]
            if made.work.own and 2 * fits.count(Fit.THIS) > len(fits):
                both = [made, found.get(made.work.name, made)]
                found[made.work.name] = max(both, key=lambda each: each.changed)
        return found.popitem()[1].work.own if len(found) == 1 else []

    def _assignments_named(self, terms: Iterable[Term], names: set[str]) -> Iterator[Assignment]:
        for week in [week for each in terms for week in reversed(each.shown)]:
            if self.has(week.class_id) and (names & set(week.worksheets) or not week.worksheets):
                with suppress(ValueError):  # it says what is wrong when it is opened
                    yield self.assignment(week.class_id)

    def gather(
        self, download: Download, options: gathering.Options, title: str, say: Say
    ) -> tuple[Assignment, Term | None]:
        """What a download becomes, and its class if that is known. Nothing changes until `put`."""
        options = replace(options, own=options.own or self.own_files_for(download))
        made = gathering.afresh(download, options, say)
        home = self._class_called(title) if title else self._class_for(made)
        if not home:
            return self._with_free_id(made), None
        if home.class_list and not options.class_list:
            made = gathering.afresh(download, replace(options, class_list=home.class_list), str)
        for known in self._assignments_named([home], set(made.work.worksheets)):
            if merging.is_same_work(known, made, options.title):
                return replace(_again(known, made, say), title=options.title or known.title), home
        for week in (week for week in home.shown if not self.has(week.class_id)):
            is_same = week.questions == term.questions_of(made) and options.title in (
                "",
                week.title,
            )
            if week.class_id == made.id or (is_same and week.worksheets == made.work.worksheets):
                return replace(made, id=week.class_id), home  # it had only its scores
        return self._with_free_id(made), home

    def from_room(
        self, download: Download, options: gathering.Options, id: str, home: Term
    ) -> tuple[Assignment, Term]:
        """A room says which class and which assignment, and gives everybody's latest hand-in."""
        made = replace(gathering.afresh(download, options, str), id=id)
        if self.has(id):
            merging.carry_over(earlier := self.assignment(id), made)
            done = {
                key: each for member in earlier.members for key, each in member.markings.items()
            }
            for member, plan in made.plans.items():
                member.markings = {key: done[key] for key in plan.keys if key in done}
        known = self.terms.setdefault(home.id, home)
        known.title = home.title
        return made, known

    def _with_free_id(self, made: Assignment) -> Assignment:
        ids = (digest([made.id, n]) if n else made.id for n in count())
        made.id = next(id for id in ids if not self.term_of(id))
        return made

    def _class_called(self, title: str) -> Term | None:
        return next(
            (t for t in self.terms.values() if t.title.casefold() == title.casefold()), None
        )

    def _class_for(self, made: Assignment) -> Term | None:
        return self._class_with(merging.people_of(made))

    def _class_with(self, people: list[Person]) -> Term | None:
        shares = {id: merging.overlap(people, _people_in(each)) for id, each in self.terms.items()}
        best = max(shares.values(), default=0)
        found = [self.terms[id] for id, share in shares.items() if share == best > 1 / 2]
        if len(found) > 1:
            titles = " or ".join(each.title for each in found)
            raise WhichClass(f"These students may be in {titles}. Under Class, say which.")
        return found[0] if found else None

    def _new_class(self, first: str, title: str) -> Term:
        ids = (digest(["class", first, n]) for n in count())
        id = next(each for each in ids if each not in self.terms)
        titles = (title if title and not n else f"{title or 'Class'} {n + 1}" for n in count())
        self._touch(("term", id))
        self.terms[id] = Term(id=id, title=next(t for t in titles if not self._class_called(t)))
        return self.terms[id]

    def put(self, made: Assignment, home: Term | None, title: str = "") -> list[str]:
        """Keep an assignment whose jobs have all been run. Says which scores that changes."""
        home = home or self._new_class(made.id, title)
        self._touch(("class", made.id))
        self._touch(("term", home.id))
        if not home.week(made.id):
            made.spellings = home.spellings | made.spellings
        made.title = home.free_title(made.title, made.id)
        self._assignments[made.id] = made
        if made.class_list and made.changed >= home.changed:
            home.class_list, home.changed = made.class_list, made.changed
        return self._show(made, home)

    def elsewhere(self, made: Assignment) -> list[str]:
        """Where the term has later scores than the assignment, from another computer."""
        home = self.term_of(made.id)
        known = home and home.week(made.id)
        return term.differences(term.week_of(made, made.results()), known) if known else []

    def decided(self, made: Assignment) -> None:
        if home := self.term_of(made.id):
            self._before = {}
            self.unkept |= {("class", made.id), ("term", home.id)}
            self._show(made, home)

    def _show(self, made: Assignment, home: Term) -> list[str]:
        if made.jobs():
            return []
        week, known = term.week_of(made, made.results()), home.week(made.id)
        # The command, or an earlier release, may have given the week a title of its own.
        is_titled = known and made.title == made.work.name
        return home.record(replace(week, title=known.title) if known and is_titled else week)

    def merged(self, coming: Assignment) -> tuple[Assignment, Term | None]:
        """What a file's assignment becomes, beside what is here."""
        if self.has(coming.id) and not self.assignment(coming.id).work.is_like(coming.work):
            coming.id = digest([coming.id, coming.work.name, [e.prompt for e in coming.exercises]])
        made = merging.merged(self.assignment(coming.id), coming) if self.has(coming.id) else coming
        with suppress(WhichClass):
            return made, self.term_of(made.id) or self._class_for(made)
        return made, None

    def open(self, coming: Assignment) -> None:
        self.put(*self.merged(coming))

    def open_term(self, coming: Term) -> list[str]:
        homes = [self.terms.get(coming.id), *(self.term_of(week.class_id) for week in coming.weeks)]
        home = next(filter(None, homes), None)
        with suppress(WhichClass):
            home = home or self._class_with(_people_in(coming))
        home = home or self._new_class(coming.id or digest(coming.as_csv().decode()), coming.title)
        self._touch(("term", home.id))
        weeks = [week for week in coming.weeks if self.term_of(week.class_id) in (None, home)]
        said = home.merge(replace(coming, weeks=weeks, title=home.title))
        return [f"Opened into {home.title}.", *(said or ["It changes nothing."])]

    def move(self, id: str, is_removed: bool) -> None:
        if (home := self.term_of(id)) and (week := home.week(id)):
            home.move(week, is_removed)
            self.unkept.add(("term", home.id))

    def rename(self, id: str, title: str) -> None:
        if self._class_called(title) not in (None, home := self.terms[id]):
            raise ValueError(f"Another class is called {title}.")
        home.title, home.changed = title, after(home.changed)
        self.unkept.add(("term", id))


class WhichClass(ValueError):
    pass


def _people_in(weeks: Term) -> list[Person]:
    """Everybody who has been seen in it, or is on its list."""
    everything = replace(weeks, weeks=[replace(week, is_removed=False) for week in weeks.weeks])
    return [Person(each.name.partition("#")[0], each.ids) for each in everything.students()]


def _again(known: Assignment, made: Assignment, say: Say) -> Assignment:
    """Hand-ins for an assignment that is here are added to it, and nobody is dropped."""
    files = [file for student in known.students for file in student.files]
    work = gathering.keeping_its_copies(made.work, known.work, files)
    if made.work.name == known.work.name:  # a late hand-in may be an older copy
        fuller = sorted([work.exercises, known.exercises], key=len, reverse=True)
        names, now = [e.name for each in fuller for e in each], work.catalogue.exercises
        work = replace(work, exercises=[now[name] for name in dict.fromkeys(names) if name in now])
    work.worksheets = list(dict.fromkeys(known.work.worksheets + work.worksheets))
    members = [each.copy() for each in known.members]
    again = replace(known, work=work, members=members, changed=after(known.changed))
    again.class_list = made.class_list or known.class_list
    say(merging.add(again, made.members, is_whole=True))
    return again
