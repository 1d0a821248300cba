"""Runs a program as a cell is run, and gives its error."""

import linecache
import warnings

import pytest

from cardlab_tutor.errors.explaining import diagnose


def error_of(*cells, **names):
    names["__name__"] = "__main__"
    linecache.clearcache()
    with pytest.raises(Exception) as caught, warnings.catch_warnings(action="ignore"):
        for number, source in enumerate(cells):
            filename = f"<cell {number}>"
            linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
            exec(compile(source, filename, "exec"), names)
    return caught.value


def said(*cells, **names):
    """Through `diagnose`, as `explain` would hide a rule that breaks."""
    return diagnose(error_of(*cells, **names))
