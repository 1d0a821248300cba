"""Starts a room on this computer alone, for the tests and the benchmarks."""

import http.client
import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from live.extension import book, runtime
from tasks import ROOT


def bare_site(folder: Path) -> Path:
    """The least that a room will serve: two worksheets and a chapter, with no scripts."""
    index = book.index(ROOT, ["book/04-cutting", "exercises/04-cutting", "exercises/05-dealing"])
    name, content = runtime.packed("book.json", index.encode())
    pages = ("index.html", "book/room.html", "book/board.html", "exercises/04-cutting.html")
    files = dict.fromkeys(pages, b"<head></head>a page") | {f"_static/live/{name}": content}
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    return folder


class Refused(Exception):
    def __init__(self, status: int, words: str, why: str) -> None:
        super().__init__(f"{status} {words}")
        self.status, self.why = status, why


class RunningRoom:
    """`cardlab room`, in a process of its own. It can be killed, and started again at its port."""

    def __init__(self, site: Path, data: Path) -> None:
        self.site, self.data, self.port = site, data, 0

    def start(self, *flags: str) -> Self:
        place = [
            "--site",
            self.site,
            "--data",
            self.data,
            "--host",
            "127.0.0.1",
            "--port",
            self.port,
        ]
        command = [sys.executable, "-m", "cardlab", "room", *map(str, place), *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=ROOT)
        assert self.process.stdout
        said = dict(self.process.stdout.readline().split() for _ in range(2))
        self.teachers_link, self.students_link = said["Teacher:"], said["Students:"]
        self.key, self.port = (
            self.teachers_link.partition("#")[2],
            urlsplit(self.students_link).port or 0,
        )
        return self

    def kill(self) -> None:
        with self.process:
            self.process.kill()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> Any:
        """The reply, with its `content`."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(
                method, path, body, {k.replace("_", "-"): v for k, v in headers.items()}
            )
            reply: Any = connection.getresponse()
            reply.content = reply.read()
            return reply

    def ask(self, key: str, action: str, /, **fields: object) -> Any:
        headers = {"Content_Type": "application/json", "Authorization": f"Bearer {key}"}
        reply = self.request("POST", f"/room/{action}", json.dumps(fields).encode(), **headers)
        if reply.headers["Content-Type"] == "application/zip":
            return reply.content
        said = json.loads(reply.content)
        if reply.status != 200:
            raise Refused(reply.status, said["refusal"], said["why"])
        return said["result"]

    def teacher(self, action: str, /, **fields: object) -> Any:
        return self.ask(self.key, action, **fields)

    def join(self, name: str, code: str = "", is_own: bool = False) -> str:
        return str(self.ask("", "join", name=name, code=code, is_own=is_own)["key"])
