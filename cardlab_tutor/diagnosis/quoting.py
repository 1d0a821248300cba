"""What a student wrote for each exercise, for a teacher to read beside its verdict."""

import functools
import re
from collections import defaultdict
from collections.abc import Sequence

from cardlab_tutor.diagnosis.prose import written_answer
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.picking import given_with
from cardlab_tutor.runner.notebook import Run
from cardlab_tutor.source.cells import Cell
from cardlab_tutor.source.statements import Statement, statements

MOST_CHARACTERS = 20_000
_CUT_SHORT = "\n… (the rest is in the file)"


def quoted(exercises: Sequence[Exercise], run: Run, cells: Sequence[Cell]) -> dict[str, str]:
    code = _Code(exercises, run)
    return {
        each.name: capped(
            (written_answer(each, cells) or "") if each.kind == "written" else code.behind(each)
        )
        for each in exercises
    }


def capped(text: str) -> str:
    # Half of a character, which JSON can hold, could not be written to a report.
    text = text.encode(errors="replace").decode()
    if len(text) <= MOST_CHARACTERS:
        return text
    return text[: MOST_CHARACTERS - len(_CUT_SHORT)] + _CUT_SHORT


@functools.cache
def _as_written(code: str) -> list[str]:
    return [statement.written for statement in statements(code, "<worksheet>")]


class _Code:
    def __init__(self, exercises: Sequence[Exercise], run: Run) -> None:
        self._run = run
        self._order = {statement: place for place, statement in enumerate(run.statements)}
        supplied = [each.sheet.setup for each in exercises] + [each.starter for each in exercises]
        supplied += [each.answer for each in given_with(exercises)]
        self._supplied = {written for text in supplied for written in _as_written(text)}
        self._by_word: dict[str, list[Statement]] = defaultdict(list)
        for statement in run.statements:
            for word in set(re.findall(r"\w+", statement.text)):
                self._by_word[word].append(statement)

    def behind(self, exercise: Exercise) -> str:
        """The statement that made the answer, any broken try after it, and what those use."""
        name, answer = exercise.name, self._run.answers.get(exercise.name)
        broken = self._run.later_attempt(name)
        main = [each.statement for each in (answer, broken) if each]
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
        return statement.written in self._supplied

    def _joined(self, found: list[Statement]) -> str:
        ordered = sorted(found, key=self._order.__getitem__)
        return "\n\n".join(dict.fromkeys(each.written for each in ordered))
