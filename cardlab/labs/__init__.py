"""Experiments: is a shuffle fair, and how long does War last?"""

from cardlab.labs.fairness import Verdict, examine, heat_map, order_counts
from cardlab.labs.hand_shuffles import faro, overhand, riffle, riffle_distance
from cardlab.labs.simulation import simulate
from cardlab.labs.summary import Summary

__all__ = [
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
]
