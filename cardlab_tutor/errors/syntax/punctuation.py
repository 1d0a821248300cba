"""Quotes and brackets that do not pair, and characters that are not Python's."""

import re
import unicodedata

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.syntax.draft import Draft

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def characters(draft: Draft) -> Explanation | None:
    if not (found := re.search(r"invalid (?:non-printable )?character.*U\+(\w+)", draft.message)):
        return None
    character = chr(int(found[1], 16))
    if character in "‘’“”„´":
        advice = "Python reads only straight quotes, `'` or `\"`, so type them again here."
        return say(
            "curly-quotes", f"`{character}` is a curly quote, as word processors make.", advice
        )
    if not character.isprintable():
        where = f"Line {draft.number} has an invisible character in it, as pasted text often does."
        return say("odd-character", where, "Delete the line and type it again.")
    plain = {"−": "-", "–": "-", "—": "-", "÷": "/", "²": "**2"}.get(character)
    plain = plain or unicodedata.normalize("NFKC", character)
    advice = (
        f"Type a plain `{plain}`." if plain.isascii() else "As text, it needs quotes around it."
    )
    return say("odd-character", f"Python cannot read `{character}` as code.", advice)


def quotes(draft: Draft) -> Explanation | None:
    line, where = draft.line, f"line {draft.number}"
    if "unterminated triple" in draft.message:
        return say("unclosed-string", f"The three quotes on {where} need three more to close them.")
    if "`" in draft.bare_line and draft.mends(line.replace("`", '"')):
        return say("backticks", "A string goes between quotes, `'` or `\"`, not backticks.")
    without = re.sub(r"(?<=[A-Za-z])(?<!\b[fr])'(?=[A-Za-z])|(?<=s)'(?= [a-z])", "", line)
    if without != line and draft.mends(without):
        advice = 'Put double quotes, `"`, around the whole string.'
        return say("apostrophe", f"An apostrophe on {where} ends the string too early.", advice)
    if (inner := re.search(r'"_+"[A-Za-z][\w ]*[.!?]?"_*"', draft.bare_line)) and draft.mends(
        line[: inner.start()] + '""' + line[inner.end() :]
    ):
        return say(
            "quotes-in-quotes",
            "A quote inside a string ends it, so Python reads the words after it as code.",
            "If they are text, put the other kind of quote around the whole string.",
            "If they are a variable, it needs a comma or a `+` on each side.",
        )
    if "unterminated" not in draft.message:
        return None
    if re.search(r"\\['\"]", line) and draft.mends(line.replace("\\", "/")):
        advice = "For a backslash itself, write two."
        return say(
            "unclosed-string", "A backslash before a quote stops it closing the string.", advice
        )
    if any(draft.mends(line.replace(a, b)) for a, b in ("'\"", "\"'") if a in line and b in line):
        return say(
            "mixed-quotes", "A string must end with the same kind of quote as it starts with."
        )
    return say(
        "unclosed-string",
        f"A quote on {where} has no partner.",
        "A string needs an opening and a closing quote, on the same line.",
    )


def brackets(draft: Draft) -> Explanation | None:
    where = f"line {draft.number}"
    if found := re.search(
        r"'(.)' does not match opening parenthesis '(.)'( on line \d+)?", draft.message
    ):
        closer, opener, line = found.groups("")
        needs = f"The `{opener}`{line} needs a `{_CLOSERS[opener]}` to close it"
        return say("wrong-bracket", f"{needs}, but the next closing bracket is `{closer}`.")
    if found := re.search(r"unmatched '(.)'", draft.message):
        surplus = f"A `{found[1]}` on {where} has no opening bracket."
        return say(
            "extra-bracket", surplus, "Either it is one too many, or its partner is missing."
        )
    if not draft.is_whole:
        return None
    still_open: list[tuple[str, int]] = []
    for number, line in enumerate(draft.bare, 1):
        for character in line:
            if character in _CLOSERS:
                still_open.append((character, number))
            elif character in _CLOSERS.values() and still_open:
                still_open.pop()
    if still_open := [pair for pair in still_open if pair[1] <= draft.number]:
        opener, number = still_open[-1]
        never = f"A `{opener}` on line {number} is never closed."
        return say("unclosed-bracket", never, f"It needs a closing bracket, `{_CLOSERS[opener]}`.")
    return None
