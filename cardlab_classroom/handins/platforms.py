"""Reads who uploaded a file, and when, from the name that a platform gave it."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations

from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.spelling import key, printable, squeezed

ROOM = "Room"
_ROOM = re.compile(r"(?P<name>.+) \(room (?P<id>[0-9a-f]{10})\)")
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
_VERSION = re.compile(r"[VW]ers\w{1,4} (\d{1,9})", re.IGNORECASE)
_HANDED_IN, _DRAFTS = "submitted files", "working files"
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
    assignment: str = ""
    """A download from Teams has a folder for each."""
    is_draft: bool = False

    def sent_as(self, file: File) -> str:
        """Canvas's name for the upload, which may be a zip around the file."""
        return next((part for part in file.path.parts if f"_{self.serial}_" in part), "")


def uploads(files: list[File]) -> dict[File, Upload]:
    """The files whose names come from a platform."""
    assignment = _blackboard_assignment(files)
    found = {file: upload for file in files if (upload := _upload(file, assignment))}
    doubted = _not_from_canvas({f: u for f, u in found.items() if u.platform == "Canvas"})
    found = {f: u for f, u in found.items() if u.platform != "Canvas" or u.name not in doubted}
    # Where the marking is blind, Moodle calls everybody by one word.
    moodle = {(u.name, u.id) for u in found.values() if u.platform == "Moodle"}
    if len(moodle) > 1 and len(dict(moodle)) == 1 and " " not in min(moodle)[0]:
        found = {f: replace(u, name=f"{u.name} {u.id}") for f, u in found.items()}
    return _from_teams([file for file in files if file not in found]) | found


def as_folder(title: str) -> str:
    """A name that every system takes, and that none hides."""
    return re.sub(r"^[\W_]+", "", " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable(title)).split()))[
        :80
    ]


def room_folder(name: str, id: str) -> str:
    return f"{as_folder(name)} (room {id})"


def version(folder: str) -> int:
    """The number of a folder such as "Version 2", or else 0."""
    return int(match[1]) if (match := _VERSION.fullmatch(folder)) else 0


def _upload(file: File, assignment: str) -> Upload | None:
    parts = [part[:300] for part in file.path.parts]
    if match := _ROOM.fullmatch(file.path.parent.name):
        return Upload(ROOM, match["id"], match["name"], parts[-1])
    for index, part in enumerate(parts):
        inner = parts[-1] if parts[index + 1 :] else ""
        if match := _MOODLE.fullmatch(part):
            name = match["name"]
            id = match["id"] or name  # the default group has none
            return Upload("Moodle", id, name, inner or match["original"])
        if (match := _BLACKBOARD.fullmatch(part)) and "_" in (who := match["who"]):
            name = who[len(assignment) + 1 :] if assignment else who.rpartition("_")[2]
            when = int(match["when"].replace("-", ""))
            return Upload("Blackboard", name, name, inner or match["original"], when)
        if match := _BRIGHTSPACE.fullmatch(part):
            original = inner or match["original"] or part
            return Upload("Brightspace", match["id"], match["name"], original, _time(match["when"]))
        # Only a file is named this way: a folder such as week_1_2_homework is not a student.
        if (not inner or part.lower().endswith(".zip")) and (upload := _canvas(part, inner)):
            return upload
    return None


def _from_teams(files: list[File]) -> dict[File, Upload]:
    """Its paths are TOP/student/assignment/Version 1/file. Drafts have another TOP, and no version.

    In another language, it is known by two students who have versions of one assignment.
    """
    starts: dict[File, int] = {}
    versioned: dict[File, int] = {}
    for file in files:
        folders = [part.lower() for part in file.path.parts[:-1]]
        if tops := [n for n, part in enumerate(folders[:-2]) if part in (_HANDED_IN, _DRAFTS)]:
            starts[file] = tops[0] + 1
        elif found := [n for n, part in enumerate(folders[2:]) if version(part)]:
            versioned[file] = found[0]
    pairs = {file.path.parts[start : start + 2] for file, start in versioned.items()}
    if len({assignment for _, assignment in pairs}) < len(pairs):
        starts |= versioned
    sent = {file: _in_teams(file, start) for file, start in starts.items()}

    tops_known = {file.path.parts[:start] for file, start in starts.items() if start}
    assignments = {upload.assignment for upload in sent.values()}
    for above in {top[:-1] for top in tops_known}:
        start = len(above) + 1
        for file in (each for each in files if len(each.path.parts) > start + 2):
            parts = file.path.parts
            is_beside = parts[: start - 1] == above and parts[:start] not in tops_known
            if is_beside and parts[start + 1] in assignments and file not in starts:
                sent[file] = replace(_in_teams(file, start), is_draft=True)
    return sent


def _in_teams(file: File, start: int) -> Upload:
    parts = file.path.parts
    name, assignment = parts[start : start + 2]
    id, attempt = "/".join(parts[: start + 1]), max(map(version, parts))
    is_draft = bool(start) and parts[start - 1].lower() == _DRAFTS
    return Upload("Teams", id, name, parts[-1], attempt, assignment=assignment, is_draft=is_draft)


def _canvas(part: str, inner: str) -> Upload | None:
    if not (match := _CANVAS_QUIZ.fullmatch(part) or _CANVAS.fullmatch(part)):
        return None
    found = match.groupdict()
    id = found["id"] or found["anon"]
    # Canvas adds "-1" to the name of a file that it has seen before.
    original = inner or re.sub(r"-\d{1,2}(?=\.\w+$)", "", found["original"] or part)
    serial, is_late = int(found["file"] or 0), bool(found.get("late"))
    return Upload("Canvas", id, found["name"] or id, original, 0, serial, is_late)


def _not_from_canvas(found: dict[File, Upload]) -> set[str]:
    """The names, such as "cs" in cs_101_4_ana.py, whose numbers do not behave as Canvas's do."""
    by_id = defaultdict(list)
    for file, upload in found.items():
        by_id[upload.id].append(file)
    is_alone = len({upload.name for upload in found.values()}) == 1

    def may_be_two_students(one: File, other: File) -> bool:
        first, second = (found[file].sent_as(file) for file in (one, other))
        is_resent = first == second or not second.endswith(found[other].original)
        is_tied = is_resent or (one.signed and key(one.signed) == key(other.signed))
        return bool(one.functions & other.functions) and not is_tied

    doubted = set()
    for files in by_id.values():
        names = {found[file].name for file in files}
        numbered = {(found[f].serial, found[f].sent_as(f)) for f in files if found[f].serial}
        is_impossible = len(set(map(squeezed, names))) > 1 or len(dict(numbered)) < len(numbered)
        is_plain = is_alone and not any(found[file].is_late for file in files)
        pairs = combinations(sorted(files, key=lambda file: found[file].serial)[:20], 2)
        if is_impossible or (is_plain and any(may_be_two_students(*pair) for pair in pairs)):
            doubted |= names
    return doubted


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
