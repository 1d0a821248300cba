"""The Blackjack page's claims, and the program that its worksheet builds."""

import functools
import random
from collections import Counter
from itertools import combinations_with_replacement, product

import nbformat
import pytest

from cardlab import shuffled_deck
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from tests.notebooks.test_chapters import chapter
from tests.widget_user import control, press
from tools.refresh import ROOT

EXERCISES = Catalogue().exercises


def answer(name):
    return defined(EXERCISES[name], EXERCISES[name].answer)


def best_total(ranks):
    """By trying every value of every ace."""
    totals = [*map(sum, product(*([1, 11] if r == 14 else [min(r, 10)] for r in ranks)))]
    return max((total for total in totals if total <= 21), default=min(totals))


@pytest.mark.slow
def test_both_ways_of_counting_are_right_for_every_hand_of_up_to_five_cards():
    add_card, blackjack_total = chapter("blackjack")["add_card"], answer("blackjack_total")
    for size in range(6):
        for ranks in combinations_with_replacement(range(2, 15), size):
            assert blackjack_total([(rank, "Clubs") for rank in ranks]) == best_total(ranks)
            for order in (ranks, ranks[::-1]):
                total, soft = 0, False
                for rank in order:
                    total, soft = add_card(total, soft, rank)
                assert total == best_total(ranks)


@functools.cache
def exact_share(mine, dealers, hits):
    """Every way that the cards can fall, weighted by its chance. Tens stand for courts."""
    if best_total(mine) > 21:
        return 0
    if not hits and (theirs := best_total(dealers)) >= 17:
        return 0.5 if best_total(mine) == theirs else not best_total(mine) < theirs <= 21
    left = Counter([*range(2, 10), 10, 10, 10, 10, 14] * 4) - Counter(mine + dealers)
    shares = (
        count * exact_share(*((*mine, rank), dealers) if hits else (mine, (*dealers, rank)), False)
        for rank, count in left.items()
    )
    return sum(shares) / left.total()


@pytest.mark.parametrize("showing", [6, 7])
@pytest.mark.parametrize("move", ["hit", "stand"])
def test_the_simulation_is_within_its_margin_of_the_exact_share(showing, move):
    found = chapter("blackjack")["choices"][f"{showing}: {move}"]
    assert found == pytest.approx(exact_share((10, 6), (showing,), move == "hit"), abs=0.01)


def test_what_the_page_says_of_its_charts():
    page = chapter("blackjack")
    shares, choices, margin = page["shares"], page["choices"], 5000**-0.5
    level = [shares[limit] for limit in range(12, 19)]
    assert max(level) - min(level) < 2 * margin and max(level) + margin < 0.5
    assert shares[20] < shares[19] < max(level) - 2 * margin
    assert choices["6: stand"] - choices["6: hit"] > 0.04
    assert choices["7: hit"] - choices["7: stand"] > 0.04
    assert abs(exact_share((10, 6), (10,), True) - exact_share((10, 6), (10,), False)) < 0.02


def test_the_question_is_asked_until_the_answer_is_good(monkeypatch):
    typed = iter(["three", "0", "2.5", "", "11", " 10 "])
    monkeypatch.setattr("builtins.input", lambda prompt: next(typed))
    assert chapter("blackjack")["ask_how_many"]() == 10


def test_the_cells_that_use_files_can_be_run_again_in_any_order(capsys):
    cells = {c.id: c.source for c in nbformat.read(ROOT / "book/blackjack.ipynb", 4).cells}
    names, seen = dict(chapter("blackjack")), set()
    capsys.readouterr()
    for id in random.Random(0).choices(["write-and-read", "write-twice", "three-files"], k=30):
        exec(cells[id], names)
        seen.add((id, names["text"] if id == "write-and-read" else capsys.readouterr().out))
    assert len(seen) == 3 and ROOT not in names["path"].parents


@pytest.mark.slow
def test_the_keyboard_and_the_buttons_play_the_same_game(monkeypatch):
    monkeypatch.setattr("builtins.display", print, raising=False)
    for seed in range(40):
        deck, moves = list(shuffled_deck(seed)), iter(["h", "s"])
        monkeypatch.setattr("builtins.input", lambda prompt, moves=moves: next(moves))
        table = answer("blackjack_table")(deck.copy())
        if table.children[1].value != "You have 21":
            press(table, "Hit")
        if not control(table, "Stand").disabled:
            press(table, "Stand")
        assert table.children[1].value == f"Game {answer('blackjack_round')(deck)}"


def test_the_program_is_of_a_projects_length():
    answers = [each.answer for each in EXERCISES["blackjack_total"].sheet.exercise]
    assert 60 <= len("\n\n".join(answers).splitlines()) <= 150
