"""What counts about printed text, under each setting of `match`."""

import re
import unicodedata

MATCHES = ("exact", "spacing", "words")
# A number keeps its point, and its sign even across a sign for money. A suit counts as a word.
_WORD = re.compile(r"(?<![\w.])(?:-[$£€¥]?)?\.?\d+(?:\.\d+)?|\d+(?:\.\d+)?|[^\W\d_]+|[^\x00-\x7f]")


def as_compared(line: str, match: str) -> str:
    """
    >>> as_compared("  Total:   -£3.50, isn't it? ", "words")
    'total -3.50 isnt it'
    """
    if match != "words":
        return line.rstrip() if match == "exact" else " ".join(line.split())
    text = re.sub("['’]", "", unicodedata.normalize("NFC", line).casefold())
    words = (re.sub("[$£€¥]", "", each) for each in _WORD.findall(text))
    return " ".join(each for each in words if each and not _is_punctuation(each))


def _is_punctuation(word: str) -> bool:
    return len(word) == 1 and unicodedata.category(word).startswith(("P", "Z", "Sc"))


def lines_compared(text: str, match: str) -> list[str]:
    lines = [as_compared(line, match) for line in text.rstrip().split("\n")]
    return lines if match == "exact" else [line for line in lines if line]
