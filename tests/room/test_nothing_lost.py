"""Killed at any moment, or with its disk full, the room keeps all that it answered for."""

import asyncio
import http.client
import io
import random
import sqlite3
import sys
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import pytest

from cardlab_classroom.room import database
from tests.room.pupils import CUTTING, Pupil, notebook, refusal
from tools.room import Refused

pytestmark = pytest.mark.slow


def exported(room):
    with zipfile.ZipFile(io.BytesIO(room.teacher("export"))) as archive:
        return {archive.read(name).decode() for name in archive.namelist()}


def test_every_acknowledged_hand_in_outlives_a_kill_at_random(own_room):
    chance, handed_in, saved, numbers = random.Random(28), [], {}, count()

    def keep_sending(pupil):
        revision = 0
        with suppress(OSError, http.client.HTTPException):
            for number in numbers:
                source = f"# {number}\n" + "x" * (number * 7919 % 9000)
                with suppress(Refused):  # at the limit of hand-ins, or of rate
                    pupil.hand_in(source)
                    handed_in.append(notebook(source))
                    saved[pupil] = revision = pupil.save(source, after=revision)

    for lesson in range(10):
        pupils = [Pupil(own_room, f"Student {lesson} {letter}{letter}") for letter in "abcd"]
        with ThreadPoolExecutor() as pool:
            sending, enough = (
                pool.map(keep_sending, pupils),
                len(handed_in) + chance.randrange(1, 40),
            )
            while len(handed_in) < enough:
                time.sleep(0.001)
            time.sleep(chance.random() / 200)
            own_room.kill()
            list(sending)
        own_room.start()
    assert len(handed_in) > 100 and set(handed_in) <= exported(own_room)
    assert all(pupil.news["work"][CUTTING] >= revision for pupil, revision in saved.items())
    with closing(sqlite3.connect(own_room.data / database.FILE)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
def test_a_full_disk_refuses_and_loses_nothing(own_room):
    import resource

    def allow(size):
        resource.prlimit(
            own_room.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)
        )

    ada, kept, chance = Pupil(own_room, "Ada"), [], random.Random(1)
    allow(max(path.stat().st_size for path in own_room.data.iterdir()) + 200_000)
    with pytest.raises(Refused, match="507 .*disk may be full"):
        while True:
            ada.hand_in(source := chance.randbytes(10_000).hex())
            kept.append(notebook(source))
    assert len(kept) > 2 and own_room.teacher("board", chosen="")["trouble"]
    assert {each for each in exported(own_room) if "answer-cut" in each} == set(kept)
    allow(resource.RLIM_INFINITY)
    ada.hand_in("there is room again")
    assert not own_room.teacher("board", chosen="")["trouble"]
    own_room.kill()
    assert {*kept, notebook("there is room again")} <= exported(own_room.start())


def test_nothing_is_answered_or_shown_before_it_is_synced(tmp_path):
    """A kill cannot show this, since the system's cache outlives it."""
    may_sync = threading.Event()

    class SlowDisk:
        def __init__(self, db):
            self.db = db

        def __getattr__(self, name):
            return getattr(self.db, name)

        def commit(self):
            assert may_sync.wait(30)
            self.db.commit()

    def rename(title, then=lambda: None):
        def change(db):
            db.execute("UPDATE classes SET title = title || ?", [title])
            then()

        return asyncio.ensure_future(store.change(change))

    def title():
        return store.reader.execute("SELECT title FROM classes").fetchone()[0]

    async def main():
        changes = [rename(" a"), rename(" refused", lambda: 1 / 0), rename(" b")]
        await asyncio.sleep(0.1)
        assert not any(each.done() for each in changes) and title() == "My class"
        may_sync.set()
        outcomes = await asyncio.gather(*changes, return_exceptions=True)
        assert title() == "My class a b" and isinstance(outcomes[1], ZeroDivisionError)
        await store.close()

    store = database.Database(tmp_path / "room")
    assert store._writer.execute("PRAGMA synchronous").fetchone()[0] == 2  # FULL
    store._writer = SlowDisk(store._writer)
    asyncio.run(main())


@pytest.mark.parametrize("kind", ["newer", "damaged"])
def test_a_database_that_cannot_be_read_is_left_as_it_is(tmp_path, kind):
    with closing(sqlite3.connect(path := tmp_path / "room")) as db:
        db.execute(f"PRAGMA user_version={database.VERSION + 1}")
    if kind == "damaged":
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    with pytest.raises(ValueError, match="newer cardlab" if kind == "newer" else "left as it is"):
        database.Database(path)
    assert path.read_bytes() == before


def test_a_tabs_marks_never_replace_those_that_it_has_not_seen(room):
    def keep(key, saved, merged, removals=0):
        about = {"kind": "term", "id": "t", "saved": saved, "content": key, "merged": merged}
        room.teacher("keep_marks", class_id=room.home, removals=removals, key=key, **about)
        return [each["key"] for each in room.teacher("list_marks", class_id=room.home)]

    keep("first tab", 1, {}), keep("first tab", 2, {})
    assert keep("second tab", 3, {"first tab": 1}) == ["first tab", "second tab"]
    assert keep("second tab", 4, {"first tab": 2}) == ["second tab"]
    assert refusal(keep, "a board from before a deletion", 5, {}, removals=-1).status == 409
