"""Finds the line of an exercise file that a refusal is about."""

import re

_STRING = re.compile(r"""(?s)"{3}(?:\\.|.)*?"{3}|'{3}.*?'{3}""")
_HEADING = re.compile(r"^[ \t]*\[\[ *exercise *\]\]", re.MULTILINE)
_SETTING = re.compile(r"^[ \t]*(?:\[+ *(?:exercise\.)?)?(\w+)(?= *[=.\]])", re.MULTILINE)
_QUOTED = re.compile(r"\{\{[\w. ]+\}\}|(?<=the file ').+?(?=' )|(?<=the part ').+?(?=' )")


def line_of(message: str, text: str) -> int:
    """That of what it quotes, or of the first setting that it names, or of its exercise. Or 0."""
    if "(at line " in message:
        return 0
    # Code in a long string may look like a setting.
    outline = _STRING.sub(lambda string: re.sub(".", " ", string[0]), text)
    starts = [0, *(each.start() for each in _HEADING.finditer(outline)), len(text)]
    blocks = list(zip(starts, starts[1:], strict=False))
    about = re.match(r"in exercise (.+?), (.*)", message, re.DOTALL)
    name, message = about.groups() if about else ("", message)
    named = re.compile(rf"""^[ \t]*name *= *["'] *{re.escape(name)} *["']""", re.MULTILINE)
    found = [block for block in blocks[1:] if named.search(outline, *block)]
    found = found or (blocks[int(name) :] if name.isdecimal() else [] if name else blocks)
    if not found:
        return 0
    start, end = found[0]
    settings = {
        each[1]: each.start() for each in reversed([*_SETTING.finditer(outline, start, end)])
    }
    quoted = [text.find(each, start, end) for each in _QUOTED.findall(message)]
    places = [*quoted, *(settings.get(word, -1) for word in re.findall(r"\w+", message))]
    place = next((each for each in places if each >= 0), start if name else -1)
    return text.count("\n", 0, place) + 1 if place >= 0 else 0
