"""The Python files that Pyodide is given, in the page, at the desk and under the command."""

from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

HERE = Path(__file__).parent
WIDGETS = ("comm", "ipywidgets", "traitlets")
_SUFFIXES = (".py", ".css", ".toml", ".html", ".txt", ".bin")
_IPYTHON_MODULES = (
    "display.py",
    "core/display.py",
    "core/display_functions.py",
    "lib/display.py",
    "lib/pretty.py",
    "testing/skipdoctest.py",
)
_NOT_FOR_PYODIDE = (
    "cardlab/__main__",
    "cardlab/cli/",
    "cardlab/labs/compiled",
    "cardlab_classroom/commands/",
    "cardlab_classroom/room/",
    "cardlab_classroom/sandbox/",
    "traitlets/config/",
)


def installed(package: str, path: str) -> Path:
    return Path(str(distribution(package).locate_file(path)))


def files_in(folders: Iterable[Path]) -> dict[str, bytes]:
    """By their names in a zip."""
    paths = {
        path.relative_to(folder.parent).as_posix(): path
        for folder in folders
        for path in sorted(folder.rglob("*"))
        if path.suffix in _SUFFIXES and "tests" not in path.relative_to(folder).parts
    }
    return {k: path.read_bytes() for k, path in paths.items() if not k.startswith(_NOT_FOR_PYODIDE)}


def for_marking() -> dict[str, bytes]:
    """All that a student's Python may import. The book's exercise files are not among it."""
    ours = [HERE.parents[1] / name for name in ("cardlab", "cardlab_tutor")]
    found = files_in([*ours, *(installed(name, name) for name in WIDGETS)])
    found = {name: content for name, content in found.items() if not name.endswith(".toml")}
    for name in ("__init__.py", "sandbox/__init__.py", "sandbox/inside.py"):
        found[f"cardlab_classroom/{name}"] = (HERE.parent / name).read_bytes()
    for module in _IPYTHON_MODULES:
        name = f"IPython/{module}"
        found[name] = installed("ipython", name).read_bytes()
        found[f"{name.rpartition('/')[0]}/__init__.py"] = b""
    found["IPython/core/interactiveshell.py"] = (HERE / "shell.py").read_bytes()
    found["IPython/__init__.py"] = b"from IPython.core.interactiveshell import get_ipython"
    return found
