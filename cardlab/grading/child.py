"""Runs in a student's own process: marks their answers, and reports each as a line of JSON."""

import json
import os
import pickle
import sys
import warnings
from contextlib import suppress
from dataclasses import replace
from types import ModuleType
from typing import Any

from cardlab.grading.program import Statement, needed_for, statements
from cardlab.labs.watch import watching
from cardlab.practice.checker import missing
from cardlab.practice.definitions import Exercise, Worksheet
from cardlab.practice.examples import Line
from cardlab.practice.marking import mark
from cardlab.practice.reports import Report

MOST_MEMORY = 1024**3
_MOST_WRITTEN = 10_000_000
_MOST_CPU_SECONDS = 300


def _limit_myself() -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_AS: MOST_MEMORY,
        resource.RLIMIT_FSIZE: _MOST_WRITTEN,
        resource.RLIMIT_CPU: _MOST_CPU_SECONDS,  # in case the grader is killed first
        resource.RLIMIT_CORE: 0,
    }
    for kind, limit in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses the first
            resource.setrlimit(kind, (limit, limit))


def _run(statement: Statement, names: dict[str, Any]) -> str:
    """What went wrong, if anything did."""
    if statement.code is None:
        return statement.fault
    with watching(names, []) as watch:
        try:
            if statement.is_import:
                exec(statement.code, names)
            else:
                watch.call(exec, statement.code, names)
        except BaseException as error:
            halts = {"asks-for-input": "It calls input().", "exits": "It calls exit()."}
            halted = halts.get(watch.halted, "It never ends.") * bool(watch.halted)
            return halted or f"{type(error).__name__}: {error}"[:300]
    return ""


def _mark(sheet: Worksheet, exercise: Exercise, everything: list[Statement]) -> Report:
    sys.modules["handin"] = module = ModuleType("handin")
    names = vars(module)
    exec(sheet.setup, names)  # in case that cell was deleted
    names.pop(exercise.name, None)
    needed = needed_for(exercise.name, everything)
    functions: dict[str, Any] = {}
    faults: dict[Statement, str] = {}
    # Cells may be out of order, so whatever lacked a name is tried again.
    waiting = needed
    while waiting:
        for statement in waiting:
            faults[statement] = _run(statement, names)
            if statement.defines and not faults[statement]:
                functions[statement.defines] = names[statement.defines]
            names.update(functions)  # an import must not replace the student's own function
        again = [statement for statement in waiting if faults[statement].startswith("NameError")]
        waiting = again if len(again) < len(waiting) else []

    trouble = [
        line
        for statement, fault in faults.items()
        if fault
        for line in (Line("This could not run", statement.where), Line("because", fault))
    ]
    if exercise.name in names:
        report = mark(sheet, exercise, names[exercise.name])
        if not report.passed:
            report = replace(report, _lines=[*report._lines, *trouble[:6]])
    elif trouble:
        syntax = any(statement.fault for statement in needed)
        message = "Python could not read your code." if syntax else "Your `def` could not be run."
        mistake = "syntax-error" if syntax else None
        report = Report(
            name=exercise.name,
            status="failed",
            message=message,
            mistake=mistake,
            _lines=trouble[:6],
        )
    else:
        report = missing(exercise, [statement.defines for statement in everything])
    if not report.passed and sum(s.defines == exercise.name for s in everything) > 1:
        twice = Line("Note", "This function is defined more than once. The last one counts.")
        report = replace(report, _lines=[*report._lines, twice])
    return report


def main() -> None:
    _limit_myself()
    warnings.simplefilter("ignore")
    jobs: list[tuple[Worksheet, Exercise, list[str]]] = pickle.load(sys.stdin.buffer)
    # Reports go out on a private copy of the pipe, and whatever the student writes goes nowhere.
    reports = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    parsed: dict[int, list[Statement]] = {}
    for sheet, exercise, cells in jobs:
        if id(cells) not in parsed:
            parsed[id(cells)] = statements(cells)
        report = _mark(sheet, exercise, parsed[id(cells)])
        lines = [(line.label, line.text, line.drawing() and line.cards) for line in report._lines]
        print(
            json.dumps([report.status, report.message, report.mistake, lines]),
            file=reports,
            flush=True,
        )
    os._exit(0)  # without waiting for any thread that the student started
