"""Sorts files into students. Two are one student's only on evidence, and never by how a name reads.

The evidence is a platform's id, else the class list, else a signature, else a folder.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from cardlab_classroom.handins.handin_file import EMPTY, File, stem
from cardlab_classroom.handins.platforms import ROOM, Upload, version
from cardlab_classroom.handins.spelling import (
    agrees,
    is_made_of,
    key,
    printable,
    signers,
    spaced,
    words,
)
from cardlab_classroom.handins.which_work import Work

SAVED_WORK = "cardlab-work.json"
"""Marks the folder that Save all my work makes, which is one student's."""
NAMELESS = "Nothing says whose this is"
_SETTLE = "Say whose it is."
_DEEPEST = 50


@dataclass(eq=False)
class Student:
    name: str
    files: list[File]
    platform: str = ""
    id: str = ""
    uploads: dict[File, Upload] = field(default_factory=dict)
    folder: PurePosixPath | None = None
    """Their own, if that is what makes these files one student's."""
    doubt: str = ""
    """Why it is not known whose work this is."""
    notes: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    """The digests of files that later ones have taken the place of, and that must not return."""

    @property
    def signatures(self) -> list[str]:
        return list({key(file.signed): file.signed for file in self.files if file.signed}.values())

    @property
    def has_work(self) -> bool:
        return any(file.may_be_work for file in self.files)

    @property
    def is_blind(self) -> bool:
        return self.id.startswith("anon_") or (bool(self.id) and self.name.endswith(f" {self.id}"))

    @property
    def uploader(self) -> list[str]:
        """What the platform calls them, and any signature that agrees with it."""
        known = [self.name, *{file.sender for file in self.files if file.sender}]
        signed = [each for each in self.signatures if len(signers(each)) == 1]
        return known + [each for each in signed if any(agrees(name, each) for name in known)]

    @property
    def lasting_id(self) -> str:
        """Moodle and Brightspace number people afresh for each assignment."""
        is_lasting = self.platform in ("Canvas", "Blackboard", ROOM)
        return f"{self.platform} {self.id}" if is_lasting else ""


def telling(name: str, work: Work) -> str:
    """The words in the name of a file or folder that may say whose it is."""
    found = words(spaced(stem(name)[0] if name.endswith(".zip") else name))
    rest = [word for word in found if word not in work.given_words]
    # In "Untitled3" the number only counts. In "3" or "Untitled 20417" it may be somebody's.
    is_counting = len(rest) < len(found) and all(w.isdigit() and len(w) < 5 for w in rest)
    return "" if is_counting else " ".join(rest)


def identify(
    files: Sequence[File],
    sent: dict[File, Upload],
    work: Work,
    listed_as: Callable[[Student], Hashable],
    has_company: bool = False,
) -> list[Student]:
    """In order of name. `has_company` says that the class has other students besides these."""
    rest = [file for file in files if file not in sent]
    if any(upload.platform == "Brightspace" for upload in sent.values()):
        rest = [file for file in rest if file.path.name != "index.html"]
    same = defaultdict(list)
    for student in _in_folders(rest, work, 0):
        signature = len(student.signatures) == 1 and key(student.signatures[0])
        same[listed_as(student) or signature or student].append(student)
    students = _from_platforms({file: sent[file] for file in files if file in sent})
    students += [each for who, alike in same.items() for each in _joined(alike, str(who), work)]
    if len(students) > 1 or has_company:
        for student in students:
            if not (student.platform or student.signatures or telling(student.name, work)):
                student.doubt = student.doubt or f"{NAMELESS}: it is not signed. {_SETTLE}"
                student.name = student.name if student.folder else student.files[0].path.stem
    return sorted(students, key=lambda s: (s.name.casefold(), s.files[0].path))


def _from_platforms(sent: dict[File, Upload]) -> list[Student]:
    students: dict[tuple[str, str], Student] = {}
    for file, upload in sent.items():
        new = Student(upload.name, [], upload.platform, upload.id)
        student = students.setdefault((upload.platform, upload.id), new)
        if file.path.name != SAVED_WORK or not student.files:
            student.files.append(file)
            student.uploads[file] = upload
    for student in students.values():
        if any(upload.is_late for upload in student.uploads.values()):
            student.notes.append("Canvas marked it late.")
        for signature in [] if student.is_blind else student.signatures:
            if signature not in student.uploader:
                student.notes.append(f"Uploaded by {student.name}, but signed “{signature}”.")
    return list(students.values())


def _in_folders(files: Sequence[File], work: Work, depth: int) -> list[Student]:
    """A folder is one student's, unless what is in it shows otherwise."""
    inside: dict[str, list[File]] = defaultdict(list)
    loose: list[File] = []
    for file in files:
        is_inside = depth + 1 < len(file.path.parts) <= _DEEPEST
        (inside[file.path.parts[depth]] if is_inside else loose).append(file)
    if any(file.path.name == SAVED_WORK for file in loose):
        return [_of_folder(files, depth - 1)]
    own = {
        name: _of_folder(held, depth)
        for name, held in inside.items()
        if _is_one_students(held, work, is_alone=len(held) == len(files))
    }
    students = _lone(loose) + list(own.values())
    # Where folders bear their students' names, a signature that differs may be a friend's.
    if any(student.signatures and not student.notes for student in own.values()):
        for student in (each for each in own.values() if each.notes):
            student.doubt = f"{NAMELESS}: its folder and its signature do not agree. {_SETTLE}"
    for name in (name for name in inside if name not in own):
        students += (found := _in_folders(inside[name], work, depth + 1))
        # Among students' folders, one with a few files is as likely a student's as a class's.
        may_be_one = 2 * len(own) >= len(inside) and len(found) <= len(own) + 1
        for student in found:
            if may_be_one and not (student.signatures or student.folder):
                student.name = f"{name}/{student.files[0].path.stem}"
                student.doubt = (
                    f"{NAMELESS}: {name} holds two answers to one exercise, which may be one "
                    f"student's or two. {_SETTLE}"
                )
    return students


def _is_one_students(files: Sequence[File], work: Work, is_alone: bool) -> bool:
    """A folder that `is_alone` may only be a wrapper, so there a signature is looked at later."""
    if len({key(file.signed) for file in files if file.signed}) > 1:
        return False
    # Versions are meant to answer the same exercises, and so is what one student has signed.
    holders: dict[str, Hashable] = {}
    for file in without_helpers(files, work):
        versions = [n for n, part in enumerate(file.path.parts[:-1]) if version(part)]
        signed = "" if is_alone else key(file.signed)
        who = signed or (file.path.parts[: versions[0]] if versions else file)
        if not file.is_aside and any(holders.setdefault(n, who) != who for n in work.begun(file)):
            return False
    return True


def without_helpers(files: Sequence[File], work: Work) -> list[File]:
    """A script that another imports is not the program, though it may be the only exercise."""
    imported = {name for file in files for name in file.imports}
    helpers = (f for f in files if f.path.stem in imported and not work.named_program(f))
    left_out = {file for file in helpers if work.program_of(file)}
    return [file for file in files if file not in left_out]


def _of_folder(files: Sequence[File], depth: int) -> Student:
    folder = PurePosixPath(*files[0].path.parts[: depth + 1])
    kept = [file for file in files if file.path.name != SAVED_WORK] or list(files)
    student = Student(folder.name.removesuffix(".zip") or "Untitled", kept, folder=folder)
    for signature in student.signatures[:1]:
        inner = [part for file in kept for part in file.path.parts[depth:-1]]
        if depth >= 0 and not any(agrees(part, signature) for part in inner):
            student.notes.append(f"In the folder {student.name}, and signed “{signature}”.")
        is_fuller = agrees(student.name, signature) and " " in student.name and " " not in signature
        student.name = student.name if is_fuller else signature
    return student


def _lone(files: Iterable[File]) -> list[Student]:
    students = []
    beside: dict[str, list[Student]] = defaultdict(list)
    for file in sorted(files, key=lambda file: not file.may_be_work):
        title = stem(file.path.name)[0]
        if not file.may_be_work and len(beside[title]) == 1:
            beside[title][0].files.append(file)  # ada.pdf beside ada.ipynb cannot change a mark
        elif file.path.name != "__init__.py" or file.problem != EMPTY:
            students.append(Student(file.signed or _made_for(file, title) or title, [file]))
            beside[title] += students[-1:] if file.may_be_work else []
    return students


def _made_for(file: File, title: str) -> str:
    """Whom a form was made for, if it still has their name."""
    name = printable(file.stamp.student)[:100] if file.stamp else ""
    return name if name and f" {' '.join(words(name))} " in f" {' '.join(words(title))} " else ""


def _joined(alike: list[Student], who: str, work: Work) -> list[Student]:
    """Two answers to one exercise that are kept or named apart may be a friend's or a namesake's.

    They stay apart, as two claims on one name, which is a question for the teacher.
    """
    homes = defaultdict(list)
    for student in alike:
        homes[_home(student, who, work) if alike[1:] else None].append(student)
    answers = [
        {n for s in home for f in s.files for n in work.answered(f)} for home in homes.values()
    ]
    are_rivals = sum(map(len, answers)) > len(set().union(*answers))
    return [
        replace(
            max(same, key=lambda student: bool(student.signatures)),
            files=[file for student in same for file in student.files],
            notes=list(dict.fromkeys(note for student in same for note in student.notes)),
        )
        for same in (homes.values() if are_rivals else [alike])
    ]


def _home(student: Student, who: str, work: Work) -> Hashable:
    path = student.files[0].path
    named = [folder for folder in path.parents if _is_only(folder.name, who, work)]
    if named or student.folder:
        return named[-1] if named else student.folder
    title = stem(path.name)[0]
    return path.parent, "" if is_named_for(title, who, work) else title


def _is_only(name: str, who: str, work: Work) -> bool:
    return not work.given_words & set(words(name)) and is_named_for(name, who, work)


def is_named_for(title: str, who: str, work: Work) -> bool:
    """Whether a file's name has nothing in it to suggest somebody else."""
    rest = [word for word in telling(title, work).split() if len(word) > 1 and not word.isdigit()]
    if not (said := " ".join(rest)):
        return bool(work.given_words & set(words(title)))
    return agrees(who, said) or is_made_of(said, words(who))
