"""The built book that the room serves: its files, and what its pages are."""

import json
import lzma
from dataclasses import dataclass
from pathlib import Path

from cardlab_tutor.exercises.stamps import Stamp, stamp_in

STUDENTS_PAGE, BOARD = "book/room.html", "book/board.html"
# Whatever else is in the folder may be the teacher's own. The offline copy is left out too, since
# its pages would not know that they are in a room.
_FOLDERS = ("book", "exercises", "_static", "_images", "_sources", "_downloads")
_AT_THE_TOP = ("index.html", "search.html", "genindex.html", "searchindex.js", "app.webmanifest")
_ADVICE = "Unpack cardlab-students.zip, and give its folder as --site."


@dataclass(frozen=True)
class Page:
    title: str
    stamp: Stamp | None
    """Only a worksheet has one."""
    code: str


class Book:
    def __init__(self, site: Path, with_answers: bool = False) -> None:
        site = site.resolve()
        paths = [site / name for name in _AT_THE_TOP]
        paths += [path for folder in _FOLDERS for path in (site / folder).rglob("*")]
        inside = (path for path in paths if path.is_file() and site in path.resolve().parents)
        self.files = {path.relative_to(site).as_posix(): path for path in inside}
        if "index.html" not in self.files:
            raise ValueError(f"There is no built book in {site}. {_ADVICE}")
        if (site / "book" / "teachers").exists() and not with_answers:
            raise ValueError(
                f"{site} is the full book, with the solutions and the unit tests in it. {_ADVICE} "
                "If you do want students to have the answers, add --with-answers."
            )
        index = next(site.glob("_static/live/book-*.json.xz"), None)
        if not index or BOARD not in self.files:
            raise ValueError(
                f"The book in {site} has no pages for a room: it is an older edition, or it was "
                "built without Node.js. Use the cardlab-students.zip that came with this command."
            )
        self.pages: dict[str, Page] = {}
        for name, page in json.loads(lzma.decompress(index.read_bytes())).items():
            cells = page["notebook"]["cells"]
            code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
            stamp = stamp_in(code) if name.rpartition("/")[0] == "exercises" else None
            self.pages[name] = Page(page["title"].removeprefix("Worksheet: "), stamp, code)
