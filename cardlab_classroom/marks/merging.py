"""Tells who is who between one batch of hand-ins and the next."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from cardlab_classroom.handins.spelling import key
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.handins.whose import Student, other_name
from cardlab_classroom.marks.members import Member, work_of

Sign = Callable[[Student], Hashable]
"""Something that two batches may both say of a student. It is falsy if there is nothing."""


def pass_on_decisions(
    earlier: Sequence[Member], members: Sequence[Member], topics: Topics
) -> list[Member]:
    """Give each of `members` their `earlier` decisions. Returns those decided on who are absent."""
    # A name is enough here: nobody's work is replaced, and a decision on other work is flagged.
    signs = [*_signs(topics), lambda s: not s.doubt and key(s.name)]
    pairs = _paired(earlier, [each.student for each in members], signs)
    for each in members:
        each.decisions = dict(pairs[each.student].decisions) if each.student in pairs else {}
    return [each for each in earlier if each.decisions and each not in pairs.values()]


def added(earlier: Sequence[Member], students: Sequence[Student], topics: Topics) -> list[Member]:
    """Everybody. A student who was there already has the new files as well, as the later ones."""
    batch = 1 + max((file.batch for each in earlier for file in each.student.files), default=0)
    pairs = _paired(earlier, students, _signs(topics))
    members = [each for each in earlier if each not in pairs.values()]
    names = {key(name) for each in members for name in _names(each.student)}
    for student in students:
        for file in student.files:
            file.batch = batch
        if known := pairs.get(student):
            members.append(replace(known, student=_joined(known.student, student)))
            continue
        if not student.platform and not student.doubt and key(student.name) in names:
            student.doubt = (
                f"The class already has a hand-in from {student.name}, and nothing says if this "
                "is the same student's. Leave one out, or say whose it is."
            )
        members.append(Member(student))
    return sorted(members, key=lambda each: each.student.name.casefold())


def _names(student: Student) -> list[str]:
    return [student.name, *student.aliases]


def _signs(topics: Topics) -> list[Sign]:
    """The evidence, strongest first."""

    def vouched_name(student: Student) -> str:
        """A name that a platform, a folder or a signature gives, and nothing disputes."""
        signed = [name for name in student.signatures if name in _names(student)]
        if student.doubt or len(signed) < len(student.signatures):
            return ""
        if student.platform:
            return key(signed[0] if signed else student.name)
        is_vouched = student.folder or signed or topics.is_full_name(student.name)
        return key(student.name) if is_vouched and not other_name(student, topics) else ""

    return [
        lambda s: s.platform and (s.platform, s.id),
        lambda s: (tuple(sorted(file.path for file in s.files)), work_of(s)),
        lambda s: (s.name, work_of(s)),
        lambda s: bool(s.signatures) and (*sorted(f.path for f in s.files), *s.signatures),
        vouched_name,
    ]


def _paired(
    earlier: Sequence[Member], students: Sequence[Student], signs: list[Sign]
) -> dict[Student, Member]:
    pairs: dict[Student, Member] = {}
    for sign in signs:
        # Someone who is paired already still makes a name ambiguous.
        old, new = {m: sign(m.student) for m in earlier}, {s: sign(s) for s in students}
        olds, news, taken = Counter(old.values()), Counter(new.values()), set(pairs.values())
        free = {value: member for member, value in old.items() if member not in taken}
        for student, value in new.items():
            if value and value in free and olds[value] == news[value] == 1:
                known = free[value].student
                is_another = student.platform == known.platform and student.id != known.id
                if student not in pairs and not is_another:
                    pairs[student] = free[value]
    return pairs


def _joined(known: Student, again: Student) -> Student:
    had = {(file.path.name, file.digest) for file in known.files}
    new = [file for file in again.files if (file.path.name, file.digest) not in had]
    new = [file for file in new if file.digest not in known.replaced]
    paths = {file.path for file in new}
    notes = [
        f"Resubmitted: the earlier {file.path} was replaced."
        for file in known.files
        if file.path in paths
    ]
    files = [file for file in known.files if file.path not in paths] + new
    uploads = known.uploads | again.uploads
    return replace(
        known if known.platform or not again.platform else again,
        files=files,
        replaced=known.replaced + [file.digest for file in known.files if file.path in paths],
        uploads={file: uploads[file] for file in files if file in uploads},
        aliases=list(dict.fromkeys(known.aliases + again.aliases)),
        notes=list(dict.fromkeys(known.notes + again.notes + notes)),
    )
