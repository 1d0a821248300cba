"""Makes a second run wait while another is writing the same report or term."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path


@contextmanager
def alone_with(*paths: Path | None) -> Iterator[None]:
    from filelock import FileLock, Timeout

    with ExitStack() as undo:
        # Always in one order, so that two runs cannot each hold what the other needs.
        for path in sorted({os.path.normcase(each.resolve()) for each in paths if each}):
            name = hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
            lock = FileLock(Path(tempfile.gettempdir(), f"cardlab-{name}.lock"), mode=0o666)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                print(f"Waiting for another cardlab, which is using {path}", file=sys.stderr)
                lock.acquire()
            undo.callback(lock.release)
        yield
