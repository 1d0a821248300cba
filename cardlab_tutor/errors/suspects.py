"""Python names the type that it did not like. This finds which part of the line had that type."""

import ast
from collections.abc import Sequence

from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.words import type_of


def operands(node: ast.AST | None) -> list[ast.expr]:
    match node:
        case ast.Call(_, arguments, keywords):
            return [*arguments, *(keyword.value for keyword in keywords)]
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            return [left, right]
        case ast.Compare(left, _, others):
            return [left, *others]
    return []


def suspect(
    scene: Scene, type_name: str, among: Sequence[ast.expr] | None = None
) -> ast.expr | None:
    """The part that is seen to have this type, or else the only one that can have had it."""
    parts = operands(scene.node) if among is None else among
    types = [type_of(scene.value(part)) for part in parts]
    if (short := type_name.rpartition(".")[2]) in types:
        return parts[types.index(short)]
    # A function may have been complaining of something inside its argument.
    if among is None and isinstance(scene.node, ast.Call) and not _looks_no_deeper(scene):
        return None
    return parts[types.index("")] if types.count("") == 1 else None


def _looks_no_deeper(scene: Scene) -> bool:
    assert isinstance(scene.node, ast.Call)
    function = scene.value(scene.node.func)
    if any(function is known for known in (len, range, int, float, next, abs, enumerate, zip)):
        return True
    # Going through an iterator runs other code, which may be what failed.
    lazy = any(
        isinstance(part, ast.Call) and scene.value(part.func) is map
        for part in ast.walk(scene.node)
    )
    collects = any(function is known for known in (list, tuple, set, sum, sorted, max, min))
    return collects and not lazy and not scene.node.keywords and "not iterable" in scene.message
