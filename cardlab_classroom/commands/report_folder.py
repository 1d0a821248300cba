"""Puts a report in a folder all at once, or not at all, and keeps the one that was there."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardlab_classroom.handins.entries import (
    CLASS_FILE,
    DECISIONS_FILE,
    EARLIER_REPORTS,
    MARKER_TEXT,
    REPORT_MARKER,
    REPORT_PARTS,
)
from cardlab_classroom.marks import class_file, decisions_file
from cardlab_classroom.marks.assignment import Assignment
from cardlab_classroom.sandbox.signals import held_back
from cardlab_tutor.reading_files import read_small

_MOST_LOOKED_AT = 30
# How the feedback pages of every release are named, and how they begin.
_FEEDBACK_NAME = re.compile(r".*-feedback(-\d+)?\.html")
_FEEDBACK_START = (
    b'<!doctype html><html lang="en"><meta charset="utf-8">'
    b'<meta name="viewport" content="width=device-width"><title>Feedback for '
)


def check(out: Path, handins: Path | None) -> None:
    """Refuse, before any marking is done, a folder that the report cannot go in."""
    source, target = handins and handins.resolve(), out.resolve()
    inside = [target / name for name in ("feedback", EARLIER_REPORTS)]
    if source and (source == target or any(map(source.is_relative_to, inside))):
        raise ValueError("Give --out a folder of its own, so that the hand-ins are not touched.")
    nearest = next(place for place in (target, *target.parents) if place.exists())
    for place in (nearest, target / "feedback", target / EARLIER_REPORTS):
        if place.is_file():
            raise ValueError(f"{place} is a file. Give --out a folder that is free.")
    if not os.access(nearest, os.W_OK):
        raise ValueError(f"Cannot write in {nearest}. Give --out another folder.")
    in_the_way = [name for name in REPORT_PARTS if (out / name).exists()]
    if in_the_way and not (out / REPORT_MARKER).exists():
        raise ValueError(f"{out / in_the_way[0]} is not from cardlab. Give --out another folder.")


def present(out: Path) -> list[str]:
    """The files of the report that is there. Anything else in feedback/ is the teacher's."""
    found = [name for name in REPORT_PARTS if (out / name).is_file()]
    for path in sorted(out.glob("feedback/*.html")):
        with suppress(OSError), path.open("rb") as file:
            if _FEEDBACK_NAME.fullmatch(path.name) and file.read(1000).startswith(_FEEDBACK_START):
                found.append(f"feedback/{path.name}")
    return found


def state(out: Path) -> list[tuple[int, int]]:
    """Changes if the class that is there does, or its decisions."""
    found = (path.stat() for name in (CLASS_FILE, DECISIONS_FILE) if (path := out / name).is_file())
    return [(each.st_mtime_ns, each.st_size) for each in found]


def earlier_class(out: Path, say: Callable[[str], object]) -> Assignment | None:
    """The one whose report is there, with whatever the teacher has typed into its decisions."""
    if not (out / CLASS_FILE).is_file():
        return None
    most = class_file.MOST_MEGABYTES
    try:
        group = class_file.opened(str(out / CLASS_FILE), read_small(out / CLASS_FILE, most))
    except ValueError as error:
        raise ValueError(f"{error} To start afresh, give --out another folder.") from None
    if (out / DECISIONS_FILE).is_file():
        decisions_file.apply(group, read_small(out / DECISIONS_FILE, most), say)
    return group


def older_classes(out: Path) -> Iterator[Assignment]:
    """Those whose reports have been moved aside, the latest first."""
    for folder in sorted(out.glob(f"{EARLIER_REPORTS}/*"), reverse=True)[:_MOST_LOOKED_AT]:
        with suppress(ValueError):
            yield from filter(None, [earlier_class(folder, str)])


def replace(out: Path, files: Mapping[str, bytes]) -> Path | None:
    """Write the report, and return where the earlier one now is, if there was one."""
    with held_back(then_stop=False):
        out.mkdir(parents=True, exist_ok=True)
        # On Windows, what is moved out of a TemporaryDirectory stays private to its owner.
        scratch = out / f".unfinished-{secrets.token_hex(4)}"
        try:
            Path(scratch, "feedback").mkdir(parents=True)
            for name, content in files.items():
                Path(scratch, name).write_bytes(content)
            (out / REPORT_MARKER).write_bytes(MARKER_TEXT)
            ours = present(out)
            old = dict.fromkeys(ours + [name for name in files if (out / name).exists()])
            kept = _free_place(out)
            moves = [(out / name, kept / name) for name in old]
            _move_all(moves + [(Path(scratch, name), out / name) for name in files], kept)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return kept if old else None


def _free_place(out: Path) -> Path:
    now = time.strftime("%Y-%m-%d-%H%M%S")
    places = (out / EARLIER_REPORTS / (f"{now}-{n:02}" if n > 1 else now) for n in count(1))
    return next(place for place in places if not place.exists())


def _move_all(moves: list[tuple[Path, Path]], kept: Path) -> None:
    for done, (source, target) in enumerate(moves):
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
        except OSError as error:
            outcome = _undo(moves[:done], kept)
            raise ValueError(
                f"Cannot replace {source.name} ({error.strerror}). If it is open in another "
                f"program, close it and try again. {outcome}"
            ) from None


def _undo(moves: list[tuple[Path, Path]], kept: Path) -> str:
    try:
        for was, now in reversed(moves):
            now.rename(was)
    except OSError:
        return f"Part of the earlier report is now in {kept}."
    for folder in (kept / "feedback", kept, kept.parent):
        with suppress(OSError):
            folder.rmdir()
    return "The earlier report is unchanged."
