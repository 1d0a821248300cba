"""Multiple choice, written answers and points."""

import json

import nbformat
import pytest

from cardlab.practice import Progress, answer, check, hint, progress
from cardlab_tutor import checker
from cardlab_tutor.exercises import Catalogue, parse
from cardlab_tutor.exercises.layout import PLACEHOLDER
from cardlab_tutor.exercises.packing import packed_in, unpack
from cardlab_tutor.job import Job
from cardlab_tutor.source.cells import Cell, cells_of_script
from cardlab_tutor.worksheets.notebooks import worksheet
from tests.practice.teacher import cells_of, everything_in, exercise, graded, handed_in, loaded


def choice(answer="'B'", choices="['red', '`x = 1`', '7', 'True']"):
    return f"[[exercise]]\nname = 'q'\nprompt = 'Which?'\noptions = {choices}\nanswer = {answer}\n"


def written(name, more=""):
    return exercise(name, "SECRET notes", f"kind = 'written'  # SECRET too\n{more}", "Say why.")


QUIZ = written("why", "points = 2.5\nhints = ['Think.']") + written("how") + choice()


@pytest.mark.parametrize("given", ["'B'", "'b'", "'(B)'", "'B.'", "2", "'2nd'", "'x = 1'"])
def test_the_teacher_may_name_a_choice_in_several_ways(given):
    sheet = loaded(choice(given))
    assert sheet.exercise[0].right == {"B"}
    assert ("counted from 1" in " ".join(sheet.warnings)) == ("2" in given)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (choice("3", "[3, 4, 5]"), r'two of the choices. Write "\(A\)" for .3. or "\(C\)"'),
        (choice("'3'", "['3.5', '3', '1']"), "two of the choices"),
        (choice("'A'", "['K', 'Q', 'A']"), "two of the choices"),
        (choice("0"), "not one of the choices"),
        (choice("'E'"), 'from "A" to "D"'),
        (choice("[]"), "answer is missing"),
        (choice(choices="['a']"), "from 2 to 26"),
        (choice(choices="['x', 'x']"), "same as another"),
        (choice() + "cases = ['1']", "cases does not go with"),
        (choice().replace("'q'", "'answer'"), "needs the name answer"),
        (choice().replace("prompt", "question"), "Did you mean 'prompt'"),
        (choice() + "use = ['cut']", "top of the file"),
        *(
            (choice() + f"points = {bad}", "points must be")
            for bad in ["0", "-1", "nan", "inf", "true", "'2'"]
        ),
    ],
    ids=lambda value: value[-20:],
)
def test_a_slip_is_refused(text, said):
    with pytest.raises(ValueError, match=said):
        loaded(text)


@pytest.mark.parametrize(
    ("right", "code", "status"),
    [
        *(("'B'", f"q = {each}", "passed") for each in ["'B'", "' b) '", "'X = 1'", "['B']"]),
        ("'7'", "q = 7", "passed"),
        ("'D'", "q = True", "passed"),
        ("'B'", "q = 'A'\nq = 'B'\ndel q", "passed"),
        ("'B'", "q = 'B'\nq = 'A'", "failed"),
        *(("'B'", f"q = {each}", "failed") for each in ["'A'", "'A, B'", "'Z'", "C", "3", "print"]),
        *(("'B'", f"q = {each}", "not started") for each in ["''", "'?'", "...", "None"]),
        ("'A'", 'q = ""  # the letter of your choice, between the quotes', "not started"),
        *(("'B'", f"q = {each}", "cannot tell") for each in ["B", "“B”", "2", "'B, I think'"]),
        ("'B'", "q = ''  # B", "cannot tell"),
        ("'B'", "q = 'A'\nq = B", "cannot tell"),
        *(
            ("['A', 'C']", f"q = {e}", "passed")
            for e in ["'ca'", "'A and C'", "['red', 7]", "'A', 'C'"]
        ),
        *(("['A', 'C']", f"q = {each}", "failed") for each in ["'A'", "'A, B, C'"]),
    ],
)
def test_a_choice_is_the_last_value_given(right, code, status):
    marking = handed_in(choice(right), q=code)
    assert marking.reports[0].status == status and bool(marking.doubts) == (status == "cannot tell")


def test_what_a_student_can_call_in_jupyter(monkeypatch):
    sheet = loaded(QUIZ + "points = 2\n" + choice().replace("'q'", "'r'") + "marks = 0.5")
    monkeypatch.setattr(checker, "known", Catalogue([sheet]))
    names = {"check": check, "progress": progress, "q": "b", "r": "a"}
    assert eval("check('q')", names).passed and 'check("q")' in eval("check(q)", names).message
    assert "x = 1" not in eval("check('r')", names)._repr_html_()
    summary = eval("progress('quiz')", names)
    assert summary.score == 1 and summary.reports[0].status == "for the teacher"
    assert "1 of 2 passed (2 of 2.5 points), and 2 for your teacher" in str(summary)
    told = [answer("why"), hint("why", 1), hint("why", 2), summary.reports[0]._repr_html_()]
    assert "SECRET" not in str(told) and "answer(" not in str(told)


def test_points_are_shown_only_when_they_differ():
    assert "## 1. why (2.5 points)" in str(made := worksheet(loaded(QUIZ)))
    assert "## 3. q (1 point)" in str(made) and "point" not in str(worksheet(loaded(choice())))
    assert "point" not in str(Progress(title="", reports=handed_in(choice()).reports))


def test_marking_notes_are_only_in_the_solutions():
    quiz = f"show_answers = true\n{QUIZ}"
    sheet = loaded(quiz + exercise("f", 'def f(): return "\\t\\"é😀"', "tolerance = 1e-7"))
    plain, exam = worksheet(sheet), worksheet(sheet, checked=False)
    ((name, packed),) = packed_in("\n".join(cell["source"] for cell in plain["cells"]))
    assert "SECRET" not in json.dumps([plain, exam, unpack(packed)])
    assert "SECRET" not in everything_in(worksheet(loaded(QUIZ)))
    assert "SECRET notes" in str(worksheet(sheet, solved=True))
    again = parse(unpack(packed), name).exercise[-1]
    assert (again.answer, again.tolerance) == (sheet.exercise[-1].answer, 1e-7)
    assert exam == worksheet(loaded(sheet.text.replace("'B'", "'C'")), checked=False)
    nbformat.validate(plain)
    (cell,) = [each for each in plain["cells"] if each["id"] == "answer-why"]
    assert (cell["cell_type"], cell["metadata"]) == ("markdown", {"tags": ["written"]})


def test_a_choice_is_shown_as_it_was_typed():
    prompt = worksheet(loaded(choice(choices="['<b>', '`<i>`']")))["cells"][-6]["source"]
    assert "<b>" not in prompt and "**B.** `<i>`" in prompt


def as_script(cells, wrap):
    parts = [cell.source if cell.kind == "code" else wrap(cell.source) for cell in cells]
    return cells_of_script("\n\n".join(parts))


SAVED_BY = {
    "Jupyter": lambda cells: cells,
    "Colab": lambda cells: [Cell(cell.source, cell.kind) for cell in cells],
    "Colab, as a script": lambda cells: as_script(cells, lambda text: f'"""{text}\n"""'),
    "Jupyter, as a script": lambda cells: as_script(
        cells, lambda text: "# %% [markdown]\n# " + text.replace("\n", "\n# ")
    ),
}
PROSE = "It's one list.\n\n## 1. My reason\nTwo names."


@pytest.mark.parametrize("saved", SAVED_BY)
@pytest.mark.parametrize("checked", [True, False])
def test_a_written_answer_is_found_again(saved, checked):
    sheet = loaded(choice() + written("why") + written("how") + written("last"))
    cells = cells_of(worksheet(sheet, checked=checked), why=f"{PLACEHOLDER}\n{PROSE}", q="q = 'B'")
    place = [cell.id for cell in cells].index("answer-last")
    cells.insert(place + 1, Cell("In a cell of my own.", "markdown"))
    marking = graded(sheet, SAVED_BY[saved](cells))
    statuses = ["passed", "for the teacher", "not started", "for the teacher"]
    assert [report.status for report in marking.reports] == statuses and not marking.doubts
    assert [*marking.answers.values()][1:] == [PROSE, "", "In a cell of my own."]


def test_a_written_answer_out_of_its_place():
    sheet = loaded(QUIZ)
    cells = cells_of(worksheet(sheet), why=PROSE)
    no_prompts = [cell for cell in cells if not cell.id.startswith("prompt-")]
    assert graded(sheet, no_prompts).answers["why"] == PROSE
    lost = graded(sheet, SAVED_BY["Colab"](no_prompts))
    assert lost.reports[0].status == "cannot tell" and "why" in lost.doubts[0]
    inside = [Cell(c.source.replace("Say why.", "Say why.\nSo."), c.kind, c.id) for c in cells]
    assert graded(sheet, inside).answers["how"] == "So."
    assert Job(cells, sheet.exercise).abandoned("It crashed.").answers["why"] == PROSE
