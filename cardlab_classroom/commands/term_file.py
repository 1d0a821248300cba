"""`cardlab term`, and a term's file on this computer."""

import argparse
import os
from pathlib import Path

from cardlab.cli.options import Commands
from cardlab_classroom.commands.locking import alone_with
from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.marks import term
from cardlab_tutor.reading_files import read_small


def add_to(commands: Commands) -> None:
    summary = "show a term's marks, which `cardlab grade --term` collects"
    parser = commands.add_parser("term", help=summary, description=summary)
    parser.add_argument("file", metavar="FILE", type=Path, help="the term's file")
    parser.add_argument("--csv", metavar="FILE", type=Path, help="write the table to a new file")
    parser.add_argument("--remove", metavar="TITLE", help="take a week out of the term")
    parser.add_argument("--restore", metavar="TITLE", help="bring back a week that was taken out")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.csv and options.csv.exists():
        raise ValueError(f"{options.csv} is already there. Give --csv a new name.")
    with alone_with(options.file):
        weeks = read(options.file)
        for title, is_removed in [(options.remove, True), (options.restore, False)]:
            if title:
                weeks.move(_week(weeks, title, not is_removed), is_removed)
                write(options.file, weeks)
    if options.csv:
        options.csv.write_bytes(weeks.as_csv())
    header, lines = weeks.table()
    cells = [header, *([str(cell) for cell in line] for line in lines)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for line in cells:
        print(printable("  ".join(map(str.ljust, line, widths)).rstrip()))
    if removed := ", ".join(week.title for week in weeks.weeks if week.is_removed):
        print(printable(f"Taken out, until you --restore them: {removed}"))


def _week(weeks: term.Term, title: str, is_removed: bool) -> term.Week:
    found = {week.title: week for week in weeks.weeks if week.is_removed == is_removed}
    if title not in found:
        raise ValueError(
            f"The term has no such week as {title!r}. Choose from: {', '.join(found)}."
        )
    return found[title]


def read(path: Path) -> term.Term:
    return term.opened(str(path), read_small(path, term.MOST_MEGABYTES))


def read_or_begin(path: Path) -> term.Term:
    if path.exists():
        return read(path)
    if not os.access(path.parent, os.W_OK):
        raise ValueError(f"Cannot write {path}. Check that its folder is there.")
    return term.Term()


def write(path: Path, weeks: term.Term) -> None:
    """All at once, so that a full disk cannot cost the earlier weeks."""
    unfinished = path.with_name(f".{path.name}.unfinished")
    unfinished.write_bytes(term.saved(weeks))
    unfinished.replace(path)
