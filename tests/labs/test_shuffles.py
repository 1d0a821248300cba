import random
from collections import Counter
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from cardlab import Pile, new_deck
from cardlab._evidence import rising_runs
from cardlab.labs import examine, faro, heat_map, order_counts, overhand, riffle, riffle_distance
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined

FISHER_YATES = Catalogue().exercises["fisher_yates"]
# These three mix fairly. They fail the exercise for other reasons.
FAIR_MISTAKES = {"borrowed", "shuffles-a-copy", "odd-lists"}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", FISHER_YATES.mistake, ids=lambda mistake: mistake.id)
def test_the_verdict_on_each_known_mistake(mistake):
    if mistake.id == "empty-range":
        with pytest.raises(ValueError, match="empty range"):
            examine(defined(FISHER_YATES, mistake.code))
        return
    verdict = examine(defined(FISHER_YATES, mistake.code), rng=1)
    assert verdict.fair == (mistake.id in FAIR_MISTAKES) != bool(verdict.reasons)


@pytest.mark.parametrize("code", [FISHER_YATES.answer, *FISHER_YATES.also_right])
def test_fair_shuffles_are_cleared_and_the_random_state_is_kept(code):
    before = random.getstate()
    verdict = examine(defined(FISHER_YATES, code), rng=2)
    assert verdict.fair and "once in 1,000" in str(verdict) and random.getstate() == before


def test_charts_are_repeatable_svg_with_a_description():
    for chart in (heat_map, order_counts):
        drawn = chart(random.shuffle, trials=500, rng=1)
        assert drawn == chart(random.shuffle, trials=500, rng=1)
        assert ElementTree.fromstring(drawn.svg)[0].text == drawn.text


def test_the_bayer_diaconis_table():
    table = [round(float(riffle_distance(n)), 3) for n in range(1, 11)]
    assert table == [1, 1, 1, 1, 0.924, 0.614, 0.334, 0.167, 0.085, 0.043]
    assert riffle_distance(1, cards=2) == Fraction(1, 4)


def test_a_riffle_has_the_models_chances():
    """One riffle keeps three cards in order 4 times in 8, and gives four other orders once each."""
    rng = random.Random(1)
    counts = Counter(tuple(riffle([0, 1, 2], rng)) for _ in range(16_000))
    assert counts.pop((0, 1, 2)) == pytest.approx(8000, abs=4 * 63)  # four standard errors
    assert list(counts.values()) == pytest.approx([2000] * 4, abs=4 * 42)
    assert {rising_runs(order) for order in counts} == {2}


def test_faro_shuffles_come_back():
    def decks(out):
        deck = new_deck()
        return [faro(deck, out=out).copy() for _ in range(52)]

    assert decks(out=True).index(new_deck()) + 1 == 8
    assert decks(out=False).index(new_deck()) + 1 == 52
    assert decks(out=False)[25] == new_deck()[::-1]


@pytest.mark.parametrize("shuffle", [riffle, overhand, faro])
@pytest.mark.parametrize("size", [0, 1, 7, 52])
def test_hand_shuffles_keep_the_cards(shuffle, size):
    deck = new_deck()[:size]
    assert shuffle(deck) is deck and type(deck) is Pile
    assert Counter(deck) == Counter(new_deck()[:size])


def only_52(deck):
    for i in range(51, 0, -1):
        j = random.randint(0, i)
        deck[i], deck[j] = deck[j], deck[i]


def insists_on_52(deck):
    assert len(deck) == 52
    random.shuffle(deck)


def samples_52(deck):
    return random.sample(deck, 52)


@pytest.mark.parametrize(
    ("shuffle", "said"),
    [
        (only_52, "Given 3 cards, it raised IndexError"),
        (insists_on_52, "Given 3 cards, it raised AssertionError"),
        (samples_52, "random.sample cannot pick more cards than there are"),
        (lambda deck: random.sample(new_deck(), 52), "did not end with those cards"),
    ],
)
def test_a_shuffle_for_52_cards_is_asked_to_take_any_size(shuffle, said):
    verdict = examine(shuffle, rng=1)
    assert not verdict.fair and str(verdict).startswith("This shuffle cannot be tested yet.")
    assert said in str(verdict) and "any size" in str(verdict) and "never" not in str(verdict)
    for chart in (heat_map, order_counts):
        with pytest.raises(ValueError, match="must take a deck of any size"):
            chart(shuffle)


def test_a_shuffle_that_also_fails_on_52_is_not_said_to_run_with_them():
    def past_the_end(deck):
        j = random.randint(0, len(deck))
        deck[0], deck[j] = deck[j], deck[0]

    said = str(examine(past_the_end, rng=1))
    assert "not a working shuffle" in said and "52" not in said


def test_a_result_that_is_thrown_away_is_noticed():
    def forgets(deck):
        random.sample(deck, len(deck))

    def forgets_52(deck):
        random.sample(deck, 52)

    assert "never changed the order" in str(examine(forgets, rng=1))
    assert all(part in str(examine(forgets_52, rng=1)) for part in ("any size", "never changed"))


def test_a_generator_is_explained_and_not_called_biased():
    def deals(deck):
        yield from random.sample(deck, len(deck))

    said = str(examine(deals, rng=1))
    assert "returned a generator" in said and "in a list" in said and "biased" not in said
    assert "returned an iterator" in str(examine(reversed))
