"""Works out whose each file is, and which of a student's files count."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field

from cardlab.grading.handins import Handin
from cardlab.practice import catalogue

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*")
_BLACKBOARD = re.compile(r"(?P<who>.+_.+?)_attempt_(?P<when>\d{4}(-\d\d){5}).*")
_CANVAS = re.compile(
    r"(?P<name>[^A-Z\s]+?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)_(?P<when>[1-9]\d*)_.+"
)
_COPY = re.compile(r"(.*?)(?: ?\((\d+)\))?")


@dataclass(eq=False)
class Student:
    name: str
    platform: str = ""
    id: str = ""
    files: list[Handin] = field(default_factory=list)
    """The files that count, oldest first."""
    notes: list[str] = field(default_factory=list)
    problem: str = ""
    unreadable: list[Handin] = field(default_factory=list)
    """Notebooks and scripts that were left out because they cannot be read."""


def identify(handins: list[Handin]) -> list[Student]:
    """The students, in order of name."""
    assignment = _blackboard_assignment(handins)
    groups: dict[tuple[str, ...], Student] = {}
    order: dict[Handin, tuple[int, float]] = {}
    for handin in handins:
        student, attempt = _from_platform(handin, assignment) or _from_file(handin)
        key = (
            (student.platform, student.id) if student.id else _unplatformed(handin, student, groups)
        )
        known = groups.setdefault(key, student)
        known.files.append(handin)
        known.notes += [note for note in student.notes if note not in known.notes]
        order[handin] = attempt, handin.modified

    students = _absorb_strays(list(groups.values()))
    shared = Counter(student.name.casefold() for student in students)
    for student in students:
        student.files.sort(key=order.__getitem__)
        _choose_files(student)
        if shared[student.name.casefold()] > 1:
            which = f"; this is {student.platform} {student.id}" if student.id else ""
            student.notes.append(f"Another row has the same name{which}.")
    return sorted(students, key=lambda student: student.name.casefold())


def _blackboard_assignment(handins: list[Handin]) -> str:
    """Both the assignment and a username may hold "_", but only the first is the same for all."""
    found = [_BLACKBOARD.fullmatch(part) for handin in handins for part in handin.path.parts]
    starts = [match["who"].rpartition("_")[0] + "_" for match in found if match]
    return os.path.commonprefix(starts).rpartition("_")[0]  # noqa: RUF071 (text, not paths)


def _from_platform(handin: Handin, assignment: str) -> tuple[Student, int] | None:
    for part in handin.path.parts:
        if match := _MOODLE.fullmatch(part):
            return Student(match["name"], "Moodle", match["id"]), 0
        if match := _BLACKBOARD.fullmatch(part):
            who = match["who"]
            name = who[len(assignment) + 1 :] if assignment else who.rpartition("_")[2]
            return Student(name, "Blackboard", name), int(match["when"].replace("-", ""))
        # Only a file is named this way: a folder such as week_1_2_homework is not a student.
        if "." in part and (match := _CANVAS.fullmatch(part)):
            late = ["Canvas marked it late."] * bool(match["late"])
            return Student(match["name"], "Canvas", match["id"], notes=late), int(match["when"])
    return None


def _stem(handin: Handin) -> tuple[str, int]:
    """The file's name without the " (2)" that a second download gets, and that number."""
    match = _COPY.fullmatch(handin.path.stem)
    return (match[1], int(match[2] or 0)) if match else (handin.path.stem, 0)


def _is_anonymous(handin: Handin) -> bool:
    return _stem(handin)[0] in (*catalogue.worksheets(), handin.worksheet, "Untitled")


def _from_file(handin: Handin) -> tuple[Student, int]:
    stem, copy = _stem(handin)
    if _is_anonymous(handin):
        stem = handin.path.parent.name.removesuffix(".zip") or handin.path.stem
    return Student(handin.signed or stem), copy


def _unplatformed(
    handin: Handin, student: Student, groups: dict[tuple[str, ...], Student]
) -> tuple[str, ...]:
    """With no id, two files are one student's only if nothing would be lost by a wrong guess."""
    for key, other in groups.items():
        if other.id or other.name.casefold() != student.name.casefold():
            continue
        for file in other.files:
            same_stem = (file.path.parent, _stem(file)[0]) == (handin.path.parent, _stem(handin)[0])
            if same_stem and not _is_anonymous(handin):
                return key
        if not handin.problem and not any(_replaces(handin, f) or f.problem for f in other.files):
            return key
    return ("file", str(handin.path), str(len(groups)))


def _replaces(later: Handin, earlier: Handin) -> bool:
    if later.worksheet and earlier.worksheet:
        return later.worksheet == earlier.worksheet
    return bool(later.defines & earlier.defines & catalogue.exercises().keys())


def _absorb_strays(students: list[Student]) -> list[Student]:
    """A picture or a PDF in one student's own folder is theirs, and not another student."""
    strays = [s for s in students if not s.id and not any(file.is_code for file in s.files)]
    for stray in strays:
        folder = stray.files[0].path.parent
        owners = [
            student
            for student in students
            if student not in strays and any(file.path.parent == folder for file in student.files)
        ]
        has_neighbours = any(folder not in file.path.parents for s in students for file in s.files)
        if len(owners) == 1 and has_neighbours:
            owners[0].files += stray.files
            students.remove(stray)
    return students


def _choose_files(student: Student) -> None:
    code = [file for file in student.files if file.is_code]
    latest = (code or student.files)[-1]
    if latest.problem:
        earlier = [
            f"To mark {file.path} alone, remove the bad file." for file in code if not file.problem
        ]
        student.problem, student.files = latest.problem, [latest]
        student.notes += earlier
        return
    kept: list[Handin] = []
    for file in reversed(student.files):
        if file.problem:
            student.notes.append(f"Left out {file.path}: {file.problem}")
        elif any(_replaces(later, file) for later in kept):
            student.notes.append(f"Resubmitted: the earlier attempt, {file.path}, was not marked.")
        else:
            kept.insert(0, file)
    student.files, student.unreadable = kept, [file for file in code if file.problem]
