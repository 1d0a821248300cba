"""Experiments: is a shuffle fair, how long does War last, and which strategy is better?"""

from cardlab.labs.fairness import Verdict, examine, heat_map, order_counts
from cardlab.labs.hand_shuffles import faro, overhand, riffle, riffle_distance
from cardlab.labs.simulation import simulate
from cardlab.labs.summary import Summary
from cardlab.labs.tournaments import Standings, tournament

__all__ = [
    "Standings",
    "Summary",
    "Verdict",
    "examine",
    "faro",
    "heat_map",
    "order_counts",
    "overhand",
    "riffle",
    "riffle_distance",
    "simulate",
    "tournament",
]
