"""Replaces the report in a folder all at once, or not at all."""

import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardlab.grading.handins import REPORT_MARKER

_PARTS = ("grades.csv", "class.html", "gradebook-filled.csv", "feedback")


@contextmanager
def new_report(out: Path) -> Iterator[Path]:
    """A folder to write the report in. It becomes the one in `out` if all goes well."""
    if out.exists() and not out.is_dir():
        raise ValueError(f"{out} is a file. Give --out a folder.")
    in_the_way = [name for name in _PARTS if (out / name).exists()]
    if in_the_way and not (out / REPORT_MARKER).exists():
        raise ValueError(f"{out / in_the_way[0]} is not from cardlab. Give --out another folder.")
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=out) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        (new / "feedback").mkdir(parents=True)
        old.mkdir()
        yield new
        for kept in (out / "feedback").glob("*"):  # anything that the teacher put there
            if kept.suffix != ".html":
                (shutil.copytree if kept.is_dir() else shutil.copy2)(
                    kept, new / "feedback" / kept.name
                )
        with _uninterrupted():
            (out / REPORT_MARKER).write_text("cardlab grade may replace the report here.\n")
            moves = [(out / name, old / name) for name in in_the_way]
            _move_all(moves + [(part, out / part.name) for part in new.iterdir()])


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    for done, (source, target) in enumerate(moves):
        try:
            source.rename(target)
        except OSError as error:
            for was, now in reversed(moves[:done]):
                now.rename(was)
            raise ValueError(
                f"Cannot replace {source.name} ({error.strerror}). If it is open in another "
                "program, close it and try again. The earlier report is unchanged."
            ) from None


@contextmanager
def _uninterrupted() -> Iterator[None]:
    on_main = threading.current_thread() is threading.main_thread()
    kinds = (signal.SIGINT, signal.SIGTERM) if on_main else ()
    before = {kind: signal.signal(kind, signal.SIG_IGN) for kind in kinds}
    try:
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
