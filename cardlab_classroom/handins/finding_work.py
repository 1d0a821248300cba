"""Finds what a class was set: from what the teacher names, and what its files say that they are."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from cardlab_classroom.handins import questions
from cardlab_classroom.handins.chapters import is_chapter
from cardlab_classroom.handins.download import Say
from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.which_work import Fit, Work, name_of, version_of
from cardlab_tutor.exercises import Catalogue, Exercise, Worksheet, built_in
from cardlab_tutor.exercises.picking import picked
from cardlab_tutor.exercises.stamps import BOOKS, question_id


def named(names: Sequence[str], own: Sequence[Worksheet]) -> list[Exercise]:
    """The exercises that are named, singly or by their worksheet, in that order."""
    sheets = [*built_in(), *own]
    return list(dict.fromkeys(each for name in names for each in picked([name], sheets)))


def found_in(files: Sequence[File], own: list[Worksheet], only: Sequence[str], say: Say) -> Work:
    finder = _Finder(files, own)
    wanted = named(only or [sheet.name for sheet in own], own)
    chosen = finder.holding(wanted, is_whole=not only)
    if not only:
        chosen |= {name: finder.exercises_of(name) for name in finder.common(chosen)}
    extras = finder.extras(wanted, chosen)
    left_out = finder.copies.keys() - chosen.keys() - {sheet.name for sheet in own}
    if rare := ", ".join(sorted(left_out & finder.sheets.keys())):
        say(f"Not being marked, though it was handed in: {rare}. To include it, use --only.")

    exercises = wanted if only else [e for name in sorted(chosen) for e in chosen[name]] + extras
    names = sorted({*chosen, *(each.sheet.name for each in extras if not only)})
    copies = [file for name in chosen for file in finder.copies.get(name, [])]
    sheets = [finder.sheets[name] for name in names if name in finder.sheets]
    titles = [*(file.title for file in copies if file.title), *(each.title for each in sheets)]
    homes = [each.sheet.name for each in wanted if only]
    return Work(
        ", ".join(only or names),
        [sheet for sheet in own if set(sheet.exercise) & set(exercises)],
        list(dict.fromkeys(exercises)),
        list(dict.fromkeys([*names, *homes, *titles])),
        # A teacher's exercise wins over the book's of the same name.
        sorted(
            {version_of(f) for f in copies if finder.is_books(f) and finder.overridden(f, extras)}
        ),
    )


def accepting(work: Work, files: Sequence[File]) -> Work:
    """On the teacher's word, the copies that come nearest to being this work are this work."""
    copies = [file for file in files if name_of(file) in work.worksheets]
    near = [file for file in copies if work.fit(file) is not Fit.OTHER] or copies
    return replace(work, accepted=sorted({*work.accepted, *map(version_of, near)}))


def _is_enough(count: int, most: int) -> bool:
    """One student's wrong upload must not raise everybody's total."""
    return count >= max(most / 3, 2 if most > 2 else 1)


class _Finder:
    def __init__(self, files: Sequence[File], own: list[Worksheet]) -> None:
        catalogue = Catalogue(own)
        self._own, self.sheets, self._known = own, catalogue.worksheets, catalogue.exercises
        self._everything = Work("", own, list(self._known.values()), [])
        self._book = Work("", [], list(Catalogue().exercises.values()), [])
        scripts = [f for f in files if f.cells and not name_of(f) and not is_chapter(f)]
        # A program's helper may have the name of one of the book's exercises.
        set_work = Work("", own, [each for sheet in own for each in sheet.exercise], [])
        self._scripts = [file for file in scripts if not set_work.program_of(file)]
        names = {sheet.title: sheet.name for sheet in own}
        names |= {file.title: file.worksheet for file in files if file.worksheet and file.title}
        self.copies: dict[str, list[File]] = defaultdict(list)
        for file in (file for file in files if name_of(file) and file.cells):
            self.copies[file.worksheet or names.get(file.title, file.title)].append(file)
        self.copies = dict(self.copies)

    def _asked(self, name: str) -> list[str]:
        """The questions on a worksheet. A student can edit their copy, so it takes half of them."""
        lists = [self._everything.questions_in(file) for file in self.copies[name]]
        votes = Counter(question for each in lists for question in each)
        return [question for question, count in votes.items() if 2 * count >= len(lists)]

    def _has(self, name: str, exercise: Exercise) -> bool:
        """Whether a copy of that worksheet has that very question."""
        return any(
            exercise.name in (self._everything.questions_in(file) or file.names)
            and questions.in_file(exercise, file)
            for file in self.copies[name]
        )

    def is_books(self, file: File) -> bool:
        asked, found = self._book.questions_in(file), self._book.likenesses(file)
        if not file.stamp and file.worksheet in self._book.catalogue.worksheets:
            return any(found.values()) or not asked  # it may check things of its own
        return bool(asked) and all(map(found.get, asked))

    def overridden(self, file: File, exercises: Sequence[Exercise]) -> bool:
        return any(each.name in self._book.questions_in(file) for each in exercises)

    def holding(self, wanted: Sequence[Exercise], is_whole: bool) -> dict[str, list[Exercise]]:
        """The worksheets that are the wanted work, each with its exercises."""
        if not is_whole:
            found = [name for name in self.copies if any(self._has(name, e) for e in wanted)]
            homes = {each.sheet.name for each in wanted}
            most = max((len(self.copies[name]) for name in found), default=0)
            common = [n for n in found if n in homes or _is_enough(len(self.copies[n]), most)]
            books = [n for n in self.copies if self._is_overridden(n, wanted) and not common]
            return {name: [] for name in common + books}
        chosen = {}
        for sheet in self._own:
            # It may have been handed out in part, or have been given another name since.
            names = {each.name for each in sheet.exercise}
            parts = [name for name in self.copies if name.startswith(f"{sheet.name}-")]
            renamed = [name for name in self.copies if set(self._asked(name)) == names]
            if sheet.name in self.copies and any(self._has(sheet.name, e) for e in sheet.exercise):
                chosen[sheet.name] = sheet.exercise
            elif found := [name for name in parts + renamed if self._is_known(name)]:
                name = max(found, key=lambda each: len(self.copies[each]))
                chosen[name] = self.exercises_of(name)
        return chosen

    def _is_overridden(self, name: str, wanted: Sequence[Exercise]) -> bool:
        return any(self.is_books(f) and self.overridden(f, wanted) for f in self.copies[name])

    def _is_known(self, name: str) -> bool:
        asked = self._asked(name)
        return bool(asked) and all(
            q in self._known and self._has(name, self._known[q]) for q in asked
        )

    def exercises_of(self, name: str) -> list[Exercise]:
        is_picked = name in self.copies and name not in self.sheets
        names = self._asked(name) if is_picked else [e.name for e in self.sheets[name].exercise]
        return [self._known[each] for each in names]

    def common(self, chosen: dict[str, list[Exercise]]) -> list[str]:
        """Any more worksheets that enough of the class handed in, or that its scripts answer."""
        counts = Counter({name: len(copies) for name, copies in self.copies.items()})
        known = [name for name in self.copies if sum(map(self.is_books, self.copies[name]))]
        known = [n for n in known if n in self.sheets or set(self._asked(n)) <= self._known.keys()]
        sets = {name: {e.name for e in self.exercises_of(name)} for name in [*known, *chosen]}
        for file in self._scripts:
            answered = self._everything.answered(file)
            fitting = [name for name, names in sets.items() if answered and answered <= names]
            own = [s.name for s in self._own if answered & {each.name for each in s.exercise}]
            attempted = fitting or own or self._attempted(answered)
            counts.update(attempted)
            known += [name for name in attempted if name not in self.copies]
        most = max(counts.values(), default=0)
        return [name for name in known if name not in chosen and _is_enough(counts[name], most)]

    def _attempted(self, answered: set[str]) -> list[str]:
        """A helper in a script may have a name that a newer worksheet has since taken."""
        counts = Counter(self._known[name].sheet for name in answered)
        oldest = min((self._known[name].edition for name in answered), default=1)
        return [
            sheet.name
            for sheet, count in counts.items()
            if sheet.first_edition <= oldest or 2 * count > len(sheet.exercise)
        ]

    def extras(
        self, wanted: Sequence[Exercise], chosen: dict[str, list[Exercise]]
    ) -> list[Exercise]:
        """The teacher's exercises, if the book's worksheets answer them, or nothing was found."""
        own = [each for each in wanted if question_id(each) != BOOKS]
        copies = [f for name in chosen for f in self.copies.get(name, []) if self.is_books(f)]
        counts = [sum(each.name in file.names for file in copies) for each in own]
        if copies and all(3 * count >= len(copies) for count in counts):
            return own
        return [] if chosen else list(wanted)
