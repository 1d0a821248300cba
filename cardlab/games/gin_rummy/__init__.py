"""Gin Rummy: draw and discard until your cards form sets and runs."""

from cardlab.games.gin_rummy.game import GinRummy, Match, View
from cardlab.games.gin_rummy.melds import best_melds, deadwood, possible_melds, value
from cardlab.games.gin_rummy.players import advise, random_player, thoughtful_player, tidy_player
from cardlab.games.gin_rummy.scoring import Showdown, showdown

__all__ = [
    "GinRummy",
    "Match",
    "Showdown",
    "View",
    "advise",
    "best_melds",
    "deadwood",
    "possible_melds",
    "random_player",
    "showdown",
    "thoughtful_player",
    "tidy_player",
    "value",
]
