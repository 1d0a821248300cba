"""Show the book in this folder: double-click this file, or type `python serve.py`.

It needs only Python 3.8 or later, and only this computer can reach it.
"""

from __future__ import annotations

import argparse
import errno
import functools
import os
import socketserver
import sys
import webbrowser
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any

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


class Handler(SimpleHTTPRequestHandler):
    """Gives out the files in one folder."""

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

    def log_message(self, format: str, *args: object) -> None:
        """Keep the address in view."""


# Not HTTPServer, which asks the network for its own name and can wait a long time for it.
class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256  # each tab opens several connections at once
    allow_reuse_address = os.name != "nt"  # on Windows, it lets two programs share a port

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # a page closed mid-download
            super().handle_error(request, client_address)


def listen(site: Path, port: int) -> Server:
    return Server(("127.0.0.1", port), functools.partial(Handler, directory=str(site)))


def start(site: Path, port: int | None) -> Server:
    if not (site / "index.html").is_file():
        sys.exit("The book is not beside serve.py. Unpack the whole zip, and use the one in there.")
    wanted = USUAL_PORT if port is None else port
    spares = [*range(wanted + 1, wanted + 10), 0] if port is None else []
    for choice in [wanted, *spares]:
        try:
            server = listen(site, choice)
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


def main(site: Path, arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help=f"default: {USUAL_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args(arguments)
    with start(site, options.port) as server:
        port = server.server_address[1]
        address = f"http://localhost:{port}/"
        print(f"The book is at {address}  (Ctrl-C stops it)")
        print("Only this computer can open it. For a class, use the command: cardlab room")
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
