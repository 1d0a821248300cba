"""What counts: the exercises, the jobs that mark a student, and the row that their results make."""

import ast
import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence

from cardlab._arguments import suggestion
from cardlab_classroom.handins.attempts import Attempts
from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.topics import Topics, stem
from cardlab_classroom.handins.which_file import choose
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.exercises import Catalogue, Exercise
from cardlab_tutor.job import Job, Marking


def exercises_named(names: Sequence[str], catalogue: Catalogue) -> list[Exercise]:
    """The exercises that are named, singly or by their worksheet."""
    found = []
    for name in names:
        if name in catalogue.exercises:
            found.append(name)
        elif name in catalogue.worksheets:
            found += [exercise.name for exercise in catalogue.worksheets[name].exercise]
        else:
            tip = suggestion(name, [*catalogue.exercises, *catalogue.worksheets])
            raise ValueError(f"There is no exercise or worksheet called {name!r}.{tip}")
    return [catalogue.exercises[name] for name in dict.fromkeys(found)]


def exercises_of(worksheets: Sequence[str], catalogue: Catalogue) -> list[Exercise]:
    """Unlike `exercises_named`, this is not misled by a worksheet named as its exercise is."""
    names = [each.name for sheet in worksheets for each in catalogue.worksheets[sheet].exercise]
    return exercises_named(names, catalogue)


def worksheets_picked(students: Sequence[Student], topics: Topics) -> dict[str, list[str]]:
    """The exercises of each worksheet that was put together from others.

    A student can edit their own copy's list, so an exercise counts if most copies name it.
    """
    lists: dict[str, dict[Student, list[str]]] = defaultdict(dict)
    for student in students:
        for file in student.files:
            is_fixed = file.worksheet in topics.sheets
            if file.worksheet and (file.picked or (is_fixed and file.about)):
                lists[file.worksheet][student] = list(dict.fromkeys(file.picked))
    found = {}
    for sheet, copies in lists.items():
        votes = Counter(name for names in copies.values() for name in names)
        names = [name for name, count in votes.items() if 2 * count >= len(copies)]
        if names and set(names) <= topics.exercises.keys():
            own = topics.sheets.get(sheet)
            found[sheet] = [*(each.name for each in (own.exercise if own else [])), *names]
    return found


def worksheets_set(
    students: Sequence[Student], topics: Topics, own: Sequence[str] = ()
) -> tuple[list[str], list[str]]:
    """The worksheets that were set, and those that too few students touched to count."""
    picked = worksheets_picked(students, topics)

    def attempted(file: File) -> set[str]:
        if file.worksheet in picked:
            return {file.worksheet}
        if file.picked and file.worksheet not in topics.sheets:
            return set()  # it has exercises of the teacher's own, whose file has not been given
        answered = set() if file.worksheet else topics.answered(file)
        fitting = {sheet for sheet, names in picked.items() if answered and answered <= set(names)}
        return fitting or topics.worksheets(file)

    counts = Counter(name for s in students for name in set().union(*map(attempted, s.files)))
    most = max(counts.values(), default=0)
    # One student's wrong upload must not raise everybody's total.
    enough = max(most / 3, 2 if most > 2 else 1)
    chosen = {name for name, count in counts.items() if count >= enough}
    # A teacher's file counts whole, unless the class was set a pick that draws on it.
    drawn_on = {topics.exercises[e].sheet.name for name in chosen for e in picked.get(name, [])}
    chosen |= set(own) - drawn_on
    return sorted(chosen), sorted(counts.keys() - chosen)


class Plan:
    """How one student is marked: run each of `jobs`, and give the results to `row`."""

    def __init__(
        self,
        student: Student,
        exercises: Sequence[Exercise],
        topics: Topics,
        lacking: Sequence[Exercise] = (),
    ) -> None:
        """`lacking` are those that the class is marked on, and that their older copy had not."""
        self._student, self._lacking = student, ", ".join(each.name for each in lacking)
        self._worth = {exercise.name: exercise.points for exercise in exercises}
        self._choice = choose(student, exercises, topics)
        self._asked: dict[File, list[Exercise]] = {}
        for exercise in exercises:
            for file in self._choice.answers.get(exercise.name, []):
                self._asked.setdefault(file, []).append(exercise)
        self.jobs = [Job(f.cells, asked, self._modules(f)) for f, asked in self._asked.items()]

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
        reports = {
            (file, exercise.name): report
            for file, asked in self._asked.items()
            for exercise, report in zip(asked, results[file].reports, strict=True)
        }
        for name, (file, *rivals) in choice.answers.items():
            report = row.reports[name] = reports[file, name]
            row.answers[name] = results[file].answers.get(name, "")
            row.doubts += results[file].doubts
            row.notes += results[file].notes
            for rival in rivals:
                both = f"{file.path} and {rival.path}"
                is_reworded = results[rival].answers.get(name, "") != row.answers[name]
                is_written = WRITTEN in (report.status, reports[rival, name].status)
                if is_written and is_reworded:
                    row.doubts.append(
                        f"{both} answer {name} differently, and nothing says which is the later. "
                        "Remove one."
                    )
                elif reports[rival, name].passed == report.passed:
                    row.notes.append(f"Both {both} were tried.")
                else:
                    row.doubts.append(
                        f"{both} get different marks, and nothing says which is the later. "
                        "Remove one."
                    )
        for file in choice.files:
            is_full = all(reports[file, each.name].passed for each in self._asked.get(file, []))
            if file.is_pasted and not is_full and not _is_python(file):
                row.doubts.append(
                    "The pasted code is not valid Python: pasting may have spoilt it."
                )
        row.notes += choice.notes + student.notes
        row.owner_doubts += filter(None, [student.doubt])
        return row


def _is_python(file: File) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(cell.source for cell in file.cells))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True
