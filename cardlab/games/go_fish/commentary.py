"""Go Fish in sentences, told to player 1."""

from cardlab.cards import Card, Rank, Suit
from cardlab.games._words import plural
from cardlab.games.go_fish.game import Ask, GoFish

NAMES = ("You", "Ada", "Ben", "Cleo", "Dev", "Eve")


def many(rank: int) -> str:
    return plural(2, Rank(rank).name.lower()).removeprefix("2 ")


def play_and_tell(game: GoFish, move: tuple[int, int]) -> str:
    """Make a move for whoever's turn it is, and say what player 1 saw."""
    before = game.view(1).hand
    ask = game.move(move)
    told = [_question(ask)]
    # A fished card may have gone straight into a book.
    booked = [Card(rank, suit) for rank in ask.books for suit in Suit]
    fished = ask.asker == 1 and not ask.given and 1 in ask.drew
    if fished:
        new = next(card for card in (*booked, *game.view(1).hand) if card not in before)
        told.append(f"You drew the {new}.")
    told += [f"That makes a book of {many(rank)}." for rank in ask.books]
    if ask.drew.count(1) > (1 if fished else 0):
        told.append(f"Your hand was empty, so you drew the {game.view(1).hand[0]}.")
    return " ".join(told)


def _question(ask: Ask) -> str:
    target = NAMES[ask.target - 1].replace("You", "you")
    asked = f"{NAMES[ask.asker - 1]} asked {target} for {many(ask.rank)}"
    if ask.given:
        return f"{asked}, and got {ask.given}."
    if ask.asker not in ask.drew:
        return f"{asked}, but there were none, and the stock is empty."
    return asked + (", went fishing, and caught one!" if ask.lucky else ", and went fishing.")


def ending(game: GoFish) -> str:
    names = " and ".join(NAMES[player - 1] for player in game.winners)
    books = plural(len(game.view(1).books[game.winners[0] - 1]), "book")
    verb = "won the game" if len(game.winners) == 1 else "tied the game"
    return f"{names} {verb}, with {books}."
