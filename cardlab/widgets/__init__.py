"""Things to press and slide, for a notebook. Each shows itself as the last line of a cell."""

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
