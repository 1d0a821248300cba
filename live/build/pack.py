"""Run inside Pyodide: compiles ahead of time the Python that a page would compile as it starts."""

import importlib
import importlib.util
import marshal
import pkgutil
import sys
from collections.abc import Callable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

# A header that tells Python to use the bytecode without looking at the source.
_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def repack(
    source: str, target: str, compiles: Callable[[str], bool], keeps_source: Callable[[str], bool]
) -> None:
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            files = {name: old.read(name)}
            if name.endswith(".py") and compiles(name):
                code = compile(files[name], name, "exec", dont_inherit=True)
                files[name + "c"] = _UNCHECKED + marshal.dumps(code)
                if not keeps_source(name):
                    del files[name]
            for each, content in files.items():
                new.writestr(ZipInfo(each), content, ZIP_DEFLATED, compresslevel=9)


def pack() -> None:
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    sys.path.append("/sources.zip")
    for name in ["pagekernel.requests", "pagekernel.marking", "IPython.lib.pretty", "ipywidgets"]:
        importlib.import_module(name)
    for name in ["office", "marking", "setting"]:
        importlib.import_module(f"deskkernel.{name}")
    cardlab = importlib.import_module("cardlab")
    for module in pkgutil.walk_packages(cardlab.__path__, "cardlab."):
        importlib.import_module(module.name)
    for name in ["_colorize", "encodings.cp437", "zipfile._path", "importlib.readers"]:
        importlib.import_module(name)  # the standard library fetches these at their first use
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}

    # Source is kept where a curious reader might ask inspect.getsource for it.
    repack(stdlib, "/python_stdlib.zip", lambda n: f"{stdlib}/{n}" in used, "random.py".__eq__)
    repack("/sources.zip", "/packages.zip", lambda _: True, lambda n: n.startswith("cardlab/"))


if __name__ == "__main__":
    pack()
