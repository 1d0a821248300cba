"""Which statements may have had a hand in a name's value."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from cardlab_tutor.source.statements import Statement


class Reach:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self._makers: dict[str, list[Statement]] = defaultdict(list)
        for statement in statements:
            for name in statement.names.binds:
                self._makers[name].append(statement)
        self._statements = statements

    def behind(self, *names: str) -> set[Statement]:
        """Those that make them or what they use, or that may change any of that in place."""
        changers = defaultdict(list)
        for statement in self._statements:
            if not statement.names.fixed:
                for each in filter(self._is_data, self._with_what_they_use(statement.names.reads)):
                    changers[each].append(statement)
        found: set[Statement] = set()
        waiting, seen = [*names, "*"], {*names, "*"}
        while waiting:
            each = waiting.pop()
            for statement in {*self._makers[each], *changers[each]} - found:
                found.add(statement)
                waiting += (new := (statement.names.reads | statement.names.late) - seen)
                seen |= new
        return found

    def _is_data(self, name: str) -> bool:
        return any(m.code and name not in m.names.fixed for m in self._makers[name])

    def _with_what_they_use(self, names: Iterable[str]) -> set[str]:
        found = set(waiting := list(names))
        while waiting:
            for maker in self._makers[waiting.pop()]:
                waiting += maker.names.late - found
                found |= maker.names.late
        return found
