"""Fixes what `randint`, `randrange` and `choice` give, for a run that has `draws`."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from cardlab._guard.stand_ins import replace
from cardlab._guard.watch import Halted, halt
from cardlab_tutor.runner.observations import Trial
from cardlab_tutor.runner.values import snapshot

_OPTIONS: dict[str, Callable[..., Any]] = {
    "randint": lambda a, b: range(a, b + 1),
    "randrange": lambda start, stop=None, step=1: (
        range(start) if stop is None else range(start, stop, step)
    ),
    "choice": lambda seq: seq,
}
_NONE = object()


@contextmanager
def drawing(draws: Sequence[Any], names: dict[str, Any], trial: Trial) -> Iterator[None]:
    """`names` may have those functions under names of their own. Later draws are left to chance."""
    waiting = list(reversed(draws))

    def fixed(name: str, real: Callable[..., Any]) -> Callable[..., Any]:
        def draw(source: random.Random, *arguments: Any, **options: Any) -> Any:
            is_fixed, value = bool(waiting), waiting.pop() if waiting else None
            trial.drawn += 1
            with ExitStack() as undo:  # Python's own call refuses what it should, and is no draw
                for each, method in methods.items():
                    _set(undo, each, method)
                by_chance = real(source, *arguments, **options)
            if not is_fixed:
                return by_chance
            if (found := _among(_OPTIONS[name](*arguments, **options), value)) is _NONE:
                call = ", ".join(snapshot(each, room=200).text[:80] for each in arguments)
                trial.misdraw = f"`{name}({call})` could never give `{value!r}`"
                halt(Halted.MISDRAWS)
            return found

        return draw

    methods = {name: getattr(random.Random, name) for name in _OPTIONS}
    with ExitStack() as undo:
        for name, real in methods.items():
            _set(undo, name, fixed(name, real))
            # The module's functions were bound to its own generator when it was loaded.
            old = getattr(random, name)
            for space in (vars(random), names):
                for alias in [key for key, value in space.items() if value is old]:
                    replace(undo, space, alias, getattr(old.__self__, name))
        yield


def _set(undo: ExitStack, name: str, method: Any) -> None:
    undo.callback(setattr, random.Random, name, getattr(random.Random, name))
    setattr(random.Random, name, method)


def _among(options: Any, value: Any) -> Any:
    """The exercise file has lists for tuples, and perhaps text for a number that is varied."""
    if isinstance(options, range):
        is_number = isinstance(value, int | str) and str(value).removeprefix("-").isdecimal()
        return int(value) if is_number and int(value) in options else _NONE
    plain = snapshot(value).plain
    alike = (each for each in options if snapshot(each).plain == plain or str(each) == value)
    return next(alike, _NONE)
