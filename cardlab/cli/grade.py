"""`cardlab grade`: marks, feedback, and what to reteach."""

import argparse
from pathlib import Path

from cardlab._files import read_small
from cardlab.cli.options import Commands, names
from cardlab.cli.progress import progress_bar
from cardlab.grading import plan, reports
from cardlab.grading.handins.names import printable
from cardlab.grading.handins.students import identify
from cardlab.grading.handins.topics import Topics
from cardlab.grading.local import pool, report_folder, walking
from cardlab.grading.reports.class_page import summary
from cardlab.grading.rows import Row
from cardlab.practice import loading
from cardlab.practice.exercises import Catalogue, Exercise

_GRADEBOOK_MEGABYTES = 20


def add_to(commands: Commands) -> None:
    summary = "mark a class's worksheets (this runs their code, with your rights)"
    parser = commands.add_parser("grade", help=summary, description=summary)
    add = parser.add_argument
    add("handins", metavar="HANDINS", type=Path, help="a folder, a zip or one file")
    add("--out", metavar="DIR", type=Path, required=True, help="where the report goes")
    add("--only", metavar="NAME,…", type=names, help="these exercises or worksheets")
    add("--exercises", metavar="FILE", type=Path, help="add your own exercises")
    add("--gradebook", metavar="FILE", type=Path, help="a Canvas or Moodle export to fill in")
    add("--column", metavar="TITLE", help="the gradebook's column for the marks")
    add("--scale", action="store_true", help="scale marks to the gradebook's maximum")
    add("--book", metavar="URL", help="your copy of the book, for links in the reports")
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
    report_folder.check(options.out, options.handins)
    if (options.column or options.scale) and not options.gradebook:
        raise ValueError("--column and --scale describe a gradebook. Add --gradebook FILE.")
    own = [loading.read(options.exercises)] if options.exercises else []
    _say(*(warning for sheet in own for warning in sheet.warnings))
    catalogue = Catalogue(own)
    topics = Topics(catalogue)
    exercises = plan.exercises_named(options.only or [], catalogue)

    inputs = [path for path in (options.exercises, options.gradebook) if path]
    with walking.entries(options.handins, leave_out=inputs) as entries:
        students, passed_over = identify(entries, topics)
    _say(*passed_over)
    if not students:
        raise ValueError(f"There are no hand-ins in {options.handins}.")
    if not options.only:
        chosen, rare = plan.worksheets_set(students, topics, [sheet.name for sheet in own])
        exercises = plan.exercises_of(chosen, catalogue)
        _say(f"Marking {', '.join(chosen) or 'nothing: no known exercise was found'}.")
        if rare:
            _say(f"Left out, as few handed it in: {', '.join(rare)}. To include it, use --only.")
    gradebook = _gradebook(options, exercises, catalogue)

    plans = [plan.Plan(student, exercises, topics) for student in students]
    rows = pool.mark_all(plans, progress_bar(len(plans), "students"))
    book = reports.Book(catalogue, options.book)
    files, remarks = reports.report(rows, exercises, book, gradebook)
    if all(row.score is None for row in rows) and report_folder.present(options.out):
        _say_how_it_went(rows, exercises)
        _say(f"Nobody was graded, so the report in {options.out} is kept as it was.")
        return
    earlier = report_folder.replace(options.out, files)
    _say_how_it_went(rows, exercises)
    _say(*remarks)
    if earlier:
        _say(f"The earlier report is kept in {earlier}")
    _say(f"Open {options.out / 'class.html'}. The marks are in grades.csv.")


def _gradebook(
    options: argparse.Namespace, exercises: list[Exercise], catalogue: Catalogue
) -> reports.Gradebook | None:
    if not (path := options.gradebook):
        return None
    content = read_small(path, _GRADEBOOK_MEGABYTES)
    return reports.Gradebook(
        path.name, content, exercises, catalogue, column=options.column, scale=options.scale
    )


def _say_how_it_went(rows: list[Row], exercises: list[Exercise]) -> None:
    _say(summary(rows, len(exercises)))
    for row in rows:
        if row.note:
            kind = "Needs attention" if row.score is None else "Given 0" if row.is_blank else "Note"
            _say(f"{kind}: {row.student.name}. {row.note}")
