"""Which script is which program, and which form a hand-in answers. The marking is real."""

import json

import pytest

from cardlab.cli import main
from cardlab_classroom.marks import class_file, gathering
from cardlab_classroom.reports import ClassReport
from cardlab_tutor.exercises.catalogue import as_set
from cardlab_tutor.exercises.stamps import stamp_in
from cardlab_tutor.worksheets.handouts import for_a_class
from cardlab_tutor.worksheets.notebooks import worksheet
from tests.grading.in_memory import downloaded, options, scores
from tests.practice.teacher import example, in_a_batch, loaded, program

DOUBLE, ADD = "print(int(input()) * 2)", "print(int(input()) + int(input()))"
ONE = program("double", DOUBLE, "inputs = [1, 5]")
TWO = ONE + program("double_up", ADD, "inputs = [[1, 2], [3, 5]]")
FORMS = example("forms")
CLASS = ["Ada Ash", "Bo Bell", "Cy Cox"]


def marked(text, files, listed=""):
    wanted = options(listed=listed, own=[loaded(text)])
    group = gathering.afresh(downloaded(files), wanted, print)
    for member, key, job in group.jobs():
        member.markings[key] = in_a_batch(job)
    return group


def with_answers(notebook, name="", **answers):
    notebook = json.loads(json.dumps(notebook))
    for cell in notebook["cells"]:
        cell["source"] = answers.get(cell["id"].removeprefix("answer-"), cell["source"])
        cell["source"] = cell["source"].replace('student_name = ""', f'student_name = "{name}"')
    return json.dumps(notebook)


def test_their_one_script_is_the_only_exercise_whatever_its_name():
    files = {"in/Ada Ash.py": DOUBLE, "in/bo.py": "print(2)", "in/Cy Cox/main.py": DOUBLE}
    assert scores(marked(ONE, files)) == [("Ada Ash", 1), ("bo", 0), ("Cy Cox", 1)]


def test_a_script_that_it_imports_is_not_a_second_attempt():
    files = {"Ada/main.py": "from sums import cut\nprint(cut(int(input())))", "Bo/a.py": DOUBLE}
    files["Ada/sums.py"] = "def cut(n):\n    return 2 * n"
    group = marked(ONE, files)
    assert scores(group) == [("Ada", 1), ("Bo", 1)] and len(group.exercises) == 1


def test_each_program_is_the_script_of_its_name():
    files = {"Ada/double.py": DOUBLE, "Ada/DoubleUp (1).py": ADD, "Bo/double_up.py": ADD}
    files |= {"Cy/double.py": ADD, "Cy/double_up.py": DOUBLE}
    assert scores(marked(TWO, files)) == [("Ada", 2), ("Bo", 1), ("Cy", 0)]
    canvas = {"ashada_11_5_double-1.py": DOUBLE, "ashada_11_6_double_up.py": ADD}
    assert scores(marked(TWO, canvas | {"bellbo_12_7_double.py": DOUBLE})) == [
        ("ashada", 2),
        ("bellbo", 1),
    ]


def test_a_script_with_another_name_is_a_question_and_not_a_zero():
    files = {"Ada/double.py": DOUBLE, "Ada/second.py": ADD, "Bo/q1.py": DOUBLE}
    rows = marked(TWO, files).results().rows
    assert [row.score for row in rows] == [None, None] and "double_up.py" in rows[0].note


def test_a_script_counts_beside_a_worksheet_in_which_it_is_not_started():
    sheet = with_answers(worksheet(loaded(TWO)), "Ada Ash", double_up=ADD)
    assert scores(marked(TWO, {"Ada Ash/quiz.ipynb": sheet, "Ada Ash/double.py": DOUBLE})) == [
        ("Ada Ash", 2)
    ]


def copies(text=FORMS, students=CLASS):
    return for_a_class(loaded(text), students, solved=False, exam=True)


def form_of(notebook):
    return stamp_in(notebook["cells"][-1]["source"]).forms


def right_for(notebook):
    return as_set(loaded(FORMS).exercise[0], form_of(notebook)).answer


def test_forms_differ_while_there_are_enough_and_neighbours_differ_in_every_question():
    text = "".join(
        program(name, "print({{n}})", f"vary.n = {[*range(count)]}")
        for name, count in {"a": 2, "b": 2, "c": 3}.items()
    )
    forms = [tuple(form_of(e).values()) for e in copies(text, [*"ABCDEFGHIJKLMN"]).values()]
    assert len(set(forms[:12])) == 12 and len(forms) == 14
    assert all(a != b for a, b in zip(forms[0], forms[1], strict=True))


def test_each_is_marked_against_their_own_form_with_only_the_exercise_file():
    files = {name: with_answers(e, count_over=right_for(e)) for name, e in copies().items()}
    assert list(files)[0] == "quiz-exam - Ada Ash.ipynb"
    group = marked(FORMS, files)
    assert scores(group) == [(name, 1) for name in CLASS]
    assert not any(row.note for row in group.results().rows)
    assert scores(class_file.opened("it", class_file.saved(group))) == scores(group)


@pytest.mark.parametrize("listed", ["", "\n".join(CLASS)])
def test_work_on_somebody_elses_form_is_noted(listed):
    ada, bo, _ = copies().values()
    files = {
        "a.ipynb": with_answers(ada, "Ada Ash", count_over=right_for(ada)),
        "b.ipynb": with_answers(bo, "Bo Bell", count_over=right_for(ada)),
        "c.ipynb": with_answers(ada, "Cy Cox", count_over=right_for(ada)),
    }
    assert [(row.score, row.note) for row in marked(FORMS, files, listed).results().rows] == [
        (1, ""),
        (0, "Its count_over answers Ada Ash's form, and not its own."),
        (1, "This was done on Ada Ash's form."),
    ]


def test_a_form_is_known_after_a_value_is_added_or_the_stamp_is_lost_but_never_guessed():
    ada, bo, cy = copies().values()
    unstamped = bo | {"cells": bo["cells"][:-1]}
    files = {
        "a.ipynb": with_answers(ada, "Ada Ash", count_over=right_for(ada)),
        "b.ipynb": with_answers(unstamped, "Bo Bell", count_over=right_for(bo)),
        "Cy Cox.py": right_for(cy),
    }
    group = marked(FORMS.replace("[10, 15", "[5, 10, 15"), files)
    assert scores(group) == [("Ada Ash", 1), ("Bo Bell", 1), ("Cy Cox", None)]
    assert "which form" in group.results().rows[2].note


def test_the_command_writes_a_form_for_each(tmp_path, capsys):
    (tmp_path / "quiz.toml").write_text(FORMS)
    (tmp_path / "list.csv").write_text("Name,ID\nSam Lee,1\nSam Lee,2\n../Zoë: Ng,3\n", "utf-8")
    flags = ["--exercises", tmp_path / "quiz.toml", "--class-list", tmp_path / "list.csv"]
    main(["worksheets", str(tmp_path / "out"), "--exam", *map(str, flags)])
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == [f"quiz-exam - {each}.ipynb" for each in ("Sam Lee 1", "Sam Lee 2", "Zoë Ng")]
    assert "Careful: hand out" not in capsys.readouterr().out


def test_the_feedback_the_report_and_the_grades_show_one_sum():
    answer = "def is_leap(year):\n    return year % 4 == 0 and year != 1900"
    group = marked(example("parts"), {"Ada Ash.py": answer})
    for each in (group, class_file.opened("it", class_file.saved(group))):
        files = {name: content.decode() for name, content in ClassReport(each).files().items()}
        feedback = files["feedback/ada-ash-feedback.html"]
        assert "3 out of 4" in feedback and "Far ahead: 0 of 1" in feedback
        assert "3000" not in feedback and "3 of 4" in files["class.html"]
        assert '"graded",3,4,"",3' in files["grades.csv"]
