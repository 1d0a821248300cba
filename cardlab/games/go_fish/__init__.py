"""Go Fish: ask for a rank that you hold, and collect books of four."""

from cardlab.games.go_fish.game import Ask, GoFish, View
from cardlab.games.go_fish.players import random_player, remembering_player

__all__ = ["Ask", "GoFish", "View", "random_player", "remembering_player"]
