"""What the project on classes claims, and how its worksheet's classes are marked together."""

import random
from collections.abc import MutableSequence

import pytest

from cardlab import Pile
from cardlab_tutor.exercises import Catalogue
from tests.notebooks.test_chapters import chapter
from tests.practice.learner import checked
from tests.practice.teacher import cells_of, graded
from tools.worksheets import FOLDER, wanted

SHEET = Catalogue().worksheets["classes"]
ANSWERS = {each.name: each.answer for each in SHEET.exercise}
STARTERS = {each.name: each.starter for each in SHEET.exercise}


def program(**answers):
    return "\n\n\n".join([SHEET.setup, *(ANSWERS | answers).values()])


def test_the_pages_hand_is_sorted_and_its_heap_is_not():
    heap, hand = ([card.rank for card in chapter("classes")[n].cards] for n in ("heap", "hand"))
    assert hand == sorted(heap) != heap


def test_the_pages_deck_cannot_be_shuffled_as_a_pile_can():
    with pytest.raises(TypeError):
        random.shuffle(chapter("classes")["Deck"]())


def test_pile_keeps_the_bargain_that_the_page_describes():
    written = {"insert", "__len__", "__getitem__", "__setitem__", "__delitem__"}
    assert MutableSequence.__abstractmethods__ == written <= vars(Pile).keys()
    for name in ["append", "pop", "remove", "reverse"]:
        assert getattr(Pile, name) is getattr(MutableSequence, name)


def test_the_worksheet_is_one_program_of_a_projects_size():
    assert 60 <= len(program().splitlines()) <= 150


def test_everyday_names_are_left_to_students():
    """A script with a `Card` of its own would be taken for an attempt at this worksheet."""
    assert not {"Card", "Deck", "Hand"} & Catalogue().exercises.keys()


def test_the_game_follows_the_rules_of_whist():
    names = {}
    exec(program() + "\n" + SHEET.closing_code.partition("table = None")[0], names)
    for seed in range(20):
        random.seed(seed)
        hands = [names[kind]() for kind in ["CarefulWhistHand", "WhistHand"] * 2]
        game, played = names["deal_whist"](hands), set()
        for _ in range(13):
            seats = [(game.leader + turn) % 4 for turn in range(4)]
            cards = [(card.rank, card.suit) for card in game.play_trick()]
            led = cards[0][1]
            for seat, (_, suit) in zip(seats, cards, strict=True):
                assert suit == led or all(card.suit != led for card in hands[seat])
            best = max(cards, key=lambda card: (card[1] == "Hearts", card[1] == led, card[0]))
            assert game.leader == seats[cards.index(best)]
            played |= set(cards)
        assert len(played) == 52 and sum(tally.tricks for tally in game.tallies) == 13


def failing(**answers):
    cells = cells_of(wanted(FOLDER / "classes.ipynb"), **ANSWERS | answers)
    return [report.name for report in graded(SHEET, cells).reports if not report.passed]


@pytest.mark.slow
def test_a_hand_in_may_name_its_own_list():
    assert not failing(**{n: code.replace(".cards", ".held") for n, code in ANSWERS.items()})


@pytest.mark.slow
def test_an_unwritten_card_costs_only_the_classes_that_make_cards():
    assert failing(WhistCard=STARTERS["WhistCard"]) == ["WhistCard", "WhistDeck"]


def test_a_child_still_passes_once_its_parent_has_been_run_again():
    assert checked(program() + "\n" + ANSWERS["WhistPile"], "WhistDeck").passed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "mistake", "said"),
    [
        ("TrickTally", "self.tricks = 0", "tricks = 0", "missing-attribute", "set `self.tricks`"),
        ("WhistCard", "__init__", "_init_", "wrong-parameters", "two underscores"),
        ("WhistCard", "__repr__", "__str__", "missing-repr", "no `__repr__`"),
        ("WhistCard", 'return f"', 'print(1)  # "', "special-method-gives-none", "__repr__"),
        ("WhistCard", "beats(self, ", "beats(", "missing-self", "`beats` needs `self`"),
        ("WhistPile", "()):\n        self.cards = list(cards)", "[]):\n        self.cards = cards",
         "keeps-state", "default argument"),
        ("WhistDeck", "(WhistPile)", "", "missing-parent", "`class WhistDeck(WhistPile):`"),
        ("WhistDeck", "super().__init__()", "pass", "missing-super", "with `super().__init__()`"),
        ("WhistDeck", "self.add", "self.ad", "missing-method", "calls `.ad(…)`"),
        ("WhistTrick", "super().__init__()", "super().__init__", "missing-attribute", "`.cards`"),
        ("WhistHand", "def allowed", "def legal", "missing-method", "has no `allowed`."),
        ("TrickTally", "    def win(self):\n", "        def win(self):\n    ", "missing-method",
         "inside `__init__`"),
        ("TrickTally", "    def win", "def win", "missing-method", "outside the class"),
        ("WhistCard", "== trumps", "== self.trumps", "parameter-as-attribute", "`beats` has"),
        ("WhistCard", "return NotImp", "raise NotImp", "raise", "`return` it"),
        ("WhistDeck", "__init__()", "__init__(self)", "self-twice", "take `self` out"),
        ("WhistDeck", "super()", "super", "not-called", "`super().__init__(…)`"),
        ("WhistDeck", "shuffle(self.cards)", "shuffle(self)", "argument-type", "inside `self`"),
        ("WhistHand", "self.choose(", "self.choose(self, ", "self-twice", "take `self` out"),
    ],
)  # fmt: skip
def test_a_slip_in_a_class_is_named(name, old, new, mistake, said):
    report = checked(program(**{name: ANSWERS[name].replace(old, new)}), name, search=False)
    assert report.mistake == mistake and said in report.message, report


def test_a_line_in_another_cell_is_said_to_be_there():
    wrong = ANSWERS["WhistDeck"].replace("random.shuffle(self.cards)", "self.cards = None")
    cells = cells_of(wanted(FOLDER / "classes.ipynb"), **ANSWERS | {"WhistDeck": wrong})
    (report,) = [each for each in graded(SHEET, cells).reports if each.name == "WhistDeck"]
    assert "It stopped inside `WhistPile`" in report.message
    assert "of the cell that defines WhistPile: return iter(self.cards)" in str(report)
