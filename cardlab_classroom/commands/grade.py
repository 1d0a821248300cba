"""`cardlab grade`: marks, feedback, and what to reteach."""

import argparse
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain
from pathlib import Path

from cardlab.cli.options import Commands, names
from cardlab.cli.progress import progress_bar
from cardlab_classroom import roster
from cardlab_classroom.commands import report_folder, term_file, walking
from cardlab_classroom.commands.locking import alone_with
from cardlab_classroom.handins import download
from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.marks import class_file, gathering, merging
from cardlab_classroom.marks.assignment import Assignment
from cardlab_classroom.marks.term import Term, week_of
from cardlab_classroom.reports import BY_HAND, ClassReport, Gradebook
from cardlab_classroom.sandbox import pool, runtime
from cardlab_tutor.reading_files import read_small
from cardlab_tutor.worksheets import loading


def add_to(commands: Commands) -> None:
    summary = "mark a class's worksheets, each in a sandbox"
    parser = commands.add_parser("grade", help=summary, description=summary)
    add = parser.add_argument
    add(
        "handins",
        metavar="HANDINS",
        type=Path,
        nargs="?",
        help="a folder, a zip or one file; leave it out to take up your edits to decisions.csv",
    )
    add("--out", metavar="DIR", type=Path, required=True, help="where the report goes")
    add("--only", metavar="NAME,…", type=names, help="these exercises or worksheets")
    add("--exercises", metavar="FILE", type=Path, help="add your own exercises")
    add("--add", action="store_true", help="add these hand-ins to the class that is in --out")
    add("--reopen", metavar="FILE", type=Path, help="start from a class.json, or the desk's zip")
    add("--class-list", metavar="FILE", type=Path, help="a table of everyone in the class")
    add("--name-columns", metavar="TITLE,…", type=names, help="where the list has its names")
    add("--assignment", metavar="TITLE", help="its title, or its folder in a Teams download")
    add("--anyway", action="store_true", help="mark copies whose questions read differently")
    add("--gradebook", metavar="FILE", type=Path, help="a platform's export to fill in")
    add("--column", metavar="TITLE", help="the gradebook's column for the marks")
    add("--scale", action="store_true", help="scale marks to the gradebook's maximum")
    add("--overwrite", action="store_true", help="replace marks that the gradebook already has")
    add("--term", metavar="FILE", type=Path, help="also record the scores in a term's file")
    add("--week", metavar="TITLE", help="what to call this week in the term")
    add("--book", metavar="URL", help="your copy of the book, for links in the reports")
    add("--runtime-from", metavar="SITE", type=Path, help="a built book, if there is no network")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    try:
        _check(options)
        with alone_with(options.out, options.term):
            _grade(options)
    except ValueError as error:
        raise ValueError("\n".join(map(printable, str(error).split("\n")))) from None


def _say(*lines: str) -> None:
    """Names and errors come from students, and a terminal obeys some characters."""
    for line in lines:
        print(printable(line))


def _grade(options: argparse.Namespace) -> None:
    as_read = report_folder.state(options.out)
    term = term_file.read_or_begin(options.term) if options.term else None
    group = _gathered(options, term)
    gradebook = _gradebook(options, group)
    title = _week_title(options, group, term) if term else ""

    if jobs := group.jobs():
        folder, done = runtime.prepared(options.runtime_from), progress_bar(len(jobs), "hand-ins")
        markings = pool.mark_all([job for *_, job in jobs], folder, done)
        for (member, key, _), marking in zip(jobs, markings, strict=True):
            member.markings[key] = marking
    report = ClassReport(group, gradebook)
    is_new = options.handins and not (options.add or options.reopen)
    if is_new and report.is_empty and report_folder.present(options.out):
        _say_how_it_went(report)
        _say(f"Nobody was graded, so the report in {options.out} is kept as it was.")
        return
    if report_folder.state(options.out) != as_read:
        raise ValueError(f"{options.out} was changed meanwhile, so it is left alone. Try again.")
    had_gradebook = (options.out / "gradebook-filled.csv").exists()
    earlier = report_folder.replace(options.out, report.files(options.book))
    _say_how_it_went(report)
    if had_gradebook and not gradebook:
        _say("This report has no gradebook-filled.csv. To fill it again, add --gradebook.")
    if term:
        changes = term.record(replace(week_of(group, report.results), title=title))
        term_file.write(options.term, term)
        _say(f"It is {title!r} in {options.term}.", *changes)
    if earlier:
        _say(f"The earlier report is kept in {earlier}")
    _say(f"Open {options.out / 'class.html'}. The marks are in grades.csv.")


def _check(options: argparse.Namespace) -> None:
    report_folder.check(options.out, options.handins)
    if (options.column or options.scale or options.overwrite) and not options.gradebook:
        raise ValueError(
            "--column, --scale and --overwrite describe a gradebook. Add --gradebook FILE."
        )
    if options.week and not options.term:
        raise ValueError("--week names a week of a term. Add --term FILE.")


def _week_title(options: argparse.Namespace, group: Assignment, term: Term) -> str:
    known = term.week(group.id)
    title = options.week or (known.title if known else group.title)
    if term.free_title(title, group.id) != title:
        raise ValueError(
            f"The term already has a week called {title!r}, from other hand-ins. Give this one "
            "another title with --week, or remove that one."
        )
    return str(title)


def _gathered(options: argparse.Namespace, term: Term | None) -> Assignment:
    own = [loading.read(options.exercises)] if options.exercises else []
    _say(*(warning for sheet in own for warning in sheet.warnings))
    wanted = gathering.Options(
        own, options.only or [], [], options.assignment or "", options.anyway
    )
    if path := options.class_list:
        content = read_small(path, roster.MOST_MEGABYTES)
        wanted.class_list = roster.read(path.name, content, _say, options.name_columns or [])
    earlier = report_folder.earlier_class(options.out, _say)
    if options.reopen:
        there, earlier = earlier, _reopened(options.reopen)
        if there and there.id == earlier.id and there.work.is_like(earlier.work):
            earlier = merging.merged(there, earlier)
            _say(
                f"It is merged with the class in {options.out}: the later of each decision counts."
            )

    source, inputs = options.handins, ("exercises", "gradebook", "class_list", "reopen", "term")
    leave_out = list(filter(None, map(vars(options).get, inputs)))
    with walking.entries(source, leave_out) if source else nullcontext() as entries:
        coming = download.opened(entries, str(source), _say) if entries else None
    if coming and not (options.add or options.reopen):
        group = _afresh(coming, wanted, earlier, options.out)
    elif earlier:
        group = gathering.extended(coming, wanted, earlier, _say)
    else:
        raise ValueError(
            f"{options.out} holds no class.json, so there is no class to add to or reopen. "
            "Name all the hand-ins, without --add."
        )
    if term and not term.week(group.id):
        group.spellings = term.spellings | group.spellings
    return group


def _afresh(
    coming: download.Download, wanted: gathering.Options, there: Assignment | None, out: Path
) -> Assignment:
    """Decisions are carried over only from the same class's marking of the same work."""
    group = gathering.afresh(coming, wanted, _say)
    for earlier in chain(filter(None, [there]), report_folder.older_classes(out)):
        if not merging.is_same_class(earlier, group):
            continue
        if merging.is_same_work(earlier, group, wanted.title):
            files = [file for student in group.students for file in student.files]
            group.work = gathering.keeping_its_copies(group.work, earlier.work, files)
            merging.carry_over(earlier, group)
            if group.decisions:
                _say(f"Your earlier decisions are carried over: {group.decisions} in all.")
            return group
        if not earlier.jobs():
            group.spellings = week_of(earlier, earlier.results()).spellings | group.spellings
    if there and there.decisions:
        _say(f"Your decisions on {there.title} are about other work, and stay with it.")
    return group


def _reopened(path: Path) -> Assignment:
    if path.is_dir() and (group := report_folder.earlier_class(path, _say)):
        return group
    if not path.is_file():
        raise ValueError(f"There is no class in {path}. Name a class.json, or a report's zip.")
    with path.open("rb") as file:
        return class_file.reopened(str(path), file, _say)


def _gradebook(options: argparse.Namespace, group: Assignment) -> Gradebook | None:
    if not (path := options.gradebook):
        return None
    return Gradebook(
        path.name,
        read_small(path, Gradebook.MOST_MEGABYTES),
        group,
        column=options.column,
        scale=options.scale,
        overwrite=options.overwrite,
    )


def _say_how_it_went(report: ClassReport) -> None:
    _say(report.summary)
    for row in report.rows:
        if row.note:
            kind = "Needs attention" if row.score is None else "Given 0" if row.is_blank else "Note"
            _say(f"{kind}: {row.name}. {row.note}")
    if any(row.score is None for row in report.rows):
        _say("To settle a row, fill in decisions.csv and run this command again.")
    _say(*(f"Not handed in: {each}" for each in report.results.missing))
    _say(*report.results.remarks, *report.gradebook_remarks)
    _say(*(f"Not in the feedback zip: {name}" for name in report.lists.get(BY_HAND, [])))
