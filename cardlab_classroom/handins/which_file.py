"""Which of a student's files holds the answer to each exercise, and what became of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardlab_classroom.handins.attempts import Attempts
from cardlab_classroom.handins.handin_file import EMPTY, File
from cardlab_classroom.handins.questions import Likeness
from cardlab_classroom.handins.which_work import Fit, Work, name_of
from cardlab_classroom.handins.whose import Student, without_helpers
from cardlab_tutor.exercises import Exercise

ANYWAY = "If it is the same work, add --anyway."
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


def choose(student: Student, exercises: Sequence[Exercise], work: Work) -> Choice:
    attempts = Attempts(student)
    files = sorted(student.files, key=attempts.order)
    problems = {file: file.problem or _not_this_work(file, work) for file in files}
    # A receipt is the last thing to blame, and then a picture.
    bad = sorted((f for f in files if problems[f]), key=lambda f: (f.may_be_work, not f.is_pasted))
    readable = [file for file in files if not problems[file]]
    if not (attempted := _attempts_among(readable, work)):
        with_code = [file for file in readable if file.functions]
        if not readable or any(file.may_be_work for file in bad):
            return Choice([bad[-1]], problem=problems[bad[-1]], notes=_left_out(bad[:-1], problems))
        if problem := _misnamed(readable, exercises, set()) or _wrong_script(with_code, work):
            return Choice(readable[-_MOST_NAMED:], problem=problem, notes=_left_out(bad, problems))
        attempted = [attempts.latest(with_code)]

    current = _current(attempted, attempts, work)
    answers = {each.name: _holders(each, current, attempts, work) for each in exercises}
    marked = sorted({holders[0] for holders in answers.values()}, key=attempts.order)
    answered = {name for file in current for name in work.answered(file)}
    is_whole = {e.sheet for e in exercises} <= {e.sheet for e in exercises if e.name in answered}
    for file in reversed(bad):
        if (
            file.problem
            and file.may_be_work
            and (not is_whole or _may_replace(file, marked, attempts))
        ):
            others = ", ".join(str(each.path) for each in marked)
            advice = f"{file.path} may hold work. To mark {others} alone, remove it."
            return Choice([file], problem=problems[file], notes=[advice])
    if any(len(holders) > _MOST_RIVALS for holders in answers.values()):
        problem = "Many files answer the same exercises, and nothing says which is the latest."
        return Choice(current[-_MOST_NAMED:], problem=problem)

    tried = {file for holders in answers.values() for file in holders}
    imported = {name for file in tried for name in file.imports}
    spare = [f for f in readable if f not in attempted and attempts.name(f).stem not in imported]
    if problem := _misnamed(spare, exercises, answered):
        return Choice(spare[-_MOST_NAMED:], problem=problem)
    problems |= dict.fromkeys(spare, "It answers no exercise that is being marked.")
    earlier = [file for file in attempted if file not in tried][-_MOST_NAMED:]
    notes = [f"Resubmitted: the earlier attempt, {file.path}, was not marked." for file in earlier]
    unsure = next((_differences(f, work) for f in marked if work.fit(f) is Fit.UNSURE), "")
    return Choice(marked, answers, unsure, notes + _left_out(bad + spare, problems))


def _misnamed(spare: list[File], exercises: Sequence[Exercise], answered: set[str]) -> str:
    lacking = [
        f"{each.name}.py" for each in exercises if each.is_program and each.name not in answered
    ]
    if not (lacking and spare):
        return ""
    return f"Nothing says which program {spare[-1].path} is. Name it {' or '.join(lacking[:5])}."


def _not_this_work(file: File, work: Work) -> str:
    if (fit := work.fit(file)) is not Fit.OTHER:
        return _CHAPTER if fit is Fit.CHAPTER else ""
    if (name := name_of(file)) in work.worksheets:
        return f"This is called {name}, but it has other questions."
    is_unknown = name not in work.catalogue.worksheets or work.is_namesake(file)
    advice = " If it is yours, add --exercises." if is_unknown and not work.own else ""
    return f"This is the worksheet {name}, which is not being marked.{advice}"


def _differences(file: File, work: Work) -> str:
    names = [name for name, each in work.likenesses(file).items() if each is not Likeness.SAME]
    return f"Their copy and your exercise file ask different things in {', '.join(names)}. {ANYWAY}"


def _attempts_among(files: list[File], work: Work) -> list[File]:
    """An aside, or a copy that may be other work, counts only for what no other file answers."""
    found = [file for file in without_helpers(files, work) if work.answered(file)]
    lesser = {file for file in found if file.is_aside or work.fit(file) is Fit.UNSURE}
    if any(map(work.named_program, found)):  # the others are then scraps beside it
        lesser |= {file for file in found if work.program_of(file) and not work.named_program(file)}
    done = {name for file in found if file not in lesser for name in work.answered(file)}
    return [file for file in found if not (file in lesser and work.answered(file) & done)]


def _wrong_script(files: list[File], work: Work) -> str:
    """Code that answers nothing is marked, and told so, unless it is for another worksheet."""
    known, sheets = work.catalogue.exercises, {each.sheet for each in work.exercises}
    attempted = {known[name].sheet for file in files for name in file.functions if name in known}
    if attempted and not attempted & sheets:
        return f"This answers {min(each.name for each in attempted)}, which is not being marked."
    return "" if files and sheets else "The file holds no function that answers an exercise."


def _current(files: list[File], attempts: Attempts, work: Work) -> list[File]:
    """Without those that a later file replaces whole, whatever that one leaves out."""
    answering: dict[str, list[File]] = {}
    for file in files:
        for name in work.answered(file):
            answering.setdefault(name, []).append(file)
    latest = {name: attempts.latest(each) for name, each in answering.items()}

    def is_replaced(file: File) -> bool:
        return any(
            attempts.is_redo(later, file)
            or (name_of(later) == name_of(file) != "" and attempts.is_later(later, file))
            for later in {latest[name] for name in work.answered(file)}
        )

    return [file for file in files if not is_replaced(file)] or files


def _holders(exercise: Exercise, files: list[File], attempts: Attempts, work: Work) -> list[File]:
    """A helper in another worksheet may share its name with an exercise."""
    name = exercise.name
    ours = [file for file in files if name in work.answered(file) or not name_of(file)]
    holders = (
        [file for file in ours if name in work.begun(file)]
        if exercise.is_program
        else (
            [file for file in ours if name in file.functions]
            or [file for file in ours if name in file.names]
            or [file for file in files if name in file.functions]
        )
    )
    if not holders:
        return [attempts.latest([file for file in ours if name_of(file)] or ours or files)]
    latest = attempts.latest(holders)
    rivals = {tuple(f.cells): f for f in holders if not attempts.is_later(latest, f)}
    return [latest, *(file for file in rivals.values() if file.cells != latest.cells)]


def _may_replace(bad: File, marked: list[File], attempts: Attempts) -> bool:
    """Whether a file that cannot be read may be the one that the student meant."""
    if bad.problem == EMPTY:
        return bad.path.stem != "__init__" and any(attempts.is_redo(bad, f) for f in marked)
    is_a_folder = not bad.path.suffix
    return not is_a_folder and not all(attempts.is_later(file, bad) for file in marked)


def _left_out(files: list[File], problems: dict[File, str]) -> list[str]:
    def is_routine(file: File) -> bool:
        is_blank_receipt = file.is_pasted and "“" not in file.problem and not file.cells
        is_package = file.problem == EMPTY and "__init__" in file.path.name
        return is_blank_receipt or is_package or file.is_aside

    shown = sorted((f for f in files if not is_routine(f)), key=lambda f: not f.may_be_work)
    notes = [f"Left out {file.path}: {problems[file]}" for file in shown[:_MOST_NAMED]]
    more = len(shown) - len(notes)
    return notes + ([f"Left out {more:,} more."] if more else [])
