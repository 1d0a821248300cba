"""What is wrong beyond one expression: handlers, modules, files, and calls without end."""

import ast
import sys
from collections import Counter

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.peeking import attribute_names
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene, is_learners
from cardlab_tutor.errors.words import code, listed, nearest, shown, text


@on(Exception)
def _joined_by_or(scene: Scene) -> Explanation | None:
    """An `except` that was plainly meant to catch this."""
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


@on(ModuleNotFoundError, r"^No module named '([\w.]+)'")
def _no_module(scene: Scene, name: str) -> Explanation | None:
    if not isinstance(scene.node, ast.Import | ast.ImportFrom):
        return None
    package, _, last = name.rpartition(".")
    if last == "py":
        return say("import-path", f"Leave the `.py` off: the module is called `{package}`.")
    if package and last in attribute_names(sys.modules.get(package)):
        way = f"`from {package} import {last}`"
        return say("import-path", f"`{last}` is not a module, but a name inside one. Write {way}.")
    lacks = f"Python cannot find a module called `{name}`."
    known = [other for other in (*sys.stdlib_module_names, "cardlab") if other[0] != "_"]
    if name not in known and (close := nearest(name, sorted(known))):
        return say("misspelt-module", lacks, f"Did you mean `{close}`?")
    return say("no-module", lacks, "Either it is spelt differently, or it is not installed here.")


@on(ImportError, r"^cannot import name '(\w+)' from '([\w.]+)'")
def _not_in_module(scene: Scene, name: str, module: str) -> Explanation:
    close = nearest(name, attribute_names(sys.modules.get(module)))
    advice = f"Did you mean `{close}`?" if close else ""
    return say("not-in-module", f"The module `{module}` has nothing called `{name}`.", advice)


@on(FileNotFoundError)
def _no_file(scene: Scene) -> Explanation | None:
    if type(scene.error) is not FileNotFoundError or not shown(scene.error.filename or []):
        return None
    lacks = f"Python cannot find {shown(scene.error.filename)}." if scene.error.filename else ""
    return say("no-file", lacks, "Check its spelling, its ending and its folder.")


@on(RecursionError)
def _endless_calls(scene: Scene) -> Explanation | None:
    frames = (call.tb_frame.f_code for call in scene.calls[-60:] if is_learners(call.tb_frame))
    names = [f"`{code.co_name}`" for code, times in Counter(frames).items() if times > 5]
    if not names:
        return None
    calling = "keeps calling itself" if len(names) == 1 else "keep calling each other"
    return say(
        "recursion",
        f"{listed(names)} {calling}, deeper than Python allows.",
        "Is there a case where the calls stop, and does each call get closer to it?",
    )
