"""Tries a teacher's exercise file, which runs its code, and makes notebooks from it."""

import base64
import json
from typing import Any

from cardlab._guard.host import hosted_by
from cardlab_classroom.reports.returning import zipped
from cardlab_classroom.rows import tidy
from cardlab_classroom.sandbox.inside import SandboxHost
from cardlab_tutor.exercises import Worksheet, built_in, examples
from cardlab_tutor.exercises.editing import with_picks
from cardlab_tutor.worksheets import handouts, loading
from cardlab_tutor.worksheets.notebooks import as_json
from cardlab_tutor.worksheets.survivors import Gap, gaps_in, searched_in
from cardlab_tutor.worksheets.worked import what_is_expected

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
            return _make(_own(fields), fields["picks"])
        case "hand_out":
            sheet = handouts.put_together(own := _own(fields), [] if own else fields["picks"])
            return _hand_out(sheet, fields["kind"], fields["students"])
        case "for_room":
            sheet = handouts.put_together(own := _own(fields), [] if own else fields["picks"])
            return _for_room(sheet, fields["isExam"], fields["students"], fields["earlier"])
        case "gaps":
            return _gaps(_own(fields))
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


def _own(fields: Any) -> Worksheet | None:
    filename, text, picks = f"{fields['name']}.toml", fields["text"], fields["picks"]
    _limit(filename, text.encode(errors="replace"))
    if not text.strip():
        return None
    own = loading.from_text(text, filename)  # first as it is, so that a refusal has the right line
    return loading.from_text(with_picks(text, picks), filename) if picks else own


def _make(own: Worksheet | None, picks: list[str]) -> dict[str, Any]:
    sheet = handouts.put_together(own, [] if own else picks)
    names = ", ".join(each.name for each in sheet.exercise)
    points = tidy(sum(each.points for each in sheet.exercise))
    forms = handouts.about_forms(sheet, 0)
    forms = forms and f" {forms} Choose a class list, to give each student their own."
    mine = [each for each in sheet.exercise if each.sheet is sheet and own]
    return {
        "summary": f"Ready to set, out of {points}: {names}.{forms}",
        "warnings": own.warnings if own else [],
        "expected": {each.name: what_is_expected(each) for each in mine},
    }


def _hand_out(sheet: Worksheet, kind: str, students: list[str]) -> dict[str, Any]:
    """A notebook, or for a class a zip of them in Base64."""
    solved, exam = kind == "solutions", kind == "exam"
    if not students:
        name, notebook = handouts.notebook_file(sheet, solved=solved, exam=exam)
        return {"title": sheet.title, "name": name, "content": as_json(notebook), "said": ""}
    made = handouts.for_a_class(sheet, students, solved=solved, exam=exam)
    files = zipped({name: as_json(notebook).encode() for name, notebook in made.items()})
    said = f"The zip has a copy for each of {len(students)}. "
    said += handouts.about_forms(sheet, len(students))
    name, content = f"{sheet.name}-{kind}.zip", base64.b64encode(files).decode()
    return {"title": sheet.title, "name": name, "content": content, "said": said.strip()}


def _for_room(sheet: Worksheet, is_exam: bool, students: int, earlier: Any) -> dict[str, Any]:
    """There are no copies of a worksheet that is a page of the book."""
    is_books = sheet.is_built_in
    is_a_page = is_books and not is_exam and not earlier
    made = [] if is_a_page else handouts.to_deal(sheet, students, earlier, exam=is_exam)
    about = {"name": sheet.name, "title": sheet.title, "source": "" if is_books else sheet.text}
    return about | {"copies": [json.dumps(each) for each in made]}


def _gaps(own: Worksheet | None) -> dict[str, Any]:
    def shown(gap: Gap) -> dict[str, Any]:
        parts = (", ".join(map(str, v)) if isinstance(v, list) else v for v in gap.run.values())
        return vars(gap) | {"words": "; ".join(parts)}

    gaps, searched = (gaps_in(own), searched_in(own)) if own else ([], [])
    return {"gaps": [*map(shown, gaps)], "searched": [each.name for each in searched]}
