"""Slips that can be recognised by their look, and the change that would mend each."""

import ast
import re
from difflib import get_close_matches
from typing import Any

from cardlab_tutor.diagnosis.repair.editing import Code, Edits

_RESIZE = {"append", "insert", "remove", "pop"}
_ATTRIBUTES = ["value", "disabled", "description", "children"]
_MODULES = ("random", "math", "itertools", "statistics", "collections")


def punctuation(code: Code, node: Any) -> Edits:
    parent = code.parent.get(node)
    match node:
        case ast.Assign(targets=[target], value=value) if "=- " in code[node]:
            yield code.put("equals-plus", node, f"{code[target]} -= {code[value][1:].strip()}")
        case ast.Constant(value=str(text)) if not isinstance(parent, ast.JoinedStr | ast.Expr):
            if re.search(r"\{.+\}", text) and getattr(parent, "attr", "") != "format":
                yield code.put("missing-f", node, f"f{code[node]}")
            if (parted := re.sub(r"""(?<=\w["'])(?=\s+["']\w)""", ",", code[node])) != code[node]:
                yield code.splice("missing-comma", node, *code.spans[node], parted)
            if re.fullmatch(r"None|True|False|list|int|str|\d+", text) or text in code.variables:
                yield code.put("needless-quotes", node, text)
        case ast.BoolOp(values=[ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [one]), *rest]):
            if all(isinstance(each, ast.Constant | ast.Name | ast.List) for each in rest):
                options = ", ".join(code[each] for each in [one, *rest])
                test = "in" if isinstance(op, ast.Eq) else "not in"
                yield code.put("half-a-comparison", node, f"{code[left]} {test} ({options})")
        case ast.BoolOp(values=[*rest, ast.Compare(left=left) as last]):
            if not any(isinstance(each, ast.Compare | ast.BoolOp) for each in rest):
                ending, text = code[last].removeprefix(code[left]), code[node]
                text = re.sub(" (?:and|or) ", lambda word: ending + word[0], text)
                yield code.put("half-a-comparison", node, text)


def _changes_its_owner(node: Any) -> bool:
    is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return is_stored or getattr(node, "attr", "") in (*_RESIZE, "extend", "sort", "reverse")


def sharing(code: Code, node: Any) -> Edits:
    match node:
        case ast.For(iter=ast.Name(id=name) as source):
            calls = (getattr(each, "func", None) for each in ast.walk(node))
            methods = [each for each in calls if isinstance(each, ast.Attribute)]
            if any(each.attr in _RESIZE and code[each.value] == name for each in methods):
                yield code.put("changed-while-looping", source, f"list({name})")
            item, whole = code[node.target], code[node]
            targets = (each.targets[0] for each in ast.walk(node) if isinstance(each, ast.Assign))
            for each in [target for target in targets if code[target] == item][:1]:
                text = whole.replace(f"{item} in {name}", f"place, {item} in enumerate({name})", 1)
                text = re.sub(rf"(?m)^(\s*){re.escape(item)} = ", rf"\1{name}[place] = ", text)
                yield code.put("item-rebound", node, text, about=each)
        case ast.Name(name) if code.clues.spoils and _changes_its_owner(use := code.parent[node]):
            for gap in code.gaps[:1] if code.first and name in code.parameters else []:
                copy = f"{name} = {name}.copy()"
                yield code.add("changes-argument", use, gap._replace(line=0), copy)
        case ast.AugAssign(target=ast.Name(id=name) as target):
            around = [each for each in code.above(node) if isinstance(each, ast.FunctionDef)]
            for gap in [each for each in code.gaps if each.holder in around[:-1]][:1]:
                yield code.add("assigned-inside", target, gap._replace(line=0), f"nonlocal {name}")


def spelling(code: Code, node: Any) -> Edits:
    clues = code.clues
    match node:
        case ast.Name(id=name, ctx=ast.Load()) if name == clues.unknown:
            if name in _MODULES and isinstance(code.root, ast.FunctionDef):
                first = code.root.body[0]
                yield code.put("not-imported", first, f"import {name}", code[first], about=node)
            close = get_close_matches(name, [*code.variables, *clues.known], n=2)
            for other in dict.fromkeys([*close, *code.variables]):
                yield code.put("unknown-name", node, other)
            yield code.put("unknown-name", node, f'"{name}"')
        case ast.Attribute(attr=name) if name == clues.unknown or type(node.ctx) is ast.Store:
            for other in get_close_matches(name, [*clues.known, *_ATTRIBUTES], n=2):
                yield code.put("misspelt-attribute", node, f"{code[node.value]}.{other}")
        case ast.Constant(value=str(text)) if text not in clues.words:
            alike = [word for word in clues.words if word.lower() == text.lower()]
            for other in alike or get_close_matches(text, clues.words, n=1, cutoff=0.6):
                in_f_string = isinstance(code.parent[node], ast.JoinedStr)
                yield code.put("misspelt-text", node, other if in_f_string else f'"{other}"')


RULES = (punctuation, sharing, spelling)
