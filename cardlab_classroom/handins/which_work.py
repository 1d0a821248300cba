"""The work that was set, and whether a file is that work."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from cardlab_classroom.handins import questions
from cardlab_classroom.handins.chapters import is_chapter
from cardlab_classroom.handins.handin_file import File, stem
from cardlab_classroom.handins.questions import Likeness
from cardlab_classroom.handins.spelling import spaced, words
from cardlab_tutor.exercises import Catalogue, Exercise, Worksheet
from cardlab_tutor.exercises.finding_programs import first_line, program_in


class Fit(Enum):
    THIS = auto()
    """A copy of a worksheet that was set."""
    UNSURE = auto()
    """Such a copy by its name, but some of its questions read differently."""
    PLAIN = auto()
    """No worksheet, so only its functions can say what it answers."""
    OTHER = auto()
    CHAPTER = auto()


def name_of(file: File) -> str:
    """The worksheet that it says it is. After Colab, an old exam has only a title."""
    return file.worksheet or file.title


def version_of(file: File) -> str:
    """The same for every copy that was handed out together."""
    asked = file.stamp or [(title, text.strip()[:40]) for title, text in file.prompts]
    return hashlib.sha256(ascii([name_of(file), asked]).encode()).hexdigest()[:12]


@dataclass(eq=False)
class Work:
    name: str
    own: list[Worksheet]
    """The teacher's exercise files."""
    exercises: list[Exercise]
    worksheets: list[str]
    """The names, and the titles, that its copies bear."""
    accepted: list[str] = field(default_factory=list)
    """Versions that count as this work, however their questions read."""
    _fits: dict[File, Fit] = field(default_factory=dict, init=False)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.own)

    @cached_property
    def _known(self) -> dict[str, Exercise]:
        return self.catalogue.exercises

    @cached_property
    def _names(self) -> set[str]:
        return {each.name for each in self.exercises}

    @cached_property
    def given_words(self) -> set[str]:
        """Those that anybody's file may have in its name, and so say nothing of whose it is."""
        sheets = {each.sheet for each in self.exercises} | set(self.own)
        titles = [text for sheet in sheets for text in (sheet.name, sheet.title)]
        # The rest are what cardlab, Jupyter and Colab call a notebook.
        programs = "worksheet exam Untitled Copy of"
        return set(words(" ".join([*titles, *self.worksheets, *self._programs, programs])))

    @cached_property
    def _programs(self) -> list[str]:
        return [each.name for each in self.exercises if each.is_program]

    def named_program(self, file: File) -> str:
        """The one that a script is named for. Platforms and students put more around that."""
        said = f" {' '.join(words(spaced(stem(file.path.name)[0])))} "
        found = [name for name in self._programs if f" {' '.join(words(spaced(name)))} " in said]
        longest = max(found, key=len, default="")
        return longest if all(name in longest for name in found) else ""

    def program_of(self, file: File) -> str:
        """The program that the whole of a file is, if it is no worksheet."""
        if not (self._programs and file.cells) or self.fit(file) is not Fit.PLAIN:
            return ""
        if len(marked := file.programs & {*self._programs}) == 1 and file.script:
            return marked.pop()
        is_the_only = len(self.exercises) == 1
        return "" if marked else self._programs[0] if is_the_only else self.named_program(file)

    def questions_in(self, file: File) -> list[str]:
        """The names of those that a copy came with, as far as it says."""
        if file.stamp:
            return list(file.stamp.questions)
        titles = {title for title, _ in file.prompts}
        named = [name for name in sorted(file.names) if name in self._known]
        is_bare = not (file.picked or file.checked)  # an exam, saved as a script
        found = [
            name
            for name in named
            if is_bare
            and (self._known[name].title in titles or self._known[name].sheet in self.own)
        ]
        return file.picked or [*sorted(file.checked), *found]

    def likenesses(self, file: File) -> dict[str, Likeness]:
        """For each of this work's questions whose name a copy has."""
        asked = self.questions_in(file) or file.names
        return {e.name: questions.in_file(e, file) for e in self.exercises if e.name in asked}

    def fit(self, file: File) -> Fit:
        if file not in self._fits:
            self._fits[file] = self._fit(file)
        return self._fits[file]

    def _fit(self, file: File) -> Fit:
        if not name_of(file):
            return Fit.CHAPTER if is_chapter(file) else Fit.PLAIN
        if version_of(file) in self.accepted:
            return Fit.THIS
        if name_of(file) not in self.worksheets:
            return Fit.OTHER
        found = self.likenesses(file).values()
        if not found:  # it may be an older copy, or have lost its cells
            return Fit.OTHER if self.is_namesake(file) else Fit.THIS
        if questions.agree(found):
            return Fit.THIS
        return Fit.UNSURE if any(found) else Fit.OTHER

    def is_namesake(self, file: File) -> bool:
        """Whether it has a worksheet's name and none of its questions."""
        sheet, asked = self.catalogue.worksheets.get(file.worksheet), self.questions_in(file)
        return bool(asked) and not (sheet and any(each.name in asked for each in sheet.exercise))

    def answered(self, file: File) -> set[str]:
        """This work's exercises that a file sets out to answer."""
        match self.fit(file):
            case Fit.THIS | Fit.UNSURE:
                return self._names & {*self.questions_in(file), *self._listed(name_of(file))}
            case Fit.PLAIN:
                # A program's variable may happen to have the name of an exercise.
                others = self._names - {*self._programs}
                programs = ({*self._programs} & file.programs) | {self.program_of(file)} - {""}
                return programs | (others & file.functions) or others & file.names
        return set()

    def begun(self, file: File) -> set[str]:
        """The same, without a program whose cell is untouched. That may be in a script instead."""
        programs = (
            each for each in self.exercises if each.is_program and not self.program_of(file)
        )
        texts = ((each, (program_in(each, file.cells) or "").strip()) for each in programs)
        blank = {
            e.name
            for e, text in texts
            if text in ("", f"{first_line(e.name)}\n{e.starter}".strip())
        }
        return self.answered(file) - blank

    def _listed(self, worksheet: str) -> list[str]:
        titled = (sheet for sheet in self.own if sheet.title == worksheet)
        sheet = self.catalogue.worksheets.get(worksheet) or next(titled, None)
        return [each.name for each in sheet.exercise] if sheet else []

    def lacking(self, handins: Sequence[Sequence[File]]) -> list[set[str]]:
        """For each student's files, the exercises that were added after their copy was made.

        Work that is no worksheet is taken to be like most of the class's.
        """
        copies = [self._copies(files) for files in handins]
        whole: dict[str, set[str]] = defaultdict(set)
        unstamped: dict[str, list[File]] = defaultdict(list)
        for file in (file for files in copies for file in files):
            whole[name_of(file)] |= self.answered(file)
            unstamped[name_of(file)] += [] if file.stamp else [file]
        # With no stamp, one copy alone cannot tell an added question from a deleted one.
        usual = {
            name: {q for f in files for q in self.questions_in(f)} if files[1:] else whole[name]
            for name, files in unstamped.items()
        }
        found = [
            frozenset(name for file in files for name in whole[name_of(file)])
            - {name for file in files for name in self._had(file, usual[name_of(file)])}
            for files in copies
        ]
        counts = Counter(each for each, files in zip(found, copies, strict=True) if files)
        commonest = max(counts, key=lambda each: (counts[each], len(each)), default=None)
        plain = self._untried(handins) if commonest is None else commonest
        return [set(each if files else plain) for each, files in zip(found, copies, strict=True)]

    def _copies(self, files: Sequence[File]) -> list[File]:
        copies = [file for file in files if self.fit(file) in (Fit.THIS, Fit.UNSURE)]
        return [file for file in copies if not file.is_aside] or copies

    def _had(self, file: File, usual: set[str]) -> Iterable[str]:
        if file.stamp:
            return [*file.stamp.questions, *file.checked]
        sheet = self.catalogue.worksheets.get(file.worksheet)
        if not sheet or (sheet.edition == 1 and sheet in self.own):
            return usual
        checked = [each.edition for each in sheet.exercise if each.name in file.checked]
        return [each.name for each in sheet.as_of(max([file.edition, *checked]))]

    def _untried(self, handins: Sequence[Sequence[File]]) -> frozenset[str]:
        """A later edition's exercises count if a third of a class of scripts attempt one."""

        def was_set(exercise: Exercise) -> bool:
            added = {e.name for e in exercise.sheet.exercise if e.edition >= exercise.edition}
            trying = sum(any(file.functions & added for file in files) for files in handins)
            is_first = exercise.edition == exercise.sheet.first_edition
            return is_first or exercise.name in self.name.split(", ") or 3 * trying >= len(handins)

        return frozenset(each.name for each in self.exercises if not was_set(each))

    def is_like(self, other: "Work") -> bool:
        """Whether the questions that the two share by name are the same questions."""
        theirs = {each.name: each for each in other.exercises}
        shared = [each for each in self.exercises if each.name in theirs]
        return questions.agree([questions.between(each, theirs[each.name]) for each in shared])
