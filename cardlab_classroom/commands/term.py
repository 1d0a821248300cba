"""`cardlab term`: students by weeks, with totals."""

import argparse
from pathlib import Path

from cardlab.cli.options import Commands
from cardlab_classroom.commands import term_file
from cardlab_classroom.handins.names import printable


def add_to(commands: Commands) -> None:
    summary = "show a term's marks, which `cardlab grade --term` collects"
    parser = commands.add_parser("term", help=summary, description=summary)
    parser.add_argument("file", metavar="FILE", type=Path, help="the term's file")
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the table to a new file")
    parser.add_argument("--remove", metavar="TITLE", help="take a week out of the term")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    term = term_file.read(options.file)
    if options.csv and options.csv.exists():
        raise ValueError(f"{options.csv} is already there. Give --csv a new name.")
    if options.remove:
        term.remove(options.remove)
        term_file.write(options.file, term)
    if options.csv:
        options.csv.write_bytes(term.as_csv())
    header, lines = term.table()
    cells = [header, *([str(cell) for cell in line] for line in lines)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        print(printable("  ".join(map(str.ljust, line, widths)).rstrip()))
