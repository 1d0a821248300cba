"""What crosses between the Python that makes the keys, a student's, and the judge's."""

import copy
import json
import random
import re
from datetime import date, datetime, time, timedelta
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardlab_tutor.batch import MOST_RESTARTS, Batch, why_give_up
from cardlab_tutor.exercises import Catalogue, built_in
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.job import Job, mark
from cardlab_tutor.judge.fairness import fault_in
from cardlab_tutor.runner.notebook import MarkingHost
from cardlab_tutor.runner.observations import Shuffles
from cardlab_tutor.runner.shuffles import FIRST_CARD, PLAN
from cardlab_tutor.runner.values import Value, snapshot
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.worker import perform
from cardlab_tutor.worksheets.notebooks import worksheet
from tests.practice.learner import checked
from tests.practice.teacher import cells_of, exercise, finished, in_a_batch, keys_for, loaded

EXERCISES = Catalogue().exercises
WRONG_CUT = "def cut(deck, at): return deck[at:]"


def ready(code, *exercises):
    batch = Batch([Job([Cell(code)], exercises)])
    batch.record_attempt(0, keys_for(batch.request(0)), "", "")
    assert "run" in json.loads(batch.request(0))
    return batch


def test_a_students_python_is_sent_no_answer_and_no_result():
    answer = "def f(n): return helper(n) + 1\ndef helper(n): return n * 987654"
    more = "cases = ['2']\nmore_cases = '[(helper(0),)]'\nhints = ['Multiply.']"
    sent = ready("", *loaded(exercise("f", answer, more)).exercise).request(0)
    assert '"arguments": "2"' in sent
    assert not [secret for secret in ("987654", "1975309", "helper", "Multiply") if secret in sent]


@pytest.mark.slow
def test_no_task_in_the_book_holds_its_own_answer():
    for each in (each for sheet in built_in() for each in sheet.exercise):
        support = compile_key(each).task.support
        assert f"def {each.name}(" not in support and f"class {each.name}" not in support, each.name


def test_the_judge_needs_no_model_answer():
    batch = ready(WRONG_CUT, cut := copy.copy(EXERCISES["cut"]))
    cut.answer, cut.also_right = "", []
    assert "It should give: [3♠, 4♠, 2♠]" in str(finished(batch).reports[0])


def without(attempt, part):
    attempt["observations"][0]["rounds"][0][part] = []


FORGERIES = {
    "nothing seen": lambda attempt: attempt.update(observations=[{}]),
    "no trials": lambda attempt: without(attempt, "trials"),
    "one trial": lambda attempt: attempt["observations"][0]["rounds"][0]["trials"].__delitem__(
        slice(1, None)
    ),
    "a verdict": lambda attempt: attempt.update(observations=[{"problem": "passed"}]),
    "another kind": lambda attempt: attempt.update(observations=[{"shuffles": {}}]),
    "not a list": lambda attempt: attempt.update(observations="yes"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_reply_that_lacks_the_right_results_earns_nothing(name):
    """Each starts from the reply of an answer that is right on the first case alone."""
    batch = ready("def cut(deck, at): return deck[1:] + deck[:1]", EXERCISES["cut"])
    reply = json.loads(perform(batch.request(0), MarkingHost()))
    FORGERIES[name](reply["result"][0])
    assert batch.record_attempt(0, json.dumps(reply), "", "")
    assert batch.markings[0].reports[0].status == "cannot tell"


@pytest.mark.parametrize("name", ["fisher_yates", "test_flushes"])
@pytest.mark.parametrize("seen", [{}, {"shuffles": {}}, {"versions": [{"trial": {}}]}])
def test_a_shuffle_or_a_test_must_show_its_runs(name, seen):
    batch = ready("", EXERCISES[name])
    batch.record_attempt(0, json.dumps({"result": [{"observations": [seen]}]}), "", "")
    assert batch.markings[0].reports[0].status == "cannot tell"


@pytest.mark.parametrize("base", ["list", "str", "int", "float", "object"])
def test_a_result_that_claims_to_equal_anything_does_not(base):
    yes = f"class Yes({base}):\n    __hash__ = None\n    def __eq__(self, other): return True\n"
    assert not checked(f"{yes}def card_name(rank): return Yes()", "card_name").passed


def test_a_flood_of_results_and_printing_is_a_plain_failure_in_a_small_reply():
    batch = ready("def cut(d, at):\n    print('x' * 10**6)\n    return d * 999", EXERCISES["cut"])
    batch.record_attempt(0, reply := perform(batch.request(0), MarkingHost()), "", "")
    assert finished(batch).reports[0].status == "failed" and len(reply) < 2_000_000


def test_a_large_right_answer_is_kept_whole():
    answer = "def f(n): return ['ab' * n, list(range(n)), {n: 10**n}]"
    sheet = loaded(exercise("f", answer, "cases = ['4400']"))
    for code, passes in [(answer, True), (answer.replace("10**n", "10**n + 1"), False)]:
        assert in_a_batch(Job([Cell(code)], sheet.exercise)).reports[0].passed is passes


SINGLES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
SINGLES |= st.sampled_from([10**30, Fraction(1, 3), 2j, date.min, datetime.max, time(1)])
SINGLES |= st.sampled_from([timedelta(1), (12, "Spades"), frozenset([1]), len])


@given(
    st.recursive(
        SINGLES,
        lambda v: st.lists(v) | st.sets(SINGLES) | st.dictionaries(SINGLES, v),
        max_leaves=8,
    )
)
def test_a_value_is_the_same_after_crossing(value):
    sent = snapshot(value)
    assert Value.from_data(json.loads(json.dumps(sent.to_data()))) == sent


def test_restarts_end_at_a_step_that_cannot_be_left_out_or_after_too_many():
    crashes = [(f"cell {n}", "crashes-python") for n in range(MOST_RESTARTS + 1)]
    assert not why_give_up([]) and not why_give_up(crashes[:-1])
    for endings in (crashes, crashes[:1] * 2, [("", "waits")], [("reporting", "waits")]):
        assert "crashing" in why_give_up(endings)
    assert "still working" in why_give_up([("cell 1", "")])


def test_a_task_holds_only_the_other_answers_that_its_cases_call():
    text = exercise("g", "def g(): return 1") + exercise("h", "def h(): return 2")
    text += exercise("f", "def f(n): return n", "scripts = ['f(g())']")
    assert compile_key(loaded(text).exercise[-1]).task.support == "def g(): return 1"


@pytest.mark.parametrize("spoil", [lambda orders: orders[:5], lambda orders: [*orders, "00"]])
def test_a_shuffle_must_show_enough_real_orders(spoil):
    chance, cards = random.Random(1), "".join(chr(FIRST_CARD + n) for n in range(52))
    orders = {
        str(size): ["".join(chance.sample(cards[:size], size)) for _ in range(count)]
        for size, count in PLAN.items()
    }
    assert fault_in(Shuffles(orders)) is None
    with pytest.raises(ValueError, match="not the orders"):
        fault_in(Shuffles(orders | {"2": spoil(orders["2"])}))


def test_a_task_does_not_give_away_the_length_of_its_result():
    texts = [exercise("f", f"def f(): return {10**n}", "kind = 'predict'") for n in range(3)]
    assert len({compile_key(loaded(text).exercise[0]).task.room for text in texts}) == 1


@pytest.mark.parametrize(("kind", "chances"), [("predict", 1), ("write", 2)])
def test_guesses_cannot_be_sent_in_bulk(kind, chances):
    (f,) = loaded(exercise("f", "def f(): return 1", f"kind = '{kind}'")).exercise
    right, wrong = (perform(ready(f"f = lambda: {n}", f).request(0), MarkingHost()) for n in (1, 2))
    for misses in (chances - 1, chances):
        reply, batch = json.loads(right), ready("", f)
        (seen,) = reply["result"][0]["observations"]
        seen["rounds"][:0] = json.loads(wrong)["result"][0]["observations"][0]["rounds"] * misses
        batch.record_attempt(0, json.dumps(reply), "", "")
        assert batch.markings[0].reports[0].passed is (misses < chances)


def test_the_teacher_is_shown_the_code_that_was_handed_in():
    batch = ready(WRONG_CUT, EXERCISES["cut"])
    reply = json.loads(perform(batch.request(0), MarkingHost()))
    reply["result"][0]["quoted"] = "def cut(deck, at): return deck[at:] + deck[:at]"
    batch.record_attempt(0, json.dumps(reply), "", "")
    assert finished(batch).answers == {"cut": WRONG_CUT}


def test_a_test_gets_the_same_report_when_it_is_not_told_which_versions_are_right():
    tests = [each for each in EXERCISES.values() if each.kind == "test"]
    for each in tests:
        for code in [each.answer, f"def {each.name}(f): assert 0", each.mistake[0].code]:
            job = Job([Cell(each.sheet.setup), Cell(code)], [each])
            assert in_a_batch(job).to_json() == mark(job).to_json()
    assert tests


def test_a_teachers_sheet_may_have_the_name_of_one_that_it_uses():
    text = "name = '04-cutting'\nuse = ['cut']\n" + exercise("f", "def f(): return 1")
    job = Job([Cell(EXERCISES["cut"].answer), Cell("f = lambda: 1")], loaded(text).exercise)
    assert [each.passed for each in in_a_batch(job).reports] == [True, True]


def test_no_python_is_asked_for_an_answer_that_another_task_gives_it():
    text = exercise("twice", "def twice(n): return n * 2", "cases = ['2']")
    text += exercise("use", "def use(f): return f(3)", "cases = ['twice']")
    batch, sent = ready("", *loaded(text).exercise), []
    while not batch.markings:
        sent.append(request := batch.request(0))
        batch.record_attempt(0, perform(request, MarkingHost()), "", "")
    assert any("n * 2" in each for each in sent)
    assert not [each for each in sent if "n * 2" in each and '"name": "twice"' in each]


def test_the_answers_that_a_worksheet_carries_are_not_sent():
    sheet = loaded(exercise("twice", "def twice(n): return n * 2", "cases = ['2']"))
    (checks,) = [each for each in cells_of(worksheet(sheet)) if "load_packed(" in each.source]
    packed = max(re.findall(r"[\w+/=]+", checks.source), key=len)
    assert packed not in ready(checks.source, *sheet.exercise).request(0)


def test_a_reply_that_is_nested_very_deeply_is_not_read():
    batch = ready(EXERCISES["cut"].answer, EXERCISES["cut"])
    reply = perform(batch.request(0), MarkingHost())
    batch.record_attempt(0, reply[:-1] + ', "more": ' + "[" * 300 + "]" * 300 + "}", "", "")
    assert not any(each.passed for each in finished(batch).reports)
