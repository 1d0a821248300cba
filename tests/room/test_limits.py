"""Sizes and rates. One student's flood is refused, and costs nobody else anything."""

import random
import socket
from contextlib import ExitStack

import pytest

from cardlab_classroom.room import actions, book, database, joining, limits, work
from tests.room.pupils import Pupil, notebook, refusal
from tools.room import Refused

pytestmark = pytest.mark.slow


def begun(room, key, length):
    """A request whose body never comes."""
    connection = socket.create_connection(("127.0.0.1", room.port), timeout=30)
    head = ["POST /room/save_work HTTP/1.1", "Host: 127.0.0.1", f"Authorization: Bearer {key}"]
    head += ["Content-Type: application/json", f"Content-Length: {length}", "", ""]
    connection.sendall("\r\n".join(head).encode())
    return connection


def test_too_much_is_refused_before_it_is_read(room):
    with begun(room, room.join("Ada"), limits.LARGEST_STUDENTS_REQUEST + 1) as connection:
        assert b" 413 " in connection.recv(100)
    with begun(room, "no key", 10**9) as connection:
        assert b" 401 " in connection.recv(100)
    assert refusal(room.join, "a" * 3000).status == refusal(room.join, "a" * 81).status == 413


def test_a_flood_is_refused_from_every_key_of_that_student_and_from_no_other(room):
    ada, bo = Pupil(room, "Ada Flood"), Pupil(room, "Bo")
    again = Pupil(room, "Ada Flood", code=ada.code)
    junk = {"page": "book/a", "after": 0, "notebook": "x" * 1_990_000}
    statuses = [refusal(each, "save_work", **junk).status for each in [ada, again] * 5]
    assert statuses[:2] == [400, 400] and 429 in statuses[::2] and 429 in statuses[1::2]
    assert bo.hand_in("mine")


def test_requests_that_never_end_hold_up_only_their_sender(room):
    ada, bo = Pupil(room, "Ada"), Pupil(room, "Bo")
    with ExitStack() as undo:
        stalled = [undo.enter_context(begun(room, ada.key, 100)) for _ in range(100)]
        assert b" 429 " in stalled[-1].recv(100)
        assert bo.hand_in("mine") and room.teacher("board", chosen="")["shown"]["handins"]


def test_one_address_cannot_fill_a_class_or_the_queue_at_the_door(own_room):
    with pytest.raises(Refused, match="429 Too many have joined"):
        for number in range(limits.MOST_STUDENTS):
            own_room.join(f"Name {number}")
    with pytest.raises(Refused, match="429 Too many are waiting"):
        for _ in range(limits.MOST_KNOCKS_FROM_AN_ADDRESS + 1):
            own_room.ask("", "knock", name="Name", is_own=False)


def test_a_student_cannot_fill_the_disk(tmp_path, bare, monkeypatch):
    store = database.Database(tmp_path / "room")
    call = actions.Call(actions.Room(store, book.Book(bare)), store.connect(), "")
    call.key = joining.holder_of(call, joining.join(call, "Ada", "", False)["key"])
    monkeypatch.setattr(limits, "MOST_KEPT_FOR_A_STUDENT", 1_000_000)
    with pytest.raises(actions.Refused, match="keeps 1 MB"):
        for number in range(6):
            work.save_work(
                call, f"book/{number}", 0, notebook(random.Random(number).randbytes(200_000).hex())
            )
    monkeypatch.setattr(limits, "MOST_PAGES", 3)
    with pytest.raises(actions.Refused, match="keeps 3 notebooks"):
        work.save_work(call, "book/more", 0, notebook(""))


def test_an_allowance_comes_back_with_time(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    allowance = limits.Allowance(2, 0.5)
    assert [allowance.take(who) for who in "aaab"] == [True, True, False, True]
    now[0] = 2
    assert [allowance.take("a"), allowance.take("a")] == [True, False]
    now[0] = 1000
    assert [allowance.take("a") for _ in range(3)] == [True, True, False]
