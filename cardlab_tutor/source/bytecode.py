"""Facts that can be read from a compiled function, even when its source is gone."""

import dis
import inspect
import itertools
import sys
from types import CodeType
from typing import Any


def signature(function: Any) -> inspect.Signature:
    """Its parameters. From Python 3.14 an annotation may name something that does not exist."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.STRING)
    return inspect.signature(function)


def takes(function: Any, count: int) -> bool:
    """Whether it can be called with that many arguments."""
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:
        pass  # some built-in functions have no signature
    return True


def gives_something(function: Any) -> bool:
    """Whether it can return anything but None."""
    steps = list(dis.get_instructions(function))
    for before, step in itertools.pairwise(steps):
        is_none = before.opname == "LOAD_CONST" and before.argval is None
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not is_none):
            return True
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return True
    return inspect.isgeneratorfunction(function)


def outline(function: Any) -> Any:
    """What a function's code does, leaving out its comments, docstring and layout."""
    code = function if isinstance(function, CodeType) else getattr(function, "__code__", None)
    if code is None:
        return None
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
    places = {step.offset: place for place, step in enumerate(steps)}

    def argument(step: dis.Instruction) -> Any:
        if step.opcode in dis.hasjrel:
            return min(place for offset, place in places.items() if offset >= step.argval)
        return outline(step.argval) if isinstance(step.argval, CodeType) else repr(step.argval)

    return [(step.opname, argument(step)) for step in steps]


def has_one_lap_loop(function: Any) -> bool:
    """Whether some `for` loop can never go round again, as when it always reaches a `return`."""
    steps = list(dis.get_instructions(function)) if hasattr(function, "__code__") else []
    returns_to = {step.argval for step in steps if "BACKWARD" in step.opname}
    # A long loop's first instruction has a two-byte prefix, which is where jumps land.
    loops = [{step.offset, step.offset - 2} for step in steps if step.opname == "FOR_ITER"]
    return any(not loop & returns_to for loop in loops)
