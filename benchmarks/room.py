"""How soon the board knows, with 30 and with 300 simulated students: python -m benchmarks.room

Each student does what a page does while somebody types without a break: every two seconds it saves
a whole worksheet, and asks for the news. Every ten seconds or so it reports a run. The board is the
real one, in Chromium, and the time is from sending a report to its square changing there.
"""

import asyncio
import json
import random
import statistics
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from typing import Any

import aiohttp
from playwright.sync_api import sync_playwright

from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.worksheets.notebooks import worksheet
from tasks import STUDENTS_SITE
from tools import chromium
from tools.room import RunningRoom

SECONDS, BETWEEN_TURNS, TURNS_TO_A_RUN = 40, 2, 5
SHEET = Catalogue().worksheets["04-cutting"]
PAGE = f"exercises/{SHEET.name}"
# When each square was first seen to say each thing.
WATCH = """() => {
  self.seen = {};
  new MutationObserver(() => {
    for (const { ariaLabel } of document.querySelectorAll("td .board-square"))
      seen[ariaLabel] ??= Date.now();
  }).observe(document.querySelector(".board-grid"), { childList: true, subtree: true });
}"""


class Class:
    def __init__(self, room: RunningRoom) -> None:
        self.room = room
        self.sent: dict[str, float] = {}
        """When each report set out, by what its square will say."""
        self.statuses: Counter[int] = Counter()

    async def ask(self, web: aiohttp.ClientSession, key: str, action: str, **fields: object) -> Any:
        address, headers = (
            f"{self.room.students_link}room/{action}",
            {"Authorization": f"Bearer {key}"},
        )
        async with web.post(address, json=fields, headers=headers) as reply:
            self.statuses[reply.status] += 1
            return (await reply.json()).get("result")

    async def student(self, name: str, key: str, notebook: str) -> None:
        chance, revision = random.Random(name), 0
        await asyncio.sleep(chance.random() * BETWEEN_TURNS)
        steps = [(each.name, passes) for each in SHEET.exercise for passes in (False, True)]
        offset = chance.randrange(TURNS_TO_A_RUN)
        async with aiohttp.ClientSession() as web:
            for turn in range(SECONDS // BETWEEN_TURNS):
                waiting = asyncio.ensure_future(asyncio.sleep(BETWEEN_TURNS))
                if turn % TURNS_TO_A_RUN == offset:
                    exercise, passes = steps.pop(0)
                    failure = {
                        "code": "x" * 300,
                        "mistake": "old-order",
                        "message": "x" * 200,
                        "line": 1,
                    }
                    said = {
                        "code": "x" * 300,
                        "is_started": True,
                        "is_passed": passes,
                        "failure": failure,
                    }
                    self.sent[f"{name}, {exercise}: {'passed' if passes else 'trying'}"] = (
                        time.time()
                    )
                    await self.ask(web, key, "report", page=PAGE, exercises={exercise: said})
                revision = await self.ask(
                    web, key, "save_work", page=PAGE, after=revision, notebook=notebook
                )
                await self.ask(web, key, "news", page=PAGE)
                await waiting
            await self.ask(web, key, "hand_in", page=PAGE, notebook=notebook)

    async def flood(self, key: str, notebook: str) -> None:
        """One more student, with twenty connections and no pause."""

        async def hammer(web: aiohttp.ClientSession) -> None:
            until = time.time() + SECONDS
            while time.time() < until:
                await Class(self.room).ask(web, key, "hand_in", page=PAGE, notebook=notebook)

        async with aiohttp.ClientSession() as web:
            await asyncio.gather(*(hammer(web) for _ in range(20)))

    async def lesson(self, keys: dict[str, str], flooder: str) -> None:
        made = worksheet(SHEET, solved=True)
        made["metadata"]["cardlab"]["earlier"] = {e.name: [e.answer] * 15 for e in SHEET.exercise}
        notebook = json.dumps(made)
        students = [self.student(name, key, notebook) for name, key in keys.items()]
        await asyncio.gather(*students, *([self.flood(flooder, notebook)] if flooder else []))


def peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 10**6


def measure(browser: Any, size: int, has_flood: bool = False) -> None:
    with tempfile.TemporaryDirectory() as data, RunningRoom(STUDENTS_SITE, Path(data)) as room:
        keys = {name: room.join(name) for name in (f"Student {n}" for n in range(size))}
        room.teacher(
            "set_page", class_id=room.teacher("board", chosen="")["class"]["id"], page=PAGE
        )
        with browser.new_page() as board:
            board.goto(room.teachers_link)
            board.wait_for_selector("td .board-square")
            board.evaluate(WATCH)
            lesson = (students := Class(room)).lesson(keys, room.join("Flood") if has_flood else "")
            (thread := threading.Thread(target=asyncio.run, args=[lesson])).start()
            thread.join()
            board.wait_for_timeout(2000)
            seen = board.evaluate("seen")
        room.teacher("export")
        waits = [seen.get(label, float("inf")) / 1000 - at for label, at in students.sent.items()]
        cuts = statistics.quantiles(waits, n=20)
        print(
            f"{size} students{' and a flood' if has_flood else ''}: {len(waits)} reports, "
            f"median {cuts[9]:.2f} s, 95th percentile {cuts[18]:.2f} s, "
            f"slowest {max(waits):.2f} s; "
            f"the server's peak {peak_megabytes(room.process.pid):.0f} MB; "
            f"replies {dict(students.statuses)}"
        )


def main() -> None:
    if not STUDENTS_SITE.exists():
        raise SystemExit("First run: python tasks.py build --students")
    with sync_playwright() as playwright:
        if not (browser := chromium.launch(playwright)):
            raise SystemExit(chromium.MISSING)
        for size, has_flood in ((30, False), (300, False), (30, True)):
            measure(browser, size, has_flood)


if __name__ == "__main__":
    main()
