"""`require` and `forbid`."""

import pytest

from cardlab_tutor.worksheets.rules import rule
from tests.practice.teacher import checked_in, example, exercise, loaded, program, verdict

HIGHEST = example("rules")
BY_HALVES = """def highest(ranks):
    if len(ranks) == 1:
        return ranks[0]
    {}
"""
LARGER = "a, b = highest(ranks[:1]), highest(ranks[1:])\n    return a if a > b else b"


@pytest.mark.parametrize(
    "code",
    [
        BY_HALVES.format(LARGER),
        BY_HALVES.format("max = highest(ranks[1:])\n    return [max, ranks[0]][ranks[0] > max]"),
        "def max(a, b):\n    return a if a > b else b\n"
        + BY_HALVES.format("return max(ranks[0], highest(ranks[1:]))  # not sorted(ranks)"),
        "def highest(ranks):\n    def go(i, max):\n        if i == len(ranks):\n"
        "            return max\n"
        "        return go(i + 1, ranks[i] if ranks[i] > max else max)\n    return go(0, 0)",
        "highest = lambda r: r[0] if not r[1:] else (b if (b := highest(r[1:])) > r[0] else r[0])",
        BY_HALVES.format(LARGER) + "print(highest([1, 2]) == max([1, 2]))",
    ],
)  # fmt: skip
def test_these_keep_to_the_rules(code):
    assert verdict(HIGHEST, highest=code).passed


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (BY_HALVES.format("return max(ranks[0], highest(ranks[1:]))"), 4),
        ("big = max\n" + BY_HALVES.format("return big(ranks[0], highest(ranks[1:]))"), 5),
        (BY_HALVES.format("import builtins as b\n    return b.max(map(highest, zip(ranks)))"), 5),
        ("def top(r):\n    return sorted(r)[-1]\n"
         + BY_HALVES.format("return top([ranks[0], highest(ranks[1:])])"), 2),
        (BY_HALVES.format("r = [ranks[0], highest(ranks[1:])]\n    r.sort()\n    return r[1]"), 5),
        ("def highest(ranks):\n    return -min(-r for r in ranks)", None),
        ("def highest(ranks):\n    return -min(-r for r in ranks) if ranks else highest(0)", None),
    ],
)  # fmt: skip
def test_these_do_not(code, line):
    assert verdict(HIGHEST, highest=code).mistake == "breaks-a-rule"
    report = checked_in(HIGHEST, code)
    assert (report.mistake, report.line) == ("breaks-a-rule", line)


def test_a_crash_is_explained_before_a_rule_that_it_never_reached():
    report = verdict(HIGHEST, highest=BY_HALVES.format("return highest(rank[1:])"))
    assert report.mistake == "unknown-name"


def test_no_repair_breaks_a_rule():
    report = checked_in(HIGHEST, BY_HALVES.format("return min(ranks[0], highest(ranks[1:]))"))
    assert "max" not in (report.repair or "")


LOOPS = {
    "for": "t = 0\nfor n in range(4):\n    t += n\nprint(t)",
    "while": "t = n = 0\nwhile n < 4:\n    t += n\n    n += 1\nprint(t)",
    "comprehension": "print(sum([n for n in range(4)]))",
    "none": "print(sum(range(4)))",
    "never run": "def unused():\n    for n in range(4):\n        pass\nprint(6)",
}


@pytest.mark.parametrize(
    ("setting", "model", "passing"),
    [
        ("require = ['for']", "for", ["for"]),
        ("require = 'while'", "while", ["while"]),
        ("require = ['loop']", "for", ["for", "while"]),
        ("require = ['comprehension']", "comprehension", ["comprehension"]),
        ("require = ['sum']", "none", ["comprehension", "none"]),
        ("forbid = ['while']", "for", ["for", "comprehension", "none", "never run"]),
        ("forbid = ['loop']", "none", ["none"]),
        ("forbid = ['loop']", "comprehension", ["comprehension", "none"]),
    ],
)
def test_constructs_in_a_program(setting, model, passing):
    text = program("p", LOOPS[model], setting)
    assert [name for name, code in LOOPS.items() if verdict(text, p=code).passed] == passing


@pytest.mark.parametrize(
    ("code", "passes"),
    [
        ("a = int(input())\nif a > 2:\n    max = a\nelse:\n    max = 2\nprint(max)", True),
        ("max = max(2, int(input()))\nprint(max)", False),
        ("from math import sqrt as s\nprint(3 if s(int(input())) > 1 else 2)", False),
        ("import math as m\nprint(3 if m.sqrt(int(input())) > 1 else 2)", False),
        ("from math import *\nprint(3 if sqrt(int(input())) > 1 else 2)", False),
        ("import math\nsqrt = int(input()) ** 0.5\nprint(3 if math.ceil(sqrt) > 1 else 2)", True),
    ],
)
def test_names_in_a_program(code, passes):
    answer = "a = int(input())\nprint(a if a > 2 else 2)"
    text = program("p", answer, "inputs = [1, 3]\nforbid = ['max', 'math.sqrt']")
    assert verdict(text, p=code).passed is passes


def test_recursion_can_be_forbidden():
    text = exercise("f", "def f(n):\n    return n", "cases = ['2']\nforbid = ['recursion']")
    assert not verdict(text, f="def f(n):\n    return n and 1 + f(n - 1)")
    assert verdict(text, f="def f(n):\n    return sum(sum(1 for _ in 'a') for _ in range(n))")


def test_each_rule_is_stated_under_the_prompt():
    said = rule(loaded(HIGHEST).exercise[0])
    assert "must use recursion" in said and "`max` or `sorted` or the method `.sort`" in said
