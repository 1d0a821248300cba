import random
import re

import pytest

from cardlab import Pile, audit, new_deck, parse_cards
from cardlab.games.go_fish import GoFish, random_player, remembering_player
from cardlab.games.go_fish.commentary import ending, play_and_tell


def stacked(*hands, stock=""):
    game = GoFish(len(hands))
    game._hands = dict(enumerate(map(parse_cards, hands), start=1))
    game._books = {player: [] for player in game._hands}
    game._stock = parse_cards(stock)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
def test_games_end_with_each_card_in_one_place_and_none_shown(players):
    random.seed(players)
    deck = new_deck()
    for seed in range(100):
        game = GoFish(players, rng=seed)
        assert game.view(1).stock == 52 - players * (7 if players < 4 else 5)
        while game.turn:
            view = game.view(game.turn)
            cards = [*game._stock, *(card for hand in game._hands.values() for card in hand)]
            assert len(set(cards)) == len(cards) == 52 - 4 * sum(map(len, view.books))
            assert view.hand and set(view.hand) == set(game._hands[view.player])
            game.move(random_player(view))
        books = [rank for each in game.view(1).books for rank in each]
        audit(*([card for card in deck if card.rank == rank] for rank in books))
        assert game.winners and not game.stalled
        assert not re.search(r"Card\(", str({**vars(view), "hand": ()}))


@pytest.mark.parametrize(
    ("hands", "stock", "mine", "turn"),
    [
        (["7S 2S", "7H 7D 3H"], "9C", "2S 7D 7H 7S", 1),
        (["7S", "3H"], "9C 7C", "7S 9C", 2),
        (["7S", "3H"], "7C 9C", "7C 7S", 1),
        (["7S", "3H", "7H"], "", "7S", 2),
        (["7S 7C", "7H 7D 3H"], "9C", "9C", 1),
        (["7S 7C", "7H 7D", "3H", "3S"], "", "", 3),
    ],
)
def test_one_question(hands, stock, mine, turn):
    game = stacked(*hands, stock=stock)
    game.move((2, 7))
    assert (Pile(game.view(1).hand), game.turn) == (parse_cards(mine), turn)


def test_an_emptied_target_draws():
    game = stacked("7S", "7H", stock="9C")
    assert game.move((2, 7)).drew == (2,) and Pile(game.view(2).hand) == parse_cards("9C")


def test_a_tie():
    game = stacked("7S 7C", "7H 7D", "")
    game._books[3] = [2]
    game.move((2, 7))
    assert game.winners == (1, 3) and ending(game) == "You and Ben tied the game, with 1 book."


@pytest.mark.parametrize(
    ("move", "message"),
    [((2, 13), "no K"), ((1, 7), "Ask player 2"), ((2, "7"), "no rank"), (7, "pair")],
)
def test_an_illegal_move_changes_nothing(move, message):
    game = GoFish(rng=7)
    with pytest.raises(ValueError, match=message):
        game.move(move)
    assert [game.view(p) for p in (1, 2)] == [GoFish(rng=7).view(p) for p in (1, 2)]


@pytest.mark.slow
def test_every_card_that_you_draw_is_named_and_no_other():
    completed_a_book = 0
    for seed in range(40):
        game = GoFish(2 + seed % 3, rng=seed)
        while game.turn:
            stock = list(game._stock)
            told = play_and_tell(game, remembering_player(game.view(game.turn)))
            ask = game.view(1).history[-1]
            yours = [str(card) for card, who in zip(stock, ask.drew, strict=False) if who == 1]
            assert re.findall(r"drew the (\w+.)", told) == yours
            completed_a_book += bool(yours and ask.books and not ask.given)
    assert completed_a_book > 10
