"""A file that cannot be used is refused, with its exercise and its line."""

import pytest

from cardlab_tutor.exercises import examples
from cardlab_tutor.worksheets.loading import from_text
from tools.refresh import ROOT

START = '''[[exercise]]
name = "first"
prompt = "Do it."
answer = """
def first(points):
    points = max(points, 1)
    return points
"""
cases = ["1"]

[[exercise]]
name = "second"
prompt = "Do it."
'''
FUNCTION = "answer = 'def second(n): return max(n, 1)'\n"
PROGRAM = "kind = 'program'\nanswer = 'print(input())'\n"
PART = "[[exercise.part]]\ntitle = 'a'\npoints = 2\n"
DRAWS = "kind = 'program'\nanswer = 'import random; print(random.randint(1, 6))'\n"


@pytest.mark.parametrize(
    ("rest", "says"),
    [
        (PROGRAM + "imputs = ['a']  #!", "no setting 'imputs'. Did you mean 'inputs'?"),
        (FUNCTION + PART + "casse = ['1']  #!", "Did you mean 'cases'?"),
        (FUNCTION + PART + "forbid = ['min']  #!", "belongs to the whole exercise"),
        (FUNCTION + "cases = ['{{n}}']  #!", "{{n}} has no values"),
        (FUNCTION + "vary = { m = [1] }\ncases = ['{{n}}']  #!", "{{n}} has no values"),
        (FUNCTION + "cases = ['1']\nvary = { n = [] }  #!", "{{n}} has no values"),
        (FUNCTION + f"cases = ['1']\nvary.n = {[*range(501)]}  #!", "the limit is 500"),
        ("answer = 'def second(n): return 6 / {{d}}'  #!\ncases = ['1']\nvary.d = [1, 0, 2]",
         "That is in the form with d = 0."),
        (FUNCTION + "points = 3  #!\n" + PART + "cases = ['1']", "the parts add up to 2"),
        (FUNCTION + "[[exercise.part]]\ntitle = 'Empty'  #!", "has no cases of its own"),
        (FUNCTION + "cases = ['1']\nforbid = ['max']  #!", "the answer uses it"),
        (FUNCTION + "cases = ['1']\nrequire = ['recursion']  #!", "the answer breaks that rule"),
        (FUNCTION + "cases = ['1']\nrequire = ['recursoin']  #!", "Did you mean 'recursion'?"),
        (FUNCTION + "cases = ['1']\nforbid = ['math.sqroot']  #!", "is not known"),
        (FUNCTION + "cases = ['1']\nargv = [['a']]  #!", 'only with kind = "program"'),
        (FUNCTION + "cases = ['1']\ncompare_messages = ['KeyError']  #!", "raises must have it"),
        (FUNCTION + "cases = ['1']\n[[exercise.mistake]]\nid = 'm'\nsays = 's'\ncode = 'return 5'\n"
         "credit = 2  #!", "from 0 to the exercise's 1"),
        *((PROGRAM + f"[exercise.files]\n'a.txt' = ''\n'{name}' = ''  #!", "stay in its folder")
          for name in ["../a", "/etc/a", "C:/a", "b/../../a", "..", "~/a"]),
        (PROGRAM + f"files.a = '{'x' * 200_001}'  #!", "200,000 characters"),
        (PROGRAM + f"inputs = {[*range(501)]}  #!", "the limit is 500"),
        (PROGRAM + "inputs = [1, 2]\nargv = ['a', 'b', 'c']  #!", "argv has 3, but inputs has"),
        (PROGRAM + "cases = ['1']  #!", "A program has runs"),
        (PROGRAM + "inputs = ['a']\nmatch = 'loose'  #!", "'words'"),
        (PROGRAM + "inputs = ['a']\nvariables = ['total']  #!", "never gives that a value"),
        ("kind = 'program'\nanswer = 'print(input())'  #!", "say what is typed"),
        ("kind = 'program'\nanswer = 'x = 1'  #!", "nothing to compare"),
        ("kind = 'program'\nanswer = 'exit(int(input()) / 0)'  #!\ninputs = [1]", "fails on run 1"),
        ("kind = 'program'\nanswer = 'open(\"a.txt\")'  #!", "goes in files"),
        (DRAWS + "draws = [7]  #!", "randint(1, 6) could never give 7"),
        (DRAWS + "draws = [[1, 2]]  #!", "the answer draws 1"),
    ],
    ids=lambda value: value[:30],
)  # fmt: skip
def test_it_names_the_exercise_the_cause_and_the_line(rest, says):
    lines = (START + rest).split("\n")
    with pytest.raises(ValueError) as refusal:
        from_text(START + rest, "quiz.toml")
    assert "in exercise second" in str(refusal.value) and says in str(refusal.value)
    (line,) = (number for number, text in enumerate(lines, 1) if text.endswith("#!"))
    assert str(refusal.value).endswith(f" See line {line}.")


def test_a_file_at_the_top_must_stay_in_its_folder_too():
    with pytest.raises(ValueError, match="must stay in its folder.*See line 2"):
        from_text("title = 'T'\nfiles = { '../a' = '' }\n" + START + PROGRAM, "quiz.toml")


def test_double_braces_that_are_python_need_no_values():
    answer = """answer = '''def second(n): return f"{{n}} is {n}"'''\ncases = ['1']"""
    assert from_text(START + answer, "quiz.toml")


@pytest.mark.parametrize("name", examples())
def test_each_example_loads_with_nothing_to_warn_of(name):
    assert from_text(examples()[name], name).warnings == []


@pytest.mark.parametrize(
    "name",
    [
        "program",
        "variables",
        "files",
        "errors",
        "guessing",
        "dice",
        "rules",
        "parts",
        "forms",
        "input",
    ],
)
def test_the_guide_shows_the_examples_that_the_desk_opens(name):
    guide = (ROOT / "book/teachers/own-exercises.md").read_text("utf-8")
    assert examples()[f"{name}.toml"].partition("\n\n")[2] in guide
