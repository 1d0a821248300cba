"""The `files` that an exercise's code can open."""

import re
from collections.abc import Mapping

MOST_FILES = 20
MOST_CHARACTERS = 200_000
_PART = re.compile(r"\w([\w .-]{0,98}\w)?")


def check_files(files: Mapping[str, str]) -> None:
    if len(files) > MOST_FILES:
        raise ValueError(f"files has {len(files)} names, and the limit is {MOST_FILES}.")
    if sum(map(len, files.values())) > MOST_CHARACTERS:
        raise ValueError(f"files holds more than the limit of {MOST_CHARACTERS:,} characters.")
    for name in files:
        if not all(map(_PART.fullmatch, name.split("/"))):
            raise ValueError(
                f"the file {name!r} must stay in its folder. Give it a plain name, such as "
                '"scores.txt" or "data/scores.txt".'
            )
        others = (each.casefold() for each in files if each != name)
        if any(f"{each}/".startswith(f"{name.casefold()}/") for each in others):
            raise ValueError(f"the file {name!r} has the name of another file, or of its folder.")
