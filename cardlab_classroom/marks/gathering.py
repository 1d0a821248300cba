"""Hand-ins, and perhaps the class as it was, become a class that is ready to mark."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from cardlab_classroom.handins import editions
from cardlab_classroom.handins.entries import Entry
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.handins.whose import Student, identify
from cardlab_classroom.marks import merging, set_work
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
    topics = Topics(Catalogue(options.own))
    named = set_work.named(options.only, topics)
    students = _students(entries, source, topics, say, has_company=False)
    if options.only:
        title, exercises = ", ".join(options.only), _as_handed_out(named, options.only, students)
    else:
        title, exercises = set_work.found_in(students, topics, options.own, say)
    id = digest([title, sorted([each.name, work_of(each)] for each in students)])
    members = list(map(Member, students))
    group = Class(id, title, options.own, exercises, members, class_list=options.class_list)
    if earlier:
        carry_over(earlier, group, say)
    return group


def carry_over(earlier: Class, group: Class, say: Say) -> None:
    """Give `group` the teacher's decisions on an earlier marking of the same work."""
    if not {each.name for each in earlier.exercises} & {each.name for each in group.exercises}:
        if earlier.decisions:
            say(f"Your decisions on {earlier.title} are about other exercises, and stay with it.")
        return
    everyone = earlier.members + earlier.absent
    group.absent = merging.pass_on_decisions(everyone, group.members, group.topics)
    before = {(each.student.name, work_of(each.student)) for each in earlier.members}
    if any((each.student.name, work_of(each.student)) in before for each in group.members):
        group.id, group.class_list = earlier.id, group.class_list or earlier.class_list
    if count := sum(len(member.decisions) for member in group.members):
        say(f"Your earlier decisions are carried over: {count} in all.")


def extended(
    entries: Iterable[Entry] | None, source: str, options: Options, earlier: Class, say: Say
) -> Class:
    """The `earlier` class, with any more hand-ins. What has not changed is not marked again."""
    own = list({sheet.name: sheet for sheet in earlier.own + options.own}.values())
    topics = Topics(Catalogue(own))
    had = {each.name for sheet in earlier.own for each in sheet.exercise}
    names = [each.name for each in earlier.exercises if each.name in topics.exercises]
    names += [each.name for sheet in options.own for each in sheet.exercise if each.name not in had]
    exercises = set_work.named(options.only or names, topics)
    members = [Member(m.student, dict(m.markings), dict(m.decisions)) for m in earlier.members]
    absent = earlier.absent
    if entries is not None:
        students = _students(entries, source, topics, say, has_company=True)
        members = merging.added(members, students, topics)
        newcomers = [each for each in members if each.student in students]
        absent = merging.pass_on_decisions(absent, newcomers, topics)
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
