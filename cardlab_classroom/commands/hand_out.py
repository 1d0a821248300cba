"""`cardlab worksheets` and `cardlab blanks`: notebooks for a class."""

import argparse
import re
from pathlib import Path

from cardlab.cli.options import Commands, names
from cardlab_classroom import roster
from cardlab_tutor.exercises import Catalogue, Worksheet
from cardlab_tutor.exercises.picking import given_with
from cardlab_tutor.reading_files import read_small
from cardlab_tutor.worksheets import loading
from cardlab_tutor.worksheets.blanks import blank_chapters
from cardlab_tutor.worksheets.handouts import about_forms, for_a_class, notebook_file, put_together
from cardlab_tutor.worksheets.notebooks import as_json
from cardlab_tutor.worksheets.survivors import gaps_in


def add_to(commands: Commands) -> None:
    summary = "write the worksheets into a folder, never over an existing file"
    parser = commands.add_parser("worksheets", help=summary, description=summary)
    parser.add_argument("folder", metavar="DIR", type=Path)
    only = "worksheets, such as 01-deck,02-naming; or exercises for one worksheet, such as cut,deal"
    parser.add_argument("--only", type=names, metavar="NAME,…", help=only)
    parser.add_argument("--exercises", type=Path, metavar="FILE", help="use your own exercises")
    listed = "write a copy for each student, with a form of their own"
    parser.add_argument("--class-list", type=Path, metavar="FILE", help=listed)
    columns = "where the list has its names"
    parser.add_argument("--name-columns", type=names, metavar="TITLE,…", help=columns)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--solutions", action="store_true", help="fill in the model answers")
    kind.add_argument("--exam", action="store_true", help="leave out checks, hints and answers")
    parser.set_defaults(run=write_worksheets)

    summary = "write the chapters with their code cells emptied, for live coding"
    parser = commands.add_parser("blanks", help=summary, description=summary)
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.set_defaults(run=write_blanks)


def write_worksheets(options: argparse.Namespace) -> None:
    own = loading.read(options.exercises) if options.exercises else None
    for warning in [*own.warnings, *gaps_in(own)] if own else []:
        print(f"Careful: {warning}")
    files, students = dict[str, bytes](), _students(options)
    how = {"solved": options.solutions, "exam": options.exam}
    for sheet in _sheets(own, options.only):
        made = (
            for_a_class(sheet, students, **how) if students else dict([notebook_file(sheet, **how)])
        )
        files |= {name: as_json(notebook).encode() for name, notebook in made.items()}
        if not sheet.is_built_in and not (options.exam or options.solutions):
            what = "checks and answers" if sheet.show_answers else "checks, and no model answer"
            print(f"This worksheet carries its {what}. For a test, use --exam.")
        if about := about_forms(sheet, len(students)):
            print(about if students else f"{about} Add --class-list to give each their own.")
        if given := ", ".join(exercise.name for exercise in given_with(sheet.exercise)):
            print(f"The exercises build on {given}, so students are given that code.")
        if own and sheet is not own and sheet.use:
            only = ",".join(exercise.name for exercise in sheet.exercise)
            print(f"Mark it with --exercises {options.exercises} --only {only}")
    _write_new(options.folder, files)
    if options.exam and any(
        not re.search(r"-exam( - .*)?\.ipynb$", file.name) for file in options.folder.iterdir()
    ):
        print(
            f"Careful: hand out only the -exam files. Others in {options.folder} may hold answers."
        )


def _students(options: argparse.Namespace) -> list[str]:
    if not (path := options.class_list):
        return []
    content = read_small(path, roster.MOST_MEGABYTES)
    return [
        each.label for each in roster.read(path.name, content, print, options.name_columns or [])
    ]


def _sheets(own: Worksheet | None, only: list[str] | None) -> list[Worksheet]:
    known = Catalogue([own] if own else []).worksheets
    wanted = only or ([own.name] if own else list(known))
    if all(name in known for name in wanted):
        return [known[name] for name in wanted]
    return [put_together(own, wanted)]


def write_blanks(options: argparse.Namespace) -> None:
    chapters = blank_chapters().items()
    files = {name.replace(".", "-blank."): as_json(chapter).encode() for name, chapter in chapters}
    _write_new(options.folder, files)


def _write_new(folder: Path, files: dict[str, bytes]) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder to write into.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        try:
            with (folder / name).open("xb") as file:
                file.write(content)
            print(f"Wrote {folder / name}")
        except FileExistsError:
            print(f"Kept  {folder / name}, which was already there")
