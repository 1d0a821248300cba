"""Lists the files in a folder, a zip or one file on this computer."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardlab_classroom.handins.entries import (
    REPORT_MARKER,
    Entry,
    in_whole_zip,
    is_library,
    is_litter,
)


@contextmanager
def entries(source: Path, leave_out: list[Path]) -> Iterator[Iterator[Entry]]:
    """Its files, which can be read until the block ends."""
    if not source.exists():
        raise ValueError(f"There is no folder or file {source}. Check the name.")
    if source.is_dir():
        yield _in_folder(source, {path.resolve() for path in leave_out})
    elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
        with source.open("rb") as file:
            yield iter(in_whole_zip(str(source), file))
    else:
        yield iter([_on_disk(source, source.parent)])


def _in_folder(top: Path, leave_out: set[Path]) -> Iterator[Entry]:
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            if folder == top:
                raise ValueError(f"Cannot read {top}: {error.strerror}.") from None
            yield Entry(_name(folder, top), problem=f"Cannot open the folder: {error.strerror}.")
            continue
        beside = {path.name for path in paths}
        for path in paths:
            real = Path(os.path.realpath(path))
            if (is_litter(path.name) and path.name != REPORT_MARKER) or real in leave_out:
                continue
            if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises if it may not look)
                yield _on_disk(path, top)
            elif is_library(path.name, folder.name, beside):
                yield Entry(_name(path, top), is_library=True)
            elif path.is_symlink():
                yield Entry(_name(path, top), problem="This is a link to a folder. Copy it here.")
            else:
                waiting.append(path)


def _name(path: Path, top: Path) -> str:
    # Names are read as UTF-8, whatever the locale says.
    return os.fsencode(path.relative_to(top).as_posix()).decode(errors="replace")


def _on_disk(path: Path, top: Path) -> Entry:
    if not os.path.isfile(path):  # noqa: PTH113 (as above)
        return Entry(_name(path, top), problem="The file is missing, or cannot be opened.")
    about = path.stat()
    return Entry(_name(path, top), about.st_size, about.st_mtime, path.read_bytes)
