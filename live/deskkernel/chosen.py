"""The files that the teacher chose. Each is read in pieces, and only when it is needed."""

import io
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import IO, Any

from cardlab_classroom.handins.entries import Entry, in_whole_zip


@dataclass(frozen=True)
class Chosen:
    path: str
    size: int
    modified: float
    slice: Callable[[int, int], Any]

    def content(self) -> bytes:
        return self.between(0, self.size)

    def between(self, start: int, end: int) -> bytes:
        try:
            return bytes(self.slice(start, end).to_bytes())
        except Exception:
            raise ValueError(
                f"Cannot read {self.path}. If it has changed since you chose it, choose it again."
            ) from None

    def small(self, megabytes: int) -> bytes:
        if self.size > megabytes * 1_000_000:
            raise ValueError(f"{self.path} is too big: the limit is {megabytes} MB.")
        return self.content()

    def open(self) -> IO[bytes]:
        return io.BufferedReader(_Pieces(self), 2**18)


class _Pieces(io.RawIOBase):
    def __init__(self, file: Chosen) -> None:
        self._file, self._place = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = 0) -> int:
        place = offset + (0, self._place, self._file.size)[whence]
        if place < 0:
            raise OSError("That is before the start of the file.")
        self._place = place
        return place

    def readinto(self, buffer: Any) -> int:
        piece = self._file.between(self._place, self._place + len(buffer))
        buffer[: len(piece)] = piece
        self._place += len(piece)
        return len(piece)


def entries(files: Sequence[Chosen], is_folder: bool) -> list[Entry]:
    """As the command lists a zip, a folder or one file."""
    if len(files) == 1 and not is_folder:
        only = files[0]
        if only.path.lower().endswith(".zip") or zipfile.is_zipfile(only.open()):
            return in_whole_zip(only.path, only.open())
    for file in files[:1]:
        file.between(0, 1)  # to say once, and not on every row, that they must be chosen again
    return [Entry(file.path, file.size, file.modified, file.content) for file in files]
