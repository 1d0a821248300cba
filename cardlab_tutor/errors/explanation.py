"""What `explain` gives."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Explanation:
    """Plain words, with code between backticks. It is empty and false if there are none."""

    id: str = ""
    """A short name for the kind of slip, which stays the same when the words change."""
    text: str = ""

    def __repr__(self) -> str:
        return self.text

    def __bool__(self) -> bool:
        return bool(self.text)


def say(id: str, *sentences: str) -> Explanation:
    return Explanation(id, " ".join(filter(None, sentences)))
