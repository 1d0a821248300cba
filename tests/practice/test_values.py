"""A list of cards is copied, spelt and stored by a quicker way, which must change nothing."""

import json
from unittest.mock import patch

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardlab import Card
from cardlab_tutor.runner import casekit, values
from cardlab_tutor.runner.values import Value, snapshot

SUITS = st.sampled_from(["Clubs", "Spades"])
PAIRS = st.tuples(st.integers(2, 14), SUITS)
NEARLY = st.sampled_from([(2.0, "Clubs"), (15, "Clubs"), (2, "Clubs", 2), [2, "Clubs"], (2, []), 2])
KINDS = [PAIRS, PAIRS.map(casekit.Pair), PAIRS.map(lambda pair: Card(*pair))]
ROWS = st.one_of(*(st.lists(kind, max_size=70) for kind in KINDS))
SPOILT = st.builds(lambda row, odd: [*row, odd], ROWS, NEARLY)
VALUES = ROWS | SPOILT | st.lists(ROWS | SPOILT, max_size=3)


@given(VALUES, st.sampled_from([20, 25, 26, 5000]))
@example([(3, "Clubs"), (2.0, "Clubs")], 5000)
def test_a_snapshot_is_as_it_would_be_card_by_card(value, room):
    quick = snapshot(value, room=room)
    with patch.object(values, "spelt_cards", lambda _: []):
        slow = snapshot(value, room=room)
    assert repr(quick) == repr(slow)
    assert repr(Value.from_data(json.loads(json.dumps(quick.to_data())))) == repr(slow)


@given(VALUES, st.booleans())
def test_so_is_a_cases_copy(value, named):
    def shape(copy):
        return [(type(each), each, [each is other for other in copy]) for each in copy]

    quick = casekit.fresh(value := value * 2, named)
    with patch.object(casekit, "spelt_cards", lambda _: []):
        assert shape(quick) == shape(casekit.fresh(value, named))
    assert quick is not value


def test_a_pair_that_gives_other_items_is_not_read_the_quick_way():
    class Odd(tuple):
        def __iter__(self):
            return iter([3, "Clubs"])

    assert values.spelt_cards([(2, "Clubs")]) and not values.spelt_cards([Odd((2, "Clubs"))])


def test_cards_that_were_stored_one_by_one_are_read():
    assert Value.from_data([[{"tuple": [14, "Spades"]}], "[A♠]"]) == snapshot([(14, "Spades")])


@pytest.mark.parametrize("stored", ["A♠ 1♠", 7, ["A♠"]])
def test_a_stranger_can_store_only_real_cards(stored):
    with pytest.raises((LookupError, AttributeError)):
        Value.from_data([{"cards": stored}, ""])
