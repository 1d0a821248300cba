"""Hands code to the checker as a notebook would."""

import linecache
import textwrap

from cardlab.practice import check
from cardlab_tutor import checker


def check_among(names, function):
    """With no search for a repair."""
    return checker.check(names, function, search=False)


def checked(code, name, search=True, setup=""):
    code = textwrap.dedent(code).strip()
    linecache.cache["<answer>"] = (len(code), None, code.splitlines(True), "<answer>")
    names = {"__name__": "__main__"}
    exec("import random, itertools, sys", names)
    exec(setup, names)
    exec(compile(code, "<answer>", "exec"), names)
    return check(names[name]) if search else check_among(names, names[name])
