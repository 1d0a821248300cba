"""Hand-ins, and perhaps the class as it was, become a class that is ready to mark."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from cardlab_classroom.handins import editions
from cardlab_classroom.handins.entries import Entry
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.handins.whose import Student, identify
from cardlab_classroom.marks import merging, plan
from cardlab_classroom.marks.marked import Class
from cardlab_classroom.marks.members import Member, digest, work_of
from cardlab_classroom.roster import Listed
from cardlab_tutor.exercises import Catalogue, Exercise, Worksheet

Say = Callable[[str], object]


@dataclass
class Options:
    own: list[Worksheet] = field(default_factory=list)
    only: Sequence[str] = ()
    class_list: list[Listed] = field(default_factory=list)


def afresh(
    entries: Iterable[Entry], source: str, options: Options, earlier: Class | None, say: Say
) -> Class:
    """These hand-ins are the whole class. The decisions on the `earlier` one are carried over."""
    catalogue = Catalogue(options.own)
    topics = Topics(catalogue)
    exercises = plan.exercises_named(options.only, catalogue)
    students = _students(entries, source, topics, say, has_company=False)
    title = ", ".join(options.only)
    if options.only:
        exercises = _as_handed_out(exercises, options.only, students)
    else:
        title, exercises = _what_was_set(students, catalogue, topics, options.own, say)
    id = digest([title, sorted([each.name, work_of(each)] for each in students)])
    group = Class(id, title, options.own, exercises, list(map(Member, students)))
    group.class_list = options.class_list
    if earlier:
        carry_over(earlier, group, say)
    return group


def carry_over(earlier: Class, group: Class, say: Say) -> None:
    """Give `group` the teacher's decisions on an earlier marking of the same work."""
    if not {each.name for each in earlier.exercises} & {each.name for each in group.exercises}:
        if earlier.has_decisions:
            say(f"Your decisions on {earlier.title} are about other exercises, and stay with it.")
        return
    students, topics = [member.student for member in group.members], Topics(group.catalogue)
    found, group.absent = merging.marked_again(earlier.members + earlier.absent, students, topics)
    for member, known in zip(group.members, found, strict=True):
        member.decisions = known.decisions
    before = {(each.student.name, work_of(each.student)) for each in earlier.members}
    if before & {(student.name, work_of(student)) for student in students}:
        group.id, group.class_list = earlier.id, group.class_list or earlier.class_list
    if count := sum(len(member.decisions) for member in group.members):
        say(f"Your earlier decisions are carried over: {count} in all.")


def extended(
    entries: Iterable[Entry] | None, source: str, options: Options, earlier: Class, say: Say
) -> Class:
    """The `earlier` class, with any more hand-ins. What has not changed is not marked again."""
    own = list({sheet.name: sheet for sheet in earlier.own + options.own}.values())
    catalogue = Catalogue(own)
    topics = Topics(catalogue)
    names = [each.name for each in earlier.exercises if each.name in catalogue.exercises]
    if not options.only:
        had = {each.name for sheet in earlier.own for each in sheet.exercise}
        names += [e.name for sheet in options.own for e in sheet.exercise if e.name not in had]
    exercises = plan.exercises_named(options.only or names, catalogue)
    members = [Member(m.student, dict(m.markings), dict(m.decisions)) for m in earlier.members]
    absent = earlier.absent
    if entries is not None:
        students = _students(entries, source, topics, say, has_company=True)
        members = merging.added(members, students, topics)
        newcomers = [each for each in members if each.student in students]
        found, absent = merging.marked_again(absent, [m.student for m in newcomers], topics)
        for member, known in zip(newcomers, found, strict=True):
            member.decisions = known.decisions
        again = len(students) - len(newcomers)
        say(f"Added to {earlier.title}: {len(newcomers)} new, and {again} who had handed in.")
    if options.only:
        exercises = _as_handed_out(exercises, options.only, [each.student for each in members])
    title = ", ".join(options.only) or earlier.title
    class_list = options.class_list or earlier.class_list
    return Class(earlier.id, title, own, exercises, members, absent, class_list)


def _as_handed_out(
    exercises: list[Exercise], named: Sequence[str], students: list[Student]
) -> list[Exercise]:
    """A worksheet's name stands for the edition of it that the class had."""
    in_use = editions.in_use(exercises, students)
    return [each for each in exercises if each in in_use or each.name in named]


def _students(
    entries: Iterable[Entry], source: str, topics: Topics, say: Say, has_company: bool
) -> list[Student]:
    students, passed_over = identify(entries, topics, has_company)
    for remark in passed_over:
        say(remark)
    if not students:
        raise ValueError(f"There are no hand-ins in {source}.")
    return students


def _what_was_set(
    students: list[Student], catalogue: Catalogue, topics: Topics, own: list[Worksheet], say: Say
) -> tuple[str, list[Exercise]]:
    picked = plan.worksheets_picked(students, topics)
    chosen, rare = plan.worksheets_set(students, topics, [sheet.name for sheet in own])
    whole = plan.exercises_of([name for name in chosen if name not in picked], catalogue)
    singly = [catalogue.exercises[each] for name in chosen for each in picked.get(name, [])]
    say(f"Marking {', '.join(chosen) or 'nothing: no known exercise was found'}.")
    if rare:
        say(f"Left out, as few handed it in: {', '.join(rare)}. To include it, use --only.")
    return ", ".join(chosen), list(dict.fromkeys(editions.in_use(whole, students) + singly))
