"""`cardlab worksheets` and `cardlab blanks`: notebooks for a class."""

import argparse
from pathlib import Path

from cardlab.cli.options import Commands, names
from cardlab_tutor.exercises import Catalogue, Worksheet, built_in
from cardlab_tutor.exercises.picking import given_with
from cardlab_tutor.worksheets import loading
from cardlab_tutor.worksheets.blanks import blank_chapters
from cardlab_tutor.worksheets.handouts import notebook_file, put_together
from cardlab_tutor.worksheets.notebooks import as_json
from cardlab_tutor.worksheets.survivors import gaps_in


def add_to(commands: Commands) -> None:
    summary = "write the worksheets into a folder, never over an existing file"
    parser = commands.add_parser("worksheets", help=summary, description=summary)
    parser.add_argument("folder", metavar="DIR", type=Path)
    only = "worksheets, such as 01-deck,02-naming; or exercises for one worksheet, such as cut,deal"
    parser.add_argument("--only", type=names, metavar="NAME,…", help=only)
    parser.add_argument("--exercises", type=Path, metavar="FILE", help="use your own exercises")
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
    files = {}
    for sheet in _sheets(own, options.only):
        name, made = notebook_file(sheet, solved=options.solutions, exam=options.exam)
        files[name] = as_json(made).encode()
        if sheet not in built_in() and not options.exam:
            print("This worksheet carries its checks and answers. For a test, use --exam.")
        if given := ", ".join(exercise.name for exercise in given_with(sheet.exercise)):
            print(f"The exercises build on {given}, so students are given that code.")
        if own and sheet is not own and sheet.use:
            only = ",".join(exercise.name for exercise in sheet.exercise)
            print(f"Mark it with --exercises {options.exercises} --only {only}")
    _write_new(options.folder, files)
    if options.exam and any(
        not file.name.endswith("-exam.ipynb") for file in options.folder.iterdir()
    ):
        print(
            f"Careful: hand out only the -exam files. Others in {options.folder} may hold answers."
        )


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
