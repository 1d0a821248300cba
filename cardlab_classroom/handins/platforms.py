"""Reads who uploaded a file, and when, from the name that a platform gave it."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass

from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.spelling import key
from cardlab_classroom.handins.topics import Topics, stem

_MOODLE = re.compile(
    r"(?P<name>.+?)(_(?P<id>\d+))?_assignsubmission_[a-z]*_?(?P<original>.*)", re.DOTALL
)
_BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<when>\d{4}(-\d\d){5})_?(?P<original>.*)")
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+-\d+) ?- (?P<name>.+?) ?- (?P<when>[^-]*\d{4}.*?\d.*?)( - (?P<original>.+))?"
)
_CANVAS_QUIZ = re.compile(
    r"(?P<name>[^A-Z\s]*?)_?(?P<id>[1-9]\d*)_question_\d+_(?P<file>\d+)_(?P<original>.+)"
)
_CANVAS = re.compile(
    r"((?P<name>[^A-Z\s]+?)_)??(?P<late>LATE_|late_)?(?(name)(?P<id>[1-9]\d*)|(?P<anon>anon_\w{5}))"
    r"_((?P<file>[1-9]\d*)_(?P<original>.+)|(link|text)\.html)"
)
_VERSION = re.compile(r"Versi[oó]ne? (\d{1,9})", re.IGNORECASE)
_TEAMS = ("working files", "submitted files")
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]


@dataclass(frozen=True)
class Upload:
    platform: str
    id: str
    name: str
    original: str
    """What the student called the file."""
    attempt: int = 0
    """Higher for a later submission, and the same for the files of one. 0 if it is not known."""
    serial: int = 0
    """Canvas numbers its files as they arrive."""
    is_late: bool = False


def uploads(files: list[File], topics: Topics) -> dict[File, Upload]:
    """The files whose names come from a platform."""
    assignment = _blackboard_assignment(files)
    found = {f: upload for f in files if (upload := _upload(f, assignment, topics))}
    doubted = _not_from_canvas({f: u for f, u in found.items() if u.platform == "Canvas"}, topics)
    return {f: u for f, u in found.items() if u.platform != "Canvas" or u.name not in doubted}


def version(folder: str) -> int:
    """The number of a folder such as "Version 2", or else 0."""
    return int(match[1]) if (match := _VERSION.fullmatch(folder)) else 0


def _upload(file: File, assignment: str, topics: Topics) -> Upload | None:
    parts = [part[:300] for part in file.path.parts]
    for index, part in enumerate(parts):
        below = parts[index + 1 :]
        inner = below[-1] if below else ""
        if match := _MOODLE.fullmatch(part):
            name, id = match["name"], match["id"] or match["name"]  # the default group has no id
            name = f"{name} {id}" if name == "Participant" else name
            return Upload("Moodle", id, name, inner or match["original"])
        if (match := _BLACKBOARD.fullmatch(part)) and "_" in (who := match["who"]):
            name = who[len(assignment) + 1 :] if assignment else who.rpartition("_")[2]
            when = int(match["when"].replace("-", ""))
            return Upload("Blackboard", name, name, inner or match["original"], when)
        if match := _BRIGHTSPACE.fullmatch(part):
            original = inner or match["original"] or part
            return Upload("Brightspace", match["id"], match["name"], original, _time(match["when"]))
        if part.lower() in _TEAMS and len(below) >= 3 and topics.label(below[0]):
            attempt = 1 + _TEAMS.index(part.lower()) + max(map(version, below))
            return Upload("Teams", "/".join([*parts[:index], below[0]]), below[0], inner, attempt)
        # Only a file is named this way: a folder such as week_1_2_homework is not a student.
        if (not below or part.lower().endswith(".zip")) and (upload := _canvas(part, inner)):
            return upload
    return None


def _canvas(part: str, inner: str) -> Upload | None:
    if not (match := _CANVAS_QUIZ.fullmatch(part) or _CANVAS.fullmatch(part)):
        return None
    found = match.groupdict()
    id = found["id"] or found["anon"]
    # Canvas adds "-1" to the name of a file that it has seen before.
    original = inner or re.sub(r"-\d{1,2}(?=\.\w+$)", "", found["original"] or part)
    serial, is_late = int(found["file"] or 0), bool(found.get("late"))
    return Upload("Canvas", id, found["name"] or id, original, serial=serial, is_late=is_late)


def _not_from_canvas(found: dict[File, Upload], topics: Topics) -> set[str]:
    """The names, such as "cs" in cs_101_4_ana.py, whose numbers do not behave as Canvas's do."""
    by_id = defaultdict(list)
    for file, upload in found.items():
        by_id[upload.id].append(file)
    is_alone = len({upload.name for upload in found.values()}) == 1
    doubted = set()
    for files in by_id.values():
        names = {found[file].name for file in files}
        numbered = {(found[f].serial, _sent_as(f)) for f in files if found[f].serial}
        is_impossible = len(
            {key(name.replace("_", "").replace("-", "")) for name in names}
        ) > 1 or len(dict(numbered)) < len(numbered)
        is_plain = not any(found[f].is_late or "_question_" in _sent_as(f) for f in files)
        is_unbacked = is_alone or not all(topics.label(name) for name in names)
        if is_impossible or (is_plain and is_unbacked and _look_like_a_class(files, found, topics)):
            doubted |= names
    return doubted


def _sent_as(file: File) -> str:
    """The name of the upload itself, which may be a zip around this file."""
    return next((p for p in file.path.parts if _canvas(p[:300], "")), file.path.name)


def _look_like_a_class(files: list[File], found: dict[File, Upload], topics: Topics) -> bool:
    """Whether they answer the same exercises under different names."""
    answered_by: dict[str, object] = {}
    for file in files:
        upload = found[file]
        # After a word such as "hw", which is nobody's name, the numbers may be the students'.
        label = topics.label(stem(upload.original)[0], file.worksheet)
        who = key(file.signed) or (label if topics.label(upload.name) else upload.serial)
        if any(answered_by.setdefault(name, who) != who for name in topics.answered(file)):
            return True
    return False


def _blackboard_assignment(files: list[File]) -> str:
    """Both the assignment and a username may hold "_", but only the first is the same for all."""
    found = [_BLACKBOARD.fullmatch(part[:300]) for file in files for part in file.path.parts]
    starts = [match["who"].rpartition("_")[0] + "_" for match in found if match]
    return os.path.commonprefix(starts).rpartition("_")[0]  # noqa: RUF071 (text, not paths)


def _time(text: str) -> int:
    """A number that puts times such as "Oct 1, 2026 905 AM" in order, or 0 for another form."""
    month = next((n for n, name in enumerate(_MONTHS, start=1) if name in text.lower()), 0)
    match = re.search(r"(\d{1,2})\D+(\d{4})\D+(\d{1,2})\D?(\d\d)\s*([AP]M)?", text, re.IGNORECASE)
    if not month or not match:
        return 0
    day, year, hour, minute = map(int, match.groups()[:4])
    if match[5]:
        hour = hour % 12 + (12 if match[5].upper() == "PM" else 0)
    return int(f"{year}{month:02}{day:02}{hour:02}{minute:02}")
