"""`cardlab grade`: marks, feedback, and what to reteach."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from cardlab.cli.options import Commands, names
from cardlab.cli.progress import progress_bar
from cardlab_classroom import roster
from cardlab_classroom.commands import report_folder, term_file, walking
from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.marks import class_file, gathering
from cardlab_classroom.marks.marked import Class
from cardlab_classroom.reports import ClassReport, Gradebook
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
    add("--class-list", metavar="FILE", type=Path, help="a CSV of everyone in the class")
    add("--gradebook", metavar="FILE", type=Path, help="a Canvas or Moodle export to fill in")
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
        _grade(options)
    except ValueError as error:
        raise ValueError("\n".join(map(printable, str(error).split("\n")))) from None


def _say(*lines: str) -> None:
    """Names and errors come from students, and a terminal obeys some characters."""
    for line in lines:
        print(printable(line))


def _grade(options: argparse.Namespace) -> None:
    _check(options)
    term = term_file.read_or_begin(options.term) if options.term else None
    group = _gathered(options)
    gradebook = _gradebook(options, group)
    week = options.week or (term and term.title_for(group)) or ""
    if term:
        term.check(week, group)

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
    had_gradebook = (options.out / "gradebook-filled.csv").exists()
    earlier = report_folder.replace(options.out, report.files(options.book))
    _say_how_it_went(report)
    if had_gradebook and not gradebook:
        _say("This report has no gradebook-filled.csv. To fill it again, add --gradebook.")
    if term:
        term.record(week, group, report.results)
        term_file.write(options.term, term)
        _say(f"Recorded as {week!r} in {options.term}.")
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


def _gathered(options: argparse.Namespace) -> Class:
    own = [loading.read(options.exercises)] if options.exercises else []
    _say(*(warning for sheet in own for warning in sheet.warnings))
    wanted = gathering.Options(own, options.only or [])
    if path := options.class_list:
        wanted.class_list = roster.read(path.name, read_small(path, roster.MOST_MEGABYTES), _say)
    earlier = report_folder.earlier_class(options.out, _say)
    if options.reopen:
        there, earlier = earlier, _reopened(options.reopen)
        if there and there.id == earlier.id and there.decisions - earlier.decisions:
            raise ValueError(
                f"{options.out} has decisions on this class that {options.reopen} lacks. To go on "
                "from those, use --add in place of --reopen. Or give --out another folder."
            )

    source, inputs = options.handins, ("exercises", "gradebook", "class_list", "reopen", "term")
    leave_out = list(filter(None, map(vars(options).get, inputs)))
    with walking.entries(source, leave_out) if source else nullcontext() as entries:
        if entries and not (options.add or options.reopen):
            return gathering.afresh(entries, str(source), wanted, earlier, _say)
        if not earlier:
            raise ValueError(
                f"{options.out} holds no class.json, so there is no class to add to or reopen. "
                "Name all the hand-ins, without --add."
            )
        return gathering.extended(entries, str(source), wanted, earlier, _say)


def _reopened(path: Path) -> Class:
    if path.is_dir() and (group := report_folder.earlier_class(path, _say)):
        return group
    if not path.is_file():
        raise ValueError(f"There is no class in {path}. Name a class.json, or a report's zip.")
    with path.open("rb") as file:
        return class_file.reopened(str(path), file, _say)


def _gradebook(options: argparse.Namespace, group: Class) -> Gradebook | None:
    if not (path := options.gradebook):
        return None
    return Gradebook(
        path.name,
        read_small(path, Gradebook.MOST_MEGABYTES),
        group.exercises,
        group.catalogue,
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
