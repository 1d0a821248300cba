"""Puts two batches of hand-ins together, or two copies of an assignment."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from cardlab_classroom.handins.attempts import SECONDS_APART
from cardlab_classroom.handins.handin_file import File, stem
from cardlab_classroom.handins.spelling import key
from cardlab_classroom.handins.whose import Student, is_named_for
from cardlab_classroom.marks import rubric
from cardlab_classroom.marks.assignment import Assignment, matcher_for
from cardlab_classroom.marks.members import Member, work_of
from cardlab_classroom.roster import Person
from cardlab_classroom.roster.matching import Matcher

Sign = Callable[[Student], Hashable]
"""Something that two batches may both say of a student. It is falsy if there is nothing."""
_MOST_SUPERSEDED = 100
_MOST_NAMED = 5


def start_of_superseded(name: str) -> str:
    return f"An earlier comment on {name}, "


def is_same_work(known: Assignment, made: Assignment, title: str = "") -> bool:
    """Whether they are one assignment, if they are one class's. The teacher may give a `title`."""
    if not set(known.work.worksheets) & set(made.work.worksheets):
        return False
    is_named = known.work.name == made.work.name and title in ("", known.title)
    return sum([is_named, known.work.is_like(made.work), _share_most_work(known, made)]) >= 2


def _share_most_work(one: Assignment, other: Assignment) -> bool:
    ours, theirs = ({(s.name, work_of(s)) for s in each.students} for each in (one, other))
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))


def people_of(assignment: Assignment) -> list[Person]:
    named = [each for each in assignment.students if each.has_work and not each.doubt]
    return assignment.class_list or [Person(s.name, [s.lasting_id.casefold()]) for s in named]


def overlap(one: Sequence[Person], other: Sequence[Person]) -> float:
    """The share of the smaller group who are in the larger. Over half makes them one class."""
    fewer, more = sorted([one, other], key=len)
    matcher = Matcher(more)

    def is_there(person: Person) -> bool:
        # A namesake has another number on the same platform.
        theirs = {id for id in person.ids if " " in id}
        ids = [{id for id in each.ids if " " in id} for each in matcher.called(person.name)]
        return any(theirs & each or not _platforms(theirs) & _platforms(each) for each in ids)

    return sum(map(is_there, fewer)) / len(fewer) if fewer else 0


def _platforms(ids: set[str]) -> set[str]:
    return {id.partition(" ")[0] for id in ids}


def is_same_class(one: Assignment, other: Assignment) -> bool:
    return one.id == other.id or overlap(people_of(one), people_of(other)) > 1 / 2


def carry_over(earlier: Assignment, made: Assignment) -> None:
    """`made` takes its place, and its decisions. Those who are not in it are kept as absent."""
    made.id, made.class_list = earlier.id, made.class_list or earlier.class_list
    if made.title == made.work.name and earlier.title != earlier.work.name:
        made.title = earlier.title  # which the teacher gave it
    made.spellings, made.superseded = earlier.spellings, earlier.superseded
    made.rubric = earlier.rubric
    made.changed = max(made.changed, earlier.changed + 0.001)
    made.absent = earlier.members + earlier.absent
    _recall(made, made.members)


def _recall(made: Assignment, members: Sequence[Member]) -> None:
    # A name is enough here: nobody's work is replaced, and a decision on other work is flagged.
    signs = [*_signs(made), lambda s: not s.doubt and key(s.name)]
    pairs = _paired(made.absent, members, signs)
    for member, known in pairs.items():
        member.decisions = known.decisions | member.decisions
    taken = set(pairs.values())
    made.absent = [m for m in made.absent if any(m.decisions.values()) and m not in taken]


def add(made: Assignment, coming: Sequence[Member], is_whole: bool) -> str:
    """Add a batch of hand-ins, and say how that went. A student's new files are the later ones.

    If the batch `is_whole`, a file that has been taken out of it is taken out here too.
    """
    batch = 1 + max((file.batch for each in made.students for file in each.files), default=0)
    for file in (file for each in coming for file in each.student.files):
        file.batch = batch
    pairs = _paired(made.members, coming, _signs(made))
    again = []
    for member, known in pairs.items():
        before = known.student
        known.student = _joined(before, member.student, is_whole)
        again += [before.name] if work_of(before) != work_of(known.student) else []
    new = [each for each in coming if each not in pairs]
    made.members = sorted(made.members + new, key=lambda each: each.student.name.casefold())
    _recall(made, new)
    news = [f"{each.student.name}'s hand-in" for each in new[:_MOST_NAMED]]
    news += [f"{len(new) - _MOST_NAMED} more"] if new[_MOST_NAMED:] else []
    news += [f"new work from {name}, who had handed in" for name in again]
    return f"Added to {made.title}: {'; '.join(news) or 'nothing that it did not have'}."


def merged(ours: Assignment, theirs: Assignment) -> Assignment:
    """Everybody in either, with the later of each decision. Neither is changed."""
    older, newer = (ours, theirs) if theirs.changed > ours.changed else (theirs, ours)
    members = [each.copy() for each in newer.members]
    made = replace(newer, members=members, superseded=[*{*ours.superseded, *theirs.superseded}])
    made.class_list = newer.class_list or older.class_list
    made.rubric = rubric.merged(older.rubric, newer.rubric)
    pairs = _paired(members, older.members, _signs(made))
    for member, known in pairs.items():
        known.student = _with_files_of(known.student, member.student)
        known.markings = member.markings | known.markings
        for exercise, decision in member.decisions.items():
            both = [decision, known.decisions.get(exercise, decision)]
            lost, kept = sorted(both if older is theirs else both[::-1], key=lambda each: each.when)
            known.decisions[exercise] = kept
            is_ours = (lost is decision) == (older is ours)
            if is_ours and kept.comment and not kept.comment.startswith(lost.comment):
                about = start_of_superseded(known.student.name) + (exercise or "the whole hand-in")
                made.superseded.append(f"{about}: “{lost.comment}”")
    rest = [each.copy() for each in older.members if each not in pairs]
    made.members = sorted(members + rest, key=lambda each: each.student.name.casefold())
    made.superseded = sorted(set(made.superseded))[:_MOST_SUPERSEDED]
    _recall(made, rest)
    return made


def _signs(made: Assignment) -> list[Sign]:
    """The evidence, strongest first."""
    listed = matcher_for(made.class_list, made.students, made.work)

    def is_undisputed(student: Student) -> bool:
        """Whether nothing about it suggests somebody else."""
        if student.platform or student.folder or not student.signatures:
            return not student.doubt and set(student.signatures) <= {*student.uploader}
        titles = (stem(file.path.name)[0] for file in student.files)
        return all(is_named_for(title, student.name, made.work) for title in titles)

    def person(student: Student) -> Hashable:
        return is_undisputed(student) and bool(made.class_list) and tuple(listed.of(student).people)

    def stated_name(student: Student) -> Hashable:
        name = student.uploader[-1] if student.platform else student.name
        is_stated = student.platform or student.folder or student.signatures or " " in name
        return is_stated and is_undisputed(student) and key(name)

    return [
        lambda s: s.platform not in ("", "Teams") and (s.platform, s.id),
        lambda s: (tuple(sorted(file.path for file in s.files)), work_of(s)),
        lambda s: (s.name, work_of(s)),
        lambda s: bool(s.signatures) and (*sorted(f.path for f in s.files), *s.signatures),
        person,
        lambda s: s.platform == "Teams" and key(s.name),
        stated_name,
    ]


def _paired(
    earlier: Sequence[Member], coming: Sequence[Member], signs: list[Sign]
) -> dict[Member, Member]:
    pairs: dict[Member, Member] = {}
    for sign in signs:
        if len(pairs) == min(len(earlier), len(coming)):
            break
        # Someone who is paired already still makes a name ambiguous.
        old, new = ({m: sign(m.student) for m in each} for each in (earlier, coming))
        olds, news, taken = Counter(old.values()), Counter(new.values()), set(pairs.values())
        free = {value: member for member, value in old.items() if member not in taken}
        for member, value in new.items():
            if value and value in free and olds[value] == news[value] == 1 and member not in pairs:
                one, other = member.student, free[value].student
                if one.platform != other.platform or one.id == other.id or one.platform == "Teams":
                    pairs[member] = free[value]
    return pairs


def _is_same_file(one: File, other: File) -> bool:
    return (one.path.name, one.digest) == (other.path.name, other.digest)


def _joined(known: Student, again: Student, is_whole: bool) -> Student:
    def is_new(file: File) -> bool:
        # A platform may keep one path for every attempt, and this download may be an old one.
        there = [each for each in known.files if each.path == file.path]
        is_older = any(each.modified - file.modified >= SECONDS_APART for each in there)
        is_known = any(_is_same_file(file, each) for each in known.files)
        return not (is_known or is_older or file.digest in known.replaced)

    new = list(filter(is_new, again.files))
    paths = {file.path for file in new}
    gone = [file for file in known.files if file.path in paths]
    notes = [f"Resubmitted: the earlier {file.path} was replaced." for file in gone]
    still = [each for each in known.files if any(_is_same_file(each, f) for f in again.files)]
    if is_whole and still and not new:
        batches = {file.batch for file in still}
        gone = [file for file in known.files if file.batch in batches and file not in still]
    files = [file for file in known.files if file not in gone] + new
    uploads = known.uploads | again.uploads
    return replace(
        known if known.platform or not again.platform else again,
        files=files,
        replaced=known.replaced + [file.digest for file in gone if file.path in paths],
        uploads={file: uploads[file] for file in files if file in uploads},
        notes=list(dict.fromkeys(known.notes + again.notes + notes)),
    )


def _with_files_of(known: Student, other: Student) -> Student:
    """Only an attempt that was added to the other copy alone can be missing from the newer one."""
    last = max(file.batch for file in known.files)
    later = [file for file in other.files if file.batch > last]
    return _joined(known, replace(other, files=later), is_whole=False) if later else known
