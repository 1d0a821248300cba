"""The room's web server: the book's files, the actions and the relay, for its own pages alone."""

import asyncio
import hashlib
import logging
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from cardlab_classroom.room import addresses, limits
from cardlab_classroom.room.actions import Room
from cardlab_classroom.room.book import STUDENTS_PAGE
from cardlab_classroom.room.relay import Relay
from cardlab_classroom.room.requests import Requests

_HEADERS = {
    "Cardlab-Relay": "1",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}
_MOST_OPEN_FILES = 10_000


def application(room: Room, host: str) -> web.Application:
    @web.middleware
    async def from_this_site(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not addresses.is_ours(name := _name_asked_for(request), host):
            raise web.HTTPForbidden(text=f"To use the name {name}, give it to the room as --host.")
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2] != request.host:
            raise web.HTTPForbidden(text="The room answers only its own pages.")
        return await handler(request)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")

    app, relay = web.Application(middlewares=[from_this_site]), Relay()
    app.on_response_prepare.append(add_headers)
    (id,) = room.database.reader.execute("SELECT id FROM room").fetchone()
    app.router.add_post("/room/{action}", Requests(room).answer)
    app.router.add_get("/relay", relay.answer)
    app.router.add_post("/relay", relay.answer)
    app.router.add_get("/{path:.*}", partial(_file, room, id))
    return app


def _name_asked_for(request: web.Request) -> str:
    try:
        return request.url.host or ""
    except ValueError:
        raise web.HTTPBadRequest from None


async def _file(room: Room, id: str, request: web.Request) -> web.StreamResponse:
    if not (name := request.match_info["path"]):
        raise web.HTTPFound(STUDENTS_PAGE)
    if not (path := room.book.files.get(name)) or not path.is_file():
        raise web.HTTPNotFound
    if path.suffix != ".html":
        # The names in that folder change whenever their contents do.
        kept = "max-age=31536000, immutable" if name.startswith("_static/live/") else "no-cache"
        return web.FileResponse(path, headers={"Cache-Control": kept})
    # Only a page that has this sends anything anywhere.
    sign = f'<meta name="cardlab-room" content="{id}"></head>'.encode()
    page = path.read_bytes().replace(b"</head>", sign, 1)
    headers = {"Cache-Control": "no-cache", "ETag": f'"{hashlib.sha256(page).hexdigest()[:20]}"'}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return web.Response(status=304, headers=headers)
    return web.Response(body=page, headers=headers, content_type="text/html", charset="utf-8")


class _Gate(asyncio.Protocol):
    """Passes a new connection on, unless its address has too many open."""

    def __init__(self, server: Any, by_address: dict[str, list[Any]]) -> None:
        self._server, self._by_address = server, by_address

    def connection_made(self, transport: Any) -> None:
        theirs = self._by_address[(transport.get_extra_info("peername") or [""])[0]]
        theirs[:] = [each for each in theirs if not each.is_closing()]
        if len(theirs) >= limits.MOST_CONNECTIONS_FROM_AN_ADDRESS:
            theirs.pop(0).abort()  # the oldest, so that idle ones shut nobody out
        theirs.append(transport)
        transport.set_protocol(protocol := self._server())
        protocol.connection_made(transport)


def _allow_many_connections() -> None:
    """A Mac allows 256 open files at first, and thirty browsers open six connections each."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_OPEN_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, wanted), most))


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A browser that tries https first, or goes to sleep, must not fill the terminal."""
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, HttpProcessingError | ConnectionError)


@asynccontextmanager
async def listening(room: Room, host: str, port: int) -> AsyncIterator[int]:
    """Gives the port."""
    _allow_many_connections()
    (log := logging.getLogger(__name__)).addFilter(_is_our_fault)
    settings: Any = {"logger": log, "auto_decompress": False, "keepalive_timeout": 30}
    runner = web.AppRunner(application(room, host), access_log=None, shutdown_timeout=1, **settings)
    await runner.setup()
    try:
        gate = partial(_Gate, runner.server, defaultdict(list))
        server = await asyncio.get_running_loop().create_server(gate, host, port, backlog=1024)
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            server.close()
    finally:
        await runner.cleanup()
