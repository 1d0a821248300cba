"""The room's one SQLite file. A change is answered for only once it is on the disk."""

import asyncio
import secrets
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any

VERSION = 1
FILE = "room.sqlite3"
Change = Callable[[sqlite3.Connection], Any]


def packed(text: str) -> bytes:
    return zlib.compress(text.encode(errors="replace"), 1)


def unpacked(content: bytes) -> str:
    return zlib.decompress(content).decode()


def new_id() -> str:
    return secrets.token_hex(5)


def new_key() -> str:
    return secrets.token_urlsafe(24)


class NotSaved(Exception):
    """The disk would not take a change, and none of it was made."""


class Database:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._waiting: list[tuple[Change, asyncio.Future[Any]]] = []
        self._writing: asyncio.Task[None] | None = None
        self.trouble = ""
        """Why the last change could not be saved, if it could not."""
        path.touch(mode=0o600)
        try:
            self._writer = self.connect()
            self._prepare()
        except sqlite3.Error as error:
            raise ValueError(f"Cannot open {path}: {error}. It has been left as it is.") from None
        self.reader = self.connect()
        """It sees only what is on the disk."""

    def connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        db.row_factory = sqlite3.Row
        # A Mac's fsync stops at the drive's own cache, unless it is told otherwise.
        for setting in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
            db.execute(f"PRAGMA {setting}")
        return db

    def _prepare(self) -> None:
        db = self._writer
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise ValueError(f"{self._path} is from a newer cardlab. Open it with that one.")
        db.execute("PRAGMA journal_mode=WAL")
        if not version:
            db.executescript(f"BEGIN; {(files(__package__) / 'schema.sql').read_text('utf-8')}")
            db.execute("INSERT INTO classes (id, title) VALUES (?, 'My class')", [id := new_id()])
            db.execute("INSERT INTO room VALUES (?, ?, ?)", [new_id(), new_key(), id])
            db.execute(f"PRAGMA user_version={VERSION}")
            db.execute("COMMIT")

    async def change(self, change: Change) -> Any:
        """Gives what `change` does. If it raises an error, nothing of it is kept."""
        self._waiting.append((change, done := asyncio.get_running_loop().create_future()))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return await asyncio.shield(done)

    async def _write(self) -> None:
        """All that came during one wait for the disk share the next."""
        while batch := self._waiting:
            self._waiting = []
            try:
                self._writer.execute("BEGIN IMMEDIATE")
                before = self._writer.total_changes
                outcomes = [self._attempt(change) for change, _ in batch]
                await asyncio.to_thread(self._writer.commit)
                self.trouble = "" if self._writer.total_changes > before else self.trouble
            except sqlite3.Error as error:
                with suppress(sqlite3.Error):
                    self._writer.rollback()
                self.trouble = str(error)
                outcomes = [NotSaved(error) for _ in batch]
            for (_, done), outcome in zip(batch, outcomes, strict=True):
                (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)

    def _attempt(self, change: Change) -> Any:
        self._writer.execute("SAVEPOINT change")
        try:
            outcome = change(self._writer)
        except sqlite3.OperationalError:  # SQLite may have undone the whole batch
            raise
        except Exception as error:
            self._writer.execute("ROLLBACK TO change")
            outcome = error
        self._writer.execute("RELEASE change")
        return outcome

    async def wipe_the_log(self) -> None:
        """What has been deleted is still in SQLite's log until this."""
        while self._writing and not self._writing.done():
            await self._writing
        with suppress(sqlite3.Error):
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        with closing(self._writer), closing(self.reader):
            await self.wipe_the_log()
