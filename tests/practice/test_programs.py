"""Whole scripts: what they are asked, how they are compared, and what their writer is told."""

import pytest

from cardlab_tutor import checker
from cardlab_tutor.runner.printing import as_compared
from cardlab_tutor.source.cells import Cell, cells_of_script
from cardlab_tutor.source.programs import Program
from cardlab_tutor.views.puzzle.trying import tried
from cardlab_tutor.views.stepping import runs
from cardlab_tutor.worksheets.notebooks import worksheet
from cardlab_tutor.worksheets.survivors import gaps_in
from tests.practice.teacher import (
    cells_of,
    checked_in,
    example,
    exercise,
    graded,
    handed_in,
    loaded,
    program,
    verdict,
)

TOTAL, COURTS, GUESS, BEST = map(example, ["program", "variables", "guessing", "files"])
LOOP = "t = 0\nwhile (n := int({ask})) != 0:\n    t += n\n"
SUM = LOOP.format(ask="input('Next? ')")


@pytest.mark.parametrize(
    "code",
    [
        SUM + "print('Total:', t)",
        SUM + "print()\nprint('  Total:   ', t, '\\n\\n')",
        LOOP.format(ask="input()") + "print(f'Total: {t}')",
        LOOP.format(ask="print('A number, please') or input()") + "print('Total:', t)",
        LOOP.format(ask="print('Number', end='? ') or input()") + "print('Total:', t)",
        LOOP.format(ask="input('Go on.\\nNumber: ')") + "print('Total:', t)",
        "import sys\nprint('Total:', sum(map(int, sys.stdin.read().split())))",
        "import sys\nprint('Total:', sum(int(line) for line in sys.stdin))",
        "def main():\n    print('Total:', sum(iter(lambda: int(input()), 0)))\n\n"
        "if __name__ == '__main__':\n    main()",
        SUM + "print('Total:', t)\nquit()\nprint('never')",
        "import sys\n" + SUM + "print('Total:', t)\nsys.exit(1)",
        "sum = 0\ntry:\n    while True:\n        sum += int(input())\n"
        "except EOFError:\n    print('Total:', sum)",
        SUM + "print('Total:', t)\n\ncheck('total')",
    ],
)
def test_a_right_program_passes_however_it_asks(code):
    assert verdict(TOTAL, total=code).passed
    assert checked_in(TOTAL, code).passed


@pytest.mark.parametrize(
    ("code", "mistake"),
    [
        (SUM + "print('total:', t)", None),
        (SUM + "print('Total:', t, sep='')", None),
        (SUM + "print(t)\nprint('Total:', t)", None),
        ("print('Welcome')\n" + SUM + "print('Total:', t)", None),
        ("print('Total: 7')", None),
        ("def main():\n    print('Total:', sum(iter(lambda: int(input()), 0)))", None),
        (SUM + "print('Total:', t)\ninput('Again?')", "out-of-input"),
        ("while True:\n    try:\n        input()\n    except:\n        pass", "never-ends"),
        (SUM + "print('Total: ' + t)", "mixed-types"),
        (SUM + "print('Total:' t)", "syntax-error"),
        (SUM + "print('Total:', t)\nprint('\\n' * 100_000, 'more')", None),
    ],
)
def test_a_wrong_one_does_not(code, mistake):
    report = verdict(TOTAL, total=code)
    assert report.status == "failed" and "function" not in report.message
    assert report.mistake == mistake


def test_a_line_that_a_right_answer_prints_is_never_taken_for_a_prompt():
    right = "import random\ns = random.randint(1, 20)\nwhile (g := int(input())) != s:\n"
    assert verdict(GUESS, guess=right + "    print('Higher' if g < s else 'Lower')\nprint('Right')")
    both = "    print('Higher' if g < s else 'Lower')\n    print('Lower')\nprint('Right')"
    assert not verdict(GUESS, guess=right + both)


def test_prompts_count_if_the_teacher_asks():
    text = program("hi", "print('Hi', input('Name: '))", "inputs = ['Ada']\ncompare_prompts = true")
    assert verdict(text, hi="print('Name:')\nprint('Hi', input())")
    assert verdict(text, hi="print('Hi', input('Name:'))")
    assert not verdict(text, hi="print('Hi', input('Who? '))")
    assert not verdict(text, hi="print('Hi', input())")


def test_the_two_conversations_are_side_by_side_with_the_first_difference_marked():
    report = checked_in(TOTAL, SUM + "print('Total:', t + 1)")
    lines = {line.label: line.text for line in report._lines}
    assert lines["Your program"] == "  Next? ‹3›\n  Next? ‹4›\n  Next? ‹0›\n→ Total: 8"
    assert lines["It should be"].endswith("  Number: ‹0›\n→ Total: 7")
    assert report._repr_html_().count("<mark") == 2


def test_what_a_program_says_stays_text():
    html = checked_in(TOTAL, "print('‹<img src=x>›')")._repr_html_()
    assert "<img" not in html and "&lt;img" in html


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (TOTAL, "t = 0\nn = int(input())\nwhile n != 0:\n    t = n\n    n = int(input())\n"
         "print('Total:', t)", 4),
        (TOTAL, "t = 1\nwhile (n := int(input())) != 0:\n    t += n\nprint('Total:', t)", 1),
        (TOTAL, "t = 0\nwhile (n := int(input())) != 0:\n    t += n\n    print('Total:', t)", 4),
        (COURTS, "ranks = [1]\ncount = 0\nfor r in ranks:\n    if r > 11 and r <= 13:\n"
         "        count += 1", 4),
        (BEST, "import sys\nrows = [r.split(',') for r in open(sys.argv[1])]\n"
         "top = min((int(s), n) for n, s in rows)\nprint(top[1], 'wins with', top[0])", 3),
    ],
)  # fmt: skip
def test_the_line_at_fault_is_found_and_repaired(text, code, line):
    report = checked_in(text, code)
    assert report.line == line
    assert checked_in(text, report.repair).passed
    assert report._repaired.split("\n")[-1] in report.repair.split("\n")


def test_a_syntax_error_has_its_line():
    report = checked_in(TOTAL, "t = 0\nif t == 0\n    print(t)")
    assert (report.mistake, report.line) == ("syntax-error", 2) and "colon" in report.message


def test_only_an_untouched_starter_is_not_started():
    assert handed_in(COURTS).reports[0].status == "not started"
    assert verdict(COURTS, courts="# later\nranks = [11, 2, 13]").status == "not started"
    assert verdict(COURTS, courts="ranks = [11, 2, 13]\ncount = 2").status == "failed"


COUNT = "count = len([r for r in ranks if 10 < r < 14])"


@pytest.mark.parametrize(
    "start",
    [
        "ranks = [5]",
        "",
        "ranks = sorted(ranks)",
        "ranks = eval(input())",
        "other, ranks = 1, [5]",
        "ranks: list = []",
        "def f():\n    ranks = [1]\nranks = [5]\nprint('checking', ranks)",
    ],
)
def test_what_is_given_takes_the_place_of_its_own_first_assignment(start):
    assert verdict(COURTS, courts=f"{start}\n{COUNT}").passed


def test_a_later_assignment_is_its_own():
    assert not verdict(COURTS, courts=f"ranks = []\nranks = [11, 13]\n{COUNT}")


def test_a_variable_that_is_missing_is_named():
    report = verdict(COURTS, courts=COUNT.replace("count", "total"))
    assert "Afterwards, count is: never given a value" in str(report)


def test_what_it_writes_is_compared():
    answer = "open('out.txt', 'w').write(open('in.txt').read().upper())"
    text = program("shout", answer.replace("'", '"'), "files = { 'in.txt' = 'ace' }")
    assert verdict(
        text, shout="with open('out.txt', 'w') as f:\n    print('ACE', file=f)\nprint(1)"
    )
    report = verdict(text, shout="print('ACE')")
    assert report.mistake == "wrong-file" and "it was not written" in str(report)


def test_every_run_has_the_files_as_they_were_given(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = loaded(BEST).exercise[0].answer
    assert checked_in(BEST, right + "\nopen('friday.txt', 'w').close()").passed
    assert not list(tmp_path.iterdir())


def test_the_worksheet_gives_a_student_the_files_and_keeps_one_of_their_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "monday.txt").write_text("mine")
    (cell,) = (c for c in worksheet(loaded(BEST))["cells"] if c["id"] == "files-best_score")
    exec(cell["source"], {})
    assert (tmp_path / "monday.txt").read_text() == "Ada,9\nBo,12\nCy,7\n"
    assert (tmp_path / "monday.txt.before").read_text() == "mine"


def test_a_function_and_the_code_around_it_can_read_the_files():
    answer = 'WORDS = open("words.txt").read().split()\ndef known(w):\n    return w in WORDS'
    text = 'files = { "words.txt" = "ace king" }\n'
    text += exercise("known", answer, """cases = ["'ace'", "'two'"]""")
    assert graded(loaded(text), [Cell(answer)]).reports[0].passed
    assert verdict(text, known="def known(w):\n    return w in open('words.txt').read()")


USAGE = 'import sys\nif len(sys.argv) != 2:\n    sys.exit("Give one")\nprint(sys.argv[1])'


def test_an_exit_that_is_declared_must_happen():
    text = program("echo", USAGE, "argv = [['a'], [], 'b c']\nraises = 'SystemExit'")
    assert verdict(text, echo=USAGE.replace('sys.exit("Give one")', "exit(2)"))
    assert not verdict(text, echo=USAGE.replace('"Give one"', ""))
    worded = f"{text}compare_messages = ['SystemExit']"
    assert verdict(worded, echo=USAGE)
    assert verdict(worded, echo=USAGE.replace("one", "two")).mistake == "wrong-error"


def test_a_message_may_be_given_to_exit_or_printed_before_it():
    printing = USAGE.replace('sys.exit("Give one")', 'print("Give one")\n    sys.exit(1)')
    settings = "argv = [['a'], []]\nraises = 'SystemExit'\n"
    worded = program("echo", USAGE, f"{settings}compare_messages = ['SystemExit']")
    for text, code in [(program("echo", printing, settings), USAGE), (worded, printing)]:
        assert verdict(text, echo=code)
        assert not verdict(text, echo=code.replace("Give one", "Give two"))
        assert not verdict(text, echo=USAGE.replace('"Give one"', "1"))
        assert verdict(text, echo=printing.replace("exit(1)", "exit()")).mistake == "no-exit"


def test_a_name_that_varies_only_the_prompt_is_pointed_out():
    text = program("k", "print(2 * int(input()))", "inputs = [3]\nvary.k = [2, 3]", "Times {{k}}.")
    assert "{{k}} is in its prompt alone" in " ".join(loaded(text).warnings)
    assert loaded(text.replace("2 *", "{{k}} *")).warnings == []


def test_an_error_may_be_a_subclass_of_any_that_is_declared():
    answer = "def get(d, k):\n    return 1 // d[k]"
    more = "cases = ['[1], 0', '[], 0', '[0], 0']\nraises = ['LookupError', 'ZeroDivisionError']"
    text = exercise("get", answer, more)
    own = "def get(d, k):\n    if not d:\n        raise {}\n    return 1 // d[k]"
    assert verdict(text, get=own.format("KeyError"))
    assert not verdict(text, get=own.format("ZeroDivisionError"))
    assert not verdict(text, get=own.format("Exception"))


@pytest.mark.parametrize(
    ("one", "other", "match", "is_same"),
    [
        ("a  b ", "a b", "spacing", True),
        ("1 23", "12 3", "spacing", False),
        (" a", "a", "exact", False),
        ("Total:5!", "total = 5", "words", True),
        ("It's £3.50.", "its 3.50", "words", True),
        ("-5", "5", "words", False),
        ("-£5", "£5", "words", False),
        ("1.5", "15", "words", False),
        ("0.5", ".5", "words", False),
        ("3-4", "3, 4", "words", True),
        ("Q♠", "Q♥", "words", False),
        ("é — “a”", "É a", "words", True),
    ],
)
def test_how_printing_is_matched(one, other, match, is_same):
    assert (as_compared(one, match) == as_compared(other, match)) is is_same


def test_a_program_may_use_a_function_from_another_cell_and_spoils_none():
    text = program("first", "print(int(input()) + 1)", "inputs = [1, 2]")
    text += exercise("add", "def add(ns):\n    return sum(ns)", "cases = ['[1, 2]', '[]']")
    text += program("last", "print(add([int(input()), 2]))", "inputs = [1, 5]")
    answers = {"first": "sum = 1\nprint(int(input()) + sum)", "add": "def add(n): return sum(n)"}
    marking = handed_in(text, **answers, last="print(sum([add([2]), int(input())]))")
    assert [report.passed for report in marking.reports] == [True] * 3


TWO = program("one", "print(1)") + program("two", "print(int(input()) * 2)", "inputs = [1, 2]")
WRITTEN = {
    "one": '# Program: one (keep this line)\n\n"""Mine."""\n\nprint(1)',
    "two": "# Program: two (keep this line)\nprint(2 * int(input()))",
}


def as_jupyter_exports(cells):
    forms = {"code": "# In[ ]:\n\n\n{}\n", "markdown": "{}"}
    texts = (c.source if c.kind == "code" else "# " + c.source.replace("\n", "\n# ") for c in cells)
    return "\n\n".join(forms[c.kind].format(t) for c, t in zip(cells, texts, strict=True))


def as_colab_exports(cells):
    return "\n\n".join(c.source if c.kind == "code" else f'"""{c.source}"""' for c in cells)


@pytest.mark.parametrize("checked", [True, False])
@pytest.mark.parametrize(
    "saved",
    [
        lambda cells: [Cell(c.source, c.kind, f"x{n}") for n, c in enumerate(cells)],
        lambda cells: [Cell(c.source.replace("# Program", "#"), c.kind) for c in cells],
        lambda cells: cells_of_script(as_jupyter_exports(cells)),
        lambda cells: cells_of_script(as_colab_exports(cells)),
    ],
)
def test_a_program_is_found_after_colab_or_an_export(saved, checked):
    cells = saved(cells_of(worksheet(loaded(TWO), checked=checked), **WRITTEN))
    assert [report.status for report in graded(loaded(TWO), cells).reports] == ["passed"] * 2


def test_a_program_that_is_in_another_cell_is_a_question_for_the_teacher():
    cells = cells_of(worksheet(loaded(TWO)))
    cells.insert([cell.id for cell in cells].index("check-one"), Cell("print(1)", id="mine"))
    statuses = [report.status for report in graded(loaded(TWO), cells).reports]
    assert statuses == ["cannot tell", "not started"]


def test_the_step_through_opens_where_the_conversations_part():
    answer = Program("total", SUM + "print('Total:', t + 1)", "<steps>", {})
    run = runs.of_example(loaded(TOTAL).exercise[0], answer, from_the_fault=True)
    assert run.recording.printed == "Next? ‹3›\nNext? ‹4›\nNext? ‹0›\nTotal: 8\n"
    assert run.recording.steps[run.start].calls[-1].line == 4


def test_the_step_through_has_the_same_draws_and_files():
    for text, printed in {GUESS: "7", BEST: "Ada,9"}.items():
        code = "import random, sys\n"
        code += "print(open(sys.argv[1]).readline() if sys.argv[1:] else random.randint(1, 20))"
        run = runs.of_example(loaded(text).exercise[0], Program("p", code, "<steps>", {}))
        assert run.recording.printed.strip() == printed


def test_its_lines_can_be_put_in_order():
    asked = loaded(TOTAL).exercise[0]
    assert tried(asked, asked.answer).passed
    assert not tried(asked, asked.answer.replace("print", "    print")).passed


def test_outside_a_notebook_a_script_of_its_name_is_checked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checker, "known", checker.Catalogue([loaded(TOTAL)]))
    assert checker.check({}, "total").status == "not started"
    (tmp_path / "total.py").write_text(SUM + "print('Total:', t)")
    assert checker.check({}, "total").passed


def test_a_wrong_program_that_would_pass_is_pointed_out():
    answer = 'print("Pass" if int(input()) >= 50 else "Fail")'
    gap, *_ = gaps_in(loaded(program("grade", answer, "inputs = [80, 20]")))
    assert gap.run["inputs"][0] in ("49", "50", "51") and "would pass" in str(gap)
