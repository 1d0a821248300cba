"""Show the book in this folder: double-click this file, or type `python serve.py`.

It needs only Python 3.8 or later. With --room, other computers on the network can open the book.
"""

from __future__ import annotations

import argparse
import errno
import functools
import json
import os
import socket
import socketserver
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

USUAL_PORT = 8000
# Python would ask the Windows registry for these, where they are often wrong.
TYPES = {
    ".css": "text/css",
    ".gif": "image/gif",
    ".html": "text/html; charset=utf-8",
    ".ico": "image/x-icon",
    ".ipynb": "application/x-ipynb+json",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".otf": "font/otf",
    ".pdf": "application/pdf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class Relay:
    """Tells an iPad's Python where, in its own browser, the page has left a message for it.

    On plain HTTP, that is the only way for it to hear Stop, or the answer to `input()`.
    """

    MOST_PAGES, LONGEST_QUERY, LONGEST_WAIT = 2000, 400, 5.0

    def __init__(self) -> None:
        self._latest: dict[str, tuple[int, str]] = {}
        self._news = threading.Condition()

    def leave(self, name: str, serial: int, at: str) -> None:
        with self._news:
            self._latest[name] = max(self._latest.pop(name, (0, "")), (serial, at))
            if len(self._latest) > self.MOST_PAGES:
                del self._latest[next(iter(self._latest))]
            self._news.notify_all()

    def collect(self, name: str, after: int, seconds: float) -> str:
        def newer() -> str:
            serial, at = self._latest.get(name, (0, ""))
            return at if serial > after else ""

        with self._news:
            return self._news.wait_for(newer, min(self.LONGEST_WAIT, seconds))


class Handler(SimpleHTTPRequestHandler):
    """Gives out the files in one folder, and answers for the relay."""

    relay = Relay()
    timeout = 120  # a laptop that is shut mid-download must not hold its thread for good

    def do_GET(self) -> None:
        if self._is_for_relay():
            self._answer_for_relay()
        else:
            super().do_GET()

    def do_POST(self) -> None:
        if self._is_for_relay():
            self._answer_for_relay()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _answer_for_relay(self) -> None:
        asked, at = dict(parse_qsl(urlsplit(self.path).query)), ""
        try:
            if self.command == "POST":
                self.relay.leave(asked["name"], int(asked["serial"]), asked["at"])
            else:
                seconds = float(asked["milliseconds"]) / 1000
                at = self.relay.collect(asked["name"], int(asked["after"]), seconds)
        except (KeyError, ValueError):
            self.send_error(HTTPStatus.BAD_REQUEST)
            return
        body = json.dumps({"at": at}).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES[".json"])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _is_for_relay(self) -> bool:
        path, _, query = self.path.partition("?")
        return path.endswith("/relay") and len(query) <= Relay.LONGEST_QUERY

    def send_head(self) -> Any:
        file = self._file()
        if file is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        # A file that is older than the browser's copy is a different file too.
        if self.headers["If-Modified-Since"] != self.date_time_string(file.stat().st_mtime):
            del self.headers["If-Modified-Since"]
        return super().send_head()

    def _file(self) -> Path | None:
        try:
            file = Path(self.translate_path(self.path))
            file = (file / "index.html" if file.is_dir() else file).resolve()
            inside = Path(self.directory).resolve() in file.parents
            return file if inside and file.is_file() else None
        except (OSError, ValueError):  # a name that no file could have
            return None

    def guess_type(self, path: Any) -> str:
        return TYPES.get(Path(path).suffix.lower(), "application/octet-stream")

    def send_response(self, code: int, message: str | None = None) -> None:
        super().send_response(code, message)
        # The names in that folder change whenever their contents do.
        lasting = code in (200, 304) and "/_static/live/" in self.path.partition("?")[0]
        self.send_header("Cache-Control", "max-age=31536000, immutable" if lasting else "no-cache")
        if self.command == "HEAD":
            self.send_header("Cardlab-Relay", "1")

    def log_message(self, format: str, *args: object) -> None:
        """Keep the address in view."""


# Not HTTPServer, which asks the network for its own name and can wait a long time for it.
class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256  # thirty browsers open six connections each
    allow_reuse_address = os.name != "nt"  # on Windows, it lets two programs share a port

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a page closed mid-download
            super().handle_error(request, client_address)


def listen(site: Path, port: int, room: bool = False) -> Server:
    handler = functools.partial(Handler, directory=str(site))
    return Server(("0.0.0.0" if room else "127.0.0.1", port), handler)


def own_addresses() -> list[str]:
    """This computer's addresses on its networks, found without sending anything."""
    found = []
    if sys.platform == "win32":
        try:
            found = socket.gethostbyname_ex(socket.gethostname())[2]  # Windows answers this itself
        except (OSError, UnicodeError):
            return []
    else:
        import fcntl

        get_address = 0x8915 if sys.platform == "linux" else 0xC0206921  # SIOCGIFADDR
        with socket.socket(type=socket.SOCK_DGRAM) as asker:
            for _, name in socket.if_nameindex():
                try:
                    answer = fcntl.ioctl(asker, get_address, name.encode().ljust(40, b"\0"))
                except OSError:  # it has no address
                    continue
                found.append(socket.inet_ntoa(answer[20:24]))
    return [address for address in found if not address.startswith("127.")]


def start(site: Path, port: int | None, room: bool) -> Server:
    if not (site / "index.html").is_file():
        sys.exit("The book is not beside serve.py. Unpack the whole zip, and use the one in there.")
    wanted = USUAL_PORT if port is None else port
    # A class's saved work is kept under the address, so only a lone reader is moved on.
    spares = [*range(wanted + 1, wanted + 10), 0] if port is None and not room else []
    for choice in [wanted, *spares]:
        try:
            server = listen(site, choice, room)
        except (OSError, OverflowError) as error:
            busy = getattr(error, "errno", None) == errno.EADDRINUSE
            why = "it is in use, perhaps by this book in another window" if busy else str(error)
            continue
        if choice != wanted:
            print(f"Port {wanted} is in use. Work that was saved there will not show at this one.")
        return server
    other = 8081 if wanted == 8080 else 8080
    sys.exit(
        f"Cannot use port {wanted}: {why}. Try another, such as --port {other}, "
        "but know that a browser keeps saved work apart for each port."
    )


def has_answers(site: Path) -> bool:
    return (site / "book" / "teachers").exists()


def invite(site: Path, port: int) -> None:
    addresses = [f"http://{address}:{port}/" for address in own_addresses()]
    if addresses:
        print("Students open", "  or  ".join(addresses))
        print("If they cannot, allow Python through this computer's firewall.")
    else:
        print("This computer seems to be on no network. Join the room's, and start this again.")
    if has_answers(site):
        print("This is the full book: students can read the solutions and the unit tests.")


def main(site: Path, arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--room", action="store_true", help="let other computers open the book")
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--with-answers", action="store_true", help="serve a class the full book")
    options = parser.parse_args(arguments)
    if options.room and has_answers(site) and not options.with_answers:
        sys.exit(
            "This is the full book, with the solutions and the unit tests in it. For a class, "
            "unpack cardlab-students.zip and use the serve.py in there.\n"
            "If you do want students to have the answers, add --with-answers."
        )
    with start(site, options.port, options.room) as server:
        port = server.server_address[1]
        address = f"http://localhost:{port}/"
        print(f"The book is at {address}  (Ctrl-C stops it)")
        if options.room:
            invite(site, port)
        else:
            print("Only this computer can open it. For a class, start it with --room.")
        sys.stdout.flush()
        if not options.no_browser and sys.stdout.isatty():
            webbrowser.open(address)
        server.serve_forever()


if __name__ == "__main__":
    try:
        main(Path(__file__).resolve().parent, sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as stop:
        # After a double click on Windows, the window would close before it could be read.
        if os.name == "nt" and not sys.argv[1:] and sys.stdin.isatty():
            input(f"{stop}\nPress Enter to close.")
            sys.exit(1)
        raise
