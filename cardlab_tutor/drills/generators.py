"""The book's skills, and the generators that make questions on each."""

import functools
import tomllib
from dataclasses import dataclass
from enum import StrEnum
from importlib.resources import files
from typing import Any

from cardlab_tutor.exercises.forms import forms_of


class Kind(StrEnum):
    PRINTS = "prints"
    GAP = "gap"
    ORDER = "order"
    MEND = "mend"
    WRITE = "write"


@dataclass(frozen=True, eq=False)
class Generator:
    table: dict[str, Any]
    """With its `{{names}}` still in it."""

    @property
    def name(self) -> str:
        return str(self.table["name"])

    @property
    def kinds(self) -> list[Kind]:
        if "code" in self.table:
            return [Kind.PRINTS]
        needs = {Kind.GAP: "gap", Kind.ORDER: "order", Kind.MEND: "bug", Kind.WRITE: "answer"}
        return [kind for kind, setting in needs.items() if setting in self.table]

    @functools.cached_property
    def forms(self) -> list[dict[str, str]]:
        return [*forms_of(self.table["vary"]).values()]


@dataclass(frozen=True)
class Skill:
    name: str
    """It is for good, since students' records and teachers' links have it."""
    title: str
    section: str
    generators: list[Generator]


@functools.cache
def skills() -> dict[str, Skill]:
    """By name, in the book's order."""
    found = sorted((files(__package__) / "skills").iterdir(), key=lambda file: file.name)
    tables = (each for file in found for each in tomllib.loads(file.read_text("utf-8"))["skill"])
    return {
        each["name"]: Skill(
            each["name"], each["title"], each["section"], [*map(Generator, each["generator"])]
        )
        for each in tables
    }


@functools.cache
def generators() -> dict[str, Generator]:
    return {each.name: each for skill in skills().values() for each in skill.generators}
