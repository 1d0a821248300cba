"""What is wrong beyond one expression: modules, files, and calls without end."""

import ast
import io
import sys
from collections import Counter

from cardlab_tutor.errors.explanation import Explanation, say
from cardlab_tutor.errors.peeking import attribute_names
from cardlab_tutor.errors.rules import on
from cardlab_tutor.errors.scene import Scene, is_learners
from cardlab_tutor.errors.words import listed, nearest, shown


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


@on(io.UnsupportedOperation, "^not (writable|readable)")
def _wrong_mode(_: Scene, need: str) -> Explanation:
    if need == "readable":
        return say("file-mode", "This file was opened for writing. To read it, open it again.")
    way = 'To write, give `open` a second argument: `"w"` starts afresh, and `"a"` adds to the end.'
    return say("file-mode", "This file was opened only for reading.", way)


@on(FileNotFoundError)
def _no_file(scene: Scene) -> Explanation | None:
    if type(scene.error) is not FileNotFoundError or not shown(scene.error.filename or []):
        return None
    return say(
        "no-file",
        f"Python cannot find {shown(scene.error.filename)}." if scene.error.filename else "",
        "Check its spelling, its ending and its folder.",
    )


@on(ValueError, r"^I/O operation on closed file")
def _closed_file(scene: Scene) -> Explanation:
    return say("closed-file", "The file has been closed. `with` closes it when its block ends.")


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
