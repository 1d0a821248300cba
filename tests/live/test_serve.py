"""The server that every built site carries. Nothing here listens beyond this computer."""

import ast
import http.client
import json
import mimetypes
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from unittest.mock import MagicMock

import pytest

import tasks
from live.extension import serve


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "a site"
    (folder / "_static/live").mkdir(parents=True)
    (folder / "index.html").write_text("home")
    (folder / "_static/live/page.js").write_text("script")
    (tmp_path / "marks.txt").write_text("private")
    return folder


@pytest.fixture
def port(site):
    with serve.listen(site, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.server_address[1]
        server.shutdown()


def get(port, path, headers=(), method="GET"):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, headers=dict(headers))
        answer = connection.getresponse()
        return answer.status, answer.headers, answer.read()


def test_types_are_right_whatever_the_system_says(site, port, monkeypatch):
    for guess in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(mimetypes, guess, lambda *_: ("text/plain", None), raising=False)
    for name, kind in {
        "a.js": "text/javascript",
        "a.mjs": "text/javascript",
        "a.css": "text/css",
        "a.wasm": "application/wasm",
        "a.json": "application/json",
        "a.SVG": "image/svg+xml",
        "a.webmanifest": "application/manifest+json",
        "a.woff2": "font/woff2",
        "a.wasm.gz": "application/octet-stream",
    }.items():
        (site / name).write_bytes(b"\x1f\x8b\r\n")
        _, headers, body = get(port, f"/{name}?v=1")
        assert (headers["Content-Type"], headers["Content-Encoding"]) == (kind, None)
        assert body == b"\x1f\x8b\r\n"


def test_only_live_files_that_exist_are_kept_for_good(port):
    assert "immutable" in get(port, "/_static/live/page.js")[1]["Cache-Control"]
    for path in ("/", "/index.html?from=/_static/live/", "/_static/live/not-yet.js"):
        assert get(port, path)[1]["Cache-Control"] == "no-cache"


def test_a_page_is_sent_again_when_another_takes_its_place_even_an_older_one(site, port):
    had = {"If-Modified-Since": get(port, "/")[1]["Last-Modified"]}
    assert get(port, "/", had)[0] == 304
    (site / "index.html").write_text("student edition")
    os.utime(site / "index.html", (1e9, 1e9))
    assert get(port, "/", had)[2] == b"student edition"


def test_there_are_no_listings_and_nothing_from_outside(port):
    for path in ("/_static/", "/_static", "/../marks.txt", "/%2e%2e/marks.txt", "/%00"):
        assert get(port, path)[0] == 404
    assert b"private" not in get(port, "/..%5cmarks.txt")[2]


@pytest.mark.skipif(os.name == "nt", reason="making a link needs special rights")
def test_a_link_does_not_lead_outside(site, port):
    (site / "up").symlink_to(site.parent)
    (site / "_static/index.html").symlink_to(site.parent / "marks.txt")
    assert [get(port, path)[0] for path in ("/up/marks.txt", "/_static/")] == [404, 404]


@pytest.mark.slow
def test_thirty_students_are_served_while_one_is_stuck(port):
    with socket.create_connection(("127.0.0.1", port)), ThreadPoolExecutor(120) as room:
        assert set(room.map(lambda _: get(port, "/")[2], range(360))) == {b"home"}


def test_the_relay_gives_each_page_its_own_latest_message(port):
    def collect(name, after, wait=0):
        query = f"name={name}&after={after}&milliseconds={wait}"
        return json.loads(get(port, f"/a/relay?{query}")[2])["at"]

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(collect, "ada", 0, 5000)
        for serial in (2, 1):  # they may overtake each other
            get(port, f"/a/relay?name=ada&serial={serial}&at=blob:{serial}", method="POST")
        assert waiting.result() == "blob:2"
    assert [collect("ada", 1), collect("ada", 2), collect("ben", 0)] == ["blob:2", "", ""]


def test_the_relay_refuses_what_no_page_sends_and_does_not_grow(port):
    for query in ("", "name=a&serial=x&at=b", f"name=a&serial=1&at={'b' * 400}"):
        assert get(port, f"/relay?{query}", method="POST")[0] in (400, 404)
    assert get(port, "/index.html", method="POST")[0] == 404
    relay = serve.Relay()
    for page in range(relay.MOST_PAGES + 1):
        relay.leave(str(page), 1, "here")
    assert [relay.collect(name, 0, 0) for name in "01"] == ["", "here"]


def test_a_busy_port_is_explained_and_a_lone_reader_is_moved_on(site, port, monkeypatch, capsys):
    with pytest.raises(SystemExit, match=f"port {port}: it is in use.*--port 8080"):
        serve.start(site, port, room=False)
    with pytest.raises(SystemExit, match="port 99999: .*65535"):
        serve.start(site, 99999, room=False)
    monkeypatch.setattr(serve, "USUAL_PORT", port)
    with serve.start(site, None, room=False) as server:
        assert server.server_address[1] != port
    assert "Work that was saved there will not show" in capsys.readouterr().out


def test_a_room_is_never_moved_to_another_port(site, monkeypatch):
    monkeypatch.setattr(serve, "Server", MagicMock(side_effect=OSError("taken")))
    with pytest.raises(SystemExit, match="port 8000"):
        serve.start(site, None, room=True)
    assert serve.Server.call_count == 1


def test_it_listens_to_the_room_only_when_asked(site, monkeypatch, capsys):
    def started(*flags, addresses=("192.168.1.20",)):
        server = MagicMock()
        server.return_value.__enter__.return_value.server_address = ("", 8000)
        monkeypatch.setattr(serve, "Server", server)
        monkeypatch.setattr(serve, "own_addresses", lambda: addresses)
        serve.main(site, ["--no-browser", *flags])
        return server.call_args.args[0][0], capsys.readouterr().out

    host, said = started()
    assert host == "127.0.0.1" and "Students" not in said
    host, said = started("--room")
    assert host == "0.0.0.0" and "Students open http://192.168.1.20:8000/" in said
    assert "solutions" not in said
    (site / "book/teachers").mkdir(parents=True)
    with pytest.raises(SystemExit, match="cardlab-students.zip"):
        started("--room")
    assert "students can read the solutions" in started("--room", "--with-answers")[1]
    assert "no network" in started("--room", "--with-answers", addresses=())[1]


@pytest.mark.parametrize(
    ("flags", "for_students"),
    [([], False), (["--room"], True), (["--room", "--with-answers"], False)],
)
def test_a_clone_builds_the_students_edition_for_a_room(monkeypatch, flags, for_students):
    for name in ("install", "build", "serve"):
        monkeypatch.setattr(tasks, name, MagicMock())
    monkeypatch.setattr(sys, "argv", ["tasks.py", "serve", *flags])
    tasks.main()
    tasks.build.assert_called_once_with(for_students)


def test_the_address_for_students_is_never_this_computers_private_one(monkeypatch):
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda _: ("pc", [], ["127.0.0.1", "10.0.0.7"]))
    assert "127.0.0.1" not in serve.own_addresses()
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        assert serve.own_addresses() == ["10.0.0.7"]


def test_apart_from_the_book_it_says_to_unpack_the_zip(tmp_path):
    with pytest.raises(SystemExit, match="Unpack the whole zip"):
        serve.main(tmp_path, [])


@pytest.mark.slow
def test_a_copy_runs_from_any_folder_with_only_the_standard_library(site):
    ast.parse(Path(serve.__file__).read_text("utf-8"), feature_version=(3, 8))
    command = [sys.executable, "-IS", shutil.copy(serve.__file__, site), "--port", "0"]
    with subprocess.Popen(command, cwd=site.parent, stdout=subprocess.PIPE, text=True) as running:
        try:
            port = int(re.search(r"localhost:(\d+)", running.stdout.readline())[1])
            assert get(port, "/")[2] == b"home"
        finally:
            running.terminate()
