"""class.json: all that is needed to open an assignment again, without the hand-ins."""

import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import IO, Any

from cardlab_classroom.handins.entries import CLASS_FILE, DECISIONS_FILE, Entry, in_whole_zip
from cardlab_classroom.handins.platforms import Upload
from cardlab_classroom.handins.which_work import Work, name_of, version_of
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.marks import decisions_file
from cardlab_classroom.marks.assignment import Assignment
from cardlab_classroom.marks.members import Decision, Member
from cardlab_classroom.marks.merging import start_of_superseded
from cardlab_classroom.marks.rubric import RubricItem
from cardlab_classroom.roster import Person
from cardlab_tutor import stored
from cardlab_tutor.exercises import Catalogue, Worksheet, built_in, parse
from cardlab_tutor.job import Marking

VERSION = 1
MOST_MEGABYTES = 200


@dataclass
class _StoredMember:
    student: Student
    uploads: list[Upload | None]
    """For each of the student's files."""
    markings: dict[str, Any]
    decisions: dict[str, Decision]


@dataclass
class _StoredClass:
    id: str
    title: str
    sheets: dict[str, str]
    """The book's too, so that a later edition changes no mark."""
    exercises: list[str]
    members: list[_StoredMember]
    absent: list[_StoredMember]
    class_list: list[Person]
    work: str | None = None
    """This and the rest are not in a file from before worksheets were stamped."""
    worksheets: list[str] = field(default_factory=list)
    accepted: list[str] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)
    changed: float = 0
    superseded: list[str] = field(default_factory=list)
    rubric: dict[str, RubricItem] = field(default_factory=dict)


def saved(group: Assignment) -> bytes:
    def record(member: Member, keys: list[str]) -> _StoredMember:
        student = member.student
        made = (key for key in keys if key in member.markings)
        markings = {key: json.loads(member.markings[key].to_json()) for key in made}
        uploads = list(map(student.uploads.get, student.files))
        return _StoredMember(replace(student, uploads={}), uploads, markings, member.decisions)

    work = group.work
    sheets = [*(each.sheet for each in group.exercises if each.sheet not in work.own), *work.own]
    whole = _StoredClass(
        group.id,
        group.title,
        {sheet.name: sheet.text for sheet in sheets},
        [exercise.name for exercise in group.exercises],
        [record(member, group.plans[member].keys) for member in group.members],
        [record(member, []) for member in group.absent],
        group.class_list,
        work.name,
        work.worksheets,
        work.accepted,
        group.spellings,
        group.changed,
        group.superseded,
        group.rubric,
    )
    return stored.saved(whole, "class", VERSION)


def opened(name: str, content: bytes) -> Assignment:
    """No code is run in opening one."""
    whole = stored.opened(_StoredClass, "class", VERSION, name, content)
    try:
        ours = {(sheet.name, sheet.text) for sheet in built_in()}
        own: list[Worksheet] = []
        for each, text in whole.sheets.items():
            if (each, text) not in ours:  # a teacher's uses the book's as they were then
                own.append(parse(text, each, [*built_in(), *own]))
        known = Catalogue(own).exercises
        exercises = [known[each] for each in whole.exercises]
        used = {each.sheet for sheet in own for each in sheet.exercise if each.sheet is not sheet}
        own = [sheet for sheet in own if sheet not in used]
        members, absent = (list(map(_member, each)) for each in (whole.members, whole.absent))
        work = Work(whole.work or whole.title, own, exercises, whole.worksheets, whole.accepted)
        work = _as_it_was_marked(work, members) if whole.work is None else work
        history = (whole.spellings, whole.changed, whole.superseded, whole.rubric)
        group = Assignment(whole.id, whole.title, work, members, absent, whole.class_list, *history)
        if not group.jobs():
            group.results()
    except (ValueError, LookupError):
        raise stored.damaged(name) from None
    return group


def without(content: bytes, students: dict[str, str]) -> bytes:
    """A saved class, less some of a room's students. They are given by id, with their names."""
    whole = stored.opened(_StoredClass, "class", VERSION, "The kept class", content)
    for members in (whole.members, whole.absent):
        members[:] = [each for each in members if each.student.id not in students]
    whole.class_list = [each for each in whole.class_list if each.in_room not in students]
    names = students.values()
    theirs = tuple(map(start_of_superseded, names))
    whole.superseded = [each for each in whole.superseded if not each.startswith(theirs)]
    whole.spellings = {old: new for old, new in whole.spellings.items() if new not in names}
    return stored.saved(whole, "class", VERSION)


def _as_it_was_marked(work: Work, members: list[Member]) -> Work:
    """The copies that an earlier release marked as this work stay so, and no mark changes."""
    sheets = [*work.own, *(each.sheet for each in work.exercises)]
    names = [*work.name.split(", "), *(sheet.name for sheet in sheets)]
    marked = []
    for member in (each for each in members if each.markings):
        copies = [file for file in member.student.files if name_of(file)]
        marked += [file for file in copies if file.worksheet in names] or copies
    names += [*map(name_of, marked), *(sheet.title for sheet in sheets)]
    accepted = sorted(set(map(version_of, marked)))
    return replace(work, worksheets=list(dict.fromkeys(names)), accepted=accepted)


def _member(record: _StoredMember) -> Member:
    student = record.student
    if not student.files:
        raise ValueError("A student has at least one file.")
    student.uploads = {f: u for f, u in zip(student.files, record.uploads, strict=True) if u}
    markings = {key: Marking.from_json(json.dumps(each)) for key, each in record.markings.items()}
    return Member(student, markings, record.decisions)


def reopened(name: str, file: IO[bytes], say: Callable[[str], object] = print) -> Assignment:
    """From a class file, or from the zip of a report, whose decisions may have been edited."""
    if not zipfile.is_zipfile(file):
        file.seek(0)
        content = file.read(MOST_MEGABYTES * 10**6 + 1)
        if len(content) > MOST_MEGABYTES * 10**6:
            raise ValueError(f"{name} is too big: the limit is {MOST_MEGABYTES} MB.")
        return opened(name, content)
    entries = {entry.path: entry for entry in in_whole_zip(name, file)}
    found = [path for path in entries if path.rpartition("/")[2] == CLASS_FILE]
    if not found:
        raise ValueError(f"{name} holds no {CLASS_FILE}, so it is not a report that can reopen.")
    path = min(found, key=len)
    group = opened(name, _content(name, entries[path]))
    if edits := entries.get(path.removesuffix(CLASS_FILE) + DECISIONS_FILE):
        # Later than its own class, and no later than that: the zip may be an old one.
        decisions_file.apply(group, _content(name, edits), say, group.changed + 0.001)
    return group


def _content(name: str, entry: Entry) -> bytes:
    try:
        return entry.content(MOST_MEGABYTES * 10**6)
    except ValueError as error:
        raise ValueError(f"Cannot use {entry.path} in {name}. {error}") from None
