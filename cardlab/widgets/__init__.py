"""Things to press and slide, for a notebook. Each shows itself as the last line of a cell."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardlab.widgets.cut_slider import CutSlider
    from cardlab.widgets.gin_table import GinTable
    from cardlab.widgets.go_fish_table import GoFishTable
    from cardlab.widgets.lab_benches import Riffler, RuleComparer
    from cardlab.widgets.steppers import DealStepper, ShuffleStepper
    from cardlab.widgets.war_table import WarTable

__all__ = [
    "CutSlider",
    "DealStepper",
    "GinTable",
    "GoFishTable",
    "Riffler",
    "RuleComparer",
    "ShuffleStepper",
    "WarTable",
]
_HOMES = {
    "CutSlider": "cut_slider",
    "DealStepper": "steppers",
    "GinTable": "gin_table",
    "GoFishTable": "go_fish_table",
    "Riffler": "lab_benches",
    "RuleComparer": "lab_benches",
    "ShuffleStepper": "steppers",
    "WarTable": "war_table",
}


def __getattr__(name: str) -> Any:
    """Each is loaded when it is first asked for, so that one game does not wait for the rest."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
