"""Some code with a syntax error, on which small changes can be tried. They are never run."""

import ast
import builtins
import keyword
import linecache
import re
from collections.abc import Iterable

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.syntax.tables import Slip

_STRINGS = (
    r"QQQ.*?QQQ",
    r"(?<=f)Q(?:\{[^{}\n]*\}|\\.|[^Q\\\n{])*Q",  # from Python 3.12, braces may hold the same quote
    r"Q(?:\\.|[^Q\\\n])*Q",
)
_FORMS = [form.replace("Q", quote) for form in _STRINGS for quote in "'\""]
_PROSE = re.compile("|".join([*_FORMS, r"#[^\n]*"]), re.DOTALL)
_GUESSES = ("missing-comma", "missing-operator", "name-with-space")
"""These let Python read almost any two words that stand side by side."""
_LONGEST_LINE = 400
_LONGEST_SOURCE = 50_000
_MOST_PLACES = 8
_MOST_CHARACTERS_REREAD = 250_000


def blanked(source: str) -> str:
    """The code, with every character in its place, but nothing in its strings or comments."""

    def blank(found: re.Match[str]) -> str:
        if found[0][0] == "#":
            return " " * len(found[0])
        return '"' + re.sub(r".", "_", found[0][1:-1]) + '"'

    return _PROSE.sub(blank, source)


class Draft:
    def __init__(self, error: SyntaxError, source: str, number: int) -> None:
        self.error = error
        self.message = error.msg or ""
        self.number = number
        self.lines = source.split("\n")
        self.bare = [line.rstrip() for line in blanked(source).split("\n")]
        self.line, self.bare_line = self.lines[number - 1], self.bare[number - 1]
        self._before = _complaint(source)
        self.is_whole = self._before is not None and self._before.msg == self.message
        """Whether this text gives the same error, which one line on its own may not."""

    def mends(self, line: str, number: int = 0) -> bool:
        """Whether, with this line in place of the old, Python reads on past the trouble."""
        number = number or self.number
        after = _complaint("\n".join([*self.lines[: number - 1], line, *self.lines[number:]]))
        if not self._before or not after:
            return bool(self._before)
        if "expected an indented block" in after.msg and f"line {number}" in after.msg:
            return not isinstance(self._before, IndentationError)
        if after.msg == "unexpected indent" and self.bare_line.endswith(":"):
            return line.endswith(":") and (after.lineno or 0) > number  # it did start a block
        return (after.lineno or 0) > max(number, self.number)

    def first_that_mends(self, slips: Iterable[Slip]) -> Explanation | None:
        """Tries each slip alone, and then along with the colon that is so often missing too."""
        tried = [(slip, found, line) for slip in slips for found, line in self._changes(slip)]
        del tried[_MOST_CHARACTERS_REREAD // (1 + sum(map(len, self.lines))) :]
        if not tried or self.mends(self.bare_line):  # in which case the trouble is in a string
            return None
        # A mend that leaves names with no value would only fail again when it was run.
        tried.sort(key=lambda each: self._unknown(each[2]) if each[0].id in _GUESSES else 0)
        for colon in ("", "The line also needs a colon, `:`, at its end."):
            for slip, found, line in tried:
                if self.mends(line.removesuffix("{") + ":" if colon else line):
                    parts = [self.line[slice(*found.span(n))] for n in range(found.re.groups + 1)]
                    parts = [part.replace("`", "'")[:60] for part in parts]
                    names = {"line": self.number, "mended": slip.mend(found).strip(" :")}
                    return say(slip.id, slip.words.format(*parts, **names), colon)
        return None

    def _unknown(self, line: str) -> int:
        """How many letters of a line are in names that nothing else here has."""
        others = " ".join([*self.bare[: self.number - 1], *self.bare[self.number :]])
        known = {*re.findall(r"\w+", others), *keyword.kwlist, *vars(builtins)}
        names = re.findall(r"(?<![\w.\"])[A-Za-z]\w*", blanked(line))
        return sum(len(each) for each in names if each not in known)

    def _changes(self, slip: Slip) -> Iterable[tuple[re.Match[str], str]]:
        """The line with each place mended, and then with all."""
        places = re.finditer(slip.pattern, self.bare_line)
        wrong = [found for found in places if slip.mend(found) != found[0]][:_MOST_PLACES]
        for chosen in [[found] for found in wrong] + ([wrong] if len(wrong) > 1 else []):
            line = self.line[: len(self.bare_line)]
            for found in reversed(chosen):
                line = line[: found.start()] + slip.mend(found) + line[found.end() :]
            yield chosen[0], line


def _complaint(source: str) -> SyntaxError | None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        return error
    return None


def draft_of(error: SyntaxError) -> Draft | None:
    lines, number = linecache.getlines(error.filename or ""), error.lineno or 0
    if not lines and error.text:
        lines = ["\n"] * (number - 1) + [error.text]
    source = "".join(lines)
    if not 0 < number <= len(lines) or len(source) > _LONGEST_SOURCE:
        return None
    return Draft(error, source, number) if len(lines[number - 1]) <= _LONGEST_LINE else None
