"""Grades with no disk and no processes, for tests of everything but the marking itself."""

import io
import zipfile

from cardlab_classroom import roster as class_list
from cardlab_classroom.handins.entries import Entry
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.handins.whose import identify
from cardlab_classroom.marks import gathering, plan, set_work, settling
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.job import Marking
from cardlab_tutor.views.reports import Report
from tests.grading.classroom import CUT

CATALOGUE = Catalogue()
TOPICS = Topics(CATALOGUE)
ATTENTION = None


def encoded(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def entries(files, hours=None):
    """`hours` says when some of the files were saved. The rest were saved at hour 0."""
    return [
        Entry(name, len(data), (hours or {}).get(name, 0) * 3600, lambda data=data: data)
        for name, data in zip(files, map(encoded, files.values()), strict=True)
    ]


def students(files, hours=None):
    return identify(entries(files, hours), TOPICS)[0]


def pretend(job):
    """An answer passes if it is the model's, word for word."""
    code = "\n".join(cell.source for cell in job.cells)
    reports = []
    for exercise in job.exercises:
        is_books_cut = (exercise.sheet.name, exercise.name) == ("04-cutting", "cut")
        is_right = exercise.answer in code or (is_books_cut and CUT.strip() in code)
        status = "passed" if is_right else "failed"
        reports.append(Report(name=exercise.name, status=status, message=""))
    answers = {each.name: code for each in job.exercises}
    return Marking(reports, answers=answers)


def plans(files, only="cut", hours=None):
    exercises = set_work.named(only.split(","), TOPICS)
    return [plan.Plan(student, exercises, TOPICS) for student in students(files, hours)]


def rows(files, only="cut", hours=None):
    return [each.row(list(map(pretend, each.jobs))) for each in plans(files, only, hours)]


def marks(files, only="cut", hours=None):
    return [(row.student.name, row.score) for row in rows(files, only, hours)]


def marked_class(files, only="cut", earlier=None, add=False, listed=""):
    options = gathering.Options(only=only.split(","))
    options.class_list = class_list.read("list.csv", listed.encode()) if listed else []
    gather = gathering.extended if add else gathering.afresh
    group = gather(entries(files), "the test", options, earlier, print)
    for member, key, job in group.jobs():
        member.markings[key] = pretend(job)
    return group


def decide(group, label, exercise="", mark="", comment="", owner=""):
    (member,) = (each for each, called in group.labels.items() if called == label)
    decision = settling.checked(group.as_found(member), exercise, mark, comment, owner)
    group.decide(member, exercise, decision)
    return group


def scores(group):
    return [(row.name, row.score) for row in group.results().rows]
