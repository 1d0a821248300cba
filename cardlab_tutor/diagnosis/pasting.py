"""A case as Python that runs in a worksheet's cell, with nothing of the checker's in it."""

import ast
import re
from typing import Any

from cardlab_tutor.exercises.key import Key
from cardlab_tutor.runner import casekit
from cardlab_tutor.runner.tasks import Case

_LONGEST = 1200
_PAIR = re.compile(r"(?<![\w\])])\((?:[2-9]|1[0-4]), '(?:Spades|Hearts|Diamonds|Clubs)'\)")


class _Plain(ast.NodeTransformer):
    def __init__(self) -> None:
        self.needs: set[str] = set()
        self.is_changed = False

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        name = getattr(node.func, "id", "")
        is_literal = all(isinstance(each, ast.Constant) for each in node.args) and not node.keywords
        if name in casekit.MAKES_CARDS and is_literal:
            made = getattr(casekit, name)(*map(ast.literal_eval, node.args))
            self.is_changed = True
            return ast.parse(repr(made), mode="eval").body
        if name == "press" and len(node.args) == 1 and not node.keywords:
            self.is_changed = True
            return ast.Call(ast.Attribute(node.args[0], "click"), [], [])
        self.needs |= {name} & set(casekit.__all__)
        return node


def script_of(key: Key, case: Case) -> str:
    """Its script, with cards written out, and an import for whatever else it needs."""
    own = key.task.setup + key.task.support
    if any(f"def {name}(" in own for name in casekit.__all__):
        return case.script
    tree = (plain := _Plain()).visit(ast.parse(case.script))
    script = ast.unparse(tree) if plain.is_changed else case.script
    needs = ", ".join(sorted(plain.needs))
    return f"from cardlab.practice.marking.casekit import {needs}\n{script}" if needs else script


def call_of(key: Key, case: Case, shown: list[str]) -> str:
    """The call, and then any arguments to be `shown`. Empty if they cannot be written out."""
    if (arguments := case.literals()) is None:
        return ""
    texts, names = [*map(repr, arguments)], key.task.parameters
    kept = {name: text for name, text in zip(names, texts, strict=False) if name in shown}
    given = [names[i] if names[i : i + 1] and names[i] in kept else t for i, t in enumerate(texts)]
    lines = [f"{name} = {text}" for name, text in kept.items()]
    lines.append(f"{key.task.name}({', '.join(given)})")
    code = "\n".join([*lines, ", ".join(kept)] if kept else lines)
    return code if len(code) < _LONGEST else ""


def with_named_cards(code: str) -> str:
    """For a learner who reads `.rank` or `.suit`, which a plain pair lacks."""
    named, count = _PAIR.subn(r"cardlab.Card\g<0>", code)
    return f"import cardlab\n{named}" if count else code
