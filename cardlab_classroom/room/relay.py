"""Tells an iPad's Python where, in its own browser, the page has left a message for it.

On plain HTTP, that is the only way for it to hear Stop, or the answer to `input()`.
"""

import asyncio
from contextlib import suppress

from aiohttp import web

MOST_PAGES, LONGEST_QUERY, LONGEST_WAIT = 20_000, 400, 5.0


class Relay:
    def __init__(self) -> None:
        self._latest: dict[str, tuple[int, str]] = {}
        self._waiting: dict[str, asyncio.Event] = {}

    def leave(self, name: str, serial: int, at: str) -> None:
        self._latest[name] = max(self._latest.pop(name, (0, "")), (serial, at))
        if len(self._latest) > MOST_PAGES:
            del self._latest[next(iter(self._latest))]
        if name in self._waiting:
            self._waiting[name].set()

    def _newer(self, name: str, after: int) -> str:
        serial, at = self._latest.get(name, (0, ""))
        return at if serial > after else ""

    async def collect(self, name: str, after: int, seconds: float) -> str:
        if seconds > 0 and not self._newer(name, after):
            self._waiting[name] = news = asyncio.Event()
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(news.wait(), min(LONGEST_WAIT, seconds))
            finally:
                if self._waiting.get(name) is news:
                    del self._waiting[name]
        return self._newer(name, after)

    async def answer(self, request: web.Request) -> web.Response:
        asked, at = request.query, ""
        if len(request.raw_path) > LONGEST_QUERY:
            raise web.HTTPBadRequest
        try:
            if request.method == "POST":
                self.leave(asked["name"], int(asked["serial"]), asked["at"])
            else:
                seconds = float(asked["milliseconds"]) / 1000
                at = await self.collect(asked["name"], int(asked["after"]), seconds)
        except (KeyError, ValueError):
            raise web.HTTPBadRequest from None
        return web.json_response({"at": at})
