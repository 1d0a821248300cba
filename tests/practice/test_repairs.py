"""The line at fault, and the repair behind it. The answers are model-written and model-labelled."""

import re

import pytest

from cardlab._guard.host import current_host
from cardlab._guard.watch import Halt
from cardlab.practice import check, hint
from cardlab_tutor import checker
from cardlab_tutor.diagnosis.pasting import script_of
from cardlab_tutor.diagnosis.repair.bench import Bench, RepairGuard
from cardlab_tutor.diagnosis.repair.editing import lines_changed
from cardlab_tutor.diagnosis.repair.trying import Trier
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.job import Job, mark
from cardlab_tutor.pipeline import verdict_on
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.source.statements import remember
from cardlab_tutor.worksheets.worked import worked_call
from tests.practice.learner import check_among, checked
from tests.practice.teacher import checked_in, exercise, verdict

EXERCISES = Catalogue().exercises
# One to a line, with | between its lines. The line at fault ends in #.
SLIPS = """
def is_red(c): |  return c[1] == 'Hearts' or 'Diamonds' #
def is_red(c): |  if c[1] in ('Hearts', 'Diamonds'): |    return True |  return 'False' #
def sweep(table, won): |  won.extend(table) |  table.clear #
def cut(d, at): |  new = d[at:] |  new = new.extend(d[:at]) # |  return new
def cut(d, at): |  é = '♠'; top = d[: at + 1] # |  return d[at:] + top
def count_stayed(o): |  n = 0 |  for i, c in enumerate(o): |    if i == c: |      n =+ 1 # |  return n
def count_stayed(o): |  n = 0 |  for i, c in enumerate(o): |    n += i == c |    return n #
def middle_length(xs): |  sorted(xs) # |  return xs[len(xs) // 2]
def bottom_cards(d, n): |  last = d[len(d) - n :] #
def top(d, n): |  return d[: n - 1] # | def cut(d, at): |  return d[at:] + top(d, at)
RED = ['Hearts', 'diamonds'] # | def is_red(c): |  return c[1] in RED
def sweep(table, won): |  for c in table: # |    won.append(c) |    table.remove(c)
def whole_suit(s): |  d = [] |  for r in range(2, 14): # |    d.append((r, s)) |  return d
def cut(d, at): |  new = d[at:] |  new.extend(d[:at]) |  return new.copy #
def take_cards(d, n): |  top = d[:n] |  d = d[n:] # |  print(top) #
def fisher_yates(d): |  for i in range(2, len(d)): # |    j = random.randint(0, i) |    d[i], d[j] = d[j], d[i]
def pontoon_points(r): |  if r == 14: |    p = 11 |  if r > 10: # |    p = 10 |  if r < 11: |    p = r |  return p
def pontoon_points(r): |  if r > 13: |    p = 11 |  if r in (11, 12, 13): # |    p = 10 |  else: |    p = r |  return p
def cards_above_ace(pile): |  n = 0 |  for c in pile: |    n += 1 # |    if c[0] == 14: |      return n
def count_of_suit(h, suit): |  n = 0 |  for c in h: |    if c[1] == 'suit': # |      n += 1 |  return n
def count_of_suit(h, s): |  n = 0 |  for c in h: |    if c[1] == s: |      n += 1 |    else: |      return 0 # |  return n
def beats_with_trumps(a, s, b, t): |  if s == t: |    if a > b: # |      return True |  elif s == 'Spades': |    return True |  else: |    return False
def hand_for_seat(d, i, n): |  h = [] |  while i < len(d): # |    h.append(d[i]) |  return h
"""  # noqa: E501
WRONG_CUT = "def cut(deck, at):\n    return deck[at:] + deck[: at + 1]  # <b>"


def run(names, filename, code):
    remember(filename, code)
    exec(compile(code, filename, "exec"), names)
    return names


@pytest.mark.slow
@pytest.mark.parametrize("case", SLIPS.strip().splitlines())
def test_the_line_is_found_and_the_repair_passes(case):
    lines, name = case.split(" | "), re.findall(r"def (\w+)", case)[-1]
    report = checked(code := "\n".join(lines), name)
    assert lines[report.line - 1].endswith("#"), report
    assert report.mistake and not report.passed
    assert checked(report.repair, name).passed
    assert 1 <= lines_changed(code, report.repair) <= 4


def test_a_line_is_not_blamed_if_a_case_that_the_search_left_out_needs_it():
    code = "def kind(n):\n    is_odd = n & 1\n    if is_odd{}:\n        return 'A'\n    return 'B'"
    numbers = [4001, 4003, 4005, *range(5000, 5014, 2), 31**3, *range(6000, 6040, 2)]
    answer = code.format(" and round(n ** (1 / 3)) ** 3 == n")
    text = exercise("kind", f"{answer}\n", f"cases = {[str(each) for each in numbers]}")
    report = checked_in(text, code.format(""), "kind")
    assert not report.passed and report.line in (None, 3), report


def test_no_repair_rests_on_variables_that_the_check_has_changed():
    code = "seen = []\ndef cut(d, at):\n  seen.append(1)\n  if len(seen) > 45:\n    raise OSError\n"
    report = checked(code + "  return d[at:] + d[: at + 1]", "cut")
    assert report.repair is None


def test_the_repair_is_shown_only_after_the_last_hint():
    report, mended = checked(WRONG_CUT, "cut"), "deck[: at]"
    assert mended in report.repair and mended not in str(report)
    page = report._repr_html_()
    assert page.index("Hint 3") < page.index(mended) < page.index("Still stuck")
    assert 'data-line="2"' in page and "# <b>" not in page
    assert mended not in str(hint("cut", 3)) and mended in str(hint("cut", 4))
    checked(report.repair, "cut")
    assert mended not in str(hint("cut", 4))


@pytest.mark.parametrize(
    ("code", "name", "cited"),
    [
        ("def is_red(c):\n  return 'False'", "is_red", "`or`"),
        ("def is_red(c):\n  return True", "is_red", "`or`"),
        ("def sweep(table, won):\n  won.extend(table)\n  table.clear", "sweep", "ssigning"),
        ("def sweep(table, won):\n  table.clear()", "sweep", "ssigning"),
    ],
)
def test_no_code_is_cited_that_was_not_written(code, name, cited):
    assert cited not in checked(code, name).message


def test_code_is_cited_where_it_is_found():
    report = checked("def sweep(table, won):\n  won += table\n  table = []", "sweep")
    assert "Assigning to `table`" in report.message and report.line == 3


def test_with_no_repair_it_says_only_what_can_be_seen():
    report = checked("def out_shuffle(d):\n  a = d[::2]\n  return a + d[1::2]", "out_shuffle")
    assert (report.mistake, report.line, report.repair) == ("wrong-order", None, None)


def test_an_unwritten_helper_is_named():
    report = checked("def missing_cards(c):\n  return set(make_deck()) - set(c)", "missing_cards")
    assert (report.mistake, report.line) == ("unwritten-helper", 2)


def test_a_helper_in_another_cell_is_not_given_a_line_in_this_one():
    names = run({"__name__": "__main__"}, "<one>", "\n\ndef top(d, n):\n  return d[: n + 1]")
    helper = names["top"]
    report = check(run(names, "<two>", "def cut(d, at):\n  return d[at:] + top(d, at)")["cut"])
    assert "line 4 of the cell that defines `top`" in report.message
    assert (report.line, report.repair, names["top"]) == (None, None, helper)


def test_an_answer_that_must_work_in_place_is_not_told_to_make_a_copy():
    right = "def fill(hand, n):\n    while len(hand) < n: hand.append(0)"
    text = exercise("fill", right, "cases = ['[], 1', '[1], 1']\narguments = 'like-answer'")
    report = verdict(text, fill="def fill(hand, n):\n    hand.append(0)")
    assert report.mistake == "changes-too-much" and "copy" not in report.message


@pytest.mark.parametrize("holder", ["[@]", "(1, @)", "{1: @}"])
def test_a_change_that_puts_a_list_inside_itself_is_halted_before_it_is_compared(holder):
    lines = [f"{name}.append({holder.replace('@', name)})" for name in "ab"]
    code = "\n    ".join(["def f(a, b):", *lines, "return a == b"])
    with pytest.raises(Halt):
        RepairGuard([], 1000).call(run({"__name__": "__main__"}, "<f>", code)["f"], [], [])
    deep = run({"__name__": "__main__"}, "<f>", "def f(a):\n    return a == [[[[1]]]]")["f"]
    assert RepairGuard([], 1000).call(deep, [[[[1]]]])


@pytest.mark.parametrize(
    "body",
    [
        "d = {}\n    for _ in range(12):\n        d[str(d)] = 1",
        "s = 'ab'\n    for _ in range(5):\n        s = s.replace('a', s * 3)",
        "return [n] + f(n - 1) * 100 if n else []",
    ],
)
def test_a_change_whose_values_keep_growing_is_halted(body):
    with pytest.raises(Halt):
        RepairGuard([], 1000).call(
            run({"__name__": "__main__"}, "<f>", f"def f(n):\n    {body}")["f"], 4
        )


def test_a_check_that_has_been_slow_already_gets_only_the_quick_search(monkeypatch):
    code = "def cut(d, at):\n  a = d[at:]\n  b = d[:at - 1]\n  return a + a"
    assert checked(code, "cut").repair
    waits = []
    monkeypatch.setattr(
        checker, "verdict_on", lambda *given: waits.append(1000) or verdict_on(*given)
    )
    monkeypatch.setattr(current_host(), "clock", lambda: sum(waits))
    assert checked(code, "cut").repair is None


def test_a_repair_that_cannot_be_confirmed_in_time_is_not_given(monkeypatch):
    code = "def cut(d, at):\n  a = d[at:]\n  b = d[:at - 1]\n  return a + a"
    waits, confirm = [], Trier.is_a_repair
    monkeypatch.setattr(Trier, "is_a_repair", lambda *given: waits.append(1000) or confirm(*given))
    monkeypatch.setattr(current_host(), "clock", lambda: sum(waits))
    report = checked(code, "cut")
    assert (len(waits), report.passed, report.repair) == (1, False, None)
    assert "We called" in str(report)
    assert checked("def cut(d, at):\n  return d[at:] + d[:at]", "cut").passed


def test_a_needless_test_is_asked_about_as_a_whole():
    code = "def is_red(c):\n  return c[1] == 'Hearts' or c[1] == 'Diamonds' or c[0] == 14"
    assert "What is the test `c[0] == 14` for?" in checked(code, "is_red").message


def test_an_endless_call_is_not_offered_to_be_run():
    report = str(checked(EXERCISES["points_before_ace"].starter, "points_before_ace"))
    assert "did not finish" in report and "To try it" not in report


def test_two_long_dictionaries_are_told_apart():
    turn = EXERCISES["eights_turn"]
    wrong = turn.answer.replace(".insert(0, card)", ".append(card)")
    setup = f"{turn.sheet.setup}\n{EXERCISES['eights_suit'].answer}"
    report = str(checked(wrong, "eights_turn", setup=setup))
    assert "They differ at: 'discards'" in report, report


def poker(**cells):
    """Each answer in a cell of its own, and the report on the last that is given."""
    sheet, names = Catalogue().worksheets["poker"], {"__name__": "__main__"}
    answers = {each.name: each.answer for each in sheet.exercise}
    for name, code in ({"setup": sheet.setup} | answers | cells).items():
        run(names, f"<cell {name}>", code)
    return check(names[[*cells][-1]])


def test_a_helper_of_an_exercise_that_passes_is_never_blamed():
    right = Catalogue().exercises["poker_category"].answer
    in_a_row = "def in_a_row(ranks):\n    return ranks[4] - ranks[0] == 4\n"
    category = in_a_row + right.replace("ranks[4] - ranks[0] == 4", "in_a_row(ranks)")
    tiebreak = """def poker_tiebreak(hand):
    ranks = [card[0] for card in hand]
    if 14 in ranks and poker_category(hand) == "straight" and 2 in ranks:
        return [5, 4, 3, 2, 1]
    return sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True)"""
    report = poker(poker_category=category, poker_tiebreak=tiebreak)
    assert report.status == "failed" and "cell that defines" not in report.message


@pytest.mark.parametrize(
    ("body", "words"), [("...", "is not started"), ("return 'pair'", "does not pass yet")]
)
def test_an_unfinished_exercise_that_it_uses_is_named_first(body, words):
    category = f"def poker_category(hand):\n    {body}"
    score = Catalogue().exercises["poker_score"].answer
    report = poker(poker_category=category, poker_score=score)
    assert report.message.startswith(f"Your code uses `poker_category`, which {words}.")


def test_source_that_has_changed_since_it_ran_is_not_used():
    names = run({"__name__": "__main__"}, "<one>", WRONG_CUT)
    remember("<one>", WRONG_CUT.replace("+ 1", "+ 2"))
    assert check(names["cut"]).repair is None


def test_the_search_repeats_no_side_effect(tmp_path, capsys):
    def effects(body, checker):
        (path := tmp_path / "log").write_text("")
        code = f"log = []\ndef cut(d, at):\n  {body}\n  return d[at:] + d[: at + 1]"
        with path.open("a") as file:
            names = run({"__name__": "__main__", "path": path, "file": file}, "<one>", code)
            checker(names["cut"])
        return path.read_text(), names["log"], capsys.readouterr().out

    for body in (
        "print(log.append(1))",
        "file.write('x')",
        "with open(path, 'a') as f: f.write('x')",
    ):
        assert effects(body, check) == effects(body, lambda f: check_among({}, f))


@pytest.mark.slow
def test_the_page_gets_the_plain_report_before_a_long_search(monkeypatch, capsys):
    monkeypatch.setattr(current_host(), "preview", print)
    checked("def cut(d, at):\n  print(d[at:] + d[:at])", "cut")
    checked("def is_red(c):\n  return c[1] in ('Hearts', 'Diamonds')", "is_red")
    capsys.readouterr()
    report = checked("def cut(d, at):\n  a = d[at:]\n  b = d[:at]\n  return a + a", "cut")
    shown = capsys.readouterr().out
    assert "We called" in shown and "Look at" not in shown and report.line == 4


def test_feedback_to_a_class_explains_errors_and_holds_no_repair():
    def graded(code):
        return mark(Job([Cell(code)], [EXERCISES["cut"]]))

    marking = graded(WRONG_CUT)
    assert marking.reports[0].repair is None and "deck[: at]" not in marking.to_json()
    failed = graded("def cut(d, at):\n  d = d.sort()\n  return d[at:]").reports[0]
    assert "`None`" in failed.message and "TypeError" in str(failed)
    unread = graded("x = 1\ndef cut(d, at)\n  return d").reports[0]
    assert "`:`" in unread.message or "colon" in unread.message


def test_the_example_can_be_pasted():
    code = "def take_cards(deck, count):\n  return deck[:count] + []"
    (line,) = [each for each in checked(code, "take_cards")._lines if "try" in each.label]
    *above, last = line.text.split("\n")
    exec("\n".join([code, *above]), names := {})
    assert eval(last, names) == [(2, "Spades"), (3, "Spades"), (4, "Spades")]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, each in EXERCISES.items() if each.scripts])
def test_a_script_runs_with_only_what_the_worksheet_has(name):
    sheet = EXERCISES[name].sheet
    exec("\n".join([sheet.setup, *(each.answer for each in sheet.exercise)]), names := {})
    names["display"] = repr  # which a notebook has built in
    for case in (key := compile_key(EXERCISES[name])).task.cases:
        typed = iter(case.typed or [])
        names["input"] = lambda _="", typed=typed: next(typed)
        exec(script_of(key, case), dict(names))


def test_a_tuple_of_one_keeps_its_comma():
    assert "It returned: (1,)" in str(checked("def is_red(c):\n  return (1,)", "is_red"))


@pytest.mark.slow
def test_every_prompt_but_a_prediction_has_a_worked_call():
    lacking = [name for name, each in EXERCISES.items() if not worked_call(each)]
    lacking.remove("cards_in_one_suit")  # whose only result is its answer
    lacking = [name for name in lacking if EXERCISES[name].kind != "predict"]
    # Their cases cannot be written out in short, so their prompts have their own.
    assert [name for name in lacking if EXERCISES[name].prompt.count(f"{name}(") < 2] == []
    assert not any(worked_call(each) for each in EXERCISES.values() if each.kind == "predict")
    assert "# gives [(3, 'Spades'), (4, 'Spades'), (2, 'Spades')]" in worked_call(EXERCISES["cut"])


def test_advice_still_works_when_a_variable_is_called_answer():
    code = "answer = 3\ndef cut(d, at):\n  return d[at:] + d[:at]\nreport = check(cut)"
    names = run({"__name__": "__main__", "check": check}, "<one>", code)
    *imports, call = str(names["report"]).partition("run ")[2].rstrip(".").split("; ")
    exec("\n".join(imports), names)
    assert "One way to write cut" in str(eval(call, names)) and names["answer"] == 3


def test_work_done_inside_a_library_is_charged_to_the_search():
    exercise = Catalogue().exercises["cut"]
    exec("import copy\ndef cut(deck, at): return copy and deck", names := {"__name__": "__main__"})
    verdict = verdict_on(exercise, names["cut"])
    with (bench := Bench(names["cut"])).in_use():
        trier = Trier(verdict, bench, steps=1000)
        for size, is_spent in [(10, False), (2000, True)]:
            with trier.built({"cut": f"def cut(deck, at): copy.deepcopy([0] * {size})"}) as cut:
                trier.score(cut, verdict.key.task.cases[0])
            assert (trier.left < 0) is is_spent
