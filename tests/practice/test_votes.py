"""How much evidence a line needs."""

import pytest

from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.editing import Code
from cardlab_tutor.diagnosis.repair.findings import Change, Votes
from cardlab_tutor.diagnosis.repair.patterns import table
from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.source.source_lookup import definitions
from cardlab_tutor.source.statements import remember

TEXT = "def f(a, b):\n    c = a or b\n    d = max(c, b)\n    e = d - a\n    return e"


def change_to(line, tier=1):
    remember("<votes>", TEXT)
    run_cell(TEXT, names := {"__name__": "__main__"}, "<votes>")
    (definition,), code = definitions(names["f"]), Code(TEXT, Clues())
    edit = code.put("wrong-value", code.root.body[line - 2].value, "0")
    return Change(definition, code, edit, tier)


def finding(*votes, is_harmless=True):
    """Each vote is a line, and the share of the failing cases that a change to it mends."""
    box = Votes()
    for line, mended in votes:
        box.add(change_to(line), mended)
    found = box.with_no_repair(lambda _: is_harmless)
    return found and (found.place.line, found.slip)


@pytest.mark.parametrize(
    ("votes", "found"),
    [
        ([(3, 0.7)], (3, "wrong-value")),
        ([(3, 0.6)], None),
        ([(3, 0.6), (3, 0.5)], (3, "")),
        ([(3, 0.1), (3, 0.1)], None),
        ([(3, 0)] * 200, None),
        ([(2, 0.7), (3, 0.7), (4, 0.7)], None),
        ([(2, 0.1), (3, 0.9), (3, 0.9)], (3, "wrong-value")),
    ],
)
def test_a_line_needs_most_of_the_evidence_and_a_cause_needs_more(votes, found):
    assert finding(*votes) == found


@pytest.mark.parametrize(("tier", "rival"), [(1, None), (3, 4)])
def test_a_bold_repair_needs_a_longer_lead_than_a_plain_one(tier, rival):
    box, repairs = Votes(), [[change_to(line, tier)] for line in (3, 4)]
    for changes, oddness in zip(repairs, (8, 9), strict=True):
        box.add_repair(changes, {"f": changes[0].edit.text}, oddness)
    found = box.on_a_repair(repairs[0], {"f": repairs[0][0].edit.text}, lambda _: None)
    assert (found.place.line, found.rival and found.rival.line) == (3, rival)


def test_no_line_is_named_if_its_changes_break_an_unseen_case():
    assert finding((3, 0.9), (3, 0.9), is_harmless=False) is None


@pytest.mark.parametrize(
    ("row", "lines"),
    [
        ("s: A or B => A and B | not IT", ["c = a and b", "c = not (a or b)"]),
        ("s: A - B => A * IT | IT - 1", ["e = d * (d - a)", "e = d - a - 1"]),
        ("s: S(*R) => S(R, key=P)", ["d = max(c, b, key=a)", "d = max(c, b, key=b)"]),
        ("s: max(A, B, *R) => max(A, R)", ["d = max(c)"]),
        ("s: A - A => 0", []),
        ("s: P = A => P = 0", []),
    ],
)
def test_a_row_of_a_table_keeps_the_meaning_of_what_it_moves(row, lines):
    code = Code(TEXT, Clues())
    texts = [edit.text for node in code.nodes for edit in table(row)(code, node)]
    assert [e.strip() for text in texts for e in text.split("\n") if e not in code.lines] == lines
