"""Gin Rummy in sentences, told to player 1."""

from collections.abc import Callable

from cardlab.games.gin_rummy.game import GinRummy, Match, Move, View

NAMES = ("You", "Ada")
_VERBS = {"knock": "knocked, discarding", "discard": "discarded"}


def play_and_tell(game: GinRummy, move: Move, opponent: Callable[[View], Move]) -> list[str]:
    """Make player 1's move, and then the opponent's replies."""
    return [_make(game, move), *replies(game, opponent)]


def replies(game: GinRummy, opponent: Callable[[View], Move]) -> list[str]:
    told = []
    while game.turn == 2:
        told.append(_make(game, opponent(game.view(2))))
    return told


def _make(game: GinRummy, move: Move) -> str:
    player = game.turn or 1
    game.move(move)
    name, view = NAMES[player - 1], game.view(1)
    if not isinstance(move, str):
        return f"{name} {_VERBS[move[0]]} the {view.discards[0]}."
    if move == "draw":
        return f"You drew the {view.hand[-1]}." if player == 1 else f"{name} drew from the stock."
    return f"{name} took the {view.just_taken}." if move == "take" else f"{name} passed."


def ending(match: Match) -> list[str]:
    """How the hand ended, and the match too if it has."""
    shown = match.hand.showdown
    if shown is None:
        return ["Nobody knocked in time, so the hand is void."]
    kind = {"gin": "Gin! ", "undercut": "An undercut! "}.get(shown.kind, "")
    laid_off = f", after laying off {' '.join(map(str, shown.laid_off))}" * bool(shown.laid_off)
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
