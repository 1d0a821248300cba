"""Tries a teacher's exercise file, which runs its code, and makes notebooks from it."""

import json
from typing import Any

from cardlab._guard.host import hosted_by
from cardlab_classroom.rows import tidy
from cardlab_classroom.sandbox.inside import SandboxHost
from cardlab_tutor.exercises import built_in, examples
from cardlab_tutor.worksheets import handouts, loading
from cardlab_tutor.worksheets.notebooks import as_json
from cardlab_tutor.worksheets.survivors import gaps_in

_MOST_BYTES = loading.MOST_MEGABYTES * 10**6


def run(request: str, host: Any) -> str:
    """JSON, with a `result` or else the `refusal` to show."""
    try:
        with hosted_by(SandboxHost()):
            return json.dumps({"result": _result(json.loads(request), host)})
    except ValueError as error:
        return json.dumps({"refusal": str(error)})


def _result(fields: Any, host: Any) -> dict[str, Any]:
    match fields["type"]:
        case "offer":
            return _offer()
        case "make":
            return _make(fields["name"], fields["text"], fields["picks"])
        case "gaps":
            return {"gaps": gaps_in(loading.from_text(fields["text"], f"{fields['name']}.toml"))}
        case "text":
            return {"text": _text(fields["filename"], host)}
    sheet = loading.from_text(_text(fields["filename"], host), fields["filename"])
    return {"name": sheet.name, "text": sheet.text, "warnings": sheet.warnings}


def _text(filename: str, host: Any) -> str:
    try:
        content = host.read(0, 0, _MOST_BYTES + 1).to_bytes()
    except Exception:
        raise ValueError(
            f"Cannot read {filename}. If it has changed since you chose it, choose it again."
        ) from None
    _limit(filename, content)
    return loading.text_in(content, filename)


def _limit(filename: str, content: bytes) -> None:
    if len(content) > _MOST_BYTES:
        raise ValueError(f"{filename} is too big: the limit is {_MOST_BYTES // 10**6} MB.")


def _offer() -> dict[str, Any]:
    worksheets = [
        {"title": sheet.title, "exercises": [[each.name, each.title] for each in sheet.exercise]}
        for sheet in built_in()
    ]
    starts = {name.removesuffix(".toml"): text for name, text in examples().items()}
    return {"examples": starts, "worksheets": worksheets}


def _make(name: str, text: str, picks: list[str]) -> dict[str, Any]:
    filename = f"{name}.toml"
    _limit(filename, text.encode(errors="replace"))
    own = loading.from_text(text, filename) if text.strip() else None
    sheet = handouts.put_together(own, picks)
    files = {
        kind: handouts.notebook_file(sheet, solved=kind == "solutions", exam=kind == "exam")
        for kind in ("worksheet", "exam", "solutions")
    }
    names = ", ".join(each.name for each in sheet.exercise)
    points = tidy(sum(each.points for each in sheet.exercise))
    return {
        "title": sheet.title,
        "summary": f"Ready to set, out of {points}: {names}.",
        "warnings": own.warnings if own else [],
        "handouts": {kind: [file, as_json(notebook)] for kind, (file, notebook) in files.items()},
    }
