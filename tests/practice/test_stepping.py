import random
import re
import sys
import textwrap

import pytest

from cardlab import deal, parse_cards
from cardlab.practice import step_through, step_through_code
from cardlab_tutor.checker import known
from cardlab_tutor.exercises import Catalogue, parse
from cardlab_tutor.exercises.catalogue import examples
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.source.classes import names_around
from cardlab_tutor.source.programs import Program
from cardlab_tutor.source.statements import remember
from cardlab_tutor.views.stepping import runs
from tests.sampling import by_exercise
from tests.widget_user import control, markup, press, words


def cell(code, names=None, filename="<cell>"):
    code = textwrap.dedent(code).strip()
    remember(filename, code)
    names = {} if names is None else names
    names.setdefault("__name__", "__main__")
    names.setdefault("parse_cards", parse_cards)
    return step_through_code(code, names, filename)


def made(code):
    names = {}
    assert cell(code, names, "<earlier>").error is None
    return names


def at_end(stepper):
    press(stepper, "End")
    return words(stepper)


def test_it_goes_forwards_and_back_and_shows_only_what_has_been_printed():
    stepper = cell("print(6 * 7)\nprint(8 * 9)")
    press(stepper, "Back")
    assert "Step 1 of 3" in words(stepper) and "42" not in words(stepper)
    press(stepper, "Next")
    assert "Printed 42" in words(stepper) and "72" not in words(stepper)
    assert "Printed 42 72" in at_end(stepper)
    press(stepper, "Start")
    assert "Line 1 is next" in words(stepper)
    control(stepper, "Step").value = 2
    assert "Line 2 is next" in words(stepper)


@pytest.mark.parametrize(
    ("code", "drawn"),
    [
        ("b = a", 1),
        ("b = a.copy()", 2),
        ("b = iter(a)", 1),
        ("b = [[]] * 3\nb[0].append(a.draw())", 1),
        ("b = [[a[0]] for n in range(3)]", 4),
    ],
)
def test_each_pile_is_drawn_once(code, drawn):
    stepper = cell(f"a = parse_cards('AS')\n{code}")
    press(stepper, "End")
    assert markup(stepper).count('aria-label="Ace of Spades"') == drawn


def test_it_says_what_changed_under_every_name():
    told = cell("a = parse_cards('AS KH')\nb = a\nb.draw()\nb = []").transcript()
    assert "b is now the same Pile as a." in told
    assert "(a and b) lost the Ace of Spades." in told


@pytest.mark.parametrize(
    ("making", "place", "rest"),
    [
        ("iter([5, 6, 7])", "gives index 1 next", [6, 7]),
        ("reversed([5, 6, 7])", "gives index 1 next", [6, 5]),
        ("iter('abc')", "gives 'b' next", ["b", "c"]),
        ("iter(range(5, 8))", "gives 6 next, and 7 last", [6, 7]),
        ("iter({5: 0, 6: 0})", "1 left", [6]),
        ("zip(*[iter([1, 2, 3, 4])] * 2)", "gives index 2 next", [(3, 4)]),
        ("(n * 2 for n in [5, 6])", "paused at line 2", [12]),
        ("itertools.islice([5, 6, 7], 2)", "gives index 1 next", [6]),
    ],
)
def test_an_iterator_shows_its_place_and_is_not_used_up(making, place, rest):
    names = {}
    assert place in at_end(cell(f"import itertools\nit = {making}\nnext(it)", names))
    assert list(names["it"]) == rest


def test_a_loop_shows_its_place_in_a_pile_that_shrinks():
    stepper = cell("hand = parse_cards('2H 3H 4H')\nfor card in hand:\n    hand.remove(card)")
    press(stepper, "Next", times=3)
    assert "gives index 1 next" in words(stepper)
    shown = markup(stepper)
    assert shown.index('"Three of Hearts"') < shown.index("is here") < shown.index('"Four of H')


def test_a_cell_runs_and_shows_only_its_own_variables_and_their_aliases():
    names = made("a = [1]\nalias = a\nother = [2]\nn = 99\ndef grow(p):\n    p.append(3)")
    stepper = cell("grow(a)\nn = len(a)", names)
    assert "alias" in words(stepper) and "99" not in words(stepper)
    assert "other" not in at_end(stepper)
    assert "Line 6 is next: p.append(3)" in stepper.transcript()
    assert (names["a"], names["n"]) == ([1, 3], 2)


def test_an_error_is_shown_where_it_happens():
    stepper = cell("def top(pile):\n    return pile[0]\ntop([])")
    assert "Line 2 stops with IndexError: list index out of range" in at_end(stepper)
    assert isinstance(stepper.error, IndexError) and "returns" not in stepper.transcript()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("n = 0\nwhile True:\n    n += 1", "endless loop"),
        ("while True:\n    try:\n        while True: pass\n    except: pass", "endless loop"),
        ("def f(n):\n    return f(n + 1)\nf(0)", "hundreds deep"),
    ],
)
def test_what_never_ends_shows_its_first_steps(code, says):
    tracer, stepper = sys.gettrace(), cell(code)
    assert says in words(stepper) and "Line 1 is next" in words(stepper)
    assert says in at_end(stepper) and sys.gettrace() is tracer


def test_a_long_cell_still_runs_to_its_end():
    names = {}
    assert "total 12497500" in at_end(cell("total = 0\nfor n in range(5000):\n total += n", names))
    assert names["total"] == 12497500


def test_a_call_leaves_arguments_globals_and_chance_as_they_were():
    names = made("""
        import random
        table = []
        def play(hand):
            table.append(hand.pop(random.randrange(1)))
            return random.random()
    """)
    hand, state = parse_cards("AS KH"), random.getstate()
    assert "gained the Ace of Spades" in step_through(names["play"], hand).transcript()
    assert (len(hand), names["table"], random.getstate()) == (2, [], state)


def test_it_steps_into_a_generator_and_into_the_packages_functions():
    names = made("def evens():\n    n = 0\n    while True:\n        yield n\n        n += 2")
    assert "Pausing evens, which yields 4." in step_through(names["evens"]).transcript()
    assert "Leaving deal" in step_through(deal, parse_cards("AS KH"), 2, 1).transcript()


def test_input_is_asked_for_and_echoed(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "Ada")
    assert "Printed Who? Ada" in at_end(cell("name = input('Who? ')"))


def test_no_method_of_the_learners_is_called_and_text_stays_text():
    names = {}
    stepper = cell(
        """
        calls = []
        class Box:
            def __repr__(self):
                calls.append(1)
        box = Box()
        box.me, box.table = box, {"<img>": "<img>"}
        print("<img>")
        """,
        names,
    )
    assert "box.table" in at_end(stepper) and "'<img>' '<img>'" in words(stepper)
    assert "<img>" not in markup(stepper) and names["calls"] == []


def test_code_in_quotes_runs_among_the_callers_names():
    names = {"step_through": step_through, "a": [1]}
    exec("stepper = step_through('''\n    b = a\n    b.append(2)\n''')", names)
    assert names["a"] == [1, 2] and "(a and b) gained 2" in names["stepper"].transcript()


def test_a_result_in_place_of_a_function_is_explained():
    with pytest.raises(TypeError, match="Put its arguments after it"):
        step_through([1, 2])


def test_an_exercise_is_stepped_through_on_the_example_that_fails():
    answer = known.exercises["is_red"].answer
    assert "is_red passes" in words(step_through(made(answer)["is_red"]))
    stepper = step_through(made("def is_red(card):\n    return card[1] == 'Hearts'")["is_red"])
    assert "goes wrong" in words(stepper) and "of Diamonds" in stepper.transcript()


@pytest.mark.parametrize("name", by_exercise(n for n, e in known.exercises.items() if e.is_code))
def test_every_exercise_can_be_stepped_through(name):
    exercise = known.exercises[name]
    wrong = next((each.code for each in exercise.mistake if each.code), exercise.answer)
    if exercise.is_program:
        run = runs.of_example(exercise, Program(name, wrong, "<answer>", {}))
        assert len(run.recording.steps) > 1 and run.error is None
        return
    names = {**names_around(defined(exercise, exercise.answer)), "__name__": "__main__"}
    cell(wrong, names, "<answer>")
    names["step_through"] = step_through
    stepper = eval(f"step_through({name!r})", names)
    called = re.findall(r"def (\w+)", wrong) if exercise.is_class else [name]
    assert any(f"Calling {each}" in stepper.transcript() for each in called)


@pytest.mark.parametrize("file", ["input.toml", "class.toml", "printing.toml"])
def test_a_teachers_exercises_can_be_stepped_through(file, monkeypatch):
    sheet = parse(examples()[file], "quiz")
    monkeypatch.setattr(known, "__dict__", vars(Catalogue([sheet])))
    for exercise in sheet.exercise:
        stepper = step_through(made(f"{sheet.setup}\n{exercise.answer}")[exercise.name])
        assert "passes" in words(stepper) and "Calling" in stepper.transcript()
        assert "Finished." in at_end(stepper)


def test_a_failing_script_is_stepped_through_from_its_own_first_line(monkeypatch):
    text = """
        [[exercise]]
        name = "grow"
        prompt = "Add a 1."
        answer = "def grow(pile): pile.append(1)"
        scripts = ["mine = [0]\\ngrow(mine)\\nmine"]
    """
    monkeypatch.setattr(known, "__dict__", vars(Catalogue([parse(text, "quiz")])))
    told = step_through(made("def grow(pile):\n    pile.append(2)")["grow"]).transcript()
    assert told.startswith("Line 1 is next: mine = [0]")
    assert "(mine and pile in grow) gained 2" in told
