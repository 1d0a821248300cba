"""The server that every built site carries. Nothing here listens beyond this computer."""

import ast
import http.client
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

import pytest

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
def test_many_requests_are_served_while_one_is_stuck(port):
    with socket.create_connection(("127.0.0.1", port)), ThreadPoolExecutor(120) as room:
        assert set(room.map(lambda _: get(port, "/")[2], range(360))) == {b"home"}


def test_a_busy_port_is_explained_and_a_lone_reader_is_moved_on(site, port, monkeypatch, capsys):
    with pytest.raises(SystemExit, match=f"port {port}: it is in use.*--port 8080"):
        serve.start(site, port)
    with pytest.raises(SystemExit, match="port 99999: .*65535"):
        serve.start(site, 99999)
    monkeypatch.setattr(serve, "USUAL_PORT", port)
    with serve.start(site, None) as server:
        assert server.server_address[1] != port
    assert "Work that was saved there will not show" in capsys.readouterr().out


def test_it_listens_to_this_computer_alone(site):
    with serve.start(site, 0) as server:
        assert server.server_address[0] == "127.0.0.1"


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
