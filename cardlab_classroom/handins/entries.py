"""Lists the files that were handed in, inside zips too. A zip is read, and never unpacked."""

import calendar
import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from typing import IO

MOST_FILES = 5_000
MOST_LISTED = 200_000
MOST_FILE_BYTES = 50_000_000
MOST_TOTAL_BYTES = 2_000_000_000
_DEEPEST_ZIP = 2

REPORT_MARKER = ".cardlab-report"
MARKER_TEXT = b"cardlab grade may replace the report here.\n"
EARLIER_REPORTS = "earlier-reports"
CLASS_FILE = "class.json"
DECISIONS_FILE = "decisions.csv"
REPORT_PARTS = (
    "grades.csv",
    "class.html",
    "gradebook-filled.csv",
    "feedback-for-canvas.zip",
    "feedback-for-moodle.zip",
    "feedback",
    "answers.html",
    "answers-nameless.html",
    CLASS_FILE,
    DECISIONS_FILE,
)

_LITTER = re.compile(
    r"__MACOSX|__pycache__|\.(?!\.?$).*|~\$.*|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb",
    re.IGNORECASE | re.DOTALL,
)
_LIBRARIES = {"site-packages", "dist-packages", "node_modules"}
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
_IN_AN_ENVIRONMENT = {"bin", "etc", "include", "lib", "lib64", "library", "scripts", "share"}
# Colab saves a notebook under whatever name it is given, with no ending.
WORTH_READING = re.compile(r"\.(ipynb|py|txt|json|html|zip)$|(^|/)[^./]*(\.[\d ][^./]*)*$", re.I)
_UNREADABLE = {
    "encrypted": "it needs a password",
    "compression": "it is compressed in a way that cardlab cannot undo, such as Windows' "
    "Deflate64. Unzip it on your computer, and mark the folder",
}


@dataclass(frozen=True)
class Entry:
    path: str
    """With `/` between its folders."""
    size: int = 0
    modified: float = 0
    read: Callable[[], bytes] = bytes
    problem: str = ""
    """Why it cannot be read, though it may hold work."""
    is_library: bool = False
    """Whether it stands for a whole folder of installed packages."""
    is_name_guessed: bool = False

    def content(self, most: int = MOST_FILE_BYTES) -> bytes:
        """Its bytes, or a `ValueError` that says why not."""
        if self.size > most:
            raise ValueError(f"The file is over the limit of {most // 10**6} MB.")
        try:
            return self.read()
        except Exception as error:  # zipfile has a different one for each kind of damage
            causes = (why for sign, why in _UNREADABLE.items() if f" {sign}" in f" {error}")
            why = next(causes, "it is damaged or locked")
            raise ValueError(f"The file could not be read: {why}.") from None


def is_litter(name: str) -> bool:
    """Whether a computer, and not a student, made this file or folder."""
    return bool(_LITTER.fullmatch(name))


def is_library(folder: str, parent: str, beside: Collection[str]) -> bool:
    """Whether a folder holds installed packages. Work saved next to them is still work."""
    if folder in _LIBRARIES or parent.lower() == "venv":
        return True
    in_environment = any(sign in beside for sign in _ENVIRONMENT_SIGNS)
    return in_environment and folder.lower() in {*_IN_AN_ENVIRONMENT, "conda-meta"}


def in_zip(opened: Callable[[], zipfile.ZipFile], prefix: str = "") -> list[Entry]:
    """What a zip holds. It is opened again for each read, so that it need not stay in memory."""

    def read(item: zipfile.ZipInfo) -> bytes:
        with opened().open(item) as file:
            return file.read(item.file_size)

    found = []
    for item in opened().infolist():
        name, modified = item.filename.replace("\\", "/"), 0
        is_guessed = False
        if not item.flag_bits & 0x800:  # many zips hold UTF-8 names without saying so
            try:
                name = name.encode("cp437").decode()
            except UnicodeError:  # as Windows writes them in Western Europe
                name, is_guessed = name.encode("cp437", "replace").decode("cp850"), True
        with suppress(ValueError):
            modified = calendar.timegm(item.date_time)
        if name and not name.endswith("/"):
            path = "/".join(part for part in name.split("/") if part.strip("."))
            entry = Entry(prefix + path, item.file_size, modified, partial(read, item))
            found.append(replace(entry, is_name_guessed=is_guessed))
    return found


def in_whole_zip(name: str, file: IO[bytes]) -> list[Entry]:
    """What a zip that the teacher chose holds. The entries can be read while `file` is open."""
    try:
        archive = zipfile.ZipFile(file)
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise ValueError(f"{name} is not a whole zip file. Download it again.") from None
    return in_zip(lambda: archive)


def unpack(given: Iterable[Entry]) -> tuple[list[Entry], list[str]]:
    """The entries that may be work, with zips opened, and remarks on what was passed over."""

    @lru_cache(_DEEPEST_ZIP + 1)
    def opened(entry: Entry) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(entry.content()))

    remarks: list[str] = []

    def inside(entry: Entry, too_deep: bool) -> list[Entry]:
        if entry.problem or not entry.path.lower().endswith(".zip"):
            return [entry]
        if too_deep:
            return [replace(entry, problem="The zip is inside too many other zips.")]
        try:
            found = _sifted(in_zip(partial(opened, entry), f"{entry.path}/"), remarks)
        except Exception as error:  # as above
            ours = type(error) is ValueError and str(error).startswith("The file")
            problem = str(error) if ours else "The file is not a zip, or it is damaged."
            return [replace(entry, problem=problem)]
        return found or [replace(entry, problem="The zip is empty.")]

    entries = _within_limits(_sifted(_listed(given), remarks))
    for depth in range(_DEEPEST_ZIP + 1):
        found = (each for entry in entries for each in inside(entry, depth == _DEEPEST_ZIP))
        entries = _within_limits(_listed(found))
    guessed = (part for each in entries if each.is_name_guessed for part in each.path.split("/"))
    if names := ", ".join(sorted({part for part in guessed if not part.isascii()})):
        remarks.append(
            f"The zip does not say how it spells accents, so these are a guess: {names}."
        )
    return sorted(entries, key=lambda entry: entry.path), remarks


def _listed(entries: Iterable[Entry]) -> list[Entry]:
    found = list(islice(entries, MOST_LISTED + 1))
    if len(found) > MOST_LISTED:
        raise _too_much(found)
    return found


def _steps(path: str) -> Iterator[tuple[str, str]]:
    """Each part of a path, after the folder that holds it."""
    folder = ""
    for part in path.split("/", 50):
        yield folder, part
        folder += f"{part}/"


def _sifted(entries: list[Entry], remarks: list[str]) -> list[Entry]:
    """Without litter or our own reports, and with one entry for each folder of packages."""
    contents: dict[str, set[str]] = {}
    for entry in entries:
        for folder, part in _steps(entry.path):
            contents.setdefault(folder, set()).add(part)
    kept, libraries, reports = [], set(), set()
    for entry in entries:
        parent = ""
        for folder, part in _steps(entry.path):
            if is_litter(part) or part == "pyvenv.cfg":
                break
            if REPORT_MARKER in contents[folder] and part in (*REPORT_PARTS, EARLIER_REPORTS):
                reports.add(folder or "./")
                break
            is_folder = entry.is_library or folder + part != entry.path
            if is_folder and is_library(part, parent, contents[folder]):
                libraries.add(folder + part)
                break
            parent = part
        else:
            kept.append(entry)
    remarks += [f"Passed over cardlab's own report in {folder}" for folder in sorted(reports)]
    return kept + [Entry(path, is_library=True) for path in libraries]


def _within_limits(entries: list[Entry]) -> list[Entry]:
    def size(entry: Entry) -> int:
        is_read = entry.size <= MOST_FILE_BYTES and WORTH_READING.search(entry.path)
        return entry.size if is_read and not entry.problem else 0

    entries = _thinned(entries, lambda _: 1, MOST_FILES, "too many files")
    return _thinned(entries, size, MOST_TOTAL_BYTES, "too much")


def _thinned(
    entries: list[Entry], weight: Callable[[Entry], int], limit: int, excess: str
) -> list[Entry]:
    """Over the limit, a bloated folder becomes its owner's problem and not the whole class's."""
    if sum(map(weight, entries)) <= limit:
        return entries
    weights: Counter[str] = Counter()
    for entry in entries:
        weights.update({folder: weight(entry) for folder, _ in _steps(entry.path)})
    total, bloated = weights[""], set()
    for folder in sorted(weights, key=len, reverse=True):
        if limit / 5 < (heavy := weights[folder]) < total and folder:
            bloated.add(folder)
            weights.subtract({above: heavy for above, _ in _steps(folder)})
    if weights[""] > limit:
        raise _too_much(entries)
    kept = [e for e in entries if not any(folder in bloated for folder, _ in _steps(e.path))]
    problem = f"The folder holds {excess} to be read. Remove what is not work."
    return kept + [Entry(folder.rstrip("/"), problem=problem) for folder in bloated]


def _too_much(entries: list[Entry]) -> ValueError:
    tops = Counter(entry.path.partition("/")[0] for entry in entries if "/" in entry.path)
    whose = "".join(f" {top!r} alone holds {count:,} files." for top, count in tops.most_common(1))
    return ValueError(
        f"That is more than the limit of {MOST_FILES:,} files or {MOST_TOTAL_BYTES // 10**9} GB."
        f"{whose} Is it the right folder? If so, grade it in parts."
    )
