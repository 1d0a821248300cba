import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import Pile, deal, new_deck


@given(st.integers(1, 7), st.integers(0, 7), st.sampled_from([list, Pile]))
def test_it_deals_as_a_person_does(num_hands, hand_size, kind):
    left, expected = list(new_deck()), [[] for _ in range(num_hands)]
    for _ in range(hand_size):
        for hand in expected:
            hand.append(left.pop(0))

    deck = kind(new_deck())
    hands = deal(deck, num_hands, hand_size)
    assert (hands, deck) == (expected, left)
    assert all(type(hand) is kind for hand in hands)


@pytest.mark.parametrize(
    ("num_hands", "hand_size", "message"),
    [
        (6, 10, "Cannot deal 6 hands of 10: that takes 60 cards and the deck has 52"),
        (2, -1, "hand_size must be 0 or more, not -1"),
        (-2, -2, "must be"),
        (0, 5, "num_hands must be 1 or more"),
        (10**12, 0, "from 1 to 1,000"),
        pytest.param(10**5000, 2, "a huge number", id="huge"),
    ],
)
def test_a_bad_deal_changes_nothing(num_hands, hand_size, message):
    deck = new_deck()
    with pytest.raises(ValueError, match=message):
        deal(deck, num_hands, hand_size)
    assert deck == new_deck()
