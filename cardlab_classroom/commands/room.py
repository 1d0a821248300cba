"""`cardlab room`: serves a class the book, and keeps its work."""

import argparse
import asyncio
import errno
import importlib.util
import sys
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from cardlab.cli.options import Commands, number

_EVERYWHERE = "0.0.0.0"
_NEEDS_THE_EXTRA = (
    "The room needs its extra. Install cardlab again with [room] after the name of its file or "
    'folder, as in: pip install ".[room]"'
)


def add_to(commands: Commands) -> None:
    summary = "serve the book to a class on this network, see who is stuck, and collect the work"
    parser = commands.add_parser("room", help=summary, description=summary)
    add = parser.add_argument
    site = "the students' edition, unpacked (default: this folder)"
    add("--site", metavar="DIR", type=Path, default=Path(), help=site)
    data = "where classes and their work are kept (default: a folder of this user's)"
    add("--data", metavar="DIR", type=Path, help=data)
    host = "listen at this address or name alone (default: every IPv4 network)"
    add("--host", metavar="H", default=_EVERYWHERE, help=host)
    add("--port", metavar="N", type=number, default=8000, help="default: %(default)s")
    add(
        "--new-key", action="store_true", help="change the teacher's link, if a student has seen it"
    )
    add("--with-answers", action="store_true", help="let --site be the full book")
    add("--no-browser", action="store_true", help="do not open the board")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if not all(map(importlib.util.find_spec, ("aiohttp", "platformdirs", "segno"))):
        raise ValueError(_NEEDS_THE_EXTRA)
    from platformdirs import user_data_path

    data = (options.data or user_data_path("cardlab", appauthor=False) / "room").resolve()
    if data.is_relative_to(options.site.resolve()) and options.data:
        raise ValueError(
            "Keep --data outside the book's folder, which is served, and replaced by each edition."
        )
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(options, data))
    print("The room has stopped. All that it was sent is kept.")


async def _serve(options: argparse.Namespace, data: Path) -> None:
    from filelock import FileLock, Timeout

    from cardlab_classroom.room import addresses, database, server
    from cardlab_classroom.room.actions import Room
    from cardlab_classroom.room.book import BOARD, Book

    book = Book(options.site, options.with_answers)
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    async with AsyncExitStack() as undo:
        try:
            undo.enter_context(FileLock(data / "room.lock", timeout=0))
        except Timeout:
            raise ValueError(f"A room is running already, on the classes in {data}.") from None
        room = Room(db := database.Database(data / database.FILE), book)
        undo.push_async_callback(db.close)
        if options.new_key:
            await db.change(
                lambda db: db.execute("UPDATE room SET teacher_key = ?", [database.new_key()])
            )
        try:
            port = await undo.enter_async_context(
                server.listening(room, options.host, options.port)
            )
        except (OSError, OverflowError) as error:
            raise ValueError(_cannot_listen(options, error)) from None

        is_everywhere = options.host == _EVERYWHERE
        here = "127.0.0.1" if is_everywhere else options.host
        found = addresses.own_addresses() if is_everywhere else [here]
        room.links = [_link(each, port) for each in found or [here]]
        (key,) = db.reader.execute("SELECT teacher_key FROM room").fetchone()
        _announce(board := f"{_link(here, port)}{BOARD}#{key}", room.links, data, bool(found))
        if not options.no_browser and sys.stdout.isatty():
            await asyncio.to_thread(webbrowser.open, board)
        await asyncio.Event().wait()


def _link(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def _cannot_listen(options: argparse.Namespace, error: Exception) -> str:
    """It never moves to another port by itself, since a browser keeps work under the address."""
    if getattr(error, "errno", None) == errno.EADDRINUSE:
        other = 8081 if options.port == 8080 else 8080
        return f"Port {options.port} is in use. Stop what has it, or add --port {other}."
    return f"Cannot listen at {options.host}, port {options.port}: {error}."


def _announce(board: str, links: list[str], data: Path, is_on_a_network: bool) -> None:
    print(f"Teacher: {board}\nStudents: {links[0]}")
    if links[1:]:
        print(f"This computer is on other networks too: {'  '.join(links[1:])}")
    if not is_on_a_network:
        print("This computer seems to be on no network. Join the class's, and start this again.")
    print(f"Keep the first link to yourself. Classes are kept in {data}")
    print("Leave this window open. Ctrl-C stops the room.", flush=True)
