"""Which of a student's files holds the answer to each exercise, and what became of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlab_classroom.handins.attempts import Attempts
from cardlab_classroom.handins.handin_file import EMPTY, File
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.handins.whose import Student
from cardlab_tutor.exercises import Exercise

_MOST_NAMED = 5
_MOST_RIVALS = 4
_CHAPTER = "This is a chapter of the book, and not its worksheet."


@dataclass
class Choice:
    files: list[File]
    """Those that the student's row is about."""
    answers: dict[str, list[File]] = field(default_factory=dict)
    """For each exercise, the file to mark, and then any that may be later than it."""
    problem: str = ""
    notes: list[str] = field(default_factory=list)


def choose(student: Student, exercises: Sequence[Exercise], topics: Topics) -> Choice:
    attempts = Attempts(student)
    files = sorted(student.files, key=attempts.order)
    problems = {file: _problem(file, topics) for file in files}
    readable = [file for file in files if not problems[file]]
    # A receipt is the last thing to blame, and then a picture.
    bad = sorted((f for f in files if problems[f]), key=lambda f: (f.may_be_work, not f.is_pasted))
    if not (work := _work_among(readable, exercises, topics)):
        if not readable or any(file.may_be_work for file in bad):
            return Choice([bad[-1]], problem=problems[bad[-1]], notes=_left_out(bad[:-1], problems))
        if problem := _wrong_file(readable, exercises, topics):
            return Choice(readable[-_MOST_NAMED:], problem=problem, notes=_left_out(bad, problems))
        work = [attempts.latest([file for file in readable if file.functions])]

    current = _current(work, attempts, topics)
    answers = {each.name: _holders(each, current, attempts) for each in exercises}
    marked = sorted({holders[0] for holders in answers.values()}, key=attempts.order)
    attempted = {name for file in current for name in topics.worksheets(file)}
    is_whole = all(each.sheet.name in attempted for each in exercises)
    for file in reversed(bad):
        if file.may_be_work and (not is_whole or _may_replace(file, marked, attempts)):
            others = ", ".join(str(each.path) for each in marked)
            advice = f"{file.path} may hold work. To mark {others} alone, remove it."
            return Choice([file], problem=problems[file], notes=[advice])
    if any(len(holders) > _MOST_RIVALS for holders in answers.values()):
        problem = "Many files answer the same exercises, and nothing says which is the latest."
        return Choice(current[-_MOST_NAMED:], problem=problem)

    tried = {file for holders in answers.values() for file in holders}
    spare = _spare(readable, set(work), tried, attempts)
    problems |= dict.fromkeys(spare, "It answers no exercise that is being marked.")
    notes = _resubmitted(work, tried) + _left_out(bad + spare, problems)
    return Choice(marked, answers, notes=notes)


def _work_among(files: list[File], exercises: Sequence[Exercise], topics: Topics) -> list[File]:
    """Those that attempt the exercises. An aside counts only for what no other file answers."""
    sheets, names = {e.sheet.name for e in exercises}, {e.name for e in exercises}
    work = [f for f in files if topics.worksheets(f) & sheets or _answers(f, names, topics)]
    done = {name for file in work if not file.is_aside for name in topics.answered(file)}
    return [file for file in work if not (file.is_aside and topics.answered(file) & done)]


def _spare(files: list[File], work: set[File], tried: set[File], attempts: Attempts) -> list[File]:
    """Those that are neither work nor a module that it imports."""
    imported = {name for file in tried for name in file.imports}
    return [f for f in files if f not in work and attempts.name(f).stem not in imported]


def _resubmitted(work: list[File], tried: set[File]) -> list[str]:
    earlier = [file for file in work if file not in tried][-_MOST_NAMED:]
    return [f"Resubmitted: the earlier attempt, {file.path}, was not marked." for file in earlier]


def _problem(file: File, topics: Topics) -> str:
    if file.problem:
        return file.problem
    if topics.is_namesake(file):
        return (
            f"This is not the book's worksheet {file.worksheet}. If it is yours, add --exercises."
        )
    return _CHAPTER if topics.is_chapter(file) else ""


def _answers(file: File, names: set[str], topics: Topics) -> bool:
    """A helper in another worksheet may share its name with an exercise."""
    is_other = file.worksheet in topics.sheets
    return not is_other and bool(file.names & names)


def _wrong_file(files: list[File], exercises: Sequence[Exercise], topics: Topics) -> str:
    claimed = [file.worksheet for file in files if file.worksheet]
    for name in claimed or sorted({name for file in files for name in topics.worksheets(file)}):
        advice = "" if name in topics.sheets else " If it is yours, add --exercises."
        return f"This is the worksheet {name}, which is not being marked.{advice}"
    if not exercises or not any(file.functions for file in files):
        return "The file holds no function that answers an exercise."
    return ""


def _current(work: list[File], attempts: Attempts, topics: Topics) -> list[File]:
    """Without those that a later file replaces whole, whatever that one leaves out."""
    answering: dict[str, list[File]] = {}
    for file in work:
        for name in topics.answered(file):
            answering.setdefault(name, []).append(file)
    latest = {name: attempts.latest(files) for name, files in answering.items()}

    def is_replaced(file: File) -> bool:
        return any(
            attempts.is_redo(later, file)
            or (later.worksheet == file.worksheet != "" and attempts.is_later(later, file))
            for later in {latest[name] for name in topics.answered(file)}
        )

    return [file for file in work if not is_replaced(file)] or work


def _holders(exercise: Exercise, files: list[File], attempts: Attempts) -> list[File]:
    ours = [file for file in files if file.worksheet in ("", exercise.sheet.name)]
    holders = (
        [file for file in ours if exercise.name in file.functions]
        or [file for file in ours if exercise.name in file.names]
        or [file for file in files if exercise.name in file.functions]
    )
    if not holders:
        return [attempts.latest([file for file in ours if file.worksheet] or ours or files)]
    latest = attempts.latest(holders)
    rivals = {tuple(f.cells): f for f in holders if not attempts.is_later(latest, f)}
    return [latest, *(file for file in rivals.values() if file.cells != latest.cells)]


def _may_replace(bad: File, marked: list[File], attempts: Attempts) -> bool:
    """Whether a file that cannot be marked may be the one that the student meant."""
    if bad.problem == EMPTY:
        return bad.path.stem != "__init__" and any(attempts.is_redo(bad, f) for f in marked)
    if not bad.problem or not bad.path.suffix:  # the chapter, or a bloated folder
        return False
    return not all(attempts.is_later(file, bad) for file in marked)


def _left_out(files: list[File], problems: dict[File, str]) -> list[str]:
    def is_routine(file: File) -> bool:
        is_blank_receipt = file.is_pasted and "“" not in file.problem and not file.cells
        return (
            is_blank_receipt
            or file.is_aside
            or (file.problem == EMPTY and "__init__" in file.path.name)
        )

    shown = sorted((f for f in files if not is_routine(f)), key=lambda f: not f.may_be_work)
    notes = [f"Left out {file.path}: {problems[file]}" for file in shown[:_MOST_NAMED]]
    more = len(shown) - len(notes)
    return notes + ([f"Left out {more:,} more."] if more else [])
