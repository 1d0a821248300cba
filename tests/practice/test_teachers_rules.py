"""What an exercise file can ask of an answer's arguments and its printing."""

import warnings

import pytest

from cardlab.practice import load
from cardlab_tutor import checker
from cardlab_tutor.exercises import Catalogue, built_in
from cardlab_tutor.worksheets.cautions import cautions
from cardlab_tutor.worksheets.loading import from_text
from cardlab_tutor.worksheets.notebooks import worksheet
from tests.practice.learner import checked

IN_PLACE = "def top(xs):\n    xs.sort()\n    return xs[-1]"
ON_A_COPY = "def top(xs):\n    return max(xs)"
EMPTIES = "def top(xs):\n    best = max(xs)\n    xs.clear()\n    return best"
PRINTS = "def top(xs):\n    for x in xs:\n        print('*' * x)"
CASES = 'cases = ["[1]", "[1, 3, 2]"]'


def text(answer, more="", cases=CASES):
    return (
        f"[[exercise]]\nname = 'top'\nprompt = 'Do it.'\nanswer = '''{answer}'''\n{cases}\n{more}"
    )


@pytest.fixture
def set_work(monkeypatch):
    monkeypatch.setattr(checker, "known", Catalogue())

    def set_it(*parts):
        checker.known.add(sheet := from_text(text(*parts), "quiz.toml"))
        (prompt,) = [c["source"] for c in worksheet(sheet)["cells"] if c["id"] == "prompt-top"]
        return prompt

    return set_it


@pytest.mark.parametrize(
    ("answer", "setting", "stated", "passes"),
    [
        (IN_PLACE, "", "must change `xs` in place", [True, False, False]),
        (IN_PLACE, "like-answer", "must change `xs` in place", [True, False, False]),
        (ON_A_COPY, "", "must leave `xs` unchanged", [False, True, False]),
        (ON_A_COPY, "unchanged", "must leave `xs` unchanged", [False, True, False]),
        (IN_PLACE, "any", "may change `xs`", [True, True, True]),
        (ON_A_COPY, "any", "may change `xs`", [True, True, True]),
    ],
)
def test_the_rule_is_stated_and_kept(set_work, answer, setting, stated, passes):
    assert stated in set_work(answer, f"arguments = '{setting}'" if setting else "")
    assert [checked(code, "top").passed for code in (IN_PLACE, ON_A_COPY, EMPTIES)] == passes
    assert not checked("def top(xs): return xs[0]", "top").passed


def test_the_rule_holds_for_a_call_in_a_script(set_work):
    set_work(ON_A_COPY, "arguments = 'unchanged'", "scripts = ['top([3, 1]) + top([1])']")
    assert checked(ON_A_COPY, "top").passed
    assert checked(IN_PLACE, "top").mistake == "changes-argument"


def test_an_argument_from_the_setup_is_fresh_each_time(monkeypatch):
    file = "setup = 'XS = [3, 1]'\n" + text(ON_A_COPY, "arguments = 'any'", "cases = ['XS']")
    monkeypatch.setattr(checker, "known", Catalogue([from_text(file, "quiz.toml")]))
    assert checked(EMPTIES, "top").passed and checked(ON_A_COPY, "top").passed


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        (text(IN_PLACE), "top: the answer changes its argument xs.*arguments = "),
        (text(IN_PLACE, "arguments = 'like-answer'"), None),
        (text(ON_A_COPY), None),
        *(
            (text(ON_A_COPY, f"[[exercise.mistake]]\nid = 'm'\nsays = 's'\nwhen = '{when}'"), said)
            for when, said in {
                "reslt == 1": "when of m .*'reslt'.*Did you mean 'result'",
                "after.xss == []": "'after.xss'.*Did you mean 'after.xs'",
                "any(x == result for x in xs) and (n := len(after.xs)) and n": None,
            }.items()
        ),
    ],
)
@pytest.mark.usefixtures("set_work")
def test_loading_warns(tmp_path, file, warning):
    (tmp_path / "quiz.toml").write_text(file, "utf-8")
    expected = pytest.warns(match=warning) if warning else warnings.catch_warnings(action="error")
    with expected:
        load(tmp_path / "quiz.toml")
    assert "top" in checker.known.exercises


@pytest.mark.slow
@pytest.mark.parametrize("sheet", built_in(), ids=lambda sheet: sheet.name)
def test_the_books_own_files_draw_no_warning(sheet):
    assert [caution for each in sheet.exercise for caution in cautions(each)] == []


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (text(IN_PLACE, "arguments = 'unchanged'"), "but the answer changes xs"),
        (text("def top(xs): xs.sort()", "arguments = 'any'"), "all that the answer does"),
        (text(ON_A_COPY, "arguments = 'anny'"), "Did you mean 'any'"),
        (text(ON_A_COPY, "accept = 'reslt == expected'"), "Did you mean 'result'"),
        (text(ON_A_COPY, "hints = " + "[" * 5000 + "]" * 5000), "nested too deeply"),
        (text(ON_A_COPY).replace("name = ", "name\xa0= "), "line 2.*no-break space"),
        (text(ON_A_COPY.replace("    ", "\xa0" * 4)), "no-break space"),
        (text(ON_A_COPY.replace("def ", "def\xa0")), "no-break space"),
        (text("def top(xs): return 'a\\nb' ").replace("'''", '"""'), "between ''' and '''"),
        (text("def top(xs): return '\\d' ").replace("'''", '"""'), "between ''' and '''"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_its_cause(file, message):
    with pytest.raises(ValueError, match=message):
        from_text(file, "quiz.toml")


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(*('*' * x + '  ' for x in xs), sep='\\n', end='')", "passes"),
        ("print(xs, file=sys.stderr); print('\\n'.join('*' * x for x in xs))", "passes"),
        ("print('banana')", "It printed: banana\n  It should print: *"),
        ("print(*(' ' + '*' * x for x in xs), sep='\\n')", "It should print"),
        ("print(*('*' * x for x in sorted(xs)), sep='\\n')", "It should print"),
        ("xs.count(1)", "It printed: nothing"),
        ("return '\\n'.join('*' * x for x in xs)", "prints nothing"),
    ],
)
def test_printed_text_is_compared(set_work, body, said):
    assert "must print" in set_work(PRINTS)
    assert said in str(checked(f"def top(xs): {body}", "top"))


@pytest.mark.slow
def test_a_difference_far_down_is_found_and_shown(set_work):
    set_work("def top(xs):\n    for n in range(2000): print(n)")
    report = checked("def top(xs):\n    for n in range(1999): print(n)", "top")
    assert not report.passed and "It should print, from line 1999" in str(report)


def test_printing_is_free_where_the_answer_returns_something(set_work):
    set_work(ON_A_COPY.replace("return", "print('hi'); return"))
    assert checked(ON_A_COPY, "top").passed
