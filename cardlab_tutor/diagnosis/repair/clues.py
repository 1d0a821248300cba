"""What a failing example suggests trying."""

import builtins
import re
from dataclasses import dataclass, field

from cardlab_tutor.diagnosis.repair.glimpses import Glimpses
from cardlab_tutor.judge.comparing import Comparison
from cardlab_tutor.runner.observations import Failure


def _shape(value: object) -> object:
    items = [*value, *value.values()] if isinstance(value, dict) else value
    return type(value), isinstance(items, list | tuple | set) and {*map(type, items)}


@dataclass
class Clues:
    words: list[str] = field(default_factory=list)
    """The strings in the model answer."""
    right: tuple[str, ...] = ()
    """Right answers, if this edition has any."""
    numbers: list[str] = field(default_factory=list)
    """The first few in the prompt."""
    functions: tuple[str, ...] = ()
    """The learner's own."""
    wanted: list[str] = field(default_factory=list)
    """The right result, if it is short."""
    result: type | None = None
    """The type that it should give."""
    is_lazy: bool = False
    spoils: bool = False
    """Whether it changes an argument that it should not."""
    is_misshapen: bool = True
    """Whether it crashes, or gives the wrong kind of thing."""
    unknown: str = ""
    """The name or attribute that Python could not find."""
    known: list[str] = field(default_factory=list)
    """Those that it could have found."""
    seen: Glimpses = field(default_factory=Glimpses)

    def read(
        self, texts: dict[str, str], example: Comparison | None, error: Failure | None
    ) -> None:
        self.functions = tuple(name for name, text in texts.items() if text.startswith("def "))
        if error:
            self.unknown = error.name or "".join(re.findall(r"variable '(\w+)'", error.message))
            self.known = error.attributes or [*texts, *dir(builtins)]
        if example:
            arguments, wanted = example.got.before, example.expected.result
            self.result, self.is_lazy = type(wanted.plain), example.expected.is_lazy
            shapes = [_shape(each.plain) for each in (example.got.result, wanted)]
            self.is_misshapen = bool(error) or shapes[0] != shapes[1]
            self.spoils = not example.arguments_ok and example.should_be_left == arguments
            self.wanted = [wanted.text] if example.expected.finished and not wanted.text[8:] else []
