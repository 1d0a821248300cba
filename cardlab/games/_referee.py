"""Lets a strategy move, and says whose fault it is when that goes wrong."""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from cardlab._arguments import shown

Strategy = Callable[[Any], Any]
_Outcome = TypeVar("_Outcome")


class Foul(Exception):
    """A strategy raised an error or broke a rule. The game is as it was."""


def name_of(strategy: Strategy) -> str:
    return str(getattr(strategy, "__name__", type(strategy).__name__))


def let_move(
    strategy: Strategy,
    view: object,
    make: Callable[[Any], _Outcome],
    call: Callable[[Strategy, Any], Any] = operator.call,
) -> _Outcome:
    """`call` the strategy with the view, and `make` the move that it chooses."""
    name = name_of(strategy)
    try:
        move = call(strategy, view)
    except (Exception, SystemExit) as error:
        raise Foul(f"{name} raised {type(error).__name__} ({error}) at {view}.") from error
    try:
        return make(move)
    except (TypeError, ValueError) as error:
        raise Foul(f'{name} tried {shown(move)} at {view}, and was told: "{error}"') from error
