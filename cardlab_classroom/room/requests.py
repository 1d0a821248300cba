"""One request to an action: who is asking, whether they may, and the answer."""

import asyncio
import json
import secrets
import sqlite3
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from aiohttp import web

# Importing each of these adds its actions.
from cardlab_classroom.room import board, classes, export, joining, limits, news  # noqa: F401
from cardlab_classroom.room.actions import ACTIONS, Action, Call, Refused, Room, Who
from cardlab_classroom.room.database import NotSaved

_TOO_FAST = "That is too much at once. Wait a moment, and try again."
_NOT_SAVED = "The room's computer could not save that: its disk may be full. Nothing else is lost."
_LARGEST = {
    Who.ANYONE: limits.LARGEST_KEYLESS_REQUEST,
    Who.KEY_HOLDER: limits.LARGEST_STUDENTS_REQUEST,
    Who.STUDENT: limits.LARGEST_STUDENTS_REQUEST,
    Who.TEACHER: limits.LARGEST_TEACHERS_REQUEST,
}


class Requests:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._under_way: Counter[str] = Counter()

    async def answer(self, request: web.Request) -> web.StreamResponse:
        try:
            if not (wanted := ACTIONS.get(request.match_info["action"])):
                raise Refused("The room has no such action. Its book may be another edition.", 404)
            call = self._admit(request, wanted.who)
            if call.key:
                return await self._for_a_student(request, wanted, call)
            return await self._perform(request, wanted, call)
        except Refused as refused:
            said = {"refusal": str(refused), "why": refused.why}
            return web.json_response(said, status=refused.status)

    def _admit(self, request: web.Request, who: Who) -> Call:
        """Before anything that they have sent is read."""
        call = Call(self._room, self._room.database.reader, request.remote or "")
        key = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if who is Who.ANYONE:
            if not self._room.rates.keyless_by_address.take(call.address):
                raise Refused(_TOO_FAST, 429)
        elif who is Who.TEACHER:
            (ours,) = call.one("SELECT teacher_key FROM room")
            if not secrets.compare_digest(joining.digest(key), joining.digest(ours)):
                raise Refused(
                    "That needs the teacher's link, which the room prints as it starts.", 401
                )
        elif not (holder := joining.holder_of(call, key)):
            why = "waiting" if joining.is_waiting(call, key) else "unknown"
            raise Refused("You have not joined the room.", 401, why)
        elif who is Who.STUDENT and holder["until"] < call.now:
            raise Refused("You have left the room. Join it again.", 401, "lapsed")
        else:
            call.key = holder
        return call

    async def _for_a_student(
        self, request: web.Request, wanted: Action, call: Call
    ) -> web.StreamResponse:
        student, rate = call.student, self._room.rates.by_student
        if self._under_way[student] >= limits.MOST_AT_ONCE or not rate.take(student):
            raise Refused(_TOO_FAST, 429)
        self._under_way[student] += 1
        try:
            answer = await self._perform(request, wanted, call)
            rate.spend(student, (answer.content_length or 0) // limits.BYTES_TO_A_REQUEST)
            return answer
        finally:
            self._under_way[student] -= 1
            sent = min(request.content_length or 0, limits.LARGEST_STUDENTS_REQUEST)
            rate.spend(student, sent // limits.BYTES_TO_A_REQUEST)

    async def _perform(
        self, request: web.Request, wanted: Action, call: Call
    ) -> web.StreamResponse:
        fields = wanted.fields_in(await _body(request, _LARGEST[wanted.who]))
        database = self._room.database
        try:
            if wanted.changes:
                result = await database.change(
                    lambda db: wanted.function(replace(call, db=db), **fields)
                )
            else:
                result = wanted.function(call, **fields)
        except NotSaved:
            raise Refused(_NOT_SAVED, 507) from None
        except (sqlite3.IntegrityError, OverflowError, UnicodeError):
            raise Refused("That is not in the room. It may have been deleted.", 404) from None
        if wanted.deletes:
            await database.wipe_the_log()
        if isinstance(result, Generator):
            return await _streamed(request, result)
        return web.json_response({"result": result})


async def _body(request: web.Request, largest: int) -> Any:
    # A page on another site cannot send this type without leave, which it is never given.
    if request.content_type != "application/json" or request.content_length is None:
        raise Refused("The room takes only JSON, of a stated length.", 415)
    if request.content_length > largest:
        size = f"{largest // 10**6} MB" if largest >= 10**6 else f"{largest:,} bytes"
        raise Refused(f"That is too big for the room: the limit is {size}.", 413)
    try:
        async with asyncio.timeout(limits.SECONDS_TO_SEND):
            return json.loads(await request.content.readexactly(request.content_length))
    except (ValueError, RecursionError, EOFError, OSError):
        raise Refused("That request did not arrive whole.", 408) from None


async def _streamed(
    request: web.Request, pieces: Generator[bytes, None, None]
) -> web.StreamResponse:
    answer = web.StreamResponse(headers={"Content-Type": "application/zip"})
    await answer.prepare(request)
    with closing(pieces):
        for piece in pieces:
            await answer.write(piece)
            await asyncio.sleep(0)  # the lesson goes on meanwhile
    return answer
