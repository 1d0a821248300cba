"""Tells a folder that is one student's from one that holds a class."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from cardlab_classroom.handins.handin_file import EMPTY, File
from cardlab_classroom.handins.platforms import version
from cardlab_classroom.handins.spelling import agrees, key
from cardlab_classroom.handins.topics import Topics, stem

_DEEPEST = 50


def own_folders(
    files: list[File], topics: Topics, depth: int = 0, has_company: bool = False
) -> dict[File, PurePosixPath]:
    """For each file that is in a student's own folder, that folder.

    `has_company` says that there are other hand-ins besides these.
    """
    inside = defaultdict(list)
    for file in files:
        if depth + 1 < len(file.path.parts) <= _DEEPEST:
            inside[file.path.parts[depth]].append(file)
    has_company = has_company or all(len(held) < len(files) for held in inside.values())
    folders = [_NamedFolder(name, held, depth, topics) for name, held in inside.items()]
    sure = {folder for folder in folders if folder.is_one_students(has_company)}
    among_people = 2 * sum(folder.is_full_name for folder in sure) >= len(folders)
    among_classes = any(len(folder.labels) > 1 and not folder.is_full_name for folder in folders)

    found: dict[File, PurePosixPath] = {}
    for folder in folders:
        if folder.is_full_name:
            is_own = folder in sure or (among_people and folder.could_be_one_students())
        else:  # beside Red/ana.py and Red/bo.py, Green/cy.py is Cy's and not Green's
            is_own = folder in sure and not (among_classes and folder.labels)
        if is_own:
            path = PurePosixPath(*folder.files[0].path.parts[: depth + 1])
            found |= dict.fromkeys(folder.files, path)
        else:
            found |= own_folders(folder.files, topics, depth + 1, has_company)
    return found


class _NamedFolder:
    def __init__(self, name: str, files: list[File], depth: int, topics: Topics) -> None:
        self.name, self.files, self._depth, self._topics = name, files, depth, topics
        self.is_full_name = topics.is_full_name(name)
        self._signatures = list({key(f.signed): f.signed for f in files if f.signed}.values())
        self._strangers = [each for each in self._signatures if not agrees(name, each)]
        self._imported = {module for file in files for module in file.imports}
        self._work = [f for f in files if f.may_be_work and f.path.stem not in self._imported]
        if self.is_full_name:
            self._work = [
                f for f in self._work if topics.answered(f) or f.problem not in ("", EMPTY)
            ]
        self.labels = set(map(self._label, self._work)) - {frozenset()}
        """What the names inside it say about whose each file is."""

    def _names(self, file: File) -> list[str]:
        """From here down to the file, or to the "Version 2" that holds it."""
        below = [*file.path.parts[self._depth + 1 : -1], stem(file.path.name)[0]]
        return list(takewhile(lambda part: not version(part), below))

    def _label(self, file: File) -> frozenset[str]:
        labels = (self._topics.label(name, file.worksheet) for name in self._names(file))
        return frozenset[str]().union(*labels) - self._topics.label(self.name)

    def _holds_people(self) -> bool:
        """Whether something inside is named for a person."""
        inner = {name for file in self._work for name in self._names(file)}
        named = {word for label in self.labels for word in label if len(word) > 1}
        is_signers = any(named & set(key(name).split()) for name in self._strangers)
        return is_signers or any(map(self._topics.is_full_name, inner))

    def could_be_one_students(self) -> bool:
        return len(self.labels) <= 2 and len(self._strangers) <= 1 and not self._holds_people()

    def is_one_students(self, has_company: bool) -> bool:
        if not self._topics.label(self.name) or len(self.labels) > 1:
            return False
        if len(self._signatures) > 1 and self._strangers:
            return False
        if self.is_full_name or (self._signatures and not self._strangers):
            return True
        # The only folder there is may be a wrapper, around a file that is named for its student.
        if self._holds_people() or (self.labels and not has_company and not self._has_helpers()):
            return False
        return not self._has_rivals() or (has_company and self._may_hold_rivals())

    def _has_helpers(self) -> bool:
        return any(file.script and file.path.stem in self._imported for file in self.files)

    def _has_rivals(self) -> bool:
        # The versions of one hand-in are meant to answer the same exercises.
        work = [file for file in self._work if not any(map(version, file.path.parts))]
        counts = Counter(name for file in work for name in self._topics.answered(file))
        return any(count > 1 for count in counts.values())

    def _may_hold_rivals(self) -> bool:
        """A folder such as CS101 may be a class's downloads of one worksheet."""
        is_course = re.search(r"(?<!\d)\d{1,3}(?!\d)", self.name)
        return not (is_course or self._strangers) and len(set(map(self._label, self._work))) == 1
