"""The `cardlab` command. Each subcommand is a module with `add_to(commands)`."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cardlab.cli import duels, simulate, war

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")  # a Windows code page lacks most of Unicode

    parser = argparse.ArgumentParser(
        prog="cardlab", description="Card games, and tools for teachers."
    )
    parser.add_argument("--version", action="version", version=f"cardlab {version('cardlab')}")
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (war, duels, simulate):
        command.add_to(commands)
    argv = sys.argv[1:] if argv is None else argv
    if not argv or argv[0] not in commands.choices:  # a game needs none of the teacher's code
        from cardlab_classroom.commands import add_to

        add_to(commands)
    options = parser.parse_args(argv)

    try:
        options.run(options)
        sys.stdout.flush()
    except ValueError as error:
        print(f"cardlab: {error}", file=sys.stderr)
        return 2
    except EOFError:
        print("\nGoodbye.")
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except OSError as error:
        # Whoever was reading has stopped, as `head` does. Windows reports that as EINVAL.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            print(f"cardlab: {error}", file=sys.stderr)
            return 2
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
