"""Which choices some text names, be it the teacher's `answer` or a student's."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

_LETTER = re.compile(r"\(?([A-Za-z])[.):]?")
_LABELLED = re.compile(r"\(?([A-Za-z])[.):]\s+(.+)", re.DOTALL)
_PLACE = re.compile(r"[(#]?(\d{1,2})(?:[.)]|st|nd|rd|th)?")


def lettered(choices: Sequence[str]) -> dict[str, str]:
    return dict(zip(ascii_uppercase, choices, strict=False))


def bare(text: str) -> str:
    return " ".join(text.replace("`", "").split())


def by_letter(text: str, choices: Sequence[str]) -> str:
    """The letter in "b", "(B)" or "B. its own text", if there is such a choice."""
    known = lettered(choices)
    if found := _LETTER.fullmatch(text.strip()):
        return found[1].upper() if found[1].upper() in known else ""
    found = _LABELLED.fullmatch(text.strip())
    return found[1].upper() if found and by_text(found[2], choices) == found[1].upper() else ""


def by_text(text: str, choices: Sequence[str]) -> str:
    """The letter of the choice that reads so. Capitals count only if they tell two apart."""
    for fold in (str, str.casefold):
        found = [k for k, v in lettered(choices).items() if fold(bare(v)) == fold(bare(text))]
        if len(found) == 1:
            return found[0]
    return ""


def by_place(text: str, choices: Sequence[str]) -> str:
    """The letter of choice "2" or "2nd", counting from 1."""
    found = _PLACE.fullmatch(text.strip())
    place = int(found[1]) if found else 0
    return ascii_uppercase[place - 1] if 1 <= place <= len(choices) else ""


def as_text(value: Any) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError(f"{value!r} must be text in quotes.")
    return str(value)


def teachers_letter(value: Any, choices: Sequence[str]) -> tuple[str, bool]:
    """The choice that an `answer` names, and whether that took counting."""
    text = as_text(value)
    own, place = by_text(text, choices), by_place(text, choices)
    meanings = sorted({by_letter(text, choices), own, place} - {""})
    known = lettered(choices)
    if len(meanings) > 1:
        either = " or ".join(f'"({letter})" for {known[letter]!r}' for letter in meanings)
        raise ValueError(f"the answer {value!r} could mean two of the choices. Write {either}.")
    if not meanings:
        raise ValueError(
            f"the answer {value!r} is not one of the choices. Give its letter, from "
            f'"A" to "{max(known)}", or for several a list, as in ["A", "B"].'
        )
    return meanings[0], bool(place and not own)
