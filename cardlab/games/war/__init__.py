"""War: both players turn up a card, and the higher rank takes the table."""

from cardlab.games.war.game import War
from cardlab.games.war.records import Result, Round
from cardlab.games.war.rules import Rules

__all__ = ["Result", "Round", "Rules", "War"]
