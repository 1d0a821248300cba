"""The starter for a class: its headings, with every body left out."""

import ast


def class_starter(answer: str, name: str) -> str:
    body = ast.parse(answer).body
    classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    if name not in classes:
        raise ValueError(f"answer must define the class, starting 'class {name}'.")
    family = [name]
    for each in family:
        family += (_names(classes[each].bases) & classes.keys()) - set(family)
    shells = [_shell(node) for each, node in classes.items() if each in family]
    used = _names([ast.parse(shell) for shell in shells])
    imports = [
        ast.unparse(node)
        for node in body
        if isinstance(node, ast.Import | ast.ImportFrom)
        and used & {(alias.asname or alias.name).partition(".")[0] for alias in node.names}
    ]
    return "\n\n\n".join(filter(None, ["\n".join(imports), *shells]))


def _names(nodes: list[ast.expr] | list[ast.Module]) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def _shell(node: ast.ClassDef) -> str:
    methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
    public = [each for each in methods if each.name[0] != "_" or each.name.endswith("__")]
    blank: list[ast.stmt] = [ast.Expr(ast.Constant(...))]
    for method in public:
        method.body = blank
    has_fields = any(isinstance(each, ast.AnnAssign) for each in node.body)
    node.body = [*blank, *public] if has_fields or not public else [*public]
    return ast.unparse(node).replace(":\n\n", ":\n", 1)
