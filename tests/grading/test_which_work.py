"""Which work a file is: by its stamp, or by its prompts if it is from before there were stamps."""

import json

import pytest

from cardlab_tutor.exercises.stamps import stamp_in, stamp_of
from cardlab_tutor.worksheets.loading import from_text
from tests.grading.classroom import CUT, handin
from tests.grading.in_memory import ATTENTION, CATALOGUE, marked_class, scores
from tests.grading.quiz import copy_of, exported, filled_in, quiz, right, through_colab, unstamped
from tests.practice.teacher import exercise, handout, loaded

WAYS = {
    "as it is": ("ipynb", str),
    "Colab": ("ipynb", through_colab),
    "Jupyter's script": ("py", exported),
    "Colab's script": ("py", lambda notebook: exported(notebook, "Colab")),
}
CHOICE = "[[exercise]]\nname = 'q3'\nprompt = 'Which word leaves a loop?'\nanswer = 'A'\nchoices = "


@pytest.fixture(
    params=[(way, age) for way in WAYS for age in (str, unstamped)],
    ids=lambda way: f"{way[0]}, {way[1].__name__}",
)
def sent(request):
    """Makes files of notebooks, in each way that they may travel, with and without a stamp."""
    (ending, carry), age = WAYS[request.param[0]], request.param[1]
    return lambda notebooks: {f"{name}.{ending}": carry(age(n)) for name, n in notebooks.items()}


def marked(files, text, **more):
    return marked_class(files, "", own=[loaded(text)], **more)


def totals(group):
    return [(row.score, row.out_of) for row in group.results().rows]


@pytest.mark.parametrize("exam", [True, False])
def test_last_weeks_quiz_is_not_this_weeks(sent, exam):
    this, last = (copy_of(quiz(week), exam=exam, q1=right(2)) for week in (2, 1))
    group = marked(sent({"Ada Ash": this, "Bo Bell": last}), quiz(2))
    assert scores(group) == [("Ada Ash", 1), ("Bo Bell", ATTENTION)]
    with pytest.raises(ValueError, match="Nothing was marked.*other questions"):
        marked(sent({"Bo Bell": last}), quiz(2))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("number of suits", "nubmer of suit"),
        ("in a deck.", "in a pack!"),
        ("return 12", "return 13"),
        ("name = 'quiz'", "name = 'quiz-corrected'"),
        ("Friday", "Monday"),
    ],
)
def test_a_corrected_file_is_the_same_work(sent, old, new):
    files = sent({"Ada Ash": copy_of(quiz(1), q1=right(1))})
    assert totals(marked(files, quiz(1).replace(old, new))) == [(1, 2)]


@pytest.mark.parametrize(
    ("old", "new"),
    [("7 // 2", "7 % 2"), ("7 // 2", "8 // 2"), ("'break', 'stop'", "'stop', 'break'")],
)
def test_a_question_that_differs_is_asked_about_once(sent, old, new):
    given = f"{quiz(1)}{CHOICE}['break', 'stop']"
    files = sent({name: copy_of(given, q1=right(1)) for name in ("Ada Ash", "Bo Bell")})
    group = marked(files, given.replace(old, new))
    assert totals(group) == [(ATTENTION, 3)] * 2 and "--anyway" in group.results().rows[0].note
    group = marked_class(files, "", group, add=True, anyway=True)
    late = sent({"Cy Cox": copy_of(given)})
    assert ATTENTION not in dict(scores(marked_class(late, "", group, add=True))).values()


def test_a_question_that_is_added_is_asked_only_of_those_who_had_it(sent):
    longer = quiz(1) + exercise("q3", right(1, 3), prompt="And one more.")
    files = {name: copy_of(quiz(1), q1=right(1)) for name in ("Ada Ash", "Bo Bell")}
    assert totals(marked(sent(files), longer)) == [(1, 2)] * 2
    assert totals(marked(sent(files) | {"Cy.ipynb": copy_of(longer)}, longer))[1:] == [
        (1, 2),
        (0, 3),
    ]


def test_taking_a_question_out_of_a_copy_and_its_stamp_lowers_no_total():
    whole = json.loads(copy_of(quiz(1), q1=right(1)))
    whole["cells"] = [cell for cell in whole["cells"] if not cell["id"].endswith("q2")]
    stamp = whole["cells"][-1]
    assert totals(marked({"a.ipynb": json.dumps(whole)}, quiz(1))) == [(1, 2)]
    stamp["source"] = stamp["source"].partition(',"q2"')[0] + "}}"
    assert totals(marked({"a.ipynb": json.dumps(whole)}, quiz(1))) == [(1, 2)]


@pytest.mark.parametrize("exam", [True, False])
def test_picked_exercises_are_marked_alone(sent, exam):
    deal = CATALOGUE.exercises["deal"].answer
    picked = filled_in(handout("", ["cut", "deal"], exam=exam)[1], "Ada Ash", cut=CUT, deal=deal)
    assert totals(marked_class(sent({"a": picked}), "")) == [(2, 2)]


def test_an_exercise_file_that_nobody_answers_adds_nothing(sent):
    assert totals(marked(sent({"a": handin("Ada Ash")}), quiz(1))) == [(7, 7)]


def test_a_teachers_exercise_can_be_added_to_the_books_worksheet_or_replace_one():
    assert totals(marked({"a.ipynb": handin(extra=[right(1), right(1, 2)])}, quiz(1))) == [(9, 9)]
    mine = exercise("cut", "def cut(deck, at): return deck", "cases = ['[1], 0']")
    assert totals(marked({"a.ipynb": handin()}, mine)) == [(6, 7)]


def test_a_worksheet_that_shares_a_book_exercise_is_other_work(sent):
    text = f"use = ['cut']\n{quiz(1)}"
    files = {f"{name} Ash": copy_of(text, cut=CUT) for name in ("Ada", "Bo", "Cy")}
    assert totals(marked(sent(files | {"Di Dey": handin()}), text)) == [(1, 3)] * 3 + [(None, 3)]


def test_a_late_hand_in_is_marked_by_its_assignments_own_file():
    group = marked({"Ada Ash.ipynb": copy_of(quiz(1), q1=right(1))}, quiz(1))
    late = {"Bo Bell.ipynb": copy_of(quiz(1), q1=right(1))}
    assert totals(marked(late, quiz(2), earlier=group, add=True)) == [(1, 2)] * 2
    corrected = quiz(1).replace("return 11", "return 4")
    assert totals(marked(late, corrected, earlier=group, add=True)) == [(0, 2)] * 2
    with pytest.raises(ValueError, match="Nothing was marked"):
        marked_class({"Bo Bell.ipynb": copy_of(quiz(2))}, "", group, add=True)


@pytest.mark.parametrize(("sent_in", "drafts"), [("Submitted files", "Working files"), ("A", "B")])
def test_teams_has_drafts_and_other_assignments(sent_in, drafts):
    def one(name, folder, week):
        return {f"{sent_in}/{name}/{folder}/Version 1/q.ipynb": copy_of(quiz(week), q1=right(week))}

    files = (
        one("Ada", "One", 1) | one("Ada", "Two", 2) | one("Sam", "One", 1) | one("Gus", "Two", 1)
    )
    files |= one("Bo", "Two", 2) | one("Bo", "One", 1) | one("Hal", "One", 2)
    files |= {f"{drafts}/{name}/Two/q.ipynb": copy_of(quiz(2)) for name in ("Ada", "Eve")}
    rows = marked(files, quiz(2)).results().rows
    assert [(row.name, row.score) for row in rows] == [
        *[("Ada", 1), ("Bo", 1)],
        *[("Gus", ATTENTION), ("Hal", ATTENTION)],
    ]
    assert rows[0].note == "" and "under One" in rows[3].note
    with pytest.raises(ValueError, match="--assignment one of: 'One', 'Two'"):
        marked_class(files, "")


def test_teams_folders_of_scripts_are_asked_about():
    folders = {"Week 1": CUT, "Week 2": "def cut(): 0"}
    files = {f"Submitted files/Ada/{k}/Version 1/a.py": code for k, code in folders.items()}
    with pytest.raises(ValueError, match="several assignments"):
        marked_class(files)
    assert [scores(marked_class(files, title=k)) for k in folders] == [[("Ada", 1)], [("Ada", 0)]]


def test_a_stamp_follows_the_question_and_not_the_answer():
    def stamp(text):
        return stamp_in(stamp_of(loaded(text)))

    assert stamp(quiz(1)) == stamp(quiz(1).replace("return 11", "return 4")) != stamp(quiz(2))


def test_a_second_download_of_an_exercise_file_is_the_same_worksheet():
    text = exercise("q1", right(1))
    assert [from_text(text, name).name for name in ("week1 (1).toml", "Q&A #2.toml")] == [
        "week1",
        "Q A 2",
    ]
