"""`cardlab grade`: marks, feedback, and what to reteach."""

import argparse
import signal
from pathlib import Path

from cardlab.cli.options import Commands, names
from cardlab.cli.progress import progress_bar
from cardlab.grading import assignment, batch, handins
from cardlab.grading.folder import new_report
from cardlab.grading.gradebook import Gradebook
from cardlab.grading.marks import Row
from cardlab.grading.students import identify
from cardlab.practice import catalogue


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
    add("--book", metavar="URL", default="http://localhost:8000", help="where links to the book go")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.handins.resolve().is_relative_to(options.out.resolve() / "feedback") or (
        options.handins.resolve() == options.out.resolve()
    ):
        raise ValueError("Give --out a folder of its own, so that the hand-ins are not touched.")
    if (options.column or options.scale) and not options.gradebook:
        raise ValueError("--column and --scale describe a gradebook. Add --gradebook FILE.")
    own = catalogue.read(options.exercises) if options.exercises else None
    tasks = assignment.named(options.only or [])
    gradebook = Gradebook(options.gradebook, options.column) if options.gradebook else None
    if options.scale and gradebook and not gradebook.maximum:
        raise ValueError(
            "The gradebook does not give a maximum, so there is nothing to --scale to."
        )
    inputs = [path for path in (options.exercises, options.gradebook) if path]
    students = identify(handins.collect(options.handins, leave_out=inputs))

    if not options.only:
        chosen, rare = assignment.infer(students, own)
        tasks = [
            (s, e) for s in map(catalogue.worksheets().__getitem__, chosen) for e in s.exercise
        ]
        print(f"Marking {', '.join(chosen) or 'nothing: no known exercise was found'}.")
        if rare:
            print(f"Left out, as few handed it in: {', '.join(rare)}. To include it, use --only.")

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    try:
        with new_report(options.out) as folder:
            done = progress_bar(len(students), "students")
            rows = batch.grade(students, tasks, folder, options.book, done)
            remarks = _fill(gradebook, rows, len(tasks), options.scale, folder) if gradebook else []
    finally:
        signal.signal(signal.SIGTERM, before)

    scores = [row.score for row in rows if row.score is not None]
    average = f", averaging {sum(scores) / len(scores):.1f} out of {len(tasks)}" if scores else ""
    print(f"{len(scores)} graded{average}.")
    for row in rows:
        if row.score is None:
            print(f"Needs attention: {row.student.name}. {row.note}")
        elif row.is_blank:
            print(f"Given 0: {row.student.name}. {row.note}")
    print(*remarks, f"Open {options.out / 'class.html'}. The marks are in grades.csv.", sep="\n")


def _fill(
    gradebook: Gradebook, rows: list[Row], total: int, scale: bool, folder: Path
) -> list[str]:
    maximum = gradebook.maximum or total
    content, remarks = gradebook.fill(rows, maximum / total if scale and total else 1)
    (folder / "gradebook-filled.csv").write_bytes(content)
    if maximum != total and not scale:
        remarks.append(
            f"Careful: these marks are out of {total}, and {gradebook.platform} expects them out "
            f"of {maximum:g}. Add --scale to convert them."
        )
    return remarks
