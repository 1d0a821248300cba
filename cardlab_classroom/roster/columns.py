"""Which columns of a table hold people's names. Where that is not certain, the teacher is asked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardlab_classroom.handins.spelling import printable, squeezed, words
from cardlab_classroom.spreadsheets import Spreadsheet

_EMAIL = re.compile(r"[^\s@]+@[^\s@]+")
# Titles, without their spaces, capitals or accents. The earlier in a list is preferred.
_FULL = """fullname studentname studentfullname pupilname displayname student pupil learner name
    names students pupils vollstandigername nomcomplet nombrecompleto naam nom nombre nome"""
_FIRST = """firstname first forename forenames givenname givennames studentfirstname legalforename
    preferredname vorname prenom voornaam nombre nome"""
_LAST = """lastname last surname familyname studentlastname legalsurname nachname familienname
    nomdefamille apellidos apellido achternaam cognome sobrenome nom name naam"""
_IDS = """id identifier studentid studentnumber userid idnumber sisuserid sisloginid username
    login orgdefinedid candidatenumber admissionnumber"""
_ROWS_SHOWN = 5
_LINES_ABOVE = 20

Lines = list[list[str]]


@dataclass
class Layout:
    header: list[str]
    """Empty if there is none."""
    body: Lines
    """Each line is as long as the longest."""
    names: list[int]
    ids: list[int]

    def name_in(self, line: list[str]) -> str:
        return " ".join(filter(None, (line[i] for i in self.names)))

    def ids_in(self, line: list[str]) -> list[str]:
        ids = [*filter(_EMAIL.fullmatch, line), *(line[i].strip() for i in self.ids)]
        # Moodle writes "Participant 123", Brightspace #123, and a spreadsheet 123.0.
        bare = (re.sub(r"^\D+ (?=\d+$)|^#|(?<=\d)\.0$", "", id).casefold()[:100] for id in ids)
        return list(map(printable, dict.fromkeys(filter(None, bare))))


class WhichColumns(ValueError):
    def __init__(self, name: str, lines: Lines) -> None:
        self.lines = [[printable(cell[:40]) for cell in line[:12]] for line in lines[:_ROWS_SHOWN]]
        shown = "\n".join(f"  {' | '.join(line)}" for line in self.lines)
        super().__init__(
            f"Which columns of {name} hold the names? It starts:\n{shown}\nGive --name-columns "
            "their titles, the first name's first. If it has no header, give numbers, as in 2,1."
        )


def no_names(name: str) -> ValueError:
    return ValueError(
        f"Cannot find the names in {name}. Give it a header with a column called Name, or two "
        "called First name and Last name, and then a line for each student."
    )


def layout_of(file: Spreadsheet, chosen: Sequence[str] = ()) -> Layout:
    tables = [_tidied(lines) for _, lines in file.readings()]
    if chosen:
        return _as_chosen(file.name, tables[0], chosen)
    lines = tables[0]
    # "Ash, Ada" on a line of its own is one name.
    raw = _without_a_title(file.text)
    if all(re.fullmatch(r'[^,;\t"|]+(, [^,;\t"|]+)?', line) for line in raw):
        titled = _titled(lines)
        lines = lines if titled and len(titled.names) > 1 else _tidied([[line] for line in raw])
    for each in [lines, *tables]:
        if (layout := _titled(each)) and _is_certain(layout):
            return layout
    wordy = _wordy_columns(lines)
    if not wordy:
        raise no_names(file.name)
    if not _titled(lines) and (layout := _untitled(lines, wordy)):
        return layout
    raise WhichColumns(file.name, _from_the_header(lines))


def _without_a_title(text: str) -> list[str]:
    """The lines that are not blank. A few that stand apart above all the rest are a title."""
    blocks = [block.splitlines() for block in re.split(r'\n[\s",;]*\n', text.strip())]
    has_title = len(blocks) == 2 and len(blocks[0]) <= min(2, len(blocks[1]) - 2)
    return [line.strip() for block in blocks[int(has_title) :] for line in block if line.strip()]


def _tidied(lines: Lines) -> Lines:
    tidy = [[" ".join(cell.split()) for cell in line] for line in lines]
    tidy = [line for line in tidy if any(line) and not re.match(r"# |sep=|```", line[0])]
    width = max((place + 1 for line in tidy for place, cell in enumerate(line) if cell), default=0)
    return [(line + [""] * width)[:width] for line in tidy]


def _from_the_header(lines: Lines) -> Lines:
    """Without the titles above it, which fill one cell."""
    return lines[next((n for n, line in enumerate(lines) if sum(map(bool, line)) > 1), 0) :]


def _columns(header: list[str], known: str) -> list[int]:
    titles = [squeezed(re.sub(r"\(.*?\)", "", cell)) for cell in header]
    return [place for each in known.split() for place, title in enumerate(titles) if title == each]


def under(header: list[str], body: Lines, names: list[int]) -> Layout:
    return Layout(header, body, names, sorted(_columns(header, _IDS)))


def _titled(lines: Lines) -> Layout | None:
    found = []
    for top, header in enumerate(lines[:_LINES_ABOVE]):
        full, first, last = (_columns(header, known) for known in (_FULL, _FIRST, _LAST))
        pairs = [[one, other] for one in first + full for other in last if one != other]
        pairs = [pair for pair in pairs if not set(pair) <= set(full) or pair[0] in first]
        if names := (pairs[0] if pairs else (full or first or last)[:1]):
            found.append(under(header, lines[top + 1 :], names))
    # A title above the header may read "Students".
    return max(found, key=lambda layout: sum(map(bool, layout.header)) > 1, default=None)


def _is_certain(layout: Layout) -> bool:
    """A column of single words may be half of each name, if another could be the rest."""
    if layout.names[1:] or not set(_wordy_columns(layout.body)) - {*layout.names, *layout.ids}:
        return True
    is_half = not set(layout.names) <= set(_columns(layout.header, _FULL))
    return not is_half and _are_whole(layout.body, layout.names[0])


def _are_whole(lines: Lines, column: int) -> bool:
    cells = [line[column] for line in lines if line[column]]
    return 2 * sum(len(cell.split()) > 1 for cell in cells) > len(cells)


def _is_wordy(cell: str) -> bool:
    return bool(words(cell)) and len(cell) < 80 and not re.search(r"[\d@={}<>:\[]", cell)


def _wordy_columns(lines: Lines) -> list[int]:
    columns = enumerate(zip(*lines, strict=True))
    return [n for n, cells in columns if 2 * sum(map(_is_wordy, cells)) > len(cells)]


def _untitled(lines: Lines, wordy: list[int]) -> Layout | None:
    """Only if one column can be the names, and the first line is like the others."""
    whole = [column for column in wordy if _are_whole(lines, column)]
    if len(names := whole or wordy) > 1:
        return None

    def shape(line: list[str]) -> list[bool]:
        is_whole = len(line[names[0]].split()) > 1
        return [is_whole, *(bool(re.search(r"[\d@]", cell)) for cell in line)]

    is_odd = len(lines) > 2 and shape(lines[0]) not in map(shape, lines[1:])
    return None if is_odd else _numbered(lines, names)


def _numbered(lines: Lines, names: list[int]) -> Layout:
    numbers = [n for n, cells in enumerate(zip(*lines, strict=True)) if "".join(cells).isdigit()]
    return Layout([], lines, names, numbers)


def _as_chosen(name: str, lines: Lines, chosen: Sequence[str]) -> Layout:
    for top, header in enumerate(lines[:_LINES_ABOVE]):
        # A long title may be given by how it starts.
        titles = [
            [n for n, c in enumerate(header) if key in (c.casefold(), c[:40].casefold())]
            for key in map(str.casefold, chosen)
        ]
        if all(titles) and not "".join(chosen).isdigit():
            return under(header, lines[top + 1 :], [found[0] for found in titles])
    width = len(lines[0]) if lines else 0
    if all(each.isdecimal() and 1 <= int(each) <= width for each in chosen):
        (first, *rest), names = _from_the_header(lines), [int(each) - 1 for each in chosen]
        is_header = set(words(" ".join(first))) & set(f"{_FULL} {_FIRST} {_LAST}".split())
        return under(first, rest, names) if is_header else _numbered([first, *rest], names)
    raise WhichColumns(name, _from_the_header(lines))
