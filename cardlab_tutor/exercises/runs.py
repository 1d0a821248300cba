"""The settings that have one entry for each run: `inputs`, `argv`, `given` and `draws`."""

import json
import shlex
from typing import Any

from cardlab_tutor.exercises.choices import as_text
from cardlab_tutor.exercises.definitions import Cases
from cardlab_tutor.exercises.records import tidy

MOST_RUNS = 500
INPUTS = 'inputs = [["3", "4"], ["10", "2"]], which is two runs with two lines typed in each'
PER_RUN = {
    "inputs": INPUTS,
    "argv": 'argv = [["3", "4"], []], which is a run with two arguments and a run with none',
    "given": 'given = ["ranks = [2, 3]", "ranks = []"], which is two runs',
    "draws": "draws = [[42], [7]], which is two runs that each draw one number",
}


def with_runs_read(table: dict[str, Any]) -> dict[str, Any]:
    """A run of one thing need not be in brackets."""
    readers = {"inputs": _lines, "argv": _arguments, "given": _code, "draws": _draws}
    read = {}
    for key in readers.keys() & table.keys():
        runs = [table[key]] if key == "given" and isinstance(table[key], str) else table[key]
        if not isinstance(runs, list):
            raise ValueError(f"{key} must be a list, as in {PER_RUN[key]}.")
        if len(runs) > MOST_RUNS:
            raise ValueError(f"{key} has {len(runs)} runs, and the limit is {MOST_RUNS}.")
        read[key] = [readers[key](run) for run in runs]
    return table | read


def _listed(run: Any) -> list[Any]:
    return run if isinstance(run, list) else [run]


def _lines(run: Any) -> list[str]:
    return [line for text in _listed(run) for line in as_text(text).splitlines() or [""]]


def _arguments(run: Any) -> list[str]:
    return shlex.split(run) if isinstance(run, str) else [*map(as_text, _listed(run))]


def _code(run: Any) -> str:
    if not all(isinstance(line, str) for line in _listed(run)):
        raise ValueError(f"given must hold code in quotes, as in {PER_RUN['given']}.")
    return "\n".join(map(tidy, _listed(run)))


def _draws(run: Any) -> list[Any]:
    try:
        json.dumps(run, allow_nan=False)
    except (TypeError, ValueError):
        raise ValueError(f"draws must hold numbers or texts, as in {PER_RUN['draws']}.") from None
    return _listed(run)


def pair_runs(group: Cases) -> None:
    """Whatever is given once holds for every run. The others must agree on how many there are."""
    counts = {key: len(getattr(group, key)) for key in PER_RUN if getattr(group, key)}
    calls = len(group.cases) + len(group.scripts)
    runs = calls if calls > 1 else max(counts.values(), default=calls)
    for key, count in counts.items():
        if count == 1:
            setattr(group, key, getattr(group, key) * runs)
        elif count != runs:
            most = max(counts, key=counts.__getitem__)
            others = f"there are {calls} cases and scripts" if calls > 1 else f"{most} has {runs}"
            has = "lines for " if key == "inputs" else ""
            raise ValueError(f"{others}, but {key} has {has}{count}. Give one list for each run.")
    if calls == 1:
        group.cases, group.scripts = group.cases * runs, group.scripts * runs
