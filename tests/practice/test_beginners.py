"""What a first week's answers are told."""

import pytest

from cardlab.practice import explain
from cardlab_tutor import job
from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.source.indented_check import indented_check
from cardlab_tutor.worksheets import loading
from tests.practice.learner import checked

EXERCISES = Catalogue().exercises


def test_a_number_with_no_return_has_been_started():
    report = checked("def predict_hand_size():\n    6", "predict_hand_size")
    assert (report.status, report.mistake) == ("failed", "no-return")
    assert checked("def predict_hand_size():\n    ...", "predict_hand_size").status == "not started"


def test_joined_words_are_not_offered_to_int():
    code = "def announce_hand_size(player, count):\n    print(player + ' has ' + count + ' cards')"
    said = str(checked(code, "announce_hand_size"))
    assert "str(count)" in said and "`int(" not in said


def test_a_test_is_not_repaired_by_popping_inside_it():
    code = """
    def cards_above_ace(pile):
        i = 0
        while pile[0][0] != 14:
            i += 1
        return i
    """
    report = checked(code, "cards_above_ace")
    assert not report.passed and ".pop(" not in (report.repair or "")


def test_two_errors_that_end_alike_are_not_one_mistake():
    code = "import ipywidgets\ndef score_label(scores):\n    ipywidgets.Label('1 to 2')"
    assert "You return the text" not in str(checked(code, "score_label"))


def marked(exercises, code):
    exercise = loading.from_text(exercises, "quiz.toml").exercise[-1]
    exec(code, names := {"__name__": "__main__"})
    return mark(exercise, names[exercise.name])


def test_a_result_where_none_is_wanted_is_called_that():
    answer = "def tuck(pile): pile.append(pile.pop(0))"
    file = f'[[exercise]]\nname = "tuck"\nprompt = "-"\nanswer = "{answer}"\ncases = ["[1, 2]"]'
    assert marked(file, f"{answer}; return pile").mistake == "should-return-nothing"


def test_an_unfinished_class_does_not_hide_a_right_childs_parent():
    parent = "class Heap:\n    def size(self): return 0"
    parts = {
        "Spot": ("class Spot:\n    def pips(self): return 1", "Spot().pips()"),
        "Heap": (parent, "Heap().size()"),
        "Hand": (
            "class Hand(Heap):\n    def full(self): return True",
            "isinstance(Hand(), Heap), Hand().full(), Spot().pips()",
        ),
    }
    file = "".join(
        f'[[exercise]]\nname = "{name}"\nprompt = "-"\nanswer = """{answer}"""\n'
        f'scripts = ["{script}"]\n'
        for name, (answer, script) in parts.items()
    )
    assert marked(file, f"class Spot: ...\n{parent}\n{parts['Hand'][0]}").passed


class Tally:
    def __init__(self):
        self.tricks = 0

    def win(self):
        tricks += 1  # noqa: F821, F841


def test_a_count_in_a_method_is_told_of_self():
    with pytest.raises(UnboundLocalError) as caught:
        Tally().win()
    assert "`self.tricks`" in str(explain(caught.value))


@pytest.mark.slow
def test_the_example_can_be_pasted_beside_code_that_reads_a_cards_rank():
    code = "def round_winner(a, b):\n    return 1 if a.rank > b.rank else 2"
    (line,) = [each for each in checked(code, "round_winner")._lines if "try" in each.label]
    *above, last = line.text.split("\n")
    exec("\n".join([code, *above]), names := {})
    assert eval(last, names) == 2


def test_a_scripts_own_error_is_not_blamed_on_the_function():
    answer = "def start(): return dict(suit=1)"
    file = f"""[[exercise]]\nname = "start"\nprompt = "-"\nanswer = "{answer}"
    scripts = ["start()['suit']"]"""
    report = marked(file, answer.replace("suit", "Suit"))
    assert not report.passed and "function looks up" not in str(report) and "suit" in str(report)


def test_an_indented_check_is_pointed_out():
    cell = "def rank_is_ace(rank):\n    return rank == 14\n\n\n{}check(rank_is_ace)"
    assert indented_check(cell.format("    ")).startswith("Line 5, check(rank_is_ace), is indented")
    stranded = "def f(n):\n    return n\n\n    print(f(1))"
    assert indented_check(stranded).startswith("Line 4 is indented")
    assert not indented_check(stranded.replace("return n", "n += 1"))
    assert indented_check("class A:\n    def f(self):\n        check('A')")
    for harmless in (cell.format(""), "def check_all():\n    check(cut)", "check(("):
        assert not indented_check(harmless)


@pytest.mark.parametrize(
    ("body", "passes"),
    [
        ("return deck[at:] + deck[:at]\n    check(cut)", True),
        ("check(cut)\n    return deck[at:] + deck[:at]", True),
        ("...\n    check('cut')", False),
    ],
)
def test_an_indented_check_does_not_change_the_mark(body, passes):
    code = f"from cardlab.practice import check\ndef cut(deck, at):\n    {body}"
    (graded,) = job.mark(job.Job([Cell(code)], [EXERCISES["cut"]])).reports
    for report in (graded, checked(code, "cut")):
        assert (report.passed, report.mistake) == (passes, None if passes else "no-return")


def test_a_missing_method_is_not_to_be_assigned():
    deck = EXERCISES["WhistDeck"].answer.replace("self.remove(card)", "self.draw()")
    earlier = [EXERCISES[name].answer for name in ("WhistCard", "WhistPile")]
    code = "\n".join([EXERCISES["WhistDeck"].sheet.setup, *earlier, deck])
    said = str(checked(code, "WhistDeck", search=False))
    assert "method of that name" in said and "self.draw =" not in said


@pytest.mark.parametrize(
    "name", [name for name, e in EXERCISES.items() if e.kind == "mend" and not e.shuffles]
)
def test_code_still_to_be_mended_is_shown_going_wrong(name):
    report = checked(EXERCISES[name].starter, name, setup=EXERCISES[name].sheet.setup)
    assert report.status == "not started" and report._lines[0].label in ("We called", "We ran")
    assert report.line is report.repair is report.mistake is None
    assert "Error:" not in str(report) and "It stopped at" not in str(report)
