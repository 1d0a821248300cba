"""Flags that more than one command takes."""

import argparse
from typing import TypeAlias

from cardlab._arguments import shown
from cardlab.games.war import Rules
from cardlab.games.war.rules import MOST_FACE_DOWN, PICKUPS, WHEN_SHORT

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def number(text: str) -> int:
    """A whole number from the command line."""
    try:
        return int(text)
    except ValueError:
        message = f"expected a whole number, such as 7, not {shown(text)}"
        raise argparse.ArgumentTypeError(message) from None


def names(text: str) -> list[str]:
    """Names separated by commas."""
    found = [name.strip() for name in text.split(",") if name.strip()]
    if not found:
        raise argparse.ArgumentTypeError("expected one or more names, separated by commas")
    return list(dict.fromkeys(found))


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=number, metavar="N", help="the same seed gives the same cards every time"
    )


def add_war_rules(parser: argparse.ArgumentParser) -> None:
    usual = Rules()
    group = parser.add_argument_group("house rules")
    group.add_argument(
        "--face-down",
        type=number,
        default=usual.face_down,
        metavar="N",
        help=f"cards laid face down after a tie, up to {MOST_FACE_DOWN} (default: %(default)s)",
    )
    group.add_argument(
        "--pickup",
        default=usual.pickup,
        metavar="RULE",
        help=f"where won cards go: {', '.join(PICKUPS)} (default: %(default)s)",
    )
    group.add_argument(
        "--when-short",
        default=usual.when_short,
        metavar="RULE",
        help=f"with too few cards for a tie: {', '.join(WHEN_SHORT)} (default: %(default)s)",
    )
    group.add_argument(
        "--max-rounds",
        type=number,
        default=100_000,
        metavar="N",
        help="give up on a game after this many rounds (default: %(default)s)",
    )


def war_rules(options: argparse.Namespace) -> Rules:
    return Rules(face_down=options.face_down, pickup=options.pickup, when_short=options.when_short)
