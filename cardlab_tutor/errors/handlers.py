"""An error that an `except` was plainly meant to catch, and did not."""

import ast

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene
from cardlab_tutor.errors.words import code, text


@on(Exception)
def _joined_by_or(scene: Scene) -> Explanation | None:
    around = list(scene.around(scene.node))
    tries = [n for n in around if isinstance(n, ast.Try) and any(s in around for s in n.body)]
    for handler in [handler for each in tries for handler in each.handlers]:
        match handler.type:
            case ast.BoolOp(ast.Or(), kinds) if type(scene.error).__name__ in map(text, kinds[1:]):
                return say(
                    "except-or",
                    f"With `or`, the `except` on line {handler.lineno} catches only "
                    f"{code(kinds[0])}.",
                    f"To catch several kinds, write `except ({', '.join(map(text, kinds))}):`.",
                )
    return None
