"""The jobs that mark one student, and the row that their results make."""

import ast
import warnings
from collections.abc import Collection, Sequence

from cardlab_classroom.handins.attempts import Attempts
from cardlab_classroom.handins.forms import as_asked_in
from cardlab_classroom.handins.handin_file import File, stem
from cardlab_classroom.handins.which_file import choose
from cardlab_classroom.handins.which_work import Work
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.marks.members import job_key
from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.diagnosis.feedback import report
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.job import Job, Marking
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.views.reports import Report, Status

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
        self._formless: dict[str, Exercise] = {}
        for exercise in exercises:
            files = self._choice.answers.get(exercise.name, [])
            forms = {file: form for file in files if (form := as_asked_in(file, exercise))}
            if len(forms) < len(files):
                self._formless[exercise.name] = exercise
                continue
            for file, form in forms.items():
                self._asked.setdefault(file, []).append(form)
        self.jobs = [self._job(file, asked, work) for file, asked in self._asked.items()]
        self.keys = list(map(job_key, self.jobs))

    def _job(self, file: File, asked: list[Exercise], work: Work) -> Job:
        program = work.program_of(file)
        is_whole = file.script and program and len(asked) == 1
        cells = [Cell(file.script)] if is_whole else file.cells
        return Job(cells, asked, self._modules(file), program)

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
            if name in self._formless:
                row.doubts.append(why := f"Nothing here shows which form of {name} it answers.")
                row.reports[name] = report(self._formless[name], Status.CANNOT_TELL, why)
                continue
            row.reports[name], row.answers[name] = _outcome(results[file], name)
            row.behaviours[name] = results[file].behaviours.get(name, "")
            self._note_its_form(row, file, name)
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

    def _note_its_form(self, row: Row, file: File, name: str) -> None:
        if (asked := next(each for each in self._asked[file] if each.name == name)).forms:
            row.forms[name] = asked
            if file.stamp and file.stamp.student not in ("", *row.made_for):
                row.made_for.append(file.stamp.student)


def _outcome(marking: Marking, exercise: str) -> tuple[Report, str]:
    (made,) = (each for each in marking.reports if each.name == exercise)
    return made, marking.answers.get(exercise, "")


def _compare(row: Row, exercise: str, both: str, rival: Marking) -> None:
    """Of two files, either of which may be the later, it matters only if they disagree."""
    (theirs, answer), ours = _outcome(rival, exercise), row.reports[exercise]
    if WRITTEN in (ours.status, theirs.status) and answer != row.answers[exercise]:
        row.doubts.append(f"{both} answer {exercise} differently, {_WHICH}")
    elif (theirs.passed, theirs.points or 0) != (ours.passed, ours.points or 0):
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
