"""All that a fresh Python does for a `Batch`: it makes the keys, or it runs one hand-in."""

import json
from dataclasses import replace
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
                result = _compiled(host, **fields["compile"])
        else:
            result = to_data(run_notebook(from_data(Orders, fields["run"]), host), brief=True)
        return json.dumps({"result": result}, separators=(",", ":"))
    except Exception as error:
        why = error if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        return json.dumps({"failure": str(why)[:1000]})


def _compiled(host: Host, part: str, files: list[Any]) -> Any:
    # A student's Python loads none of this.
    from cardlab_tutor.exercises import parse
    from cardlab_tutor.exercises.compiling import compile_key

    parts = []
    for name, text, used, form, wanted in files:
        sheet = parse(text, name, [parse(used[each], each, []) for each in used], form)
        exercises = {each.name: each for each in sheet.exercise}
        for each in wanted:
            host.step(each)
            key = compile_key(exercises[each])
            parts.append(key.mistakes if part == "mistakes" else replace(key, mistakes={}))
    return to_data(parts, brief=True)
