"""The commands for a class, and the files and folders that they read and write."""

from cardlab.cli.options import Commands


def add_to(commands: Commands) -> None:
    from cardlab_classroom.commands import grade, hand_out, room, term_file

    for command in (room, hand_out, grade, term_file):
        command.add_to(commands)
