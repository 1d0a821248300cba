"""What a student wrote for each exercise, for a teacher to read beside its verdict."""

import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Sequence

from cardlab_tutor.source.statements import Statement

MOST_CHARACTERS = 20_000
_CUT_SHORT = "\n… (the rest is in the file)"


def capped(text: str) -> str:
    # Half of a character, which JSON can hold, could not be written to a report.
    text = text.encode(errors="replace").decode()
    if len(text) <= MOST_CHARACTERS:
        return text
    return text[: MOST_CHARACTERS - len(_CUT_SHORT)] + _CUT_SHORT


def vouched_for(quotation: str, code: str) -> str:
    """A quotation that a student's Python made, if it is from their code; or else all of that."""
    lines = capped(quotation).removesuffix(_CUT_SHORT).split("\n")
    whole = code.encode(errors="replace").decode()
    return capped(quotation if all(line.strip() in whole for line in lines) else code)


def checksum(statement: Statement) -> int:
    return zlib.crc32(statement.written.encode(errors="replace"))


class Quoter:
    def __init__(self, statements: Sequence[Statement], supplied: Collection[int]) -> None:
        """`supplied` has the checksum of each statement that the student did not write."""
        self._order = {statement: place for place, statement in enumerate(statements)}
        self._supplied = set(supplied)
        self._by_word: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for word in set(re.findall(r"\w+", statement.text)):
                self._by_word[word].append(statement)

    def behind(self, name: str, main: list[Statement]) -> str:
        """The statements that made an answer or tried to, and what those use."""
        main = [each for each in main if not self._is_supplied(each)]
        found, seen = list(main), {name}
        for statement in found:
            used = (statement.names.reads | statement.names.late) - seen
            seen |= used
            for each in sorted(used):
                found += [s for s in self._makers(each, main[0], name) if s not in found]
        text = self._joined(found)
        return text if len(text) <= MOST_CHARACTERS else self._joined(main)

    def _makers(self, name: str, main: Statement, answer: str) -> list[Statement]:
        """The last to define a name before the answer, or else at all, and those that fill it."""
        near = self._by_word[name]
        makers = [each for each in near if name in each.names.binds]
        before = [each for each in makers if self._order[each] < self._order[main]]
        if not makers:
            return []
        maker = (before if before and name not in before[-1].names.fixed else makers)[-1]
        fills = re.compile(rf"\b{name}(\[.*\] *[-+*]?=(?!=)|\.(append|extend|insert|add|update)\()")
        fillers = [
            each
            for each in near
            if not each.names.fixed and answer not in each.names.reads and fills.search(each.text)
        ]
        return [each for each in dict.fromkeys([maker, *fillers]) if not self._is_supplied(each)]

    def _is_supplied(self, statement: Statement) -> bool:
        return checksum(statement) in self._supplied

    def _joined(self, found: list[Statement]) -> str:
        ordered = sorted(found, key=self._order.__getitem__)
        return "\n\n".join(dict.fromkeys(each.written for each in ordered))
