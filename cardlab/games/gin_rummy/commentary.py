"""Gin Rummy in sentences, told to player 1."""

from collections.abc import Sequence

from cardlab.cards import Card
from cardlab.games.gin_rummy.game import GinRummy, Match, Move
from cardlab.games.gin_rummy.melds import best_melds, height, value
from cardlab.pile import Pile

NAMES = ("You", "Ada")
_VERBS = {"knock": "knocked, discarding", "discard": "discarded"}


def play_and_tell(game: GinRummy, move: Move) -> str:
    """Make a move for whoever's turn it is, and say what player 1 saw."""
    player = game.turn or 1
    game.move(move)
    name, view = NAMES[player - 1], game.view(1)
    action = move if isinstance(move, str) else move[0]
    if action in _VERBS:
        return f"{name} {_VERBS[action]} the {view.discards[0]}."
    if action == "draw":
        return f"You drew the {view.hand[-1]}." if player == 1 else f"{name} drew from the stock."
    return f"{name} took the {view.just_taken}." if action == "take" else f"{name} passed."


def arrange(game: GinRummy, player: int) -> list[tuple[str, Sequence[Card]]]:
    """A player's cards in titled groups. After a knock, they are the groups that were scored."""
    hand, shown = game.view(player).hand, game.showdown
    melds: Sequence[Sequence[Card]] = best_melds(hand)[0]
    laid_off = [card for card in shown.laid_off if card in hand] if shown else []
    if shown and laid_off:
        melds = shown.melds[1]
    groups = [("set" if meld[0].rank == meld[1].rank else "run", meld) for meld in melds]
    groups.append(("lay-offs", laid_off))
    placed = [card for _, cards in groups for card in cards]
    loose = [card for card in hand if card not in placed]
    loose.sort(key=lambda card: (height(card), card.suit))
    groups.append((f"deadwood: {sum(map(value, loose))}", loose))
    return [(title, cards) for title, cards in groups if cards]


def ending(match: Match) -> list[str]:
    """How the hand ended, and the match too if it has."""
    shown = match.hand.showdown
    if shown is None:
        return ["Nobody knocked in time, so the hand is void."]
    kind = {"gin": "Gin! ", "undercut": "An undercut! "}.get(shown.kind, "")
    laid_off = f", after laying off {Pile(shown.laid_off)}" if shown.laid_off else ""
    told = [
        "Deadwood: {} for the knocker, and {} for the defender".format(*shown.deadwood)
        + f"{laid_off}.",
        f"{kind}{NAMES[match.hand.winners[0] - 1]} scored {shown.points}.",
    ]
    if match.winner:
        told.append(
            f"{NAMES[match.winner - 1]} won the match, {max(match.scores)} to {min(match.scores)}."
        )
    return told
