import pytest

from cardlab import Pile, cut, new_deck, split


@pytest.mark.parametrize("kind", [list, Pile])
def test_every_cut(kind):
    cards = list(new_deck())
    deck = kind(cards)
    for at in range(53):
        assert split(deck, at) == (cards[:at], cards[at:])
        assert cut(deck, at) == cards[at:] + cards[:at]
        assert {type(made) for made in (*split(deck, at), cut(deck, at))} == {kind}
        assert cut(deck, at) is not deck
    assert deck == cards


def test_the_default_is_the_middle():
    assert cut([1, 2, 3]) == [2, 3, 1]
    assert cut([]) == []


@pytest.mark.parametrize("at", [-1, 53, pytest.param(10**5000, id="huge")])
def test_a_cut_outside_the_deck(at):
    with pytest.raises(ValueError, match="from 0 to 52"):
        cut(new_deck(), at)


def test_a_fraction_suggests_floor_division():
    with pytest.raises(TypeError, match="//"):
        split(new_deck(), 52 / 2)
