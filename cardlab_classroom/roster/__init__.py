"""A teacher's class list: finds the people in any CSV that lists them."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from cardlab_classroom.handins.spelling import key, printable, squeezed, words
from cardlab_classroom.spreadsheets import CsvFile

MOST_MEGABYTES = 20
MOST_PEOPLE = 5_000

# Titles, without their spaces, capitals or accents. The earlier in a list is preferred.
_FULL = """fullname studentname studentfullname pupilname displayname student pupil learner name
    names students pupils vollstandigername nomcomplet nombrecompleto schuler eleve alumno
    estudiante naam nom nombre nome"""
_FIRST = """firstname first forename givenname studentfirstname legalforename preferredname
    vorname prenom voornaam nombre nome fornamn etunimi"""
_LAST = """lastname last surname familyname studentlastname legalsurname nachname familienname
    nomdefamille apellidos apellido achternaam cognome sobrenome efternamn sukunimi"""
_LAST_BESIDE_FIRST = "nom name naam"
_IDS = """id identifier studentid studentnumber userid idnumber sisuserid sisloginid username
    login orgdefinedid candidatenumber admissionnumber"""
# Lines that platforms put among the people.
_NOT_PEOPLE = {"points", "possible", "date", "class", "average", "total", "test", "student", "max"}
_EMAIL = re.compile(r"[^\s@]+@[^\s@]+")


@dataclass(eq=False)
class Listed:
    name: str
    ids: list[str] = field(default_factory=list)
    """Their email address, logins and numbers, in lower case."""
    label: str = ""
    """Their name, and more if someone else has it too."""


def read(name: str, content: bytes, say: Callable[[str], object] = print) -> list[Listed]:
    file = CsvFile(name, content)
    people = _people_in(file)
    # Teams lists someone once for each assignment. With no id, a repeat may be a namesake.
    people = list({(key(p.name), *p.ids) if p.ids else p: p for p in people}.values())
    if not people:
        raise ValueError(
            f"Cannot find the names in {name}. Give it a header with a column called Name, or two "
            "called First name and Last name, and then a line for each student."
        )
    if len(people) > MOST_PEOPLE:
        raise ValueError(f"{name} lists more than the limit of {MOST_PEOPLE:,} people.")
    counts = Counter(key(person.name) for person in people)
    for number, person in enumerate(people, start=1):
        which = f" #{person.ids[0] if person.ids else number}"
        person.label = person.name + (which if counts[key(person.name)] > 1 else "")
    for caution in file.cautions():
        say(caution)
    return people


def _people_in(file: CsvFile) -> list[Listed]:
    tables = [
        [[" ".join(cell.split()) for cell in line] for line in lines]
        for _, lines in file.readings()
    ]
    for lines in tables:
        if (people := _under_a_header(lines)) is not None:
            return people
    return _without_a_header(tables[0])


def _column(titles: list[str], known: str) -> list[int]:
    return [titles.index(title) for title in known.split() if title in titles][:1]


def _name_columns(titles: list[str]) -> list[int]:
    first, full = _column(titles, _FIRST), _column(titles, _FULL)
    last = _column(titles, _LAST) or _column(titles, _LAST_BESIDE_FIRST)
    if first and last:
        return first + last
    if full and last and full != last:  # "Name" and "Surname"
        return full + last
    return full or first or _column(titles, _LAST)


def _under_a_header(lines: list[list[str]]) -> list[Listed] | None:
    titled = [[squeezed(cell) for cell in line] for line in lines[:20]]
    headers = [top for top, titles in enumerate(titled) if _name_columns(titles)]
    if not headers:
        return None
    # A title above the header may read "Students".
    top = max(headers, key=lambda each: (sum(map(bool, titled[each])) > 1, -each))
    names = _name_columns(titled[top])
    ids = [i for i, title in enumerate(titled[top]) if title in _IDS.split()]
    people = []
    for line in lines[top + 1 :]:
        cells = line + [""] * len(titled[top])
        name = " ".join(filter(None, (cells[i] for i in names)))
        if len(titled[top]) == 1:  # Ash, Ada with no quotes
            name = ", ".join(filter(None, line))
        if _is_a_person(name) and line != lines[top]:
            people.append(
                _person(name, [*filter(_EMAIL.fullmatch, line), *(cells[i] for i in ids)])
            )
    return people


def _without_a_header(lines: list[list[str]]) -> list[Listed]:
    """Only if there is no doubt which cells are the names."""
    lines = [line for line in lines if any(line) and not line[0].startswith(("#", "sep="))]
    named = [[cell for cell in line if _is_wordy(cell)] for line in lines]
    if not lines or max(map(len, named)) > 2 or 2 * sum(map(bool, named)) <= len(lines):
        return []
    is_whole = 2 * sum(" " in cells[0] for cells in named if cells) > len(lines)
    return [
        _person(name, [cell for cell in line if _EMAIL.fullmatch(cell) or cell.isdigit()])
        for line, cells in zip(lines, named, strict=True)
        if _is_a_person(name := " ".join(cells[:1] if is_whole else cells))
    ]


def _is_wordy(cell: str) -> bool:
    return bool(words(cell)) and len(cell) < 80 and not re.search(r"[\d@=(){}<>:]", cell)


def _is_a_person(name: str) -> bool:
    found = set(words(name))
    return found == {"max"} or not (found <= _NOT_PEOPLE or all(map(str.isdigit, found)))


def _person(name: str, ids: list[str]) -> Listed:
    # Moodle writes "Participant 123", and a spreadsheet may write 123.0.
    bare = (re.sub(r"^\D+ (?=\d+$)|(?<=\d)\.0$", "", each).casefold()[:100] for each in ids)
    return Listed(printable(name[:100]), list(map(printable, dict.fromkeys(filter(None, bare)))))
