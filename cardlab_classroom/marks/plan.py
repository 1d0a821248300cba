"""The jobs that mark one student, and the row that their results make."""

import ast
import warnings
from collections.abc import Collection, Sequence

from cardlab_classroom.handins.attempts import Attempts
from cardlab_classroom.handins.handin_file import File, stem
from cardlab_classroom.handins.which_file import choose
from cardlab_classroom.handins.which_work import Work
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.marks.members import job_key
from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.views.reports import Report

_WHICH = "and nothing says which is the later. Remove one."
_SPOILT = "The pasted code is not valid Python: pasting may have spoilt it."


class Plan:
    """How one student is marked: run each of `jobs`, and give the results to `row`."""

    def __init__(self, student: Student, work: Work, lacking: Collection[str] = ()) -> None:
        """`lacking` names those that the class is marked on, and that their older copy had not."""
        exercises = [each for each in work.exercises if each.name not in lacking]
        self._student = student
        self._lacking = ", ".join(each.name for each in work.exercises if each.name in lacking)
        self._worth = {exercise.name: exercise.points for exercise in exercises}
        self._choice = choose(student, exercises, work)
        self._asked: dict[File, list[Exercise]] = {}
        for exercise in exercises:
            for file in self._choice.answers.get(exercise.name, []):
                self._asked.setdefault(file, []).append(exercise)
        self.jobs = [Job(f.cells, asked, self._modules(f)) for f, asked in self._asked.items()]
        self.keys = list(map(job_key, self.jobs))

    def _modules(self, main: File) -> dict[str, str]:
        """Their other scripts. Of two with one name, the one beside `main` wins, or the later."""
        attempts = Attempts(self._student)
        scripts = [file for file in self._student.files if file.script and file is not main]
        scripts.sort(key=lambda f: (f.path.parent == main.path.parent, attempts.order(f)))
        named = {stem(attempts.name(file).name)[0]: file.script for file in scripts}
        return {name: script for name, script in named.items() if name.isidentifier()}

    def row(self, markings: Sequence[Marking]) -> Row:
        choice, student = self._choice, self._student
        row = Row(student, [str(file.path) for file in choice.files], dict(self._worth))
        if self._lacking and not self._worth:
            row.doubts.append(f"Their copy of the worksheet is older, and lacks {self._lacking}.")
            return row
        row.doubts += filter(None, [choice.problem])
        if self._lacking and not choice.problem:
            row.notes.append(f"Marked as the older worksheet, which lacks {self._lacking}.")
        results = dict(zip(self._asked, markings, strict=True))
        for name, (file, *rivals) in choice.answers.items():
            row.reports[name], row.answers[name] = _outcome(results[file], name)
            row.doubts += results[file].doubts
            row.notes += results[file].notes
            for rival in rivals:
                _compare(row, name, f"{file.path} and {rival.path}", results[rival])
        for file in choice.files:
            is_full = file not in results or all(each.passed for each in results[file].reports)
            if file.is_pasted and not is_full and not _is_python(file):
                row.doubts.append(_SPOILT)
        row.notes += choice.notes + student.notes
        row.owner_doubts += filter(None, [student.doubt])
        return row


def _outcome(marking: Marking, exercise: str) -> tuple[Report, str]:
    (report,) = (each for each in marking.reports if each.name == exercise)
    return report, marking.answers.get(exercise, "")


def _compare(row: Row, exercise: str, both: str, rival: Marking) -> None:
    """Of two files, either of which may be the later, it matters only if they disagree."""
    report, answer = _outcome(rival, exercise)
    if WRITTEN in (row.status(exercise), report.status) and answer != row.answers[exercise]:
        row.doubts.append(f"{both} answer {exercise} differently, {_WHICH}")
    elif report.passed != row.reports[exercise].passed:
        row.doubts.append(f"{both} get different marks, {_WHICH}")
    else:
        row.notes.append(f"Both {both} were tried.")


def _is_python(file: File) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(cell.source for cell in file.cells))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
