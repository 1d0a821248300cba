"""Learners read this code, so it must not lean on `True` being 1 to keep or drop something."""

import ast
import json
import re
import textwrap
import tomllib

import pytest

from tools.refresh import ROOT

FOLDERS = [
    "benchmarks",
    "book",
    "cardlab",
    "cardlab_tutor",
    "cardlab_classroom",
    "exercises",
    "tests",
    "tools",
]
FOLDERS += ["live/build", "live/deskkernel", "live/extension", "live/pagekernel"]
# Names that say that they hold, or that they return, True or False.
YES_OR_NO = re.compile(
    r"_?(is|has|can)_\w+|bool|any|all|callable|hasattr|startswith|endswith|exists"
    r"|is(instance|subclass|atty|digit|alpha|alnum|ascii|space|upper|lower|identifier|close)"
)


def is_condition(node):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()) | ast.Constant(True | False):
            return True
        case ast.BoolOp(values=values):
            return any(map(is_condition, values))
        case ast.Call(func=function):
            return is_condition(function)
        case ast.Name(name) | ast.Attribute(attr=name):
            return bool(YES_OR_NO.fullmatch(name))
    return False


def products_of_conditions(code):
    # Parsing everything would make this a slow test.
    if not re.search(r"\s\*=?\s", code):
        return
    try:
        tree = ast.parse(textwrap.dedent(code))
    except SyntaxError:  # prose, or a mistake that is made on purpose
        return
    for node in ast.walk(tree):
        match node:
            case ast.BinOp(left, ast.Mult(), right) | ast.AugAssign(left, ast.Mult(), right):
                if is_condition(left) or is_condition(right):
                    yield ast.unparse(node)


def strings_in(value):
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)
    elif isinstance(value, str):
        yield value


def code_in(path):
    text = path.read_text("utf-8")
    if path.suffix == ".ipynb":
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return strings_in(tomllib.loads(text)) if path.suffix == ".toml" else [text]


@pytest.mark.parametrize(
    "code",
    [
        '"s" * (count != 1)',
        "(not done) * [line]",
        "f'{name} ' * bool(name)",
        "ratio * name.startswith('cold')",
        "f'{chart * any(wins)}'",
        "words *= is_last",
        "[x] * (a and b > 1)",
    ],
)
def test_a_product_with_a_condition_is_found(code):
    assert len(list(products_of_conditions(code))) == 1


def test_plain_repeating_is_left_alone():
    assert not list(products_of_conditions('"#" * width + " " * (len(name) or 1)'))


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.parametrize("suffix", ["py", "toml", "ipynb"])
def test_nothing_is_multiplied_by_a_condition(folder, suffix):
    found = [
        f"{path.relative_to(ROOT)}: {product}"
        for path in (ROOT / folder).rglob(f"*.{suffix}")
        for code in code_in(path)
        for product in products_of_conditions(code)
    ]
    assert not found, "write `x if condition else y`, or an if statement"
