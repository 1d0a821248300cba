"""Exercises whose answer is a class, or that give and take objects."""

import pytest

from cardlab_tutor import checker
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.pipeline import verdict_on
from tests.practice.learner import checked
from tests.practice.teacher import exercise, handed_in, loaded, verdict

HAND = """
class Hand:
    def __init__(self, cards):
        self.cards = list(cards)
    def __len__(self):
        return len(self.cards)
    def __iter__(self):
        return iter(self.cards)
    def __str__(self):
        return f"{len(self)} cards"
    @property
    def total(self):
        return self._sum()
    def _sum(self):
        return sum(rank for rank, suit in self.cards)
    def draw(self):
        return self.cards.pop(0)
    def turn_over(self):
        self.cards.reverse()
"""
CASES = """cases = ["[]", "cards('5S')", "cards('2S KH 9D 4C 7C')"]\n"""
FILE = exercise("Hand", HAND, CASES, "It prints as 3 cards.")
OWN = HAND.replace("self.cards", "self.held").replace("_sum", "add_up")


@pytest.mark.slow
@pytest.mark.parametrize(
    "code",
    [
        OWN,
        OWN.replace("list(cards)", "cards"),
        OWN.replace("__str__", "__repr__"),
        OWN.replace("reverse()", "reverse(); return self"),
        OWN.replace("pop(0)", "pop(0) if self.held else None"),
        OWN.replace("class Hand", "class Base") + "class Hand(Base): pass",
        "from dataclasses import dataclass\n@dataclass\nclass Hand:\n    held: list\n"
        + OWN.partition("list(cards)\n")[2],
    ],
)
def test_a_right_class_passes_however_it_is_built(code, monkeypatch):
    assert verdict(FILE, Hand=code).passed
    monkeypatch.setattr(checker, "known", Catalogue([loaded(FILE)]))
    assert checked(code, "Hand").passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "return len(self.held)",
            "return 1",
            "hand = Hand(cards)\n    len(hand)\n  with cards: []",
        ),
        ("iter(self.held)", "iter(self.held[1:])", "list(hand)"),
        ("} cards", "} Cards", "str(hand)"),
        ("sum(rank", "sum(1", "hand.total\n"),
        ("__str__", "text", "goes wrong.\n  We ran:\n    hand = Hand(cards)\n    str(hand)"),
        ("pop(0)", "pop()", "hand.draw()\n  with"),
        (".pop(0)", "[0]", "hand.draw()\n    len(hand)"),
        ("self.held.reverse()", "self.held[::-1]", "hand.turn_over()\n    list(hand)"),
        ("def draw(", "def take(", "Your class has no `draw`."),
        ("def draw(self)", "def draw()", "`draw` needs `self`"),
        ("self.held = ", "held = ", "reads `.held`"),
        ("__init__", "_init_", "two underscores"),
        ("return self.held.pop(0)", "while True: pass", "Your code did not finish"),
        ("self.held = list(cards)", "self.held += cards\n    held = []", "those made before it"),
        ("class Hand:", "def Hand(cards): return Mine(cards)\nclass Mine:", "should be a class"),
    ],
)
def test_a_wrong_class_is_shown_a_small_script_or_the_cause(old, new, said):
    report = verdict(FILE, Hand=OWN.replace(old, new))
    assert report.status == "failed" and said in str(report), report


@pytest.mark.slow
def test_the_starter_shows_the_headings_and_is_not_started():
    (hand,) = loaded(FILE).exercise
    assert "@property\n    def total(self):\n        ..." in hand.starter
    assert "self.cards" not in hand.starter and "_sum" not in hand.starter
    for code in (hand.starter, "class Hand:\n    pass"):
        assert verdict(FILE, Hand=code).status == "not started"
    assert verdict(FILE, Hand=hand.starter.replace("...", "return 0", 2)).status == "failed"


@pytest.mark.slow
def test_mistakes_and_other_right_answers():
    more = f"also_right = ['''{OWN}''']\n[[exercise.mistake]]\nid = 'bottom'\nsays = 'The top!'\n"
    text = FILE + more + "change = ['pop(0)', 'pop()']"
    assert verdict(text, Hand=OWN.replace("pop(0)", "pop(-1)")).message == "The top!"
    assert verdict(text, Hand=OWN.replace("sum(rank", "sum(1")).mistake is None


def test_a_class_may_be_mended_outside_its_methods():
    right = "class Box:\n    def __init__(self, n=2): self.n = n\n    def size(self): return self.n"
    broken = right.replace("2", "1")
    text = exercise("Box", right, f"kind = 'mend'\nstarter = '''{broken}'''")
    assert verdict(text, Box=right).passed and verdict(text, Box=broken).status == "not started"


def test_a_shared_list_that_trying_fills_is_still_not_started():
    add = "    def add(self, n):\n        self.items.append(n)\n        return len(self.items)"
    right = f"class Box:\n    def __init__(self): self.items = []\n{add}"
    broken = f"class Box:\n    items = []\n{add}"
    scripts = "scripts = ['[Box().add(1), Box().add(2)]']"
    text = exercise("Box", right, f"kind = 'mend'\nstarter = '''{broken}'''\n{scripts}")
    assert verdict(text, Box=right).passed and verdict(text, Box=broken).status == "not started"
    assert verdict(text, Box=broken.replace("[]", "[0]")).status == "failed"
    exec(broken, names := {"__name__": "__main__"})
    (box,) = loaded(text).exercise
    assert [verdict_on(box, names["Box"]).problem for _ in range(2)] == ["not-started"] * 2


ANIMAL = "class Animal:\n    def __init__(self, n): self.n = n\n    def name(self): return self.n"
DOG = "class Dog(Animal):\n    def speak(self): return self.name() + ' barks'"
PETS = exercise("Animal", ANIMAL, "cases = ['\"Rex\"']")


def test_the_students_own_classes_are_used_together():
    scripts = """scripts = ["Dog('Rex').speak()", "isinstance(Dog('Rex'), Animal)"]"""
    text = PETS + exercise("Dog", DOG, scripts)
    mine = ANIMAL.replace("self.n", "self.called")
    assert verdict(text, Animal=mine, Dog=DOG.replace("name()", "called")).passed
    apart = mine.replace("Animal", "Dog") + DOG.removeprefix("class Dog(Animal):")
    assert "isinstance" in str(verdict(text, Animal=mine, Dog=apart))
    for cases in ("""cases = ["Animal('a')"]""", """more_cases = "[(Animal('a'),)]" """):
        text = PETS + exercise("shout", "def shout(a): return a.name().upper()", cases)
        assert verdict(text, Animal=mine, shout="def shout(a): return a.called.upper()").passed
        assert not verdict(text, Animal=mine, shout="def shout(a): return a.called").passed


def test_an_object_that_is_returned_is_compared_by_what_it_does():
    text = PETS + exercise("pets", "def pets(n): return [Animal(n)]", "cases = ['\"Rex\"']")
    mine = ANIMAL.replace("self.n", "self.called")
    assert verdict(text, Animal=mine, pets="def pets(n): return [Animal(n)]").passed
    report = verdict(text, Animal=mine, pets="def pets(n): return [Animal('Tom')]")
    assert "It should give: [<Animal where it.name() is 'Rex'>]" in str(report)


@pytest.mark.parametrize(
    ("setup", "right", "wrong"),
    [
        ("from dataclasses import *\n@dataclass\nclass P:\n    x: 'int'", "P(n)", "P(0)"),
        ("import enum\nclass C(enum.Enum):\n    A = 1\n    B = 2", "C(n)", "C.A"),
        ("from decimal import Decimal", "Decimal(n)", "Decimal(0)"),
        ("from datetime import date", "date(2000, 1, n)", "date(2000, 1, 1)"),
    ],
)
def test_an_object_from_the_setup_is_compared_by_what_is_in_it(setup, right, wrong):
    text = f"setup = '''{setup}'''\n" + exercise("f", f"def f(n): return {right}", "cases = ['2']")
    assert verdict(text, f=f"def f(n): return {right}").passed
    assert verdict(text, f=f"def f(n): return {wrong}").status == "failed"


def test_chance_is_not_compared():
    die = "import random\nclass Die:\n    def sides(self): return 6\n    def roll(self): return "
    text = exercise("Die", die + "random.randint(1, 6)")
    assert verdict(text, Die=die + "7 - random.randint(1, 6)").passed
    assert "roll uses chance" in loaded(text).warnings[0]


@pytest.mark.slow
def test_an_error_that_is_asked_for_must_be_raised():
    lenient = OWN.replace("pop(0)", "pop(0) if self.held else None")
    text = FILE + "raises = 'IndexError'"
    assert verdict(text, Hand=OWN).passed and verdict(text, Hand=lenient).mistake == "no-error"


def test_an_error_from_the_setup_is_recognised():
    raises = "def f(): raise Bust"
    text = "setup = 'class Bust(Exception): pass'\n" + exercise("f", raises, "raises = 'Bust'")
    assert verdict(text, f=raises).passed and not verdict(text, f="def f(): 1 / 0").passed


def test_a_fault_that_takes_several_calls_to_show():
    right = "class T:\n    n = 0\n    def up(s): s.n += 1\n    def now(s): return s.n"
    report = verdict(exercise("T", right), T=right.replace("+=", "="))
    assert "t.up()\n    t.up()\n    t.up()\n    t.now()" in str(report)


@pytest.mark.slow
def test_a_class_in_a_markdown_cell_is_a_doubt():
    marking = handed_in(FILE, **{"prompt-Hand": OWN})
    assert "a Markdown cell" in marking.doubts[0]


POINT = "class P:\n    def __init__(self, x): self.x = x\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "said"),
    [
        (exercise("P", POINT, "cases = ['1']"), "nothing to compare"),
        (exercise("P", POINT, "scripts = ['P(1)']"), "any P would pass"),
        (exercise("P", POINT, "scripts = ['p = P(1)']"), "must end with a line whose value"),
        (exercise("Hand", HAND), "cases is missing"),
        (FILE.replace("self._sum()", "self._sun()"), r"fails on Hand\(\[\]\): AttributeError"),
        (FILE.replace("(self, cards):", "(self, cards)"), "cannot read the answer"),
        (FILE + f"starter = '''{OWN}'''", "the starter passes"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_class_that_cannot_be_marked_is_refused(text, said):
    with pytest.raises(ValueError, match=said):
        loaded(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "said"),
    [
        (FILE.replace("turn_over(self)", "add(self, card)"), "add is never tried"),
        (exercise("Hand", HAND, CASES), "the prompt does not ask for it"),
        (exercise("P", POINT, "scripts = ['P(1).x']"), "a script reads .x"),
        (exercise("Hand", HAND, CASES, "Its attribute `cards`."), "cards is never compared"),
        (FILE.replace("return self.cards.pop(0)", "raise KeyError"), 'raises = "KeyError"'),
    ],
    ids=lambda value: value[-20:],
)
def test_the_teacher_is_warned_of_an_unfair_or_lax_class(text, said):
    assert said in " ".join(loaded(text).warnings) and loaded(FILE).warnings == []
