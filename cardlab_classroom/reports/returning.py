"""The zip of feedback that Canvas or Moodle takes back, and gives out to the students."""

import io
import json
import re
import time
import zipfile
from collections.abc import Callable, Mapping, Sequence

from cardlab_classroom.handins.spelling import agrees
from cardlab_classroom.marks.owners import is_respelt
from cardlab_classroom.reports.gradebook import Gradebook
from cardlab_classroom.roster import Person
from cardlab_classroom.rows import Row
from cardlab_tutor.worksheets.cells import text_cell
from cardlab_tutor.worksheets.notebooks import notebook_of

Page = Callable[[Row], bytes]


def zipped(files: Mapping[str, bytes]) -> bytes:
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def addressed(
    rows: Sequence[Row], book: Gradebook | None, class_list: Sequence[Person]
) -> dict[Row, list[str]]:
    """For each row from Canvas or Moodle, the file names that reach its students, if any do."""
    found: dict[Row, list[str]] = {}
    for row in (row for row in rows if row.student.platform in ("Canvas", "Moodle")):
        if book and book.platform == row.student.platform:
            people = {person.id: person.name for person in book.owners[row]}
        else:
            people = _uploader(row, class_list)
        if row.score is None:
            found[row] = []
        elif row.student.platform == "Moodle":  # which reads the number after the first _
            people |= {id: row.student.name for id in people if id == row.student.id}
            start = {id: re.sub(r"[\W_]+", " ", name).strip() or "x" for id, name in people.items()}
            found[row] = [f"{start[id]}_{id}_assignsubmission_file_feedback.html" for id in people]
        else:  # it is attached to an upload, so a text box can have none
            sent = {file: each for file, each in row.student.uploads.items() if each.serial}
            marked = [file for file in sent if str(file.path) in row.paths] or list(sent)
            last = marked[-1:] if row.student.id in people else []
            found[row] = [sent[file].sent_as(file) for file in last]
    return found


def _uploader(row: Row, class_list: Sequence[Person]) -> dict[str, str]:
    """With no gradebook, the number in its name is trusted unless it is somebody else's work."""
    student = row.student
    is_named = all(agrees(student.name, each) for each in row.owners)
    is_theirs = not row.is_assigned or is_named or is_respelt(row, class_list)
    is_group = student.platform == "Moodle" and (row.owners[1:] or row.is_stranger)
    return {student.id: student.name} if is_theirs and student.id.isdigit() and not is_group else {}


def zips(addresses: Mapping[Row, list[str]], html: Page, text: Page) -> dict[str, bytes]:
    files: dict[str, dict[str, bytes]] = {}
    for row, names in addresses.items():
        own = files.setdefault(f"feedback-for-{row.student.platform.lower()}.zip", {})
        for name in names:
            own[name] = (
                html(row) if row.student.platform == "Moodle" else _as(name, row, html, text)
            )
    return {name: zipped(own) for name, own in files.items() if own}


def _as(name: str, row: Row, html: Page, text: Page) -> bytes:
    """Canvas shows it under the name of the student's own file, so it must be of that kind."""
    if name.lower().endswith(".zip"):
        return zipped({"feedback.html": html(row)})
    lines = text(row).decode().splitlines()
    if ".ipynb" not in name.lower():
        return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()
    block = "\n".join(f"    {line}" for line in lines)  # which Markdown leaves as it is
    return json.dumps(notebook_of([text_cell("feedback", block)])).encode()
