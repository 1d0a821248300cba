import copy
import random

import pytest

from cardlab import Card, Pile, audit, new_deck, parse_cards


def test_new_order_is_suit_by_suit():
    suits = ["Clubs", "Diamonds", "Hearts", "Spades"]
    assert new_deck() == [(rank, suit) for suit in suits for rank in range(2, 15)]


def test_it_behaves_like_a_list():
    pile, plain = new_deck(), list(new_deck())
    for cards in (pile, plain):
        random.Random(1).shuffle(cards)
        cards.reverse()
        cards.remove(Card(2, "Clubs"))
        cards.insert(3, cards.pop())
        cards[1:3] = cards[5:9]
        del cards[::7]
        cards += cards[:2]
    assert pile == plain and plain == pile and pile != plain[1:]
    assert pile.index(plain[9]) == plain.index(plain[9])
    assert all(type(made) is Pile for made in (pile[:3], pile + plain, plain + pile))


def test_index_looks_only_between_start_and_stop():
    pile = new_deck()[:3] + new_deck()[:3]
    assert [pile.index(pile[0], start) for start in (0, 1, -3)] == [0, 3, 3]
    for start, stop in [(4, None), (1, 3)]:
        with pytest.raises(ValueError, match="not in this pile"):
            pile.index(pile[0], start, stop)


@pytest.mark.parametrize("duplicate", [Pile, Pile.copy, copy.copy, copy.deepcopy, lambda p: p[:]])
def test_a_copy_is_separate(duplicate):
    pile = new_deck()
    duplicate(pile).draw()
    assert len(pile) == 52


def test_move_puts_top_cards_underneath():
    source, target = parse_cards("AS KS QS"), parse_cards("2H")
    source.move(2, to=target)
    assert (source, target) == (parse_cards("QS"), parse_cards("2H AS KS"))
    target.move(1, to=target)
    assert target == parse_cards("AS KS 2H")


def test_sort_orders_by_rank_then_suit():
    hand = parse_cards("AS 2H 10C 2C")
    hand.sort()
    assert hand == parse_cards("2C 2H 10C AS")
    hand.sort(key=lambda card: card.suit, reverse=True)
    assert hand == parse_cards("AS 2H 2C 10C")


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda pile: pile.move(3, to=Pile()), ValueError, "Cannot move 3 cards: the pile has 2"),
        (lambda pile: pile.move(-1, to=Pile()), ValueError, "0 or more"),
        (lambda pile: pile.move(1, to=None), TypeError, "needs a list or a Pile"),
        (lambda pile: pile.extend([(2, "Clubs"), "KD"]), TypeError, "parse_cards"),
        (lambda pile: pile.extend(Card(2, "Clubs")), TypeError, r"use \[card\]"),
        (lambda pile: pile.append((1, "Clubs")), ValueError, "no rank 1"),
        (lambda pile: pile.remove(Card(2, "Clubs")), ValueError, "not in this pile"),
        (lambda pile: pile[2], IndexError, "positions 0 to 1"),
        (lambda pile: pile[:0].draw(), IndexError, "empty pile"),
        (lambda pile: Pile("AS"), TypeError, r"parse_cards\('AS'\)"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(mistake, error, message):
    pile = parse_cards("AS KS")
    with pytest.raises(error, match=message):
        mistake(pile)
    assert pile == parse_cards("AS KS")


def test_audit_names_every_fault():
    deck = new_deck()
    with pytest.raises(ValueError) as faults:
        audit(deck[2:], deck[-2:], [(14, "Spades")])
    assert str(faults.value).endswith(
        "Missing: Two of Clubs, Three of Clubs. In two places: King of Spades. "
        "In three or more places: Ace of Spades."
    )
