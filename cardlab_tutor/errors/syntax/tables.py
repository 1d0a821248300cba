"""Reads a table of slips: rows of ``id: pattern => `mended` ``, and their words indented below.

The words may use the pattern's groups, as `{1}`, and also `{line}` and `{mended}`. A row that
ends in a backslash goes on in the next line.
"""

import keyword
import re
from typing import NamedTuple

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.words import nearest

_OPENS = "if|elif|else|for|while|def|class|try|except|finally|with"
_SPELT = f"{_OPENS}|return|import|from|in|and|or|not|lambda|global".split("|")
_PARTS = {
    "<ENDS>": r'(?:(?![fr]")<WORD>\b|\b\d+\b|"_*"|[\])])',
    "<STARTS>": r'f?"_*"|<WORD>|\d+',
    "<WORD>": r"\b(?!(?:<KEYWORD>)\b)[A-Za-z_]\w*",
    "<KEYWORD>": "|".join(keyword.kwlist),
    "<OPENS>": _OPENS,
    "<DECLARES>": "var|let|const|int|float|double|char|bool|boolean|"
    "[Ss]tring|str|list|[Dd]im|local|set",
    "<DEFINES>": r"function|func|fun|fn|define|procedure|sub|void|int|"
    r"(?:public |private |static )+\w+",
}
"""What patterns share. The first two are how a value ends and starts."""


class Slip(NamedTuple):
    id: str
    pattern: str
    """What to find in a line whose strings and comments have been blanked."""
    mended: str
    words: str

    def mend(self, found: re.Match[str]) -> str:
        return _keyword_like(found[0]) if self.mended == "<KEYWORD>" else found.expand(self.mended)


def slips(table: str) -> list[Slip]:
    found = []
    for rows, words in re.findall(r"((?:^\S.*\n)+)((?: .*\n)+)", table.replace("\\\n", ""), re.M):
        for id, pattern, mended in re.findall(r"(?m)^(\S+): (.+?)(?: => `(.*)`)?$", rows):
            for name, part in _PARTS.items():
                pattern = pattern.replace(name, part)
            found.append(Slip(id, pattern, mended, " ".join(words.split())))
    return found


def reworded(table: list[Slip], message: str, line: int) -> Explanation | None:
    """For a table whose patterns are for Python's message."""
    found = ((slip, each) for slip in table if (each := re.search(slip.pattern, message)))
    return next((say(s.id, s.words.format(e[0], *e.groups(), line=line)) for s, e in found), None)


def _keyword_like(word: str) -> str:
    if word.lower() in _SPELT:
        return word.lower()
    if keyword.iskeyword(word):
        return word
    # A short word is near to too many names: `hand` is no misspelling of `and`.
    jumbled = [known for known in _SPELT if set(known) == set(word)]
    return jumbled[0] if jumbled else nearest(word, [w for w in _SPELT if len(w) > 3]) or word
