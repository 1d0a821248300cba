"""The commands for a class, and the files and folders that they read and write."""

from cardlab.cli.options import Commands


def add_to(commands: Commands) -> None:
    from cardlab_classroom.commands import grade, handouts, term

    for command in (handouts, grade, term):
        command.add_to(commands)
