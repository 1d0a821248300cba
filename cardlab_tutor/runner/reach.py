"""Tells code that only computes from code that could touch something outside a check."""

import ast
import re

from cardlab_tutor.runner import libraries

_REACH_OUT = {"exec", "eval", "__import__", "globals", "save", "check", "progress", "hint"}


def reaches_out(tree: ast.AST, has_files: bool) -> bool:
    """Whether running some code could do anything outside the check."""
    nodes = list(ast.walk(tree))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    used = {getattr(node, "id", getattr(node, "attr", "")) for node in nodes} - own
    modules = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    outside = {name.partition(".")[0] for name in modules} - libraries.COMPUTING
    is_computing = not outside or (outside == {"sys"} and _only_talks_through_sys(tree))
    return bool(used & _REACH_OUT) or ("open" in used and not has_files) or not is_computing


def _only_talks_through_sys(tree: ast.AST) -> bool:
    uses = re.findall(r".*\bsys\b.*", ast.unparse(tree))
    rest = (re.sub(r"^\s*import sys$|\bsys\.(argv|exit|stdin|stderr)\b", "", each) for each in uses)
    return not any(re.search(r"\bsys\b", each) for each in rest)
