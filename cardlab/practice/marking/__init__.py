"""Marks an answer, in one pass down: `cases`, `trials`, `verdict`, `cause`, and then `feedback`.

`notebook` applies that to a learner's cells, and is the one rule by which work is marked.
"""
