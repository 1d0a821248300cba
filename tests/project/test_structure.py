import ast
import importlib
import inspect
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from tools.refresh import ROOT

PACKAGES = ["cardlab", "cardlab_tutor", "cardlab_classroom"]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in PACKAGES
    for path in sorted(ROOT.glob(f"{package}/**/*.py"))
}
TREES = {name: ast.parse(path.read_text("utf-8")) for name, path in MODULES.items()}
# A layer may import itself and those before it. A module is in the longest that fits it.
LAYERS = [
    *(f"cardlab{part}" for part in ["._guard", "", ".games", ".display", ".labs", ".widgets"]),
    "cardlab.cli",
    *(
        f"cardlab_tutor.{part}"
        for part in ["stored", "reading_files", "source", "jupyter", "errors"]
    ),
    *(f"cardlab_tutor.{part}" for part in ["runner", "tracer", "exercises", "judge", "pipeline"]),
    *(f"cardlab_tutor.{part}" for part in ["views.reports", "diagnosis", "job", "worker", "batch"]),
    *(f"cardlab_tutor{part}" for part in [".worksheets", ".drills", ".views", ".checker"]),
    *["cardlab_tutor.drills.replies", "cardlab_tutor"],
    *["cardlab.practice", "cardlab_classroom", "cardlab.__main__"],
]
# A card draws itself, and the command fetches a class's commands when they are asked for.
WAYS_UP = {"_repr_svg_": "cardlab.display", "main": "cardlab_classroom"}
PUBLIC = ["", ".display", ".games.war", ".games.go_fish", ".games.gin_rummy", ".labs", ".widgets"]
PUBLIC += [".practice"]


def layer(module):
    return max((each for each in LAYERS if f"{module}.".startswith(f"{each}.")), key=len)


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would slip past this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_imports_point_one_way():
    for module, tree in TREES.items():
        allowed = set(LAYERS[: LAYERS.index(layer(module)) + 1])
        allowed -= {"cardlab.games"} if layer(module) == "cardlab.display" else set()
        excused = [
            name
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef) and node.name in WAYS_UP
            for name in imports(node)
            if name.startswith(WAYS_UP[node.name])
        ]
        ours = Counter(name for name in imports(tree) if name.startswith("cardlab"))
        assert {layer(name) for name in ours - Counter(excused)} <= allowed, module


def test_no_modules_import_each_other_in_a_circle():
    def imported(tree):  # leaving out what a function imports when it is called
        names = imports(ast.Module([node for node in tree.body if not hasattr(node, "body")], []))
        return {name if name in MODULES else name.rpartition(".")[0] for name in names}

    graph = {module: imported(tree) & MODULES.keys() for module, tree in TREES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(graph)


def test_only_the_runner_runs_code():
    kernels = {
        str(path): ast.parse(path.read_text("utf-8")) for path in ROOT.glob("live/*kernel/*.py")
    }
    runners = {
        module
        for module, tree in (TREES | kernels).items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and node.id in ("exec", "eval")
    }
    assert runners == {"cardlab_tutor.runner.running"}


def loaded_by(code):
    script = f"from sys import modules as m; had = {{*m}}; {code}; print(*{{*m}} - had)"
    said = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    names = said.splitlines()[-1].split()
    return names, {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def test_a_game_loads_neither_the_tutor_nor_the_classroom():
    code = "import cardlab.labs; from cardlab.cli import main; main(['war', '--seed', '8'])"
    assert loaded_by(code)[1] - {"__mp_main__"} == {"cardlab"}


def test_a_check_loads_no_game_and_nothing_outside_the_standard_library():
    names, packages = loaded_by("from cardlab.practice import check; check('cut')")
    assert packages == {"cardlab", "cardlab_tutor"}
    assert not [name for name in names if name.startswith(("cardlab.games", "cardlab.labs"))]


def test_a_students_python_loads_no_judge():
    names, _ = loaded_by("import cardlab_tutor.worker, cardlab.practice")
    assert not [name for name in names if name.endswith((".judge", ".diagnosis", ".compiling"))]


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
