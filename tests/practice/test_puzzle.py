import ast

import pytest

from cardlab.practice import put_in_order
from cardlab_tutor.checker import known
from cardlab_tutor.exercises import Catalogue, parse
from cardlab_tutor.views.puzzle.board import Board, Piece
from cardlab_tutor.views.puzzle.pieces import indented, lines_of, parts_of
from cardlab_tutor.views.puzzle.trying import tried
from tests.widget_user import parts, press, words

SHEET = '''
name = "sums"
[[exercise]]
name = "double"
prompt = "Double it."
answer = "def double(n):\\n    return n + n"
cases = ["2", "5"]
[[exercise]]
name = "both"
prompt = "Double each, and add them."
answer = """
def both(a, b):
    x = double(a)
    y = double(b)
    return x + y
"""
cases = ["2, 3", "5, 1"]
'''
WRITTEN = [each for each in known.exercises.values() if each.kind in ("write", "mend")]


@pytest.fixture
def both(monkeypatch):
    monkeypatch.setattr(known, "__dict__", vars(Catalogue([])))
    known.add(parse(SHEET, "sums"))
    return known.exercises["both"]


def arrange(puzzle, lines):
    slots = list(next(p for p in parts(puzzle) if "cardlab-lines" in p._dom_classes).children)
    for place, line in enumerate(lines):
        now = [slot.description for slot in slots].index(line.strip(), place)
        slots[now].click()
        press(puzzle, "Move up", times=now - place)
        if line.startswith(" "):
            press(puzzle, "Indent")
    press(puzzle, "Check")
    return words(puzzle)


def test_any_order_that_works_is_accepted(both):
    lines = ["def both(a, b):", " y = double(b)", " x = double(a)", " return x + y"]
    said = arrange(put_in_order("both"), lines)
    assert "That works" in said and "It uses double" in said and "".join(lines) in said


def test_a_wrong_order_gets_the_checkers_report(both):
    lines = ["def both(a, b):", " x = double(a)", " return x + y", " y = double(b)"]
    assert "UnboundLocalError" in arrange(put_in_order("both"), lines)


def test_one_line_is_cut_into_parts(both):
    assert "That works" in arrange(put_in_order("double"), ["return", "n", "+", "n"])


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("def both(a, b):\nreturn 1", "needs an indented line"),
        ("def both(a, b):\n    x = 1\nreturn x", "belongs inside the function"),
        ("x = double(a)\ndef both(a, b):\n    return x", "outside the function"),
        ("if False:\n    def both(a, b):\n        return 1", "Nothing makes both"),
    ],
)
def test_what_cannot_be_marked_is_explained(both, code, says):
    outcome = tried(both, code)
    assert not outcome.passed and says in outcome.message


def test_a_line_that_runs_on_stays_whole():
    code = 'def f():\n    # why\n    x = [\n        1,\n    ]\n\n    return """a\n  b"""\n'
    head, *body = lines_of(code)
    again = "\n".join([head, *(indented(line, 2) for line in body)])
    assert len(body) == 2 and ast.dump(ast.parse(again)) == ast.dump(ast.parse(code))


@pytest.mark.parametrize("exercise", WRITTEN, ids=lambda each: each.name)
def test_every_answer_is_shuffled_the_same_way_and_can_be_put_back(exercise):
    board, lines = Board(exercise.answer, exercise.name), list(lines_of(exercise.answer))
    texts = [piece.text for piece in board.pieces]
    right = parts_of(lines[-1]) if board.is_one_line else lines
    assert texts != right and sorted(texts) == sorted(right)
    assert board.pieces == Board(exercise.answer, exercise.name).pieces
    if board.is_one_line:
        board.pieces = [Piece(text) for text in right]
        assert ast.dump(ast.parse(board.code())) == ast.dump(ast.parse(exercise.answer))


def test_a_prediction_is_not_given_away():
    name = next(name for name, each in known.exercises.items() if each.kind == "predict")
    assert "No lines to put in order" in str(put_in_order(name))
