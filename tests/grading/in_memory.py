"""Grades with no disk and no processes, for tests of everything but the marking itself."""

from cardlab_classroom import roster as class_list
from cardlab_classroom.handins import download
from cardlab_classroom.handins.entries import Entry
from cardlab_classroom.marks import gathering, merging, settling
from cardlab_classroom.reports.returning import zipped
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.job import Marking
from cardlab_tutor.views.reports import Report
from tests.grading.classroom import CUT

__all__ = ["zipped"]
CATALOGUE = Catalogue()
ATTENTION = None


def encoded(content):
    return content if isinstance(content, bytes) else content.encode()


def entries(files, hours=None):
    """`hours` says when some of the files were saved. The rest were saved at hour 0."""
    return [
        Entry(name, len(data), (hours or {}).get(name, 0) * 3600, lambda data=data: data)
        for name, data in zip(files, map(encoded, files.values()), strict=True)
    ]


def downloaded(files, hours=None):
    return download.opened(entries(files, hours), "the test", print)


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


def run(group):
    for member, key, job in group.jobs():
        member.markings[key] = pretend(job)
    return group


def options(only="", listed="", own=(), **more):
    people = class_list.read("list.csv", listed.encode()) if listed else []
    return gathering.Options(list(own), only.split(",") if only else [], people, **more)


def marked_class(files, only="cut", earlier=None, add=False, hours=None, **more):
    coming, wanted = downloaded(files, hours), options(only, **more)
    if add:
        return run(gathering.extended(coming, wanted, earlier, print))
    group = gathering.afresh(coming, wanted, print)
    if earlier:
        merging.carry_over(earlier, group)
    return run(group)


def plans(files, only="cut", hours=None):
    return list(gathering.afresh(downloaded(files, hours), options(only), print).plans.values())


def rows(files, only="cut", hours=None):
    return list(marked_class(files, only, hours=hours).results().everyone.values())


def marks(files, only="cut", hours=None):
    return [(row.student.name, row.score) for row in rows(files, only, hours)]


def decide(group, label, exercise="", mark="", comment="", owner=""):
    (member,) = (each for each, called in group.labels.items() if called == label)
    decision = settling.checked(group.as_found(member), exercise, mark, comment, owner)
    group.decide(member, exercise, decision)
    return group


def scores(group):
    return [(row.name, row.score) for row in group.results().rows]
