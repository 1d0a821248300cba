"""A rule applies to one type of error with one form of message, and may still decline to speak."""

import re
from collections.abc import Callable, Iterator

from cardlab_tutor.errors.explanation import Explanation
from cardlab_tutor.errors.scene import Scene

Rule = Callable[..., Explanation | None]


class Rules:
    def __init__(self) -> None:
        self._rules: list[tuple[type[BaseException], str, Rule]] = []

    def on(self, kind: type[BaseException], pattern: str = "") -> Callable[[Rule], Rule]:
        """The rule is called with the scene, and the groups that `pattern` finds in the message."""

        def add(rule: Rule) -> Rule:
            self._rules.append((kind, pattern, rule))
            return rule

        return add

    def applied(self, scene: Scene) -> Iterator[Explanation]:
        for kind, pattern, rule in self._rules:
            found = issubclass(type(scene.error), kind) and re.search(pattern, scene.message)
            if found and (explanation := rule(scene, *found.groups())):
                yield explanation
