import ast
import importlib
import inspect
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from tools.refresh import ROOT

# A layer may import itself and those before it. games and display are side by side.
LAYERS = ["_running", "core", "games", "display", "labs", "widgets", "practice", "grading", "cli"]
PUBLIC = ["", ".display", ".games.war", ".games.go_fish", ".games.gin_rummy", ".labs", ".widgets"]
PUBLIC += [".practice"]


def layer(module):
    parts = [*module.split("."), ""]
    return parts[1] if parts[1] in LAYERS else "cli" if parts[1] == "__main__" else "core"


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would slip past this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("cardlab/**/*.py")), ids=lambda path: path.relative_to(ROOT).as_posix()
)
def test_imports_point_one_way(path):
    mine = layer(".".join(path.relative_to(ROOT).with_suffix("").parts))
    tree = ast.parse(path.read_text("utf-8"))
    for node in ast.walk(tree):
        if getattr(node, "name", "") == "_repr_svg_":
            node.body = []  # the one exception: a card or a pile draws itself
    allowed = set(LAYERS[: LAYERS.index(mine) + 1]) - ({"games"} if mine == "display" else set())
    assert {layer(name) for name in imports(tree) if name.startswith("cardlab")} <= allowed


def modules_imported(path):
    """Those of the package, leaving out what a function imports when it is called."""
    tree = ast.parse(path.read_text("utf-8"))
    for name in imports(ast.Module([n for n in tree.body if not hasattr(n, "body")], [])):
        for module in (name, name.rpartition(".")[0]):
            place = ROOT / module.replace(".", "/")
            found = [p for p in (place.with_suffix(".py"), place / "__init__.py") if p.exists()]
            if module.startswith("cardlab") and found:
                yield found[0]
                break


def test_no_modules_import_each_other_in_a_circle():
    graph = {path: set(modules_imported(path)) for path in ROOT.glob("cardlab/**/*.py")}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_the_checker_loads_no_game_and_nothing_outside_the_standard_library():
    code = "from sys import modules as m; had = {*m}; import cardlab.practice; print(*{*m} - had)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"cardlab"}
    assert not [name for name in loaded if layer(name) in ("games", "labs", "widgets")]


def call_shape(thing):
    """Its parameters' names and kinds, and which may be left out."""
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in parameters
        if not p.name.startswith("_")
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def public_names():
    for module in (importlib.import_module(f"cardlab{name}") for name in PUBLIC):
        for name in module.__all__:
            thing = getattr(module, name)
            own = {"Card": thing.__new__, "Rank": None, "Suit": None}.get(name, thing.__init__)
            shape = call_shape(own if inspect.isclass(thing) else thing)
            yield f"{module.__name__}.{name}{shape}"
            for member, value in vars(thing).items() if inspect.isclass(thing) else []:
                if not member.startswith("_"):
                    shape = call_shape(value) if inspect.isfunction(value) else ""
                    yield f"{module.__name__}.{name}.{member}{shape}"


def test_the_public_names_are_kept():
    """Add to public_names.txt freely. Changing a line there may break someone's program."""
    kept = Path(__file__).with_name("public_names.txt").read_text("utf-8").splitlines()
    assert sorted(public_names()) == kept
