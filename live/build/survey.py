"""Run inside Pyodide: finds which modules are worth compiling ahead of time."""

import importlib
import json
import pkgutil
import sys

_OURS = ["cardlab", "cardlab_tutor", "cardlab_classroom", "pagekernel", "deskkernel"]
# These are fetched at their first use.
_LATE = ["IPython.lib.pretty", "_colorize", "encodings.cp437", "zipfile._path", "importlib.readers"]
# Every page fetches the standard library, so what only Jinja and Markdown use must not swell it.
_LEFT_OUT = "cardlab_classroom.reports.pages"


def survey() -> str:
    """The file of every module that a page or the desk loads, as it is named in its zip."""
    sys.path.append("/sources.zip")
    packages = [(importlib.import_module(name).__path__, f"{name}.") for name in _OURS]
    for name in _LATE + [each.name for one in packages for each in pkgutil.walk_packages(*one)]:
        if name != _LEFT_OUT:
            importlib.import_module(name)
    paths = [str(getattr(module, "__file__", "")) for module in list(sys.modules.values())]
    return json.dumps(sorted(path.partition(".zip/")[2] for path in paths))
