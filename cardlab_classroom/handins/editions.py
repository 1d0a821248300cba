"""Which edition of a worksheet each student had. Nobody is marked on what their copy lacked."""

from collections import Counter
from collections.abc import Sequence

from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.whose import Student
from cardlab_tutor.exercises import Exercise, Worksheet


def _stated(file: File, sheet: Worksheet) -> int | None:
    """The edition of a copy of `sheet`, or None for any other file, such as a plain script."""
    if file.worksheet != sheet.name:
        return None
    checked = [each.edition for each in sheet.exercise if each.name in file.checked]
    return max(file.edition, sheet.first_edition, *checked)


def _had(student: Student, sheet: Worksheet) -> int | None:
    files = [file for file in student.files if not file.is_aside] or student.files
    return max(filter(None, (_stated(file, sheet) for file in files)), default=None)


def in_use(exercises: Sequence[Exercise], students: Sequence[Student]) -> list[Exercise]:
    """Without those that were added after every copy that this class had."""

    def was_set(exercise: Exercise) -> bool:
        sheet = exercise.sheet
        had = [_had(student, sheet) for student in students]
        if exercise.edition <= max(filter(None, had), default=sheet.first_edition):
            return True
        # One script's helper, which happens to have a new exercise's name, raises no total.
        added = {each.name for each in sheet.exercise if each.edition >= exercise.edition}
        unsaid = [student for student, edition in zip(students, had, strict=True) if not edition]
        trying = [s for s in unsaid if any(file.functions & added for file in s.files)]
        return bool(trying) and 3 * len(trying) >= len(students)

    return list(filter(was_set, exercises))


def set_for(students: Sequence[Student], exercises: Sequence[Exercise]) -> list[list[Exercise]]:
    """Each student's exercises. Work that names no edition is taken to be of the commonest."""
    lacking: list[set[Exercise]] = [set() for _ in students]
    for sheet in {exercise.sheet for exercise in exercises}:
        had = [_had(student, sheet) for student in students]
        counts = Counter(filter(None, had))
        usual = max(sorted(counts), key=counts.__getitem__, default=sheet.edition)
        for theirs, edition in zip(lacking, had, strict=True):
            theirs.update(each for each in sheet.exercise if each.edition > (edition or usual))
    return [[each for each in exercises if each not in theirs] for theirs in lacking]
