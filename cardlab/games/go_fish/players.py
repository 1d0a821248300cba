"""Two strategies for Go Fish."""

import random
from collections import Counter

from cardlab.games.go_fish.game import View


def random_player(view: View) -> tuple[int, int]:
    """Asks anyone for the rank of any card in its hand."""
    return random.choice(view.others), random.choice(view.hand).rank


def remembering_player(view: View) -> tuple[int, int]:
    """Asks for what it has seen someone hold, or else for what they have had time to draw."""
    holds: set[tuple[int, int]] = set()
    draws: Counter[int] = Counter()
    had_none: dict[tuple[int, int], int] = {}  # and how many draws they had made by then
    for ask in view.history:
        holds.add((ask.asker, ask.rank))
        holds.discard((ask.target, ask.rank))
        had_none[ask.target, ask.rank] = draws[ask.target]
        draws.update(ask.drew)

    mine = Counter(card.rank.value for card in view.hand)

    def promise(move: tuple[int, int]) -> tuple[bool, int]:
        player, rank = move
        unseen = view.hand_sizes[player - 1]
        if move in had_none:
            unseen = min(unseen, draws[player] - had_none[move])
        # A rank that is nearly a book is worth the longer odds.
        return move in holds, unseen * mine[rank] ** 2

    return max([(player, rank) for player in view.others for rank in mine], key=promise)
