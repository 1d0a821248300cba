"""Reading text as people really save it."""

import codecs
from pathlib import Path


def decode(content: bytes) -> tuple[str, str]:
    """The text in a file, and the encoding that would write it back the same way."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        guesses = ["utf-16"]
    elif content[1:8:2] == bytes(4):
        guesses = ["utf-16-le"]
    else:
        guesses = ["utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8", "cp1252"]
    for encoding in guesses:
        try:
            return content.decode(encoding), encoding
        except UnicodeDecodeError:
            continue
    return content.decode("latin-1"), "latin-1"


def with_plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_small(path: Path, megabytes: int) -> bytes:
    """A file's bytes, or a `ValueError` that says why not."""
    try:
        if not path.is_file():
            raise ValueError(f"There is no file {path}. Check the name and the folder.")
        if path.stat().st_size > megabytes * 1_000_000:
            raise ValueError(f"{path} is too big: the limit is {megabytes} MB.")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
