"""Shows each class in the reference as a reader would call it."""

import dataclasses
import inspect
from enum import Enum
from typing import Any

from sphinx.util.inspect import stringify_signature


def signature(app: object, what: str, name: str, thing: Any, *_: object) -> tuple[str, None] | None:
    if what != "class" or issubclass(thing, tuple | Enum):
        return None
    if dataclasses.is_dataclass(thing) and not name.endswith(".Rules"):
        return "", None  # a record, which the package makes and a reader only looks at
    # Left alone, autodoc shows the catch-all __new__ of a widget or of Rules.
    own = inspect.signature(thing.__init__)
    own = own.replace(parameters=list(own.parameters.values())[1:])
    return stringify_signature(own, show_annotation=False), None
