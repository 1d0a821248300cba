"""Fixed draws, and answers that are judged by sampling."""

import random

import pytest

from cardlab_tutor.exercises import Catalogue, by_chance
from cardlab_tutor.exercises.compiling import compile_key
from cardlab_tutor.judge.chance import difference
from cardlab_tutor.runner.tallies import Tallier
from tests.practice.teacher import checked_in, example, exercise, loaded, program, verdict

GUESS, DICE = example("guessing"), example("dice")
REST = """
while (g := int(input())) != s:
    print("HIGHER!" if g < s else "lower...")
print("Right")"""


@pytest.mark.parametrize(
    "start",
    [
        "import random\ns = random.randint(1, 20)",
        "from random import randint as r\ns = r(1, 20)",
        "from random import *\ns = randrange(1, 21)",
        "import random\nrandom.seed(3)\ns = random.choice(range(1, 21))",
        "import random\ns = random.Random().choice(list(range(1, 21)))",
        "import random\ns = random.randint(1, 20)\nnext_game = random.randint(1, 20)",
    ],
)
def test_any_call_that_could_give_a_draw_gives_it(start):
    assert verdict(GUESS, guess=start + REST).passed


@pytest.mark.parametrize("call", ["randrange(1, 20)", "randint(2, 20)", "choice([7, 1])"])
def test_one_that_could_not_fails_even_if_the_program_catches_everything(call):
    code = f"import random\ntry:\n    s = random.{call}\nexcept BaseException:\n    s = 7" + REST
    report = verdict(GUESS, guess=code)
    assert report.mistake == "misdraws" and f"`{call}` could never give" in report.message


def test_draws_reach_a_function_and_are_gone_afterwards():
    answer = 'import random\ndef toss():\n    return random.choice(["heads", "tails"]).upper()'
    text, real = exercise("toss", answer, "draws = ['heads', 'tails']"), random.choice
    own = "from random import choice\ndef toss():\n    return choice(('tails', 'heads')).upper()"
    assert checked_in(text, own).passed
    assert not checked_in(text, "def toss():\n    return 'HEADS'").passed
    assert random.choice is real and len({random.randint(1, 10**9) for _ in range(3)}) == 3


def rolling(one):
    return f"import random\ndef roll(count):\n    return sum({one} for _ in range(count))"


@pytest.mark.parametrize(
    "one",
    [
        "random.randrange(6) + 1",
        "random.choice([6, 5, 4, 3, 2, 1])",
        "int(random.random() * 6) + 1",
    ],
)
def test_any_fair_method_passes(one):
    assert verdict(DICE, roll=rolling(one)).passed


@pytest.mark.parametrize(
    "code",
    [
        rolling("random.randrange(1, 6)"),
        rolling("random.randint(0, 6)"),
        rolling("round(random.uniform(1, 6))"),
        rolling("random.seed(1) or random.randint(1, 6)"),
        "import random\ndef roll(count):\n    return random.randint(count, 6 * count)",
        "import random\ndef roll(count):\n    return count * random.randint(1, 6)",
    ],
)
def test_an_unfair_one_fails(code):
    assert verdict(DICE, roll=code).mistake == "by-chance"


def test_the_evidence_is_a_count_and_the_line_is_found():
    report = checked_in(DICE, rolling("random.randrange(1, 6)"))
    assert "We counted when: the result is 6\n  With yours: 0 times in 3,000" in str(report)
    assert report.line == 3 and checked_in(DICE, report.repair).passed


def test_an_error_that_comes_only_now_and_then_is_the_example():
    report = verdict(DICE, roll=rolling("[1, 2, 3, 4, 5, 6][random.randint(0, 600) // 100]"))
    assert "IndexError" in str(report)


def test_a_program_that_prints_by_chance():
    text = program("coin", 'import random\nprint("You got", random.choice(["heads", "tails"]))')
    own = "import random\nprint('You got', 'heads' if random.random() < {} else 'tails')"
    assert verdict(text, coin=own.format(0.5)).passed
    assert verdict(text, coin=own.format(0.7)).mistake == "by-chance"


def test_a_seed_of_its_own_leaves_nothing_to_chance():
    answer = "import random\ndef first(seed):\n    random.seed(seed)\n    return random.random()"
    text = exercise("first", answer, "cases = ['1', '2']")
    assert loaded(text) and not verdict(text, first=answer.replace("seed(seed)", "seed()"))


def tally(make, tries, seed):
    rng, tallier = random.Random(seed), Tallier()
    for _ in range(tries):
        tallier.add({"result": make(rng)})
    return tallier.tally()


def five_dice(rng):
    return [rng.randint(1, 6) for _ in range(5)]


FAIR = {
    "a hundred sides": lambda rng: rng.randint(1, 100),
    "five dice": five_dice,
    "a fraction": lambda rng: rng.uniform(-1, 1),
    "a password": lambda rng: "".join(rng.choices("abcXYZ123", k=8)),
    "a rare win": lambda rng: rng.random() < 0.001,
    "rolls until a six": lambda rng: next(n for n in range(1, 999) if rng.randint(1, 6) == 6),
}


@pytest.mark.parametrize("kind", FAIR)
def test_two_fair_samples_are_not_told_apart(kind):
    right = tally(FAIR[kind], 3000, "right")
    assert not any(difference(tally(FAIR[kind], 1000, n), right, ["result"]) for n in range(8))


@pytest.mark.parametrize(
    ("kind", "wrong"),
    [
        ("a hundred sides", lambda rng: rng.randrange(1, 100)),
        ("a hundred sides", lambda rng: rng.randint(0, 100)),
        ("five dice", lambda rng: sorted(five_dice(rng))),
        ("five dice", lambda rng: rng.sample(range(1, 7), 5)),
        ("five dice", lambda rng: [rng.randint(1, 6)] * 5),
        ("a fraction", lambda rng: rng.uniform(-1, 1) ** 3),
        ("a password", lambda rng: "".join(rng.choices("abcXYZ12", k=8))),
        ("a password", lambda rng: "abcXYZ12"),
    ],
)
def test_a_wrong_spread_is_seen_though_results_may_never_repeat(kind, wrong):
    assert difference(tally(wrong, 3000, 1), tally(FAIR[kind], 9000, 2), ["result"])


def test_a_handful_of_tries_is_not_a_sample():
    with pytest.raises(ValueError):
        difference(tally(five_dice, 5, 1), tally(five_dice, 3000, 2), ["result"])


def test_an_exercise_with_widgets_makes_them_only_a_few_times(monkeypatch):
    monkeypatch.setattr(by_chance, "depends_on_the_seed", lambda *_: pytest.fail("it was sampled"))
    assert compile_key.__wrapped__(Catalogue().exercises["my_table"]).expected


@pytest.mark.slow
def test_no_result_in_the_book_comes_by_chance(monkeypatch):
    """So its keys are made without looking."""
    monkeypatch.setattr(by_chance, "is_settled", lambda _: False)
    keys = [compile_key.__wrapped__(each) for each in Catalogue().exercises.values()]
    assert [key.task.name for key in keys if any(case.tries for case in key.task.cases)] == []
