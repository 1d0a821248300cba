"""A rule applies to one type of error with one form of message, and may still decline to speak."""

import re
from collections.abc import Callable
from typing import Any

from cardlab_tutor.errors.explanation import Explanation
from cardlab_tutor.errors.scene import Scene

Rule = Callable[..., Explanation | None]
_rules: dict[str, list[tuple[type[BaseException], str, Any, Rule]]] = {}


def on(kind: type[BaseException], pattern: str = "", at: Any = None) -> Callable[[Rule], Rule]:
    """The rule is called with the scene, and the groups that `pattern` finds in the message.

    With `at`, the code that failed must be that kind of node, and comes before the groups.
    """

    def add(rule: Rule) -> Rule:
        _rules.setdefault(rule.__module__, []).append((kind, pattern, at, rule))
        return rule

    return add


def first_to_speak(module: str, scene: Scene) -> Explanation | None:
    for kind, pattern, at, rule in _rules[module]:
        found = issubclass(type(scene.error), kind) and re.search(pattern, scene.message)
        given, is_there = [scene.part] if at else [], isinstance(scene.part, at or object)
        if found and is_there and (said := rule(scene, *given, *found.groups())):
            return said
    return None
