"""Cuts code into whole lines, or one line into parts."""

import io
import re
import tokenize
from collections.abc import Iterator

_MOST_PARTS = 7
_LAYOUT = (tokenize.NL, tokenize.COMMENT, tokenize.INDENT, tokenize.DEDENT, tokenize.ENDMARKER)
_STRING = r"""\w*(?:"{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')"""
_WORD = re.compile(rf"(?:{_STRING}|\S)+")
_ATOM = re.compile(rf"(?:{_STRING}|[^(\[.])+[(\[.]*|[(\[.]+")


def lines_of(code: str) -> Iterator[str]:
    """Each without its indent. A line that runs on keeps the rest of itself."""
    lines, start, in_strings = code.split("\n"), None, set[int]()
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        in_strings.update(range(token.start[0] + 1, token.end[0] + 1))
        if token.type == tokenize.NEWLINE and start:
            (first, indent), last = start, token.start[0]
            text = lines[first - 1][indent:]
            for number in range(first + 1, last + 1):
                line = lines[number - 1]
                # A carriage return marks a line inside a string, whose spaces must not change.
                text += (
                    f"\r{line}" if number in in_strings else f"\n{line.removeprefix(' ' * indent)}"
                )
            yield text
            start = None
        elif token.type not in (*_LAYOUT, tokenize.NEWLINE):
            start = start or token.start


def indented(line: str, depth: int) -> str:
    margin = "    " * depth
    return margin + line.replace("\n", f"\n{margin}").replace("\r", "\n")


def parts_of(line: str) -> list[str]:
    """Parts that join up into the line again. Each keeps the space that follows it."""
    if "\r" in line or "#" in line or "\\\n" in line:
        return [line]
    parts = [f"{word} " for word in _WORD.findall(line)]
    if len(parts) < 4:
        parts = [atom for part in parts for atom in _ATOM.findall(part)]
    while len(parts) > _MOST_PARTS:
        at = min(range(len(parts) - 1), key=lambda i: len(parts[i] + parts[i + 1]))
        parts[at : at + 2] = [parts[at] + parts[at + 1]]
    return parts
