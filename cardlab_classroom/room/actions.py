"""What can be asked of the room. An action is a function, which says who may call it.

No action of a student's takes a student's id, so one key can reach only one student's things.
"""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, TypeVar, get_type_hints

from cardlab_classroom.room.book import Book
from cardlab_classroom.room.database import Database
from cardlab_classroom.room.limits import Rates
from cardlab_tutor.stored import from_data

Row = sqlite3.Row
Function = TypeVar("Function", bound=Callable[..., Any])


class Who(Enum):
    ANYONE = auto()
    KEY_HOLDER = auto()
    """A student, even if their key has run out."""
    STUDENT = auto()
    TEACHER = auto()


class Refused(Exception):
    """Its words are for whoever asked, and `why` is for their page."""

    def __init__(self, words: str, status: int = 400, why: str = "") -> None:
        super().__init__(words)
        self.status, self.why = status, why


@dataclass
class Room:
    database: Database
    book: Book
    links: list[str] = field(default_factory=list)
    """The students', one for each of this computer's networks."""
    rates: Rates = field(default_factory=Rates)
    seen: dict[str, tuple[float, str]] = field(default_factory=dict)
    """By student, when their page last asked for news, and which page it is."""


@dataclass
class Call:
    room: Room
    db: sqlite3.Connection
    address: str
    key: Any = None
    """A student's: its row, with their name and their class."""
    now: float = field(default_factory=time.time)

    @property
    def student(self) -> str:
        return str(self.key["student_id"])

    def run(self, sql: str, *values: object) -> None:
        self.db.execute(sql, values)

    def all(self, sql: str, *values: object) -> list[Row]:
        return self.db.execute(sql, values).fetchall()

    def first(self, sql: str, *values: object) -> Row | None:
        return next(iter(self.all(sql, *values)), None)

    def one(self, sql: str, *values: object) -> Row:
        if (found := self.first(sql, *values)) is None:
            raise Refused("That is not in the room. It may have been deleted.", 404)
        return found


@dataclass(frozen=True)
class Action:
    function: Callable[..., Any]
    who: Who
    changes: bool
    deletes: bool
    kinds: dict[str, Any]
    """The type of each of its fields."""

    def fields_in(self, data: Any) -> dict[str, Any]:
        try:
            return {name: from_data(kind, data[name]) for name, kind in self.kinds.items()}
        except (LookupError, TypeError):
            raise Refused("The room cannot read that request. Reload the page.") from None


ACTIONS: dict[str, Action] = {}


def action(
    who: Who, changes: bool = False, deletes: bool = False
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        kinds = {k: v for k, v in get_type_hints(function).items() if k not in ("call", "return")}
        ACTIONS[function.__name__] = Action(function, who, changes or deletes, deletes, kinds)
        return function

    return register


def within(text: str, longest: int, what: str) -> str:
    """Text that somebody typed, which is refused and never cut short."""
    if len(text) > longest:
        raise Refused(f"{what} can have {longest:,} characters, and that has {len(text):,}.", 413)
    return clipped(text, longest)


def clipped(text: str, longest: int) -> str:
    """JSON can hold half of a character, and SQLite cannot."""
    return text[:longest].encode(errors="replace").decode()
