"""No page, worksheet or drill uses a construct before some page's prose has named it."""

import ast
import builtins
import functools
import re
from contextlib import suppress

import nbformat
import pytest
import yaml

from cardlab_tutor.drills.generators import Kind, skills
from cardlab_tutor.drills.questions import Question
from cardlab_tutor.exercises import Catalogue
from tools.refresh import ROOT

PARTS = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))["parts"]
LISTED = [each["file"].removeprefix("book/") for part in PARTS for each in part["chapters"]]
PAGES = [name for name in LISTED if name in Catalogue().worksheets]
# These come with whatever they are a part of.
PARTS_OF_OTHERS = {"Module", "Expr", "Load", "Store", "Del", "alias", "arguments", "arg"}
PARTS_OF_OTHERS |= {"BinOp", "UnaryOp", "BoolOp", "comprehension", "withitem", "FormattedValue"}
# How prose names each: by a sign or a word between backticks, or else by this pattern.
IN_BACKTICKS = {
    **{"Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "FloorDiv": "//", "Mod": "%", "Pow": "**"},
    **{"Gt": ">", "GtE": ">=", "Lt": "<", "LtE": "<=", "Eq": "==", "NotEq": "!=", "Assign": "="},
    **{"In": "in", "NotIn": "not in", "Is": "is", "IsNot": "is not", "Delete": "del"},
    **{"And": "and", "Or": "or", "Not": "not", "If": "if", "For": "for", "While": "while"},
    **{"FunctionDef": "def", "Return": "return", "Import": "import", "Break": "break"},
    **{"With": "with", "Raise": "raise", "Try": "try", "ExceptHandler": "except"},
    **{"Yield": "yield", "ClassDef": "class", "Lambda": "lambda", "Assert": "assert"},
    **{"Continue": "continue", "Pass": "pass", "AugAssign": "+=", "USub": "-"},
}
PATTERNS = {
    **{"Constant": r"\*\*value\*\*", "Name": r"\*\*name\*\*", "Call": r"\*\*call\*\*"},
    **{"ImportFrom": "fetches `Card`", "Compare": r"\*\*comparison\*\*", "List": r"\*\*list\*\*"},
    **{"Tuple": r"\*\*pair\*\*", "Subscript": r"\*\*index\*\*", "Attribute": "a dot"},
    **{"Slice": r"\*\*slice\*\*", "Dict": r"\*\*dictionary\*\*", "JoinedStr": r"\*\*f-string\*\*"},
    **{"ListComp": r"\*\*list comprehension\*\*", "Starred": "spreads the list out"},
    **{"keyword": r"`\w+=`|\*\*keyword argument", "Set": r"\*\*set\*\*"},
    **{"SetComp": "set comprehension", "DictComp": "dictionary comprehension"},
    **{"GeneratorExp": "generator expression", "IfExp": "conditional expression"},
}
BUILT_IN = set(dir(builtins)) - {"display"}  # which IPython adds, if a test has started it
METHODS = {name for kind in (str, list, dict, set) for name in dir(kind) if name[0] != "_"}


@functools.cache
def cells(page, kind):
    notebook = nbformat.read(ROOT / "book" / f"{page}.ipynb", 4)
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def constructs(code):
    """Its kinds of syntax, and the built-ins and their methods that it calls."""
    with suppress(SyntaxError):  # which a page may have on purpose
        for node in ast.walk(ast.parse(code)):
            yield type(node).__name__
            match node:
                case ast.Call(func=ast.Name(name)) if name in BUILT_IN:
                    yield name
                case ast.Call(func=ast.Attribute(attr=name)) if name in METHODS:
                    yield name


def untaught(codes, prose):
    spans = " \n ".join(re.findall(r"`([^`]+)`|$", prose) + re.findall(r"\*\*(\w+)\*\*", prose))

    def is_named(construct):
        if construct in PATTERNS:
            return re.search(PATTERNS[construct], prose)
        word = IN_BACKTICKS.get(construct, construct)
        edge = r"\w" if word[0].isalpha() else r"-+*/%<>=!"
        return re.search(rf"(?<![{edge}]){re.escape(word)}(?![{edge}])", spans)

    used = {each for code in codes for each in constructs(code)} - PARTS_OF_OTHERS
    return sorted(each for each in used if not is_named(each))


def prose_up_to(page):
    earlier = PAGES[: PAGES.index(page) + 1]
    text = "\n".join(cell for each in earlier for cell in cells(each, "markdown"))
    return re.sub("```.*?```", "", text, flags=re.DOTALL)


def test_it_notices_what_comes_too_soon():
    code = "for i, n in enumerate(text.split()):\n    print(n % 2)"
    assert untaught([code], prose_up_to("first-loops")) == ["Mod", "enumerate", "split"]
    assert untaught([code], prose_up_to("first-text")) == ["enumerate"]


@pytest.mark.parametrize("page", PAGES)
def test_a_page(page):
    assert untaught(cells(page, "code"), prose_up_to(page)) == []


@pytest.mark.parametrize("page", PAGES)
def test_a_worksheet(page):
    found = {}
    for each in Catalogue().worksheets[page].exercise:
        shown = re.findall("```python\n(.*?)```", each.prompt, re.DOTALL)
        found[each.name] = untaught([each.answer, each.starter, *shown], prose_up_to(page))
    assert {name: each for name, each in found.items() if each} == {}


@pytest.mark.parametrize("skill", skills().values(), ids=lambda skill: skill.name)
def test_a_drill(skill):
    tables = [
        Question(each, Kind.WRITE, form).table
        for each in skill.generators
        for form in range(len(each.forms))
    ]
    codes = {table.get("code") or table["answer"] for table in tables}
    assert untaught(codes, prose_up_to(skill.section.partition("#")[0])) == []
