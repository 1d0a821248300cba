"""Reads a file that a person has named."""

from pathlib import Path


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
