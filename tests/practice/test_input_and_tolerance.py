import pytest

from tests.practice.teacher import exercise, loaded, verdict

ADD = "def add():\n    print('Sum:', int(input('First? ')) + int(input('Second? ')))"
RUNS = "inputs = [['3', '4'], [10, -2]]\n"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print('Sum:', int(input()) + int(input('and ')))", "passes"),
        ("import sys; print('Sum:', sum(map(int, sys.stdin)))", "passes"),
        ("print('Sum:', input() + input())", "We typed:\n    3\n    4\n  It printed: Sum: 34"),
        ("print('Sum:', input())", "It read: 1 of those 2 lines"),
        ("input(), input(), input()", "asks for another line"),
        ("\n    while True:\n        try: input()\n        except: pass", "asks for another line"),
        ("print('Sum: 7')", "It should print: Sum: 8"),
    ],
)
def test_lines_are_typed(body, said):
    assert said in str(verdict(exercise("add", ADD, RUNS), add=f"def add(): {body}"))


def test_prompts_count_when_the_teacher_asks():
    text = exercise("add", ADD, RUNS + "compare_prompts = true")
    assert verdict(text, add=ADD.replace("? ", "?") + "\nadd()").passed
    report = verdict(text, add=ADD.replace("First", "1st"))
    assert report.mistake == "wrong-prompts" and "'First?'" in str(report)


def test_each_case_has_its_own_lines():
    times = "def f(n): return n * int(input())"
    text = exercise("f", times, "cases = ['2', '3']\ntyped = ['5', '7']")
    assert "f(3)\n  We typed: 7" in str(verdict(text, f="def f(n): return n * 5"))


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("", "calls input.*inputs = "),
        ("inputs = ['3', '4']", "all the lines of one run in one list"),
        ("cases = ['noon']", "needs quotes of its own"),
        ("inputs = '3'", "must be a list"),
        (RUNS + "cases = ['', '', '']", "3 cases and scripts, but inputs has lines for 2"),
        (RUNS + "tolerance = -1", "tolerance must be"),
    ],
)
def test_a_slip_is_named(more, said):
    with pytest.raises(ValueError, match=said):
        loaded(exercise("add", ADD, more))


@pytest.mark.parametrize(
    ("form", "more"),
    [
        ("return {}", ""),
        ("return {{'a': [('b', {})]}}", ""),
        ("return {{{}, 9.0}}", ""),
        ("return [9, {}]", "compare = 'any-order'"),
        ("print('Area 2:', {}, 'cm.')", ""),
        ("print(f'{{{}}}cm')", "compare = 'any-order'"),
    ],
)
def test_a_float_may_be_out_by_the_tolerance_and_no_more(form, more):
    def passes(value, setting):
        text = exercise("f", "def f(): " + form.format(3.0), f"{more}\n{setting}")
        return verdict(text, f="def f(): " + form.format(value)).passed

    values = [3, 3.01, 2.99, 3.011, -3.0]
    assert [passes(v, "tolerance = 0.01") for v in values] == [True, True, True, False, False]
    assert not passes(3.001, "")


def test_a_tolerance_leaves_whole_numbers_and_words_alone():
    text = exercise("f", "def f(): print('Player', 1, 'has', 2.5)", "tolerance = 1")
    for printed, passes in {"1 has 3": True, "2 has 2.5": False, "1 had 2.5": False}.items():
        assert verdict(text, f=f"def f(): print('Player {printed}')").passed == passes
