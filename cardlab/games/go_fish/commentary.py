"""Go Fish in sentences, told to player 1."""

from cardlab.cards import Rank
from cardlab.games._words import plural
from cardlab.games.go_fish.game import Ask, GoFish

NAMES = ("You", "Ada", "Ben", "Cleo", "Dev", "Eve")


def _many(rank: int) -> str:
    return plural(2, Rank(rank).name.lower()).removeprefix("2 ")


def describe(ask: Ask) -> str:
    target = NAMES[ask.target - 1].replace("You", "you")
    told = f"{NAMES[ask.asker - 1]} asked {target} for {_many(ask.rank)}"
    if ask.given:
        told += f", and got {ask.given}."
    elif ask.asker in ask.drew:
        told += ", went fishing, and caught one!" if ask.lucky else ", and went fishing."
    else:
        told += ", but there were none, and the stock is empty."
    return told + "".join(f" That makes a book of {_many(rank)}." for rank in ask.books)


def ending(game: GoFish) -> str:
    names = " and ".join(NAMES[player - 1] for player in game.winners)
    books = plural(len(game.view(1).books[game.winners[0] - 1]), "book")
    verb = "won the game" if len(game.winners) == 1 else "tied the game"
    return f"{names} {verb}, with {books}."
