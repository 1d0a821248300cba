"""Model answers with one change that is wrong only on an unusual input. Each must still fail."""

import pytest

from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.pipeline import verdict_on

EXERCISES = Catalogue().exercises
CHANGES = [
    ("parse_rank", "range(2, 11)", "range(2, 12)"),
    ("parse_bridge_hand", "text.split", "text.replace(' ', '').split"),
    ("whist_tricks_won", "!= trumps:", "!= trumps and rank + 12 > best_rank:"),
    ("unshuffle_deck", "random.seed(seed)", "random.seed(seed or 1)"),
    ("bottom_cards", "return ", "return deck if count == len(deck) else "),
    ("play_round", "hands[1].pop(0)", "hands[1].pop()"),
    (
        "higher_or_lower_table",
        'state["place"] == len(ranks) - 1',
        'ranks[state["place"]] == ranks[-1]',
    ),
    ("kept_neighbours", "] == order", "] >= order"),
    ("give_matches", "== rank", ">= rank"),
    ("ask_for", "[0] == rank", "[0] >= rank"),
    ("poker_showdown", "poker_score(", "poker_tiebreak("),
    ("WhistCard", "and self.suit == other.suit", "and self.suit <= other.suit"),
    ("WhistHand", "return list(self)", "return self"),
    ("eights_trial", "while eights_result(game) is None", "while not eights_result(game)"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "old", "new"), CHANGES)
def test_it_fails(name, old, new):
    exercise = EXERCISES[name]
    assert old in exercise.answer
    assert (
        verdict_on(exercise, defined(exercise, exercise.answer.replace(old, new))).problem
        == "wrong"
    )
