import copy
import operator
import pickle
import subprocess
import sys

import pytest

from cardlab import Card, Rank, Suit, card_name, new_deck


def test_enums_equal_plain_values_in_order():
    assert list(Rank) == list(range(2, 15))
    assert list(Suit) == ["Clubs", "Diamonds", "Hearts", "Spades"]


def test_a_card_is_a_pair():
    card = Card(10, "Clubs")
    rank, suit = card
    assert (rank, suit) == (card[0], card[1]) == card == (10, "Clubs")
    assert card in {(10, "Clubs")}
    assert f"{card:>4}" == " 10♣"


def test_a_card_cannot_be_changed():
    with pytest.raises(AttributeError):
        Card(2, "Clubs").rank = 14
    with pytest.raises(ValueError, match="no rank 99"):
        Card(2, "Clubs")._replace(rank=99)


def test_every_card_survives_each_of_its_spellings():
    for card in new_deck():
        assert eval(repr(card)) == pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == card
        assert Card.parse(card.name) == Card.parse(card.code) == Card.parse(str(card)) == card


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_cards_have_no_order(compare):
    nine = Card(9, "Spades")
    for pair in [(nine, Card(9, "Hearts")), ((9, "Hearts"), nine), (nine, 3)]:
        with pytest.raises(TypeError, match=r"\.rank"):
            compare(*pair)


@pytest.mark.parametrize(
    ("rank", "suit", "message"),
    [
        (1, "Clubs", "14 is Ace"),
        (15, "Clubs", "no rank 15"),
        ("Q", "Clubs", "12 is Queen"),
        ([2], "Clubs", "no rank"),
        (2, "hearts", "Did you mean 'Hearts'"),
        (2, None, "no suit None"),
        ("Hearts", 2, r"try Card\(2, 'Hearts'\)"),
        pytest.param(10**5000, "Clubs", "a huge number", id="huge"),
    ],
)
def test_a_bad_card_is_explained(rank, suit, message):
    with pytest.raises(ValueError, match=message):
        Card(rank, suit)


def test_names():
    names = " ".join(card_name(rank) for rank in range(2, 15))
    assert names == "2 3 4 5 6 7 8 9 10 Jack Queen King Ace"
    assert card_name(Card(12, "Spades")) == "Queen of Spades"
    with pytest.raises(ValueError, match="no rank 1"):
        card_name(1)


def test_importing_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import cardlab, cardlab.games.war, cardlab.display;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["cardlab"]
