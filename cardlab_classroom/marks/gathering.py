"""A download, and perhaps an assignment as it was, become an assignment that is ready to mark."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cardlab_classroom.handins import finding_work
from cardlab_classroom.handins.download import Download, Say
from cardlab_classroom.handins.handin_file import File
from cardlab_classroom.handins.which_file import ANYWAY
from cardlab_classroom.handins.which_work import Fit, Work, name_of, version_of
from cardlab_classroom.handins.whose import Student, identify
from cardlab_classroom.marks import merging
from cardlab_classroom.marks.assignment import Assignment, after, matcher_for
from cardlab_classroom.marks.members import Member, digest, work_of
from cardlab_classroom.roster import Person
from cardlab_tutor.exercises import Worksheet


@dataclass
class Options:
    own: list[Worksheet] = field(default_factory=list)
    only: Sequence[str] = ()
    class_list: list[Person] = field(default_factory=list)
    title: str = ""
    anyway: bool = False
    """Whether copies whose questions read differently are this work all the same."""


def _quietly(_: str) -> None:
    pass


def afresh(download: Download, options: Options, say: Say) -> Assignment:
    """These hand-ins are the whole class."""
    own, only = options.own, options.only
    wanted = finding_work.found_in(download.handed_in, own, only, _quietly)
    # Another assignment's folder may hold any of the book's worksheets.
    named = finding_work.named(only or [sheet.name for sheet in own], own)
    files, strays = download.narrowed(options.title, replace(wanted, exercises=named), say)
    work = finding_work.found_in([file for file in files if file not in strays], own, only, say)
    work = finding_work.accepting(work, files) if options.anyway else work
    _refuse_other_work(download.source, files, work, is_named=bool(own) or len(files) > 1)
    students = _students(download, files, strays, work, options.class_list, has_company=False)
    work = _as_handed_out(work, only, students)
    say(f"Marking {work.name or 'nothing: no known exercise was found'}.")
    for sheet in (sheet for sheet in own if sheet not in work.own):
        say(f"Your exercise file, {sheet.name}, is not used: these hand-ins do not answer it.")
    id = digest([work.name, sorted([each.name, work_of(each)] for each in students)])
    members = list(map(Member, students))
    title = options.title or work.name
    return Assignment(id, title, work, members, class_list=options.class_list, changed=after(0))


def extended(
    download: Download | None, options: Options, earlier: Assignment, say: Say
) -> Assignment:
    """With any more hand-ins, or other choices. What has not changed is not marked again."""
    members = [each.copy() for each in earlier.members]
    class_list = options.class_list or earlier.class_list
    made = replace(earlier, work=_revised(earlier, options, say), members=members)
    made.class_list, made.title = class_list, options.title or earlier.title or made.work.name
    if download:
        files, strays = download.narrowed(options.title, made.work, say)
        made.work = finding_work.accepting(made.work, files) if options.anyway else made.work
        _refuse_other_work(download.source, files, made.work, is_named=True)
        students = _students(download, files, strays, made.work, class_list, has_company=True)
        say(merging.add(made, list(map(Member, students)), is_whole=False))
    if download or made.work is not earlier.work or options.class_list or options.title:
        made.changed = after(earlier.changed)
    return made


def _revised(earlier: Assignment, options: Options, say: Say) -> Work:
    """An assignment owns its exercise file, and takes another only as a correction of it."""
    work, files = earlier.work, [file for each in earlier.students for file in each.files]
    if options.own or options.only:
        own = list({sheet.name: sheet for sheet in work.own + options.own}.values())
        names = work.name.split(", ")
        only = options.only or ([] if set(names) <= set(work.worksheets) else names)
        new = finding_work.found_in(files, own if options.only else options.own, only, _quietly)
        is_named = options.anyway and set(new.worksheets) & set(work.worksheets)
        is_correction = bool(new.own) and (new.is_like(work) or is_named)
        if options.only or is_correction or not work.exercises:
            work = keeping_its_copies(_as_handed_out(new, only, earlier.students), work, files)
        else:
            say(f"{options.own[0].name} is other work, so {earlier.title} keeps its own exercises.")
    return finding_work.accepting(work, files) if options.anyway else work


def keeping_its_copies(work: Work, earlier: Work, files: Sequence[File]) -> Work:
    """What was this work before a correction is this work after it."""
    copies = [file for file in files if earlier.fit(file) is Fit.THIS]
    versions = {version_of(file) for file in copies if work.fit(file) is Fit.UNSURE}
    return replace(work, accepted=sorted({*work.accepted, *earlier.accepted, *versions}))


def _refuse_other_work(source: str, files: Sequence[File], work: Work, is_named: bool) -> None:
    others = sorted({name_of(file) for file in files if work.fit(file) is Fit.OTHER})
    if is_named and others and work.exercises and not any(map(work.answered, files)):
        advice = "Check the download and the exercise file."
        if set(others) & set(work.worksheets):
            advice = f"It has that name, and other questions. {ANYWAY}"
        raise ValueError(
            f"Nothing was marked: the work in {source} is {', '.join(others[:5])}, and not this "
            f"{work.name}. {advice}"
        )


def _students(
    download: Download,
    files: list[File],
    strays: set[File],
    work: Work,
    class_list: list[Person],
    has_company: bool,
) -> list[Student]:
    matcher = matcher_for(class_list, [Student("", [file]) for file in files], work)

    def listed_as(student: Student) -> str:
        people = matcher.of(student).people if class_list else []
        return people[0].label if len(people) == 1 else ""

    students = identify(files, download.sent, work, listed_as, has_company or bool(class_list))
    for student in (each for each in students if each.files[0] in strays):
        folder = student.uploads[student.files[0]].assignment
        student.doubt = f"This was handed in under {folder}. To count it here, say whose it is."
    return students


def _as_handed_out(work: Work, only: Sequence[str], students: list[Student]) -> Work:
    """Without the exercises that were added after every copy that this class had."""
    lacking = work.lacking([student.files for student in students])
    with_work = [each for each, student in zip(lacking, students, strict=True) if student.has_work]
    never_set = set.intersection(*with_work) - set(only) if with_work else set()
    return replace(work, exercises=[each for each in work.exercises if each.name not in never_set])
