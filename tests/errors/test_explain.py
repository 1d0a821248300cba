import linecache
import tomllib
from pathlib import Path

import pytest

from cardlab.practice import explain
from cardlab_tutor.errors import explaining
from tests.errors.failing import error_of, said

SLIPS = tomllib.loads(Path(__file__).with_name("slips.toml").read_text("utf-8"))
PICTURE = "import ipywidgets\nfrom cardlab.display import picture\n"
SHUFFLED = "import random\ndeck = [1, 2]\ndeck = random.shuffle(deck)\n"


@pytest.mark.parametrize("kind", SLIPS)
def test_each_slip_is_known_for_what_it_is(kind):
    for source in SLIPS[kind]:
        explanation = said(source + "\n")
        assert explanation.id == kind, source
        assert explanation.text.count("`") % 2 == 0 and len(explanation.text) < 400, source


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (
            SHUFFLED + "deck[0]",
            "`deck` is `None`, because line 3 assigned it what `random.shuffle` returns.",
        ),
        (SHUFFLED + "def top(cards):\n  return cards[0]\ntop(deck)", "the call `top(deck)`"),
        ("hand = []\nfor n in (1, 2):\n  hand = hand.append(n)", "line 3 assigned it"),
        ("def f():\n  print(1)\nf() + 1", "`f` has no `return`"),
        ("hand = [4, 5]\ni = 1\nhand[i + 1]", "has 2 items, at positions 0 to 1. `i + 1` is 2."),
        ("rank = 7\n'Rank ' + rank", "`str(rank)`"),
        ("bet = '7'\n1 + bet", "`int(bet)`"),
        ("worth = {'King': 13}\nworth['king']", "It has `'King'`"),
        ("def cut(deck, at): pass\ncut([])", "no value for `at`"),
        ("print('Rank' rank)\n", "Nothing joins `'Rank'` to `rank`."),
        ("name = 'O'Brien'\n", "apostrophe"),
        ("else:\n  pass\n", "no `if` to belong to"),
        ("def f(xs):\n  for x in xs: pass\n  return x\nf([])", "`xs` is empty"),
        ("import cardlab\ncardlab.deal([], 4)", "`deck`, `num_hands` and `hand_size`"),
        ("hand = []\nhnad", "Did you mean `hand`?"),
        ("x = 1\nprint(len('(')\ny = 2\n", "`(` on line 2"),
        ("whlie True:\n  pass\n", "`while`"),
        ("def f(decks):\n  return decks x 52", "To multiply, write `*`."),
        ("n = decks x52", "To multiply, write `*`."),
        ("n = (1 + 1) times size", "To multiply, write `*`."),
        ("n = decks 52", "`*`"),
        ("def f():\n  return13\nf()", "a space after `return`"),
        ("def f():\n  return hand = 6", "just a value"),
        ("if rank == 11, 12, 13:\n  pass", "with `or` between"),
        ("def size(decks):\n  return size * 52\nsize(2)", "given is in `decks`"),
        ("A_NAMES = []\ndef t(name):\n  a_name(1)\nt(len)", "Did you mean `name`?"),
        ("try:\n  int('x')\nexcept KeyError or ValueError:\n  pass", "(KeyError, ValueError):"),
        (f"{PICTURE}ipywidgets.HTML().value = picture([])", "`.svg`"),
        ("def area(w, h):\n  return w(h + 1)\narea(2, 3)", "To multiply"),
        ("def top(card, key):\n  return key(card)\ntop((4, 'Clubs'), 4)", "with no brackets"),
        ("name = Queen Hearts", "quotes"),
        ("low_rank = 2\nprint(low rank)", "`low_rank`"),
        ("n = int(input(your bet please))", "quotes"),
        ("Don't change this line", "`#`"),
        ("for n <= 3:\n  pass", "`while`"),
        ("if 0:\n  word = 1\nword", "`else`"),
        ("[1, 2].insert(2 / 2, 0)", "`//`"),
        ("class A:\n  def __inti__(self):\n    self.n = 1\nA().n", "Yours is `__inti__`"),
        ("class A:\n  def _init_(self, n): pass\nA(1)", "Yours is `_init_`"),
        ("def f(hand):\n  return card[1]\nf([])", "is called `hand`"),
        ("def f(card):\n  return card[1] == Hearts\nf((2, 'Clubs'))", '`"Hearts"`'),
        ("class WhistCard: pass\nisinstance(1, Card)", "Did you mean `WhistCard`?"),
        ("name = 'Ada'\nupper(name)", "after a dot"),
        ("pairs = ['a' (1, 2)]", "comma"),
        ("hand = [1]\nn = (hand\n  .push(2))", "use `append`"),
    ],
)
def test_it_uses_the_learners_names_and_values(source, words):
    assert words in str(said(source))


def test_a_none_from_an_earlier_cell_is_traced():
    assert "Another cell has `deck = random.shuffle(deck)`" in str(said(SHUFFLED, "deck[0]"))


@pytest.mark.parametrize(
    ("source", "untrue"),
    [
        (SHUFFLED + "deck = None\ndeck[0]", "shuffle"),
        ("class Pair(tuple): pass\ncard = Pair((2, 'Clubs'))\ncard[0] + card[1]", "int("),
        ("a = [1]\nb = print()\nif not a:\n  b = a.sort()\nb[0]", "because"),
        ("a = [1].sort()\ndef f():\n  global a\n  a = None\nf()\na[0]", "because"),
        ("class A:\n  def sort(self): pass\na = A()\na = a.sort()\na[0]", "in place"),
        ("card = 9\n[card[0] for card in [1]]", "9"),
        ("hand = [1]\nhand[0] + hand.pop() + hand[5]", "1 item"),
        ("a = [1, 'x']\nb = [1, 2]\na < b", "`a` is a"),
        ("[('F', 19)].remove(19)", "position"),
        ("name = 'Ada'\nname - 1", "int("),
        ("def f():\n  return later\nf()\nlater = 1", "top down"),
        ("print('a && b' 1)\n", "`and`"),
        ("print('a' hand 'b')\n", "`and`"),
        ("x = 1 +  # else if\n", "elif"),
        ("if a == 1 +:\n  pass\n", "colon"),
        ("x == 1:\n  pass\n", "no colon"),
        ("print(f'{x')\n", "comma"),
        ("def f(hand):\n  return card[1]\nf([])", "quotes"),
        ("for card in cards: pass", "quotes"),
        ("rank > 10", "quotes"),
        ("len(cards)", "quotes"),
        ("a = b = (2, 'Clubs')\nlower(a, b)", "dot"),
        ("lower('a', 'b')", "dot"),
        ("name, hand = 'merge', []\nname(hand, len)", "comma"),
        ("name, hand = 'merge', []\nname(hand)", "square"),
        ("ranks = [2...10]", "your code"),
        ("def f(x):\n  return x 52", "multiply"),
        ("new deck = []\n", "class"),
        ("from random import\n", "note"),
    ],
)
def test_it_says_nothing_untrue(source, untrue):
    assert untrue not in str(said(source))


@pytest.mark.parametrize(
    "source",
    [
        "raise IndexError('list index out of range')",
        "import cardlab\ncardlab.cut([], 9)",
        "import cardlab\ncardlab.new_deck()[52]",
        "assert 1 == 2, 'my own words'",
        "sorted([1], key=len)",
    ],
)
def test_it_is_empty_when_it_has_nothing_to_add(source):
    explanation = said(source)
    assert not explanation and str(explanation) == explanation.id == ""


SPY = """
def note(*_):
    ran.append(1)
class Spy:
    __repr__ = __str__ = __dir__ = __bool__ = __eq__ = note
    __class__ = cards = property(note)
    __hash__ = object.__hash__
class Cards(list):
    __len__ = __iter__ = __repr__ = note
spy, cards = Spy(), Cards()
"""


@pytest.mark.parametrize(
    "line",
    ["spy + 1", "spy.card", "spy.cards[0]", "{}[spy]", "[spy] + 1", "cards[0]", "spy()", "spi"],
)
def test_it_runs_none_of_the_learners_code(line):
    ran = []
    error = error_of(SPY + line, ran=ran)
    ran.clear()
    assert explaining.diagnose(error) and not ran


def test_it_takes_nothing_from_an_iterator():
    cards = iter([1, 2])
    assert said("cards[0]", cards=cards) and list(cards) == [1, 2]


@pytest.mark.parametrize(
    "line",
    [
        "x = [0] * 10**6",
        "x = 10**9999",
        "x = 'a' * 10**6",
        "x = range(10**30)",
        "x = [0]; x += [x]",
    ],
)
def test_a_huge_value_is_cut_short(line):
    assert 0 < len(str(said(line + "\nx - None\n")) + str(said(line + "\nx.oops"))) < 400


def test_it_never_raises(monkeypatch):
    error = error_of("[][0]")
    monkeypatch.setattr(linecache, "getlines", None)
    assert not explain(error) and not explain(None) and not explain(SyntaxError())


def test_a_syntax_error_needs_only_its_own_line():
    with pytest.raises(SyntaxError) as caught:
        compile("x = 1\nif x\n  pass", "<nowhere>", "exec")
    assert str(explain(caught.value)).startswith("Line 2 starts with `if`")


@pytest.mark.parametrize(
    ("use", "is_said"),
    [("hand[2]", True), ("hand[len(hand)]", True), ("i = 0\nwhile hand[i] < 9:\n  i += 1", False)],
)
def test_counting_from_0_is_explained_only_to_one_who_asked_for_the_length(use, is_said):
    words = said(f"hand = [4, 5]\n{use}\n").text
    assert "at positions 0 to 1" in words and ("Counting starts at 0" in words) == is_said
