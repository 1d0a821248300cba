"""Which of a student's files came later, where that can be told."""

from pathlib import PurePosixPath

from cardlab_classroom.handins.handin_file import File, stem
from cardlab_classroom.handins.platforms import version
from cardlab_classroom.handins.whose import Student

# Files that were copied or unzipped together get times that are close, and mean nothing.
SECONDS_APART = 10


class Attempts:
    def __init__(self, student: Student) -> None:
        self._uploads = student.uploads

    def name(self, file: File) -> PurePosixPath:
        """What the student called it."""
        upload = self._uploads.get(file)
        return PurePosixPath(upload.original if upload else file.path.name)

    def attempt(self, file: File) -> int:
        upload = self._uploads.get(file)
        return (upload and upload.attempt) or max(map(version, file.path.parts), default=0)

    def _serial(self, file: File) -> int:
        upload = self._uploads.get(file)
        return upload.serial if upload else 0

    def order(self, file: File) -> tuple[int, int, int, float, int]:
        """A key that sorts files oldest first, as far as can be told."""
        copy = stem(self.name(file).name)[1]
        return self.attempt(file), self._serial(file), file.batch, file.modified, copy

    def is_later(self, file: File, other: File) -> bool:
        """Whether there is evidence that `file` came after `other`, and none against."""
        for number in (self.attempt, self._serial):
            if number(file) and number(other) and number(file) != number(other):
                return number(file) > number(other)
        if file.batch != other.batch:
            return file.batch > other.batch
        (title, copy), (other_title, other_copy) = (stem(self.name(f).name) for f in (file, other))
        copies = copy - other_copy if title == other_title else 0
        seconds = file.modified - other.modified
        seconds = seconds if abs(seconds) >= SECONDS_APART else 0
        return max(copies, seconds) > 0 and min(copies, seconds) >= 0

    def is_redo(self, file: File, other: File) -> bool:
        """Whether `file` was sent in place of `other`, and not as well as it."""
        is_same = stem(self.name(file).name)[0] == stem(self.name(other).name)[0]
        return self.is_later(file, other) and (is_same or self.attempt(file) > self.attempt(other))

    def latest(self, files: list[File]) -> File:
        """One that none of the others is known to follow."""
        best, *others = sorted(files, key=self.order, reverse=True)
        for file in others:
            best = file if self.is_later(file, best) else best
        return best
