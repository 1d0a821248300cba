"""A game of War in sentences, for the terminal and the table to share."""

from cardlab.games._words import plural
from cardlab.games.war.records import Result, Round

Names = tuple[str, str]
PLAYERS: Names = ("Player 1", "Player 2")


def describe_round(played: Round, names: Names = PLAYERS) -> list[str]:
    """What was turned up, who took it, and who had to shuffle."""
    turned_up = [f"{name}: {card.name}." for name, card in zip(names, played.cards, strict=True)]
    lines = [" ".join(turned_up)]
    if played.winner:
        lines.append(f"{names[played.winner - 1]} won {len(played.pot) + 2} cards.")
    else:
        laid = sum(len(cards) for cards in played.face_down)
        face_down = f", with {laid} just laid face down" if laid else ""
        lines.append(f"A tie! {len(played.table)} cards stay on the table{face_down}.")
    for player, count in played.refills:
        lines.append(f"{names[player - 1]} shuffled {plural(count, 'won card')} into a new hand.")
    return lines


def describe_result(
    result: Result, names: Names = PLAYERS, last: Round | None = None
) -> tuple[str, str]:
    """A headline for the ending, and the reason for it. The `last` round may have been a tie."""
    rounds = plural(result.rounds, "round")
    score = f"{plural(max(result.scores), 'card')} to {min(result.scores)}"
    left = f" The other {len(last.table)} are still on the table." if last and last.table else ""
    short = " A tie left too few cards to go on." if left or min(result.scores) else ""
    if result.winner:
        headline = f"{names[result.winner - 1]} won the game!"
        return headline, f"It took {rounds}: {score}.{short}{left}"
    if result.outcome == "draw":
        return "The game is a draw.", f"After {rounds}, there are too few cards to go on."
    if result.outcome == "endless":
        return "This game never ends!", f"After {rounds}, both hands are repeating themselves."
    return "The game is unfinished.", f"It is still going after {rounds}, at {score}.{left}"
