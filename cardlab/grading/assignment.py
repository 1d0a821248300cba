"""Decides which exercises everyone is marked on."""

from collections import Counter

from cardlab._arguments import suggestion
from cardlab.grading.handins import Handin
from cardlab.grading.students import Student
from cardlab.practice import catalogue
from cardlab.practice.definitions import Exercise, Worksheet

Task = tuple[Worksheet, Exercise]


def named(names: list[str]) -> list[Task]:
    """The exercises that are named, singly or by their worksheet."""
    exercises, sheets = catalogue.exercises(), catalogue.worksheets()
    tasks: dict[str, Task] = {}
    for name in names:
        if name in exercises:
            tasks[name] = exercises[name]
        elif name in sheets:
            tasks |= {each.name: (sheets[name], each) for each in sheets[name].exercise}
        else:
            tip = suggestion(name, [*exercises, *sheets])
            raise ValueError(f"There is no exercise or worksheet called {name!r}.{tip}")
    return list(tasks.values())


def worksheets_in(file: Handin) -> set[str]:
    exercises = catalogue.exercises()
    found = {exercises[name][0].name for name in file.defines if name in exercises}
    return found | ({file.worksheet} & catalogue.worksheets().keys())


def infer(students: list[Student], own: Worksheet | None) -> tuple[list[str], list[str]]:
    """The worksheets that were set, and those that too few students touched to count."""
    counts = Counter(
        name for s in students for name in {n for file in s.files for n in worksheets_in(file)}
    )
    most = max(counts.values(), default=0)
    # One student's wrong upload must not raise everybody's total.
    enough = max(most / 3, 2 if most > 2 else 1)
    chosen = {name for name, count in counts.items() if count >= enough} | {own.name if own else ""}
    return sorted(chosen - {""}), sorted(counts.keys() - chosen)


def mismatch(student: Student, tasks: list[Task]) -> str:
    """Why a readable hand-in seems to be the wrong file, if it does."""
    sheets, exercises = {sheet.name for sheet, _ in tasks}, {each.name for _, each in tasks}
    covered = {name for file in student.files for name in worksheets_in(file)}
    if student.unreadable and not sheets <= covered:
        return "A file that cannot be read may hold the missing worksheet."
    if any(file.worksheet in sheets or file.defines & exercises for file in student.files):
        return ""
    if claimed := [file.worksheet for file in student.files if file.worksheet]:
        own = " If it is your own, add --exercises." * (claimed[0] not in catalogue.worksheets())
        return f"This is the worksheet {claimed[0]}, which is not being marked.{own}"
    if not tasks or not any(file.defines for file in student.files):
        return "The file holds no function that answers an exercise."
    return ""
