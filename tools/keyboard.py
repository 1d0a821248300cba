"""Stands in for the reader when a notebook is run to store its outputs, or to test them."""

from typing import Any

IN_A_SCRATCH_FOLDER = """\
import atexit as _atexit, os as _os, tempfile as _tempfile
_os.chdir((_folder := _tempfile.TemporaryDirectory(ignore_cleanup_errors=True)).name)
_atexit.register(_folder.cleanup)"""
_TYPING = """\
def input(prompt="", replies=iter({typed!r})):
    print(f"{{prompt}}{{(reply := next(replies))}}")
    return reply
__import__("random").seed(0)"""


def around(cell: Any) -> tuple[str, str]:
    """Code for before a cell, and after it. Chance is fixed, to suit its `typed` lines."""
    typed = cell["metadata"].get("typed")
    return (_TYPING.format(typed=[*typed]), "del input") if typed else ("", "")
