"""What a recording holds. Nothing in it refers to a live object."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Plain:
    """A value that cannot change, so that it does not matter who shares it."""

    text: str
    pair: tuple[int, str] | None = None
    """Set if it has the shape of a card."""


Value = Plain | int
"""A number stands for a `Thing`, and for the same one throughout a recording."""
Named = tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Thing:
    """An object that several names may share."""

    kind: str
    """Its type's name."""
    shape: str
    """`"row"` (in order), `"bag"` (in none), `"table"`, `"object"` or `"iterator"`."""
    parts: Named = ()
    size: int = 0
    """How many parts it has, counting any that were left out."""
    state: str = ""
    """How far an iterator has got, in words."""
    place: tuple[int, int] | None = None
    """The row that an iterator goes through, and the index that it will give next."""


@dataclass(frozen=True)
class Call:
    number: int
    name: str
    """Empty for the code outside any function."""
    filename: str
    line: int
    variables: Named


@dataclass(frozen=True)
class Step:
    event: str
    """`"line"` (about to run), `"call"`, `"resume"`, `"return"`, `"yield"` or `"error"`. The last
    step is `"finished"`, `"failed"`, or the guard's reason for halting."""
    calls: tuple[Call, ...]
    """Outermost first. The first is always the code outside any function."""
    things: Mapping[int, Thing]
    printed: int
    """How many characters have been printed."""
    value: Value | None = None
    """What is returned, yielded or raised."""
    calls_left_out: int = 0


@dataclass(frozen=True)
class Recording:
    steps: Sequence[Step]
    printed: str
    sources: Mapping[str, Sequence[str]]
    has_gap: bool
    """Whether steps were left out before the last."""
