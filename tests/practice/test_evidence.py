"""The tutor says only what it has shown to be so. The answers are model-written."""

import pytest

from cardlab.practice import put_in_order, step_through
from cardlab_tutor.checker import mark
from cardlab_tutor.diagnosis.spare_cases import spare_cases
from cardlab_tutor.exercises.compiling import compile_key, defined
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.source.statements import remember
from cardlab_tutor.worksheets.survivors import gaps_in
from tests.practice.learner import checked
from tests.practice.teacher import exercise, loaded

SEARCH = """def find(items, wanted):
    for place in range(len(items)):
        if wanted <= items[place]:
            return place
    return len(items)"""
SORTED = "cases = ['[1, 4, 9], 3', '[2, 5], 7', '[3, 6, 8], 1']"


def lines(text):
    return "\n".join(text.split(" | "))


def teachers(answer, settings, code):
    (made,) = loaded(exercise(answer[4 : answer.index("(")], answer, settings)).exercise
    remember("<learner>", lines(code))
    run_cell(lines(code), names := {"__name__": "__main__"}, "<learner>")
    return mark(made, names[made.name], search=True)


def test_a_line_that_only_matches_a_mistakes_pattern_is_not_blamed():
    code = "def pontoon_points(r): |  if r == 1: |   return 11"
    code += " |  elif r > 10: |   return 10 |  return r"
    assert checked(lines(code), "pontoon_points").line == 2
    code = "def rank_is_court(r): |  if r == 11 or r == 12 or r == 13:"
    code += " |   return True |  else: |   return True"
    report = checked(lines(code), "rank_is_court")
    assert report.line == 5 and "`or`" not in report.message


def test_brackets_come_before_a_number_that_happens_to_pass():
    code = "def card_house_size(tents):\n  return tents*2 + tents-1 + tents-1*2"
    assert "(tents-1)*2" in checked(code, "card_house_size").repair


def test_the_line_where_it_stopped_is_not_taken_for_the_fault():
    code = "def second_card_down(hand): |  at = len(hand) / len(hand) |  return hand[at]"
    assert checked(lines(code), "second_card_down", search=False).line is None
    assert checked(lines(code), "second_card_down").line == 2


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("card = hand[0] |  return card", 2),
        ("card = hand[0] |  return hand", None),
        ("a, b = hand[0][0] |  print(a) |  return b", 2),
        ("hand = 0 |  a, b = hand |  return b", None),
    ],
)
def test_a_line_is_named_if_no_other_can_be_at_fault(body, line):
    code = lines(f"def second_card_down(hand): |  {body}")
    assert checked(code, "second_card_down", search=False).line == line


def test_one_missing_case_is_not_taken_for_three_wrong_numbers():
    code = "def best_streak_length(h): |  best = 1 |  now = 1 |  for i in range(1, len(h)):"
    code += " |   now = now + 1 if h[i][1] == h[i - 1][1] else 1 |   best = max(best, now)"
    assert "is empty" in checked(lines(f"{code} |  return best"), "best_streak_length").message


def test_a_repair_does_not_throw_the_learners_work_away():
    code = "def count_of_suit(hand, suit): |  count = 1 |  for card in hand:"
    code += " |   if card[0] == suit: |    count = count + 1 |  return count"
    assert checked(lines(code), "count_of_suit").repair.endswith("return count")
    code = "def count_of_suit(hand, suit): |  return hand.count(suit)"
    assert "str(" not in checked(lines(code), "count_of_suit").repair


def test_an_iterator_is_not_left_with_no_way_to_take_an_item():
    code = "def burn_and_turn(box, count): |  box.pop(0) |  return box[:count]"
    assert "`next(box)`" in checked(lines(code), "burn_and_turn").message


def test_a_number_in_words_is_not_told_to_take_quotes():
    report = checked("def cards_in_one_suit():\n  return thirteen", "cards_in_one_suit")
    assert "digits" in report.message and "quotes" not in report.message


def test_one_and_zero_are_not_true_and_false_in_the_book_alone():
    code = "def rank_is_ace(r): |  if r == 14: |   return 1 |  return 0"
    assert checked(lines(code), "rank_is_ace").mistake == "not-a-bool"
    assert teachers(
        "def odd(n):\n    return n % 2 == 1", "cases = ['1', '2']", "def odd(n): return n % 2"
    ).passed


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return 9", None),
        ("total = 9 |  return total", None),
        ("return 2 + 3 + 4", "worked-out"),
        ("total = 0 |  for n in [2, 3, 4]: |   total += n |  return total", "worked-out"),
    ],
)
def test_a_prediction_is_a_value(body, mistake):
    report = checked(lines(f"def predict_running_total(): |  {body}"), "predict_running_total")
    assert (report.passed, report.mistake) == (not mistake, mistake)


def test_a_method_that_is_defined_twice_is_named():
    code = "class TrickTally: |  def __init__(s, team): s.team, s.tricks = team, 0"
    code += " |  def win(s): s.tricks += 1 |  def win(s): pass"
    assert "`win` is defined twice" in checked(lines(code), "TrickTally", search=False).message


def test_spare_cases_keep_what_all_of_a_teachers_cases_have():
    spare = spare_cases(compile_key(loaded(exercise("find", SEARCH, SORTED)).exercise[0]))
    lists = [case.literals()[0] for case in spare]
    assert len(lists) > 20 and all(each and each == sorted(set(each)) for each in lists)


def test_a_repair_must_pass_cases_that_the_teacher_did_not_give():
    code = SEARCH.replace("<=", "<").replace("return len(items)", "return 0").replace("\n", " | ")
    run_cell(teachers(SEARCH, SORTED, code).repair, names := {})
    assert [names["find"]([2, 5, 7], each) for each in (2, 5, 6, 9)] == [0, 1, 2, 3]


def test_a_teacher_is_asked_about_a_wrong_answer_that_would_pass():
    first, *_ = map(str, gaps_in(loaded(exercise("find", SEARCH, SORTED))))
    assert "this wrong answer would pass" in first and "`if wanted < items[place]:`" in first
    case = first.rpartition("? ")[2]
    (mended,) = loaded(exercise("find", SEARCH, f"{SORTED[:-1]}, {case}]")).exercise
    assert not mark(mended, defined(mended, SEARCH.replace("<=", "<"))).passed


def test_no_changed_copy_of_a_teachers_answer_reaches_outside(tmp_path):
    (kept := tmp_path / "kept").touch()
    answer = (
        f"import os\ndef tidy(n):\n    if n > 99:\n        os.remove({str(kept)!r})\n    return n"
    )
    assert gaps_in(loaded(exercise("tidy", answer, "cases = ['1', '50']"))) == [] and kept.exists()


@pytest.mark.slow
def test_a_change_that_would_run_for_ever_in_one_line_does_not_hang_the_search():
    answer = "def tower(a, b):\n    return a + b + 7"
    code = "def tower(a, b): |  c = a ** b |  return sum(range(b)) + b ** b % a"
    assert not teachers(answer, "cases = ['99, 9', '80, 8']", code).passed


@pytest.mark.slow
def test_with_no_line_the_steps_open_where_the_result_goes_wrong():
    code = lines(
        "def out_shuffle(d): |  new = [] |  for c in d + d: |   new.append(c) |  return new"
    )
    assert checked(code, "out_shuffle", search=False).line is None
    run_cell(code, names := {"__name__": "__main__"}, "<answer>")
    stepper = step_through(names["out_shuffle"])
    assert 1 < stepper._slider.value < stepper._slider.max - 3


def test_a_puzzle_is_as_it_was_left():
    first = put_in_order("best_streak_length")
    first._move(1)
    again = put_in_order("best_streak_length")
    assert [each.description for each in again._slots] == [e.description for e in first._slots]


def test_a_loop_of_one_trip_is_never_offered_as_a_repair():
    report = checked("def cut(deck, at):\n    for card in deck:\n        return [card]", "cut")
    assert report.mistake == "returns-in-loop"
    assert "[deck]" not in (report.repair or "")
