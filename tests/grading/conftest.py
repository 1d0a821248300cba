import pytest

from cardlab_classroom.marks.assignment import Assignment
from tests.grading.in_memory import pretend


@pytest.fixture
def pretending(monkeypatch):
    """The whole command, but for the students' processes, which are most of its cost."""
    waiting = Assignment.jobs

    def none_left(group):
        for member, key, job in waiting(group):
            member.markings[key] = pretend(job)
        return []

    monkeypatch.setattr(Assignment, "jobs", none_left)
