"""What is done with a class's objects when the exercise file has no scripts for it."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, TypeVar

from cardlab._guard.keyboard import KEYBOARD
from cardlab._guard.stand_ins import seed, standing_in
from cardlab._guard.watch import Halt, Watch
from cardlab_tutor.runner import classes
from cardlab_tutor.runner.casekit import fresh
from cardlab_tutor.runner.classes import Step
from cardlab_tutor.runner.values import snapshot

_Case = TypeVar("_Case")
_CASES_IN_DEPTH = 8
_SEEDS = 30


def planned(kind: type, cases: Sequence[_Case]) -> Iterator[tuple[tuple[Step, ...], _Case]]:
    """Each step alone; then after each other, which may have changed the object; then after three
    of another. The shortest come first, since a student is shown the first that fails."""
    steps = classes.steps(kind)
    yield from (((step,), case) for case in cases for step in steps)
    spread = cases[:: -(-len(cases) // _CASES_IN_DEPTH) or 1]
    for times in (1, 3):
        for case, first, last in product(spread, steps, steps):
            if times == 1 or not first.name.startswith("_"):
                yield (*[first] * times, last), case


def use(kind: Callable[..., Any], steps: Sequence[Step], *arguments: Any) -> Any:
    thing, result = kind(*arguments), None
    for step in steps:
        result = step.on(thing)
    return result


def is_fair(
    kind: type,
    arguments: Callable[[Any], tuple[Any, ...]],
    steps: Sequence[Step],
    typed: list[str] | None,
    raises: str,
) -> bool:
    """Nobody can be held to a result that comes by chance, or to one that the answer itself does
    not have, as when it draws from an empty pile. A fault in the answer is kept, to be reported."""

    def run(number: int) -> tuple[Any, bool]:
        seed(0)
        given = fresh(list(arguments({kind.__name__: kind})), named=True)
        seed(number)
        state = random.getstate()
        with KEYBOARD.typing(typed):
            thing = Watch().call(kind, *given)
            made.append(thing)
            result = Watch().call(use, lambda: thing, steps)
        return (snapshot(result).plain, printed.take()), random.getstate() != state

    made: list[Any] = []
    with standing_in(classes.names_around(kind)) as printed:
        try:
            first, used_chance = run(0)
            return not used_chance or all(run(n)[0] == first for n in range(1, _SEEDS))
        except (Exception, Halt) as error:
            is_slip = len(steps) == 1 and isinstance(error, NameError | AttributeError | Halt)
            return not made or is_slip or type(error).__name__ == raises
