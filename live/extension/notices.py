"""The licences of the software that the built site hands to its readers."""

import json
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from live.extension.runtime import LIVE, WHOLE_PACKAGES, Runtime

_THEME = (
    "sphinx",
    "sphinx-book-theme",
    "pydata-sphinx-theme",
    "myst-nb",
    "sphinx-copybutton",
    "sphinx-design",
    "sphinx-togglebutton",
)
_LICENCE_NAMES = ("licen", "copying", "notice")


def notices(runtime: Runtime | None) -> str:
    """Every notice, for a site with the live files in `runtime`, or with none."""
    sections = [
        "This site includes the software below, each under its own licence. The notices of "
        "Bootstrap and Font Awesome are beside their files, in scripts/ and vendor/."
    ]
    sections += map(_python_package, _THEME)
    if runtime:
        sections.append((LIVE / "build" / "pyodide-notice.txt").read_text("utf-8"))
        sections.append(_python_licence())
        sections += map(_python_package, [*WHOLE_PACKAGES, "ipython"])
        sections += (_npm_package(LIVE / path) for path in runtime.bundled)
    return f"\n\n{'=' * 79}\n".join(section.strip() for section in sections) + "\n"


def _python_package(name: str) -> str:
    package = distribution(name)
    texts = [
        file.read_text("utf-8")
        for file in package.files or []
        if file.parts[0].endswith(".dist-info") and file.name.lower().startswith(_LICENCE_NAMES)
    ]
    return "\n\n".join([f"{name} {package.version}", *(texts or [package.metadata["License"]])])


def _npm_package(folder: Path) -> str:
    about = json.loads((folder / "package.json").read_text("utf-8"))
    files = [path for path in folder.iterdir() if path.name.lower().startswith(_LICENCE_NAMES)]
    texts = [path.read_text("utf-8") for path in sorted(files)]
    if not texts and about["name"].startswith(("@jupyter", "@lumino/")):
        # Project Jupyter publishes these without the licence file that its projects share.
        texts = ["Copyright (c) Project Jupyter Contributors, under the licence of ipywidgets."]
    elif not texts and about["name"] == "xz-decompress":  # whose README has its credits
        texts = [(folder / "README.md").read_text("utf-8")]
    return "\n\n".join([f"{about['name']} {about['version']} ({about['license']})", *texts])


def _python_licence() -> str:
    places = [Path(sysconfig.get_path(kind)) / "LICENSE.txt" for kind in ("stdlib", "data")]
    places.append(Path(sysconfig.get_config_var("installed_base")) / "LICENSE.txt")
    texts = [path.read_text("utf-8") for path in places if path.exists()]
    return "Python\n\n" + (texts[0] if texts else "https://docs.python.org/3/license.html")
