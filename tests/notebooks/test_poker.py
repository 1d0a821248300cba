"""The poker project: its model answers against known figures, and its cases against wrong ones."""

import ast
import copy
import random
import re
from collections import Counter
from itertools import combinations, combinations_with_replacement

import nbformat
import pytest

from cardlab import Card, new_deck
from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.runner.casekit import cards
from tests.notebooks.test_chapters import chapter
from tools.refresh import ROOT

SHEET = Catalogue().worksheets["poker"]
EXERCISES = {each.name: each for each in SHEET.exercise}
CATEGORY = EXERCISES["poker_category"]
DECK = [(int(rank), str(suit)) for rank, suit in new_deck()]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
# From mathproblems.info/prob62a.htm, with its royal flushes added to the straight flushes.
PUBLISHED = {
    "straight flush": 40,
    "four of a kind": 624,
    "full house": 3_744,
    "flush": 5_108,
    "straight": 10_200,
    "three of a kind": 54_912,
    "two pair": 123_552,
    "pair": 1_098_240,
    "high card": 1_302_540,
}


def model(name):
    return defined(EXERCISES[name], EXERCISES[name].answer)


def one_of_each_kind():
    """A hand for each of the 7,462 values that a hand can have, in a shuffled order."""
    rng = random.Random(0)
    for ranks in combinations_with_replacement(range(2, 15), 5):
        if len(set(ranks)) > 1:
            yield rng.sample(list(zip(ranks, SUITS * 2, strict=False)), 5)
        if len(set(ranks)) == 5:
            suit = rng.choice(SUITS)
            yield rng.sample([(rank, suit) for rank in ranks], 5)


@pytest.mark.slow
def test_all_the_hands_come_to_the_published_figures():
    counted = Counter(map(model("poker_category"), map(list, combinations(DECK, 5))))
    assert counted == PUBLISHED and counted.total() == 2_598_960


def test_the_pages_table_gives_those_figures():
    text = "\n".join(each.source for each in nbformat.read(ROOT / "book/poker.ipynb", 4).cells)
    rows = re.findall(r"^\| ([a-z ]+) \| ([\d,]+) \| ([\d,.]+) \|$", text.replace(",", ""), re.M)
    assert {name: int(count) for name, count, _ in rows} == PUBLISHED
    for _, count, share in rows:
        assert round(int(count) / 259.896, len(share.partition(".")[2])) == float(share)


def test_the_pages_sample_is_near_them_and_in_their_order():
    found = list(chapter("poker")["found"].values())
    expected = [count / 259.896 for count in reversed(PUBLISHED.values())][1:-1]
    assert found == sorted(found, reverse=True)
    assert all(abs(a - b) < 3 * b**0.5 for a, b in zip(found, expected, strict=True))


def test_with_three_cards_a_straight_is_rarer_than_a_flush():
    counted = Counter(map(chapter("poker")["three_category"], combinations(DECK, 3)))
    assert (counted["straight"], counted["flush"]) == (11 * 60, 4 * (286 - 11))


def test_scores_tell_apart_every_kind_of_hand():
    hands = sorted(one_of_each_kind(), key=(score := model("poker_score")))
    assert len({repr(score(hand)) for hand in hands}) == len(hands) == 7_462
    assert [sorted(rank for rank, _ in hands[place]) for place in (0, -10, -1)] == [
        [2, 3, 4, 5, 7],
        [2, 3, 4, 5, 14],
        [10, 11, 12, 13, 14],
    ]


@pytest.mark.slow
@pytest.mark.parametrize("category", [CATEGORY.answer, *CATEGORY.also_right], ids=range(3))
def test_the_showdown_is_chapter_fives_with_any_right_evaluator(category):
    names = {"check": lambda function: mark(EXERCISES[function.__name__], function)}
    by_sorting = category.replace("hand.sort(key=lambda card: card[0])", "hand.sort()")
    for code in [SHEET.setup, *(e.answer for e in SHEET.exercise), by_sorting, SHEET.closing_code]:
        exec(code, names)
    dealt = chapter("05-dealing")
    assert names["hands"] == dealt["hands"] == chapter("poker")["hands"]
    assert names["board"] == dealt["deck"][:5] == cards("AH 7S 9H 8S KD")
    assert [label for label in names["table"] if "WINS" in label] == ["player 4 WINS, pair"]


def test_the_evaluator_needs_no_other_exercise_and_takes_cards():
    names = {}
    exec(CATEGORY.answer, names)
    assert mark(CATEGORY, names["poker_category"]).passed
    assert names["poker_category"]([Card(*each) for each in cards("AS 2S 3S 4S 5H")]) == "straight"


def test_every_case_is_a_hand_that_could_be_dealt():
    for case in compile_key(CATEGORY).task.cases:
        hand = ast.literal_eval(case.arguments)
        assert len(hand) == len(set(hand) & set(DECK)) == 5, hand


STRAIGHT = "len(counts) == 5 and ranks[4] - ranks[0] == 4"
WHEEL, FLUSH = "ranks == [2, 3, 4, 5, 14]", "len(set(suits)) == 1"
WRONG = [
    *((FLUSH, f"{FLUSH} and suits[0] != {suit!r}") for suit in SUITS),
    *((FLUSH, f"len(set(suits[:{i}] + suits[{i + 1}:])) == 1") for i in range(5)),
    *((FLUSH, f"len({{s for r, s in hand if r != ranks[{i}]}}) == 1") for i in range(5)),
    (FLUSH, "len({suit in ('Hearts', 'Diamonds') for suit in suits}) == 1"),
    *((STRAIGHT, f"{STRAIGHT} and ranks[0] != {low}") for low in range(1, 11)),
    (STRAIGHT, "sum(ranks) == 5 * ranks[0] + 10"),
    (STRAIGHT, "sum(ranks) == 5 * ranks[2] and ranks[4] - ranks[0] == 4"),
    (STRAIGHT, "len(counts) >= 4 and ranks[4] - ranks[0] == 4"),
    (STRAIGHT, "len(counts) == 5 and ranks[3] - ranks[0] == 3"),
    (STRAIGHT, "len(counts) == 5 and ranks[4] - ranks[1] == 3"),
    (STRAIGHT, "ranks[4] - ranks[0] == len(counts) - 1"),
    (STRAIGHT, "len({b - a for a, b in zip(ranks, ranks[1:])}) == 1"),
    (WHEEL, "ranks[3:] == [5, 14]"),
    (WHEEL, "ranks[:4] == [2, 3, 4, 5]"),
    (WHEEL, "set(ranks) <= {2, 3, 4, 5, 14} and len(set(ranks)) > 3"),
    (WHEEL, "sum(ranks) == 28 and 14 in ranks"),
    (WHEEL, f"{WHEEL} and len(set(suits)) > 1"),
    ("is_straight and is_flush", "is_straight and is_flush and ranks[4] < 14"),
    ("counts == [2, 3]", "ranks[0] == ranks[2] and ranks[3] == ranks[4]"),
    ("counts == [2, 3]", "ranks[0] == ranks[1] and ranks[2] == ranks[4]"),
    ("counts == [1, 4]", "ranks[0] == ranks[3]"),
    ("counts == [1, 1, 3]", "ranks[0] == ranks[2] or ranks[2] == ranks[4]"),
    ("counts == [1, 2, 2]", "counts == [1, 2, 2] and ranks.count(ranks[2]) == 2"),
    ("counts == [1, 1, 1, 2]", "len(set(ranks[:4])) == 3"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("old", "new"), WRONG)
def test_a_plausible_wrong_evaluator_fails(old, new):
    assert not mark(CATEGORY, defined(CATEGORY, CATEGORY.answer.replace(old, new))).passed


@pytest.mark.slow
def test_the_faults_that_tests_must_catch_fail_as_answers_too():
    for fault in [fault for each in SHEET.exercise for fault in each.fault]:
        assert not mark(CATEGORY, defined(CATEGORY, fault.code)).passed, fault.id


def off_by_one(code):
    """The code with each of its numbers in turn made one more, and one less."""
    tree = ast.parse(code)
    for place, node in enumerate(ast.walk(tree)):
        for step in (1, -1) if type(getattr(node, "value", None)) is int else ():
            changed = copy.deepcopy(tree)
            list(ast.walk(changed))[place].value += step
            yield ast.unparse(changed)


@pytest.mark.slow
def test_a_slip_that_passes_is_right_on_every_kind_of_hand():
    hands, right = list(one_of_each_kind()), model("poker_category")
    for code in [*off_by_one(CATEGORY.also_right[0]), *off_by_one(CATEGORY.answer)]:
        if mark(CATEGORY, function := defined(CATEGORY, code)).passed:
            assert all(function(hand[:]) == right(hand) for hand in hands), code
