"""`cardlab go-fish` and `cardlab gin-rummy`: you against the computer."""

import argparse
import random
import re
import sys
from collections.abc import Callable

from cardlab._arguments import shown, suggestion
from cardlab.cards import Card, Rank
from cardlab.cli.options import Commands, add_seed, number
from cardlab.games import gin_rummy, go_fish
from cardlab.games.gin_rummy import commentary as gin_words
from cardlab.games.gin_rummy.game import Move
from cardlab.games.go_fish import commentary as fish_words
from cardlab.pile import Pile

_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def add_to(commands: Commands) -> None:
    fish = commands.add_parser("go-fish", help="play Go Fish against the computer")
    fish.add_argument("--players", type=number, default=2, metavar="N", help="2 to 6, with you")
    fish.set_defaults(run=_play_go_fish)
    gin = commands.add_parser("gin-rummy", help="play Gin Rummy against the computer")
    gin.add_argument("--target", type=number, default=100, metavar="N", help="points to win (100)")
    gin.set_defaults(run=_play_gin_rummy)
    for parser in (fish, gin):
        add_seed(parser)


def _say(*lines: str) -> None:
    text = "\n".join(lines)
    print(text if "utf" in (sys.stdout.encoding or "utf").lower() else text.translate(_LETTERS))


def _until_legal(prompt: str, act: Callable[[str], list[str]]) -> None:
    """Keep asking until `act` accepts what was typed, and say what it returns."""
    while True:
        typed = input(prompt).strip()
        if typed.lower() in ("quit", "exit"):
            raise EOFError
        try:
            told = act(typed)
        except ValueError as error:
            _say(str(error))
        else:
            return _say(*told)


def _play_go_fish(options: argparse.Namespace) -> None:
    game = go_fish.GoFish(options.players, rng=options.seed)
    _say("Go Fish. Type a rank, such as 7 or queen, or a name and a rank. Type quit to leave.")
    while player := game.turn:
        view = game.view(player)
        if player != 1:
            _say(fish_words.play_and_tell(game, go_fish.remembering_player(view)))
            continue
        seats = zip(fish_words.NAMES, view.hand_sizes, view.books, strict=False)
        table = "; ".join(
            f"{name}: {size} in hand, books {len(books)}" for name, size, books in seats
        )
        _say("", f"{table}. Stock: {view.stock}.", f"Your hand: {Pile(view.hand)}")
        _until_legal(
            "Ask> ", lambda typed: [fish_words.play_and_tell(game, _question(typed, game))]
        )
    _say("", fish_words.ending(game))


def _question(typed: str, game: go_fish.GoFish) -> tuple[int, int]:
    others = {fish_words.NAMES[player - 1]: player for player in game.view(1).others}
    *who, rank = [word for word in typed.title().split() if word not in ("Ask", "For")] or [""]
    example = f"Try: {next(iter(others))} 7"
    if (who or len(others) > 1) and " ".join(who) not in others:
        raise ValueError(f"Say whom to ask: {' or '.join(others)}. {example}")
    ranks = {spelling: r for r in Rank for spelling in (r.symbol, str(r), r.name.title())}
    found = ranks.get(rank) or ranks.get(re.sub("(?<=x)es$|[sS]$", "", rank))
    if found is None:
        raise ValueError(f"{shown(rank)} is not a rank.{suggestion(rank, ranks)} {example}")
    return others[who[0]] if who else next(iter(others.values())), found


def _play_gin_rummy(options: argparse.Namespace) -> None:
    match = gin_rummy.Match(rng=random.Random(options.seed), target=options.target)
    _say(f"Gin Rummy, to {options.target}. Type hint for a suggestion, or quit to leave.")
    while True:
        _say(*_replies(match.hand))
        while match.hand.turn:
            _take_a_turn(match.hand)
        if match.hand.showdown:
            _say(f"{gin_words.NAMES[1]} held: {_grouped(match.hand, 2)}")
        _say(*gin_words.ending(match))
        if match.winner:
            return
        _say("The score is {} to {}. Next hand.".format(*match.scores))
        match.deal_again()


def _replies(game: gin_rummy.GinRummy) -> list[str]:
    told = []
    while game.turn == 2:
        told.append(gin_words.play_and_tell(game, gin_rummy.thoughtful_player(game.view(2))))
    return told


def _grouped(game: gin_rummy.GinRummy, player: int) -> str:
    groups = gin_words.arrange(game, player)
    return "  ".join(f"{Pile(cards)} ({title})" for title, cards in groups)


def _take_a_turn(game: gin_rummy.GinRummy) -> None:
    view = game.view(1)
    discarding = "discard" in view.choices
    table = [] if discarding else ["", f"Upcard: {view.discards[0]}. Stock: {view.stock}."]
    _say(*table, f"Your hand: {_grouped(game, 1)}")

    def act(typed: str) -> list[str]:
        action, _, rest = typed.lower().partition(" ")
        if action == "hint":
            advice, reason = gin_rummy.advise(view)
            words = advice if isinstance(advice, str) else f"{advice[0]} {advice[1].code}"
            raise ValueError(f"Try: {words}. {reason}")
        move: Move = action
        if discarding and action in view.choices:
            move = action, Card.parse(rest)
        elif discarding and action not in ("take", "draw", "pass"):
            move = "discard", Card.parse(typed)
        return [gin_words.play_and_tell(game, move), *_replies(game)]

    _until_legal(
        "discard CARD or knock CARD> " if discarding else f"{' or '.join(view.choices)}> ", act
    )
