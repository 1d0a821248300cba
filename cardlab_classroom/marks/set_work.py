"""Which exercises a class is marked on: those that the teacher names, or that it handed in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from cardlab._arguments import suggestion
from cardlab_classroom.handins import editions
from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.handins.whose import Student
from cardlab_tutor.exercises import Exercise, Worksheet


def named(names: Sequence[str], topics: Topics) -> list[Exercise]:
    """The exercises that are named, singly or by their worksheet."""
    found = []
    for name in names:
        if name in topics.exercises:
            found.append(name)
        elif name in topics.sheets:
            found += [exercise.name for exercise in topics.sheets[name].exercise]
        else:
            tip = suggestion(name, [*topics.exercises, *topics.sheets])
            raise ValueError(f"There is no exercise or worksheet called {name!r}.{tip}")
    return [topics.exercises[name] for name in dict.fromkeys(found)]


def found_in(
    students: Sequence[Student], topics: Topics, own: list[Worksheet], say: Callable[[str], object]
) -> tuple[str, list[Exercise]]:
    """A title for the worksheets that were set, and their exercises."""
    picks = _picks(students, topics)
    counts = Counter(
        name
        for s in students
        for name in {n for f in s.files for n in _attempted(f, picks, topics)}
    )
    most = max(counts.values(), default=0)
    # One student's wrong upload must not raise everybody's total.
    enough = max(most / 3, 2 if most > 2 else 1)
    common = {name for name, count in counts.items() if count >= enough}
    # A teacher's file counts whole, unless the class was set a pick that draws on it.
    drawn_on = {topics.exercises[e].sheet.name for name in common for e in picks.get(name, [])}
    chosen = sorted(common | ({sheet.name for sheet in own} - drawn_on))
    say(f"Marking {', '.join(chosen) or 'nothing: no known exercise was found'}.")
    if rare := ", ".join(sorted(counts.keys() - chosen)):
        say(f"Left out, as few handed it in: {rare}. To include it, use --only.")

    whole = [e.name for name in chosen if name not in picks for e in topics.sheets[name].exercise]
    singly = [topics.exercises[each] for name in chosen for each in picks.get(name, [])]
    exercises = editions.in_use(named(whole, topics), students) + singly
    return ", ".join(chosen), list(dict.fromkeys(exercises))


def _picks(students: Sequence[Student], topics: Topics) -> dict[str, list[str]]:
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


def _attempted(file: File, picks: dict[str, list[str]], topics: Topics) -> set[str]:
    if file.worksheet in picks:
        return {file.worksheet}
    if file.picked and file.worksheet not in topics.sheets:
        return set()  # it has exercises of the teacher's own, whose file has not been given
    answered = set() if file.worksheet else topics.answered(file)
    fitting = {sheet for sheet, names in picks.items() if answered and answered <= set(names)}
    return fitting or topics.worksheets(file)
