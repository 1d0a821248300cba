"""The command, the book's files and the relay. Nothing here listens beyond this computer."""

import asyncio
import json
import shutil
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import MagicMock

import pytest

import tasks
from cardlab.cli import main
from cardlab_classroom.room import addresses, relay
from tools.room import RunningRoom

pytestmark = pytest.mark.slow


def test_only_the_book_is_served_and_its_pages_know_the_room(bare, tmp_path):
    site = shutil.copytree(bare, tmp_path / "site")
    (site / "quiz.toml").write_text("answers")
    (site / "edition.txt").write_text("which would bring the offline copy's pages")
    (site / "_static/live/page.js").write_text("script")
    (tmp_path / "marks.txt").write_text("private")
    (site / "book/up.txt").symlink_to(tmp_path / "marks.txt")
    with RunningRoom(site, tmp_path / "data") as room:
        for path in (
            "quiz.toml",
            "edition.txt",
            "book/up.txt",
            "../marks.txt",
            "%2e%2e/marks.txt",
            "book/",
            "%00",
        ):
            assert room.request("GET", f"/{path}").status == 404
        assert room.request("GET", "/").headers["Location"] == "book/room.html"
        page = room.request("GET", "/exercises/04-cutting.html")
        assert b'<meta name="cardlab-room"' in page.content
        assert room.request("GET", "/index.html", If_None_Match=page.headers["ETag"]).status == 304
        script = room.request("GET", "/_static/live/page.js").headers
        assert "javascript" in script["Content-Type"] and "immutable" in script["Cache-Control"]


def test_the_teachers_link_lasts_until_it_is_changed(own_room):
    first = own_room.teachers_link
    assert len(own_room.key) >= 32 and (own_room.data / "room.sqlite3").stat().st_mode & 0o077 == 0
    own_room.kill()
    assert own_room.start().teachers_link == first
    own_room.kill()
    assert own_room.start("--new-key").teachers_link != first


def test_what_stops_it_starting_is_explained(own_room, bare, tmp_path, capsys):
    def said(site=bare, data=tmp_path / "other", port=0):
        flags = ["--site", site, "--data", data, "--host", "127.0.0.1", "--port", port]
        assert main(["room", *map(str, flags)]) == 2
        return capsys.readouterr().err

    assert "is in use" in said(port=own_room.port) and "port 99999" in said(port=99999)
    assert "running already" in said(data=own_room.data)
    assert "outside the book's folder" in said(data=bare / "book/data")
    assert "no built book" in said(site=tmp_path / "nothing")
    (site := shutil.copytree(bare, tmp_path / "site")).joinpath("book/board.html").unlink()
    assert "older edition" in said(site=site)
    (site / "book/teachers").mkdir()
    assert "full book" in said(site=site)


@pytest.mark.parametrize(("flags", "for_students"), [([], True), (["--with-answers"], False)])
def test_a_clone_builds_the_students_edition_for_a_room(monkeypatch, flags, for_students):
    for name in ("install", "build", "run"):
        monkeypatch.setattr(tasks, name, MagicMock())
    monkeypatch.setattr(sys, "argv", ["tasks.py", "room", "--port", "9", *flags])
    tasks.main()
    tasks.build.assert_called_once_with(for_students=for_students)
    assert tasks.run.call_args.args[2:] == (
        "cardlab",
        "room",
        "--site",
        tasks.build(),
        "--port",
        "9",
        *flags,
    )


def test_the_address_for_students_is_never_this_computers_private_one(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda _: ("pc", [], ["127.0.0.1", "10.0.0.7"]))
    assert "127.0.0.1" not in addresses.own_addresses()
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert addresses.own_addresses() == ["10.0.0.7"]


def test_it_answers_to_names_that_no_website_can_have():
    ours = ["10.0.0.7", "::1", "lab3", "lab3.local", "lab3.school.example"]
    assert all(addresses.is_ours(name, "Lab3.school.example") for name in ours)
    assert not any(addresses.is_ours(name, "0.0.0.0") for name in ("a.example", "10.0.0.7.example"))


def test_the_relay_gives_each_page_its_own_latest_message(room):
    def collect(name, after, wait=0):
        query = f"name={name}&after={after}&milliseconds={wait}"
        return json.loads(room.request("GET", f"/relay?{query}").content)["at"]

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(collect, "ada", 0, 5000)
        for serial in (2, 1):  # they may overtake each other
            room.request("POST", f"/relay?name=ada&serial={serial}&at=blob:{serial}")
        assert waiting.result() == "blob:2"
    assert [collect("ada", 1), collect("ada", 2), collect("ben", 0)] == ["blob:2", "", ""]


def test_the_relay_refuses_what_no_page_sends_and_does_not_grow(room):
    for query in ("", "name=a&serial=x&at=b", f"name=a&serial=1&at={'b' * 400}"):
        assert room.request("POST", f"/relay?{query}").status == 400
    box = relay.Relay()
    for page in range(relay.MOST_PAGES + 1):
        box.leave(str(page), 1, "here")
    assert [asyncio.run(box.collect(name, 0, 0)) for name in "01"] == ["", "here"]
