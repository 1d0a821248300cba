"""Tells a folder that is one student's from one that holds a class."""

import re
from collections import Counter, defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from cardlab.grading.handins.files import File
from cardlab.grading.handins.names import agrees, key
from cardlab.grading.handins.platforms import version
from cardlab.grading.handins.topics import Topics, stem


def own_folders(
    files: list[File], topics: Topics, depth: int = 0, has_company: bool = False
) -> dict[File, PurePosixPath]:
    """For each file that is in a student's own folder, that folder."""
    inside = defaultdict(list)
    for file in files:
        if depth + 1 < len(file.path.parts) <= 50:
            inside[file.path.parts[depth]].append(file)
    has_company = has_company or not any(len(held) == len(files) for held in inside.values())
    folders = [_Folder(name, held, depth, topics) for name, held in inside.items()]
    sure = [folder for folder in folders if folder.is_one_students(has_company)]
    among_people = any(folder.is_full_name for folder in sure)
    among_classes = any(len(f.labels) > 1 and not f.is_full_name for f in {*folders} - {*sure})

    found = {}
    for folder in set(sure) | {f for f in folders if f.is_full_name and among_people}:
        # In 9a/ana.py, 9a/bo.py, 9blue/cy.py, the last is Cy.
        if folder.is_full_name or not (among_classes and folder.labels):
            path = PurePosixPath(*folder.files[0].path.parts[: depth + 1])
            found |= dict.fromkeys(folder.files, path)
    for folder in folders:
        if folder.files[0] not in found:
            found |= own_folders(folder.files, topics, depth + 1, has_company)
    return found


class _Folder:
    def __init__(self, name: str, files: list[File], depth: int, topics: Topics) -> None:
        self.name, self.files, self._depth, self._topics = name, files, depth, topics
        self.is_full_name = topics.is_full_name(name)
        imported = {module for file in files for module in file.imports}
        self._work = [f for f in files if f.may_be_work and f.path.stem not in imported]
        if self.is_full_name:
            self._work = [file for file in self._work if topics.answered(file)]
        self.labels = {self._label(file) for file in self._work} - {frozenset()}
        """What the names inside it say about whose each file is."""

    def _names(self, file: File) -> list[str]:
        """From here down to the file, or to the "Version 2" that holds it."""
        below = [*file.path.parts[self._depth + 1 : -1], stem(file.path.name)[0]]
        return list(takewhile(lambda part: not version(part), below))

    def _label(self, file: File) -> frozenset[str]:
        labels = (self._topics.label(name, file.worksheet) for name in self._names(file))
        return frozenset[str]().union(*labels) - self._topics.label(self.name)

    def is_one_students(self, has_company: bool) -> bool:
        signatures = {key(file.signed): file.signed for file in self.files if file.signed}
        strangers = [name for name in signatures.values() if not agrees(self.name, name)]
        if not self._topics.label(self.name) or len(self.labels) > 1:
            return False
        if len(signatures) > 1 and strangers:
            return False
        if self.is_full_name or (signatures and not strangers):
            return True
        inner = {name for file in self._work for name in self._names(file)}
        if any(map(self._topics.is_full_name, inner)):
            return False
        if self.labels and len(self.files) == 1 and (not has_company or strangers):
            return False
        return not self._has_rivals() or self._may_hold_rivals(has_company)

    def _has_rivals(self) -> bool:
        # The versions of one hand-in are meant to answer the same exercises.
        work = [file for file in self._work if not any(map(version, file.path.parts))]
        counts = Counter(name for file in work for name in self._topics.answered(file))
        return any(count > 1 for count in counts.values())

    def _may_hold_rivals(self, has_company: bool) -> bool:
        """A lone folder, or one such as CS101, may be a class's downloads of one worksheet."""
        is_course = re.search(r"(?<!\d)\d{1,3}(?!\d)", self.name)
        return has_company and not is_course and len(set(map(self._label, self._work))) == 1
