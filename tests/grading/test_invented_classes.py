"""Classes made up from a seed, in each platform's layout. No mark may land on a wrong row."""

import csv
import io
import random
import re
from dataclasses import dataclass

import pytest

from cardlab_classroom.handins.spelling import squeezed
from cardlab_classroom.reports import ClassReport, Gradebook
from tests.grading.in_memory import marked_class
from tests.grading.quiz import copy_of, exported, quiz, right, through_colab, unstamped
from tests.grading.test_gradebook import saved
from tests.practice.teacher import loaded

FIRST = ["Ann", "Anna", "Sam", "James", "Thomas", "Zoë", "Łucja", "Mary Ann", "Max", "Jo", "Lee"]
LAST = ["Lee", "Lee-Smith", "Li", "James", "Thomas", "O'Neill", "Ali", "Ali Khan", "de la Cruz"]
UNLIKE = ["Ada Ash", "Bo Bell", "Zoë O'Neill", "José García", "Łukasz Nowak", "Max Page", "王 伟"]
UNLIKE += ["Ann Lee-Smith", "Sam Lee", "Pat Lee", "Mary Ann Fox", "Jack King"]
SEEDS = range(12)


@dataclass
class Pupil:
    number: int
    first: str
    last: str

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def email(self):
        return f"u{self.number}@school.example"


def canvas(pupil, called, attempt, ending):
    slug = squeezed(called.removeprefix(pupil.first) + pupil.first)
    again = f"-{attempt - 1}" if attempt > 1 else ""
    return f"{slug}_{pupil.number}_{pupil.number}{attempt}_quiz{again}.{ending}"


LAYOUTS = {
    "Canvas": canvas,
    "Moodle": lambda p, called, n, e: f"{called}_{p.number}_assignsubmission_file/quiz ({n}).{e}",
    "Blackboard": lambda p, _, n, e: f"Quiz_u{p.number}_attempt_2026-01-0{n}-09-00-00_quiz.{e}",
    "Brightspace": lambda p, called, n, e: f"{p.number}-7 - {called} - Oct {n}, 2026 905 AM/q.{e}",
    "Teams": lambda _, called, n, e: f"Submitted files/{called}/Two/Version {n}/quiz.{e}",
    "folders": lambda _, called, n, e: f"Jane Smith/{called}/Version {n}/quiz.{e}",
    "Classroom": lambda _, called, n, e: f"{called} - quiz ({n}).{e}",
    "signed": lambda p, _, n, e: f"inbox/quiz-exam ({p.number}{n}).{e}",
}
WAYS = [("ipynb", str), ("ipynb", through_colab), ("py", exported)]


def invented(chance, layout, is_clean):
    """The pupils, the files, and the attempt that should be marked for each who has one."""
    if is_clean:
        names = [name.rsplit(" ", 1) for name in chance.sample(UNLIKE, 8)]
    else:
        names = [(chance.choice(FIRST), chance.choice(LAST)) for _ in range(12)]
    pupils = [Pupil(101 + place, *name) for place, name in enumerate(names)]
    files, due, used = {}, {}, set()

    def work(pupil, week, attempt, signed):
        ending, carry = chance.choice(WAYS)
        code = f"{chance.choice([right(week), 'def q1(): 0'])}  # {pupil.number}/{week}/{attempt}"
        return ending, carry(chance.choice([str, unstamped])(copy_of(quiz(week), signed, q1=code)))

    for pupil in pupils:
        called = pupil.name if is_clean or chance.random() < 0.7 else f"{pupil.name} Jr"
        if called in used and layout not in ("Canvas", "Moodle", "Blackboard", "Brightspace"):
            continue  # nothing in such a download could tell the two apart
        used.add(called)
        signatures = [pupil.name, ""] if is_clean else [called, "", pupil.first, pupils[0].name]
        signed = called if layout == "signed" else chance.choice(signatures)
        weeks = chance.choice([[2], [2], [2, 2], []] + ([] if is_clean else [[1]]))
        for attempt, week in enumerate(weeks, start=1):
            ending, content = work(pupil, week, attempt, signed)
            files[LAYOUTS[layout](pupil, called, attempt, ending)] = content
            due |= {pupil.number: attempt} if week == 2 else {}
        if layout == "Teams":
            files[f"Working files/{called}/Two/quiz.py"] = work(pupil, 2, 9, signed)[1]
            files[f"Submitted files/{called}/One/Version 3/quiz.py"] = work(pupil, 1, 3, "")[1]
    return pupils, files, due


def export(pupils, layout):
    if layout == "Moodle":
        lines = [[f"Participant {p.number}", p.name, p.email, "", "2.00"] for p in pupils]
        return saved(
            [["Identifier", "Full name", "Email address", "Grade", "Maximum grade"], *lines]
        )
    lines = [[f"{p.last}, {p.first}", p.number, p.email, "A", ""] for p in pupils]
    return saved([["Student", "ID", "SIS Login ID", "Section", "Friday quiz (1)"], *lines])


def report_on(seed, layout, is_clean):
    chance = random.Random(f"{seed} {layout}")
    pupils, files, due = invented(chance, layout, is_clean)
    listed = "Surname,Forename,Email\n" + "\n".join(f"{p.last},{p.first},{p.email}" for p in pupils)
    group = marked_class(files, "", own=[loaded(quiz(2))], listed=listed)
    report = ClassReport(group, Gradebook("g.csv", export(pupils, layout), group))
    labels = {person.label: pupil for person, pupil in zip(group.class_list, pupils, strict=True)}
    scores = {}
    for row in (row for row in report.rows if row.score is not None):
        number, week, attempt = map(
            int, re.search(r"# (\d+)/(\d)/(\d)", row.answers["q1"]).groups()
        )
        # With nothing to put two attempts in order, either will do if they get the same mark.
        assert week == 2 and (attempt == due[number] or "were tried" in row.note), row.note
        assert [labels[name].number for name in row.owners] in ([], [number]), row.paths
        scores[number] = row.score
    filled = csv.DictReader(io.StringIO(report.files()["gradebook-filled.csv"].decode()))
    given = {
        int(re.search(r"u(\d+)@", str(line))[1]): int(mark)
        for line in filled
        if (mark := line.get("Grade") or line.get("Friday quiz (1)"))
    }
    assert given.items() <= scores.items()
    return report, given, due


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_clean_download_asks_nothing(layout):
    for seed in SEEDS[::3]:
        report, given, due = report_on(seed, layout, is_clean=True)
        assert [row.note for row in report.rows if row.score is None] == []
        assert given.keys() == due.keys() and len(report.results.missing) == 8 - len(due)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_in_an_awkward_one_no_mark_is_on_a_wrong_row(layout):
    assert sum(len(report_on(seed, layout, is_clean=False)[1]) for seed in SEEDS) > len(SEEDS)
