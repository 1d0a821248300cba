"""Lines that start in the wrong column."""

import re

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.syntax.draft import Draft
from cardlab_tutor.errors.words import count, listed

_PARTNERS = {
    "else": ("if", "elif", "for", "while", "except"),
    "elif": ("if", "elif"),
    "except": ("try", "except"),
    "finally": ("try", "except", "else"),
}


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _first_word(line: str) -> str:
    return re.split(r"\W", line.lstrip())[0]


def indentation(draft: Draft) -> Explanation | None:
    here, message = f"Line {draft.number}", draft.message
    above = [(n, line) for n, line in enumerate(draft.bare[: draft.number - 1], 1) if line]
    if isinstance(draft.error, TabError):
        advice = "They look alike, but Python cannot line them up. Use only spaces."
        return say("tabs", f"{here} and the lines above it mix tabs and spaces.", advice)
    if found := re.search(r"expected an indented block after .* on line (\d+)", message):
        opener = int(found[1])
        rule = f"Line {opener} ends with a colon, so it needs indented lines under it."
        if opener == draft.number or not draft.bare_line or _first_word(draft.line) in _PARTNERS:
            return say("empty-block", rule, "It has none. If it should do nothing, write `pass`.")
        advice = f"If line {draft.number} belongs to it, start that line four spaces further in."
        return say("needs-indent", rule, advice)
    if orphan := _without_partner(draft, above):
        return orphan
    spaces = count(_indent(draft.line), "tab" if draft.line[:1] == "\t" else "space")
    if message == "unexpected indent":
        rule = "A line goes further in only after one that ends with a colon."
        other = f" than line {above[-1][0]}" if above else ""
        return say(
            "extra-indent", f"{here} starts with {spaces}, so it is further in{other}.", rule
        )
    if message.startswith("unindent does not match"):
        levels = sorted({_indent(line) for _, line in _blocks(above)})
        others = f"The blocks above it start at {listed(map(str, levels))}." if levels else ""
        return say(
            "uneven-indent", f"{here} starts with {spaces}, which lines up with no block.", others
        )
    return None


def _blocks(above: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """The latest line at each depth that is still open, innermost first."""
    found: list[tuple[int, str]] = []
    for number, line in reversed(above):
        if not found or _indent(line) < _indent(found[-1][1]):
            found.append((number, line))
    return found


def _without_partner(draft: Draft, above: list[tuple[int, str]]) -> Explanation | None:
    word, depth = _first_word(draft.bare_line), _indent(draft.bare_line)
    if word not in _PARTNERS or not draft.bare_line.endswith(":"):
        return None
    if not draft.mends(" " * depth + "if 1:") or draft.mends(
        " " * depth + f"{word} 1:".replace("else 1", "else")
    ):
        return None
    partner = _PARTNERS[word][0]
    level = [(number, line) for number, line in _blocks(above) if _indent(line) == depth]
    if level and _first_word(level[0][1]) == "else":
        return say(
            "after-else",
            f"This `{word}` comes after the `else` on line {level[0][0]}, but `else` must be last.",
        )
    return say(
        "no-partner",
        f"This `{word}` has no `{partner}` to belong to.",
        f"It must line up exactly with its `{partner}`,",
        "and every line between them must be indented further.",
    )
