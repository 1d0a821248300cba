"""Whatever guarded code is running in: Jupyter, the book's page, a sandbox or a test."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from time import process_time
from typing import Any, NoReturn


class Host:
    """An ordinary Python. Another host overrides what it does differently."""

    is_marking = False
    """Whether a hand-in is being run, in which case `check` and its kin do nothing."""
    stand_ins: Sequence[tuple[Any, str, Any]] = ()
    """Each is an owner, a name and what guarded code finds there instead."""

    def clock(self) -> float:
        """Seconds of processor time."""
        return process_time()

    def heartbeat(self) -> None:
        """Called now and then, for whoever would end a Python that has gone quiet."""

    def step(self, name: str) -> None:
        """Called before each step of a marking, so that one which ends Python can be left out."""

    def end(self, why: str) -> NoReturn:
        """This Python cannot go on."""
        raise MemoryError("One of these cells uses up all the memory.")

    def checking(self) -> AbstractContextManager[object]:
        """Surrounds the tutor's work, which has time limits of its own."""
        return nullcontext()

    def preview(self, report: Any) -> None:
        """Show a report until a fuller one is ready."""

    def cells(self) -> Any:
        """The notebook's cells as they now read, or None if the host cannot read it."""

    def mark_cells(self, exercises: Sequence[Any]) -> Any:
        """Reports on the notebook as it now reads, or None if the host cannot read it."""


_hosts = [Host()]


def current_host() -> Host:
    return _hosts[-1]


@contextmanager
def hosted_by(host: Host) -> Iterator[None]:
    """A learner calls `check(f)` with no host, so the host surrounds the code that calls it."""
    _hosts.append(host)
    try:
        yield
    finally:
        _hosts.pop()
