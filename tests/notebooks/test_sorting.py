"""What the sorting page claims, and that its worksheet tells one method from another."""

import functools
import itertools

import nbformat
import pytest

from cardlab import shuffled_deck
from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from tools.refresh import ROOT

EXERCISES = Catalogue().exercises
SORTS = ["insertion_counted", "merge_sort_counted", "natural_merge_counted"]


@functools.cache
def page():
    names = {"__name__": "page"}
    for cell in nbformat.read(ROOT / "book" / "sorting.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names


def model(name):
    return defined(EXERCISES[name], EXERCISES[name].answer)


def passes(name, body):
    header = EXERCISES[name].answer.splitlines()[0]
    return mark(EXERCISES[name], defined(EXERCISES[name], f"{header}\n    {body}")).passed


@pytest.mark.parametrize(
    ("sort", "counted"),
    [("insertion_sort", "insertion_counted"), ("merge_sort", "merge_sort_counted")],
)
def test_the_page_and_the_worksheet_sort_stably_and_count_alike(sort, counted):
    sort, by_rank = page()[sort], page()["by_rank"]
    for size in range(53):
        hand = list(shuffled_deck(size)[:size])
        in_order = sorted(hand, key=by_rank)
        assert sort(hand) == in_order
        assert model(counted)(hand, by_rank) == (in_order, page()["comparisons"](sort, hand))


def test_the_race_goes_as_the_prose_says():
    slow, quick = (
        functools.partial(page()["average"], page()[sort])
        for sort in ("insertion_sort", "merge_sort")
    )
    assert slow(7) - quick(7) < 2
    assert round(slow(52) / slow(26)) == 4
    assert round(slow(52) / quick(52)) == 3
    assert quick(52) < 6 * 52
    assert slow(52) <= 700, "the top of the chart"


def test_binary_search_needs_four_looks_for_a_suit_and_six_for_a_deck():
    search, spades = page()["binary_search"], page()["spades"]
    turned = [search(spades, card.rank) for card in spades]
    assert [cards[-1] for cards in turned] == spades
    assert max(map(len, turned)) == 4
    looks = model("halving_looks")
    assert max(len(looks(range(52), wanted)) for wanted in range(-1, 53)) == 6
    assert len(looks(range(1_000_000), 1_000_000)) == 20


@pytest.mark.slow
@pytest.mark.parametrize(("name", "other"), list(itertools.permutations(SORTS, 2)))
def test_one_sort_does_not_pass_for_another(name, other):
    assert not mark(EXERCISES[name], model(other)).passed


@pytest.mark.parametrize("name", SORTS)
@pytest.mark.parametrize("count", ["0", "len(hand)", "max(len(hand) - 1, 0)"])
def test_sorted_with_a_made_up_count_does_not_pass(name, count):
    assert not passes(name, f"return sorted(hand, key=key), {count}")


@pytest.mark.parametrize(
    ("middle", "is_right"),
    [
        ("(low + high + 1) // 2", True),
        ("(low + high + len(looks) % 2) // 2", True),
        ("low", False),
        ("high", False),
        ("low + (high - low) // 3", False),
    ],
)
def test_a_search_may_take_either_middle_and_nothing_else(middle, is_right):
    exercise = EXERCISES["halving_looks"]
    code = exercise.answer.replace("(low + high) // 2", middle)
    assert mark(exercise, defined(exercise, code)).passed == is_right
