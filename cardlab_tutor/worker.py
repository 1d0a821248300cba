"""All that a fresh Python does for a `Batch`: it makes the keys, or it runs one hand-in."""

import json
from typing import Any

from cardlab._guard.host import Host, hosted_by
from cardlab_tutor.runner.notebook import Orders, run_notebook
from cardlab_tutor.stored import from_data, to_data


def perform(request: str, host: Host) -> str:
    """JSON in and out. The reply has a `result`, or else a `failure` in words."""
    fields = json.loads(request)
    try:
        if "compile" in fields:
            with hosted_by(host):
                result = _keys(host, **fields["compile"])
        else:
            result = to_data(run_notebook(from_data(Orders, fields["run"]), host), brief=True)
        return json.dumps({"result": result}, separators=(",", ":"))
    except Exception as error:
        why = error if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        return json.dumps({"failure": str(why)[:1000]})


def _keys(host: Host, files: dict[str, str], exercises: list[list[str]]) -> Any:
    # A student's Python loads none of this.
    from cardlab_tutor.exercises import parse
    from cardlab_tutor.exercises.compiling import compile_key

    sheets = [parse(text, name) for name, text in files.items()]
    known = {(sheet.name, each.name): each for sheet in sheets for each in sheet.exercise}
    keys = []
    for sheet, name in exercises:
        host.step(name)
        keys.append(to_data(compile_key(known[sheet, name]), brief=True))
    return keys
