"""A term's file on this computer."""

import os
from pathlib import Path

from cardlab_classroom.marks import term
from cardlab_tutor.reading_files import read_small


def read(path: Path) -> term.Term:
    return term.opened(str(path), read_small(path, term.MOST_MEGABYTES))


def read_or_begin(path: Path) -> term.Term:
    if path.exists():
        return read(path)
    if not os.access(path.parent, os.W_OK):
        raise ValueError(f"Cannot write {path}. Check that its folder is there.")
    return term.Term()


def write(path: Path, weeks: term.Term) -> None:
    """All at once, so that a full disk cannot cost the earlier weeks."""
    unfinished = path.with_name(f".{path.name}.unfinished")
    unfinished.write_bytes(term.saved(weeks))
    unfinished.replace(path)
