"""Model answers with one change that is wrong only on an unusual input. Each must still fail."""

import pytest

from cardlab_tutor.diagnosis.spare_cases import spare_cases
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.worksheets.survivors import survivors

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
    ("WhistCard", "return f", "self.rank = letters.get(self.rank, self.rank)\n        return f"),
    ("is_set", "len(set([rank for rank, suit in cards])) == 1", "cards[0][0] == cards[-1][0]"),
    ("is_set", "in cards]", "in cards[:3]]"),
    ("is_set", "in cards]", "in cards[1:]]"),
    ("is_run", "ranks[-1] - ranks[0] == len(ranks) - 1", "ranks[2] - ranks[0] == 2"),
    ("is_run", "len(cards) < 3", "len(cards) not in (3, 4)"),
    ("may_knock", "deadwood <= 10", "int(deadwood <= 10)"),
    ("best_five", "key=poker_score", "key=lambda f: (poker_score(f)[0], sum(r for r, s in f))"),
    ("best_five", "key=poker_score", "key=lambda five: poker_score(five)[0]"),
    *(
        ("poker_showdown", "poker_score(best", f"(lambda five: (poker_score(five)[0], {tie}))(best")
        for tie in (
            "sum(poker_tiebreak(five))",
            "sorted(poker_tiebreak(five))[::-1]",
            "sorted(poker_tiebreak(five))",
            "poker_tiebreak(five)[0]",
            "poker_tiebreak(five)[:4]",
        )
    ),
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


WRITTEN = {
    name: each for name, each in EXERCISES.items() if each.kind in ("write", "mend", "program")
}
# Their cases are all that there can be, or they are judged by sampling, or on fixed files.
COMPLETE = {"is_red", "make_deck", "card_name", "short_name", "higher_name", "rank_is_ace"}
COMPLETE |= {"rank_is_court", "pontoon_points", "cards_in_one_suit", "one_shot_button"}
COMPLETE |= {"shuffled_copy", "fisher_yates", "league_table"}


def test_every_exercise_has_random_cases_unless_it_has_them_all():
    assert {name for name, each in WRITTEN.items() if not each.random_case} == COMPLETE


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in WRITTEN if name not in COMPLETE])
def test_no_mutant_passes_that_another_valid_case_would_catch(name):
    key = compile_key(EXERCISES[name])
    assert [(e.code, e.case.text) for e in survivors(key, spare_cases(key, 100), 10**9)] == []
