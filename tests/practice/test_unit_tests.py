"""The course's two unit tests: replayed, set as exams, sat and marked. And its plans."""

import csv
import json
import re
from pathlib import Path

import pytest

from cardlab.cli import main
from cardlab_tutor.checker import mark
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.exercises.compiling import defined
from cardlab_tutor.worksheets.loading import read
from tests.grading.classroom import grade, write

FOLDER = Path(__file__).parents[2] / "book" / "teachers"
FILES = [FOLDER / "unit-test-1.toml", FOLDER / "unit-test-2.toml"]
SHEETS = {file: read(file) for file in FILES}
CODE = {each.name: each for sheet in SHEETS.values() for each in sheet.exercise if each.is_code}
MISTAKES = {f"{name}:{m.id}": (name, m) for name, e in CODE.items() for m in e.mistake}
each_test = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)

# Answers that the files do not list. Each is an exercise's name, its parameters and a body.
RIGHT = [
    ("honour_points", "r", "print(r)\nreturn max(r - 10, 0)"),
    ("ranks_in_suit", "cards, s", "return [c.rank for c in cards if c.suit == s]"),
    ("pull_to_top", "d, s, n", "p = d[s:][:n]\nreturn p + [c for c in d if c not in p]"),
    (
        "closest_twins_gap",
        "d",
        "best = 99\nfor i in range(len(d)):\n    for j in range(len(d)):\n"
        "        if i != j and d[i][0] == d[j][0] and abs(i - j) < best:\n"
        "            best = abs(i - j)\nreturn None if best == 99 else best",
    ),
    ("bury_top_card", "p", "top = p[0]\np.remove(top)\np.append(top)\nreturn top"),
    ("bury_top_card", "p", "for i in range(len(p) - 1):\n    p[i], p[i + 1] = p[i + 1], p[i]"),
    ("top_up_hand", "h, d, n", "while d and len(h) < n:\n    h += [d.pop(0)]\nreturn h, d"),
    (
        "snake_deal",
        "d, p, t",
        "hands = [[] for s in range(p)]\nfor trip in range(t):\n"
        "    for hand in hands[::-1] if trip % 2 else hands:\n"
        "        hand.append(d.pop(0))\nreturn hands",
    ),
]
WRONG = [
    ("honour_points", "r", "print(max(r - 10, 0))"),
    ("honour_points", "r", "return str(max(r - 10, 0))"),
    ("honour_points", "r", "return r % 10 if r > 8 else 0"),
    ("ranks_in_suit", "h, w", "return sorted(r for r, s in h if s == w)"),
    ("ranks_in_suit", "h, w", "return [r for r, s in h if s == 'Hearts']"),
    ("ranks_in_suit", "h, w", "return [r for r, s in h if s == w] or None"),
    ("pull_to_top", "d, s, n", "return d[s : s + n] + d[:s] + d[s + n + 1 :]"),
    ("pull_to_top", "d, s, n", "p = d[s : s + n]\ndel d[s : s + n]\nreturn p + d"),
    (
        "closest_twins_gap",  # It measures from the first card of each rank.
        "d",
        "ranks = [r for r, s in d]\n"
        "gaps = [i - ranks.index(ranks[i]) for i in range(len(d))]\n"
        "return min([gap for gap in gaps if gap > 0], default=None)",
    ),
    (
        "closest_twins_gap",  # It stops at the first twins that it finds.
        "d",
        "for j in range(len(d)):\n    for i in range(j - 1, -1, -1):\n"
        "        if d[i][0] == d[j][0]:\n            return j - i",
    ),
    ("bury_top_card", "p", "return p[1:] + p[:1]"),
    ("bury_top_card", "p", "p[0], p[-1] = p[-1], p[0]"),
    ("bury_top_card", "p", "p.insert(-1, p.pop(0))"),
    ("top_up_hand", "h, d, n", "while d and len(h) != n:\n    h.append(d.pop(0))"),
    ("top_up_hand", "h, d, n", "if d and len(h) < n:\n    h.append(d.pop(0))"),
    ("top_up_hand", "h, d, n", "while len(h) < n <= len(h) + len(d):\n    h.append(d.pop(0))"),
    ("top_up_hand", "h, d, n", "k = n - len(h)\nh += d[:k]\ndel d[:k]"),
    (
        "snake_deal",  # It turns once, and never turns back.
        "d, p, t",
        "hands = [[] for s in range(p)]\nfor trip in range(t):\n"
        "    for hand in hands[::-1] if trip else hands:\n"
        "        hand.append(d.pop(0))\nreturn hands",
    ),
]


def marked(name, code):
    return mark(CODE[name], defined(CODE[name], code))


def function(name, parameters, body):
    return f"def {name}({parameters}):\n    " + body.replace("\n", "\n    ")


def exam_of(file, folder):
    assert main(["worksheets", str(folder), "--exercises", str(file), "--exam"]) == 0
    return (folder / f"{file.stem}-exam.ipynb").read_text("utf-8")


def sat(exam, student, answers):
    """The exam with a name typed in, and some of its cells filled."""
    notebook = json.loads(exam)
    typed = {f"answer-{name}": text for name, text in answers.items()}
    typed["student-name"] = f'student_name = "{student}"'
    for cell in notebook["cells"]:
        cell["source"] = typed.pop(cell["id"], cell["source"])
    assert not typed
    return json.dumps(notebook)


def answer_to(exercise, right):
    if exercise.kind == "written":
        return "Because of what I found when I counted." if right else "No idea, sorry."
    if exercise.kind == "choice":
        letters = exercise.right if right else set("ABCD") - exercise.right
        return f'{exercise.name} = "{min(letters).lower()}"'
    return exercise.also_right[-1] if right else exercise.mistake[0].code


@each_test
def test_it_is_what_the_course_page_says(file):
    sheet = SHEETS[file]
    assert sheet.warnings == []
    assert sum(each.points for each in sheet.exercise) == 20
    assert {each.kind for each in sheet.exercise} == {
        "choice",
        "predict",
        "mend",
        "write",
        "written",
    }
    assert {each.level for each in sheet.exercise} == {"warm-up", "core", "challenge"}
    assert [each.points for each in sheet.exercise if each.kind == "written"] == [3]
    assert [each.points for each in sheet.exercise if each.level == "challenge"] == [3]
    assert not {each.name for each in sheet.exercise} & set(Catalogue().exercises)


@pytest.mark.parametrize("name", CODE)
def test_right_answers_pass_and_the_starter_is_not_started(name):
    exercise = CODE[name]
    assert len(exercise.also_right) >= 2 and len(exercise.hints) >= 3
    for code in [exercise.answer, *exercise.also_right]:
        assert marked(name, code).passed, code
    assert marked(name, exercise.starter).status == "not started"
    assert len(exercise.mistake) >= 2


@pytest.mark.parametrize("key", MISTAKES)
def test_a_known_mistake_draws_its_own_message(key):
    name, mistake = MISTAKES[key]
    report = marked(name, mistake.code)
    assert (report.passed, report.mistake) == (False, mistake.id), report


@pytest.mark.parametrize(("name", "parameters", "body"), RIGHT)
def test_an_unlisted_right_answer_passes(name, parameters, body):
    report = marked(name, function(name, parameters, body))
    assert report.passed, report


@pytest.mark.parametrize(("name", "parameters", "body"), WRONG)
def test_an_unlisted_wrong_answer_fails(name, parameters, body):
    assert marked(name, function(name, parameters, body)).status == "failed"


def test_heaps_that_share_one_list_fail():
    shared = CODE["DiscardHeap"].answer.replace("def __init__(self):\n        self.cards", "cards")
    assert marked("DiscardHeap", shared).status == "failed"


@pytest.mark.parametrize("name", ["predict_loop_total", "predict_spare_pile"])
def test_a_prediction_is_what_python_gives(name):
    exercise, names = CODE[name], {}
    exec(exercise.prompt.split("```python")[1].split("```")[0], names)
    asked_about = exercise.prompt.split("`")[1]
    assert defined(exercise, exercise.answer)() == names[asked_about]


@pytest.mark.slow
@each_test
def test_the_exam_gives_nothing_away(file, tmp_path):
    text = "\n".join("".join(c["source"]) for c in json.loads(exam_of(file, tmp_path))["cells"])
    assert "load_packed" not in text and "check(" not in text
    for exercise in SHEETS[file].exercise:
        secrets = [*exercise.hints, *([] if exercise.kind == "choice" else [exercise.answer])]
        assert not [secret for secret in secrets if secret.strip() in text]


@pytest.mark.slow
@each_test
def test_a_class_sits_it_and_is_marked(file, tmp_path):
    exam, exercises = exam_of(file, tmp_path / "exam"), SHEETS[file].exercise
    (written,) = [each.name for each in exercises if each.kind == "written"]
    warm_ups = [each for each in exercises if each.level == "warm-up"]
    answers = {
        "Ada Ash": {each.name: answer_to(each, True) for each in exercises},
        "Bo Bell": {each.name: answer_to(each, False) for each in exercises},
        "Cy Cox": {each.name: answer_to(each, True) for each in warm_ups},
        "Di Dee": {},
    }
    files = {f"{name}.ipynb": sat(exam, name, typed) for name, typed in answers.items()}
    handins, out = write(tmp_path / "handins", files), tmp_path / "marks"

    def scores():
        return {row["student"]: row["score"] for row in grade(handins, out, "--exercises", file)}

    # Nobody who wrote an answer has a score until the teacher has read it.
    assert scores() == {"Ada Ash": "", "Bo Bell": "", "Cy Cox": "6", "Di Dee": "0"}

    with (out / "decisions.csv").open(encoding="utf-8-sig", newline="") as source:
        rows = list(csv.DictReader(source))
    for row in rows:
        if row["exercise"] == written:
            row["mark"] = {"Ada Ash": "3", "Bo Bell": "1"}.get(row["student"], "")
    with (out / "decisions.csv").open("w", encoding="utf-8", newline="") as target:
        table = csv.DictWriter(target, list(rows[0]))
        table.writeheader()
        table.writerows(rows)

    assert scores() == {"Ada Ash": "20", "Bo Bell": "1", "Cy Cox": "6", "Di Dee": "0"}


@pytest.mark.parametrize(("heading", "lessons"), [("Eight weeks", 24), ("A full term", 36)])
def test_a_plan_has_each_lesson_once_and_both_tests(heading, lessons):
    page = (FOLDER / "course.md").read_text("utf-8")
    plan = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    spans = re.findall(r"^\| (\d+)(?:–(\d+))? \|", plan, re.MULTILINE)
    numbers = [n for first, last in spans for n in range(int(first), int(last or first) + 1)]
    assert numbers == list(range(1, lessons + 1))
    assert plan.index("**Unit test 1**") < plan.index("**Unit test 2**")


def test_the_map_explains_every_code_that_it_uses():
    page = (FOLDER / "standards.md").read_text("utf-8")
    _, by_page, csta, ap, gcse, *_ = page.split("\n## ")
    rows = [row.split("|")[2:5] for row in by_page.splitlines() if row.startswith("| [")]
    assert len(rows) == 26
    for column, key in enumerate([csta, ap, gcse]):
        cells = " ".join(row[column] for row in rows)
        used = set(re.findall(r"\d[AB]?-[A-Z]+-\d+|\d\.\d+", cells))
        assert used == set(re.findall(r"^\| (\d[\w.-]+) \|", key, re.MULTILINE))
