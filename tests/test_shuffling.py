import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab import fisher_yates, new_deck, shuffled_deck


@given(st.lists(st.integers()), st.integers())
def test_fisher_yates_is_pythons_shuffle(items, seed):
    expected = items.copy()
    random.Random(seed).shuffle(expected)
    assert fisher_yates(items, seed) is items
    assert items == expected


def test_the_three_kinds_of_rng_agree():
    random.seed(5)
    assert shuffled_deck() == shuffled_deck(5) == fisher_yates(new_deck(), random.Random(5))


def test_a_seed_leaves_the_random_module_alone():
    before = random.getstate()
    shuffled_deck(0)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("deck", "tip"),
    [(None, "shuffle returns None"), ((1, 2), "list"), (new_deck, r"put \(\)"), (52, "new_deck")],
)
def test_what_cannot_be_shuffled_is_explained(deck, tip):
    with pytest.raises(TypeError, match=tip):
        fisher_yates(deck)


def test_a_bad_rng_is_explained():
    with pytest.raises(TypeError, match="seed such as 7"):
        shuffled_deck([1])
