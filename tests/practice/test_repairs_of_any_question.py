"""The search on questions that are not the book's. The answers are model-written."""

import pytest

from cardlab._guard.host import current_host
from cardlab_tutor.diagnosis.repair.trying import Trier
from tests.practice.teacher import checked_in, exercise

pytestmark = pytest.mark.slow

QUESTIONS = {
    "coins": (
        "def coins(pence):\n    return [pence // 50, pence % 50 // 5, pence % 5]",
        ["50", "5", "57", "9999", "4"],
    ),
    "wet_run": (
        "def wet_run(days):\n    run = 0\n    for day in days:\n        if day:\n"
        "            run += 1\n        else:\n            run = 0\n    return run",
        ["[1, 0, 1]", "[1, 1]", "[]", "[2, 0]", "[0, 3, 3, 0, 1, 4]"],
    ),
    "fare": ("def fare(stops):\n    return min(stops, 12) * 3", ["1", "9", "12", "40", "200"]),
    "owed": (
        "def owed(names, debts):\n    return sum(debts.get(name, 0) for name in names)",
        ["['a', 'b'], {'a': 2}", "['a'], {'a': 7}", "['c', 'd', 'c'], {'c': 1, 'e': 5}"],
    ),
    "no_debts": (
        "def no_debts(sums):\n    sums[:] = [max(each, 0) for each in sums]",
        ["[-1, 2]", "[3]", "[]", "[4, -5, -6]"],
    ),
    "squares": (
        "def squares(ns):\n    return sum(n * n for n in ns)",
        ["[1]", "[2, 3]", "[4, 1, 5]", "[7, 7]"],
    ),
    "oldest": (
        "def oldest(pets):\n    return sorted(pets, key=lambda pet: -pet[1])[0][0]",
        ["[('Zed', 2), ('Abe', 9)]", "[('Bo', 3)]", "[('Al', 1), ('Mo', 7), ('Ty', 4)]"],
    ),
    "running": (
        "def running(ns):\n    return [sum(ns[:at]) for at in range(len(ns) + 1)]",
        ["[1, 2]", "[]", "[5]", "[3, 3, 4]"],
    ),
    "odds": ("def odds(ns):\n    return [n for n in ns if n % 2]", ["[1, 2]", "[3, 5]", "[]"]),
    "coldest": (
        "def coldest(ts):\n    return ts.index(min(ts))",
        ["[3, -1, 2]", "[5]", "[7, 4, 9, 4]", "[-2, -8]", "[1, 6, 2, 0]"],
    ),
    "lucas": (
        "def lucas(n):\n    return round(1.6180339887**n) if n > 1 else 2 - n",
        ["0", "1", "2", "5", "9"],
    ),
}
# One to a line, with | between its lines. The line at fault ends in #.
SLIPS = """
def coins(p): |  a = b = 0 |  while p > 50: # |    a, p = a + 1, p - 50 |  while p > 5: # |    b, p = b + 1, p - 5 |  return [a, b, p]
def wet_run(d): |  n = 0 |  for x in d: |    if x > 0: |      n = n + 1 # |  return n
def fare(s): |  t = 0 |  for i in range(s): |    if i < 8: # |      t += 3 |  return t
def owed(names, debts): |  t = 0 |  for n in names: |    t += debts[n] # |  return t
def no_debts(sums): |  for s in sums: |    if s < 0: |      s = 0 #
def fare(s): |  t = min(s, 8) # |  return t * 360 // 120
def oldest(pets): |  best = max(pets) # |  return best[0]
def running(ns): |  t = [] # |  for n in ns: |    t.append(t[-1] + n) |  return t
def lucas(n): |  a, b = 2, 1 |  for _ in range(n): |    a = b # |    b = a + b |  return a
def coldest(ts): |  low = 0 # |  at = 0 |  for i, t in enumerate(ts): |    if t < low: |      low, at = t, i |  return at
def coldest(ts): |  low = ts[0] |  for t in ts: |    low = min(low, t) |  return low #
"""  # noqa: E501


def report_on(code):
    answer, cases = QUESTIONS[name := code[4 : code.index("(")]]
    text = exercise(name, f"{answer}\n", f"cases = {cases}", "Only 12 are paid for.")
    return checked_in(text, code, name)


@pytest.mark.parametrize("case", SLIPS.strip().splitlines())
def test_the_line_is_found_and_the_repair_passes(case):
    lines = case.split(" | ")
    report = report_on("\n".join(lines))
    assert report.line and lines[report.line - 1].endswith("#"), report
    assert report_on(report.repair).passed


def test_a_slip_that_is_made_twice_is_not_said_to_be_the_only_one():
    assert "more to mend" in report_on(SLIPS.split("\n")[1].replace(" | ", "\n")).message


def test_a_harmless_line_is_not_blamed_for_what_a_second_change_mends():
    report = report_on("def squares(ns):\n  same = ns\n  return sum(same) + 1")
    assert not report.passed and report.line in (None, 3), report


def test_yield_is_not_suggested_where_a_list_is_wanted():
    code = "def odds(ns):\n  kept = []\n  for n in ns:\n    if fits(kept):\n"
    code += "      kept += [n] * (n % 2)\n  return kept\n"
    report = report_on(code + "def fits(kept):\n  for each in kept:\n    return True")
    assert report.repair and "yield" not in report.repair, report


def test_a_number_too_long_to_write_does_not_end_the_search():
    report = report_on(
        "def odds(ns):\n  kept = [n for n in ns if n % 2]\n  return 1 << 20_000, kept"
    )
    assert report.line == 3 and report.repair, report


def test_two_lines_are_named_when_a_change_to_either_would_do():
    code = "def coins(p):\n  a = p // 50\n  b = p % 50 // 5\n  c = p % 5\n  return [a, b, c]"
    report = report_on(code.replace("a = p // 50", "c = p // 50").replace("c = p % 5", "a = p % 5"))
    assert report.line == 5, report
    code = "def fare(s):\n  paid = min(s, 12)\n  cost = paid * 3 + 0\n  return cost + 0 - 1"
    report = report_on(code)
    assert report.line is None and "line 3 and at line 4" in report.message, report
    assert report_on(report.repair).passed


def test_a_changed_argument_does_not_hide_another_fault():
    code = "def squares(ns):\n  t = 0\n  while ns:\n    n = ns.pop()\n    t += n * {}\n  return t"
    assert report_on(code.format("n")).line == 4
    report = report_on(code.format("n").replace("t = 0", "t = 1"))
    assert report.line == 2 and report_on(report.repair).passed, report


def test_a_line_is_put_in_above_a_statement_with_branches():
    code = "def wet_run(d):\n  if d[-1] == 0:\n    return 0\n  else:\n"
    report = report_on(code + "    return 1 + (wet_run(d[:-1]) if d[1:] else 0)")
    assert report.line == 2 and report_on(report.repair).passed, report


def test_with_no_repair_the_line_that_does_most_is_named_and_no_cause_is_given():
    code = "def coins(p):\n  a = p // 50\n  b = p % 50 // 5\n  c = p % 50 // 5 * 7 - 2\n"
    report = report_on(code + "  return [a, b, c]")
    assert (report.line, report.repair) == (4, None), report
    assert "No small change mends everything" in report.message


def test_no_line_is_named_on_evidence_that_there_was_no_time_to_confirm(monkeypatch):
    waits, confirm = [], Trier.breaks_nothing
    monkeypatch.setattr(Trier, "breaks_nothing", lambda *e: waits.append(1000) or confirm(*e))
    monkeypatch.setattr(current_host(), "clock", lambda: sum(waits))
    code = "def coins(p):\n  a = p // 50\n  b = p % 50 // 5\n  c = p % 50 // 5 * 7 - 2\n"
    report = report_on(code + "  return [a, b, c]")
    assert (len(waits), report.passed, report.line) == (1, False, None), report


def test_a_repair_that_goes_round_a_line_does_not_clear_it():
    """Its repair is a test above line 4, after which line 6 is never needed."""
    answer = "def change(coins, prices):\n    for price in prices:\n        if price <= coins:\n"
    answer += "            coins -= price\n    return coins\n"
    cases = ["10, [3, 4]", "10, [8, 5, 1]", "5, [9]", "7, [7, 2]", "20, [6, 30, 6]"]
    code = "def change(c, ps): |  left = c |  for p in ps: |    left = left - p"
    code += " |    if left < 0: |      left = 0 |  return left"
    text = "show_answers = true\n" + exercise("change", answer, f"cases = {cases}")
    report = checked_in(text, code.replace(" | ", "\n"), "change")
    assert report.line is None and "line 4 and at line 6" in report.message, report


def test_a_line_is_found_though_made_up_cases_break_the_prompts_promise():
    """Only one seat is ever free. With two, right answers differ."""
    answer = "def free(seats):\n    return seats.index(0) + 1\n"
    cases = ["[4, 0, 9]", "[0, 7, 5, 3]", "[6, 6, 1, 8, 0]", "[9, 3, 0, 7, 1, 4]"]
    code = "def free(s):\n  at = sum(i * (n == 0) for i, n in enumerate(s))\n  return at + 2"
    report = checked_in(exercise("free", answer, f"cases = {cases}"), code, "free")
    assert report.repair is None and "line 2 and at line 3" in report.message, report
    code = code.replace("== 0", "!= 0").replace("+ 2", "+ 1")
    report = checked_in(exercise("free", answer, f"cases = {cases}"), code, "free")
    assert (report.line, report.repair, report.mistake) == (2, None, "comparison"), report
    assert "more to mend" not in report.message


def test_of_two_repairs_to_one_line_the_shorter_is_given():
    assert "* 1" not in report_on("def fare(s):\n  n = min(s + 1, 12)\n  return n * 3").repair
