"""Names of people and of files: making them safe to show, and comparing them."""

import re
import unicodedata
from collections.abc import Iterable

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# Unicode does not count these as a letter with an accent.
_STRUCK = str.maketrans("łøđı", "lodi")
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f]")


def printable(text: str) -> str:
    """One spelling for accents, and nothing that a terminal obeys or a file cannot hold."""
    return _CONTROLS.sub("\ufffd", _DIRECTION_MARKS.sub("", unicodedata.normalize("NFC", text)))


def words(name: str) -> list[str]:
    """Its words and numbers, without capitals or accents.

    >>> words("O'Lee, Zoë2")
    ['olee', 'zoe', '2']
    """
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_STRUCK))
    bare = "".join(c for c in letters if not unicodedata.combining(c) and c not in "'’")
    # A vowel sign, as in Devanagari, is part of its word, though it is not a letter.
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in bare)
    return re.findall(r"\d+|[^\d ]+", spaced)


def spaced(name: str) -> str:
    """AdaAsh is Ada Ash."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)


def squeezed(name: str) -> str:
    """Its words run together: "First name" is "firstname"."""
    return "".join(words(name))


def key(name: str) -> str:
    """The same for two spellings of a name. Only a comma turns it round.

    >>> key("Lee, Zoë") == key("zoe lee") != key("Lee Zoe")
    True
    """
    return " ".join(words(" ".join(reversed(name.split(",", 1))))) or name


def signers(signature: str) -> list[str]:
    """The people in a signature, if it is a list of full names.

    >>> signers("Ada Ash, Bo Bell & Cy Cox"), signers("Ash, Ada")
    (['Ada Ash', 'Bo Bell', 'Cy Cox'], ['Ash, Ada'])
    """
    between = r"[;&+/]|\band\b"
    if all(" " in part.strip() for part in signature.split(",")):
        between += "|,"
    return [name.strip() for name in re.split(between, signature) if name.strip()]


def is_made_of(name: str, parts: Iterable[str]) -> bool:
    """Whether a name is some of these words run together, as "leesam" is."""
    text, pieces, reached = squeezed(name), set(parts), {0}
    for start in range(len(text)):
        if start in reached:
            reached |= {start + len(piece) for piece in pieces if text.startswith(piece, start)}
    return len(text) in reached


def agrees(name: str, signature: str) -> bool:
    """Whether someone whom a platform or a folder calls `name` might sign like this."""
    known, signed = [word for word in words(name) if not word.isdigit()], words(signature)
    if len(known) == 1 and all(word in known[0] for word in signed):
        return True
    shortened = all(any(word.startswith(start) for word in known) for start in signed)
    return shortened or is_made_of(" ".join(known), [*signed, *(word[0] for word in signed)])
