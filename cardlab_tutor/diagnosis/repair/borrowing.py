"""Changes that put a piece of a right answer, in the learner's own names, into their code."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from cardlab_tutor.diagnosis.repair.clues import Clues
from cardlab_tutor.diagnosis.repair.editing import LEAVES, Code, Edits, words_in
from cardlab_tutor.source.cells import parse

_MOST_FOR_A_PLACE = 8
_LEAVING = ("return", "raise", "break")
_NAME = r"""(?<![\w.'"]){}(?![\w='"])"""
_SMALL = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.If, ast.Raise, ast.Delete, ast.Break)


def _label(node: Any) -> str:
    signs = [*getattr(node, "ops", []), *filter(None, [getattr(node, "op", None)])]
    called = getattr(node, "func", node if isinstance(node, ast.Attribute) else None)
    detail = repr(node.value) if isinstance(node, ast.Constant) else getattr(called, "id", "")
    kinds = [type(each).__name__ for each in [node, *signs]]
    return " ".join([*kinds, detail, getattr(called, "attr", "")])


def _alike(one: Counter[Any], other: Counter[Any]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


@lru_cache(maxsize=64)
def _shape(text: str) -> Counter[Any]:
    nodes = ast.walk(parse(text))
    return Counter(
        (_label(n), _label(c)) for n in nodes for c in ast.iter_child_nodes(n) if c._fields
    )


def nearness(texts: Mapping[str, str], right: tuple[str, ...]) -> float:
    """From 0 to 1: how like the nearest right answer it is built, whatever its names."""
    return max((_alike(_shape("\n".join(texts.values())), _shape(e)) for e in right), default=0)


def distance(old: str, new: str) -> int:
    """How many words and signs are new."""
    return (words_in(new) - words_in(old)).total()


def _roles(code: Code) -> dict[str, Counter[Any]]:
    """How each variable is used."""
    roles: dict[str, Counter[Any]] = defaultdict(Counter)
    for node in code.nodes:
        parent: Any = code.parent.get(node)
        if isinstance(node, ast.arg):
            roles[node.arg][[*ast.iter_child_nodes(parent)].index(node)] += 6
        elif isinstance(node, ast.Name) and node.id in code.variables:
            place = next(
                k for k, v in ast.iter_fields(parent) if node is v or type(v) is list and node in v
            )
            roles[node.id].update([(type(parent), place), _label(parent), node.id])
            if isinstance(node.ctx, ast.Store):
                roles[node.id][_label(getattr(parent, "value", getattr(parent, "iter", node)))] += 2
    return roles


def _renamed(text: str, names: dict[str, str]) -> str:
    return re.sub(_NAME.format(r"\w+"), lambda found: names.get(found[0], found[0]), text)


def _translated(code: Code, model: Code) -> Iterator[tuple[Any, str]]:
    """Each piece of the model, with its variables' likeliest counterparts and then the next."""
    mine, theirs = _roles(code), _roles(model)
    ranked = {name: sorted(mine, key=lambda e: -_alike(mine[e], theirs[name])) for name in theirs}
    for node in model.nodes if mine else []:
        is_small = isinstance(node, _SMALL) and model[node].count("\n") < 3
        # A whole answer, put in anywhere, passes and shows nothing.
        is_whole = isinstance(node, ast.Return) and model.parent[node] is model.root
        if (model.is_value(node) or is_small) and not is_whole:
            text = ast.unparse(node)
            used = [name for name in ranked if re.search(_NAME.format(name), text)]
            best = {name: ranked[name][0] for name in used}
            others = [best | {name: each} for name in used for each in ranked[name][1:3]]
            for names in [best, *others]:
                if len(set(names.values())) >= len(names) - isinstance(node, ast.Assign):
                    yield node, _renamed(text, names)


@lru_cache(maxsize=8)
def _pieces(code: Code) -> dict[str, tuple[str, Counter[str]]]:
    """By its text, the part that each plays, and its words."""
    found: dict[str, tuple[str, Counter[str]]] = {}
    for text in code.clues.right:
        for root in parse(text).body:
            model = Code(text, Clues(), root)
            for node, piece in _translated(code, model):
                part = "result" if _is_result(model, node) else _part(model, node)
                found.setdefault(piece, (part, words_in(piece)))
    return found


def _is_result(code: Code, node: Any) -> bool:
    is_last = type(line := code.parent[node]) is ast.Return and code.parent[line] is code.root
    return is_last and _part(code, node) == "wrong-value"


def _part(code: Code, node: Any) -> str:
    if isinstance(node, ast.stmt):
        return "statement"
    is_source = getattr(code.parent[node], "iter", None) is node
    return "comparison" if code.is_test(node) else "loop-source" if is_source else "wrong-value"


def _nearest(code: Code, node: Any) -> list[str]:
    part, words = _part(code, node), words_in(code[node])
    kind = code.kind(code[node], node) if part == "wrong-value" else None
    # What is returned must still come from the learner's own work.
    own = [_NAME.format(e) for e in {*code.variables} - {*code.parameters} if e in words]
    fitting = {
        text: _alike(words, its)
        for text, (role, its) in _pieces(code).items()
        if (role == part or (role == "result" and _is_result(code, node)))
        and its.total() <= 2 * words.total() + (16 if words <= its else 8)
        if type(code.statement(node)) is not ast.Return or re.search("|".join(own), text)
    }
    texts = sorted(fitting, key=lambda text: (-fitting[text], len(text)))[: 4 * _MOST_FOR_A_PLACE]
    return [e for e in texts if not kind or code.kind(e, node) in (kind, None)][:_MOST_FOR_A_PLACE]


def borrowed_values(code: Code, node: Any) -> Edits:
    if code.is_value(node):
        yield from (code.put(_part(code, node), node, text) for text in _nearest(code, node))


def borrowed_tests(code: Code) -> list[str]:
    pieces = _pieces(code).items()
    return [text for text, (part, its) in pieces if part == "comparison" and its.total() < 12][:16]


def borrowed_lines(code: Code, node: Any) -> Edits:
    if code.starts_a_line(node) and isinstance(node, _SMALL) and node.lineno == node.end_lineno:
        may_leave = isinstance(node, LEAVES)  # or the lines after it would be lost
        texts = [t for t in _nearest(code, node) if may_leave or not t.startswith(_LEAVING)]
        yield from (code.put("wrong-line", node, *each.split("\n")) for each in texts)
    elif node is code.root:
        tidy = ast.unparse(node)
        lacking = [t for t, (part, _) in _pieces(code).items() if part == "statement"]
        for text in [each for each in lacking if each.split("\n")[0] not in tidy][:30]:
            gaps = [gap for gap in code.gaps if gap.last or not text.startswith(_LEAVING)]
            yield from (code.add("missing-line", node, gap, text) for gap in gaps)
