"""Builds what a live page fetches, with Node, and keeps it until something in it changes."""

import hashlib
import json
import lzma
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sphinx.errors import ExtensionError

from cardlab_classroom.sandbox import packages
from cardlab_classroom.sandbox.runtime import IN_A_SITE, SHA256

LIVE = Path(__file__).resolve().parent.parent
ROOT = LIVE.parent
OLDEST_NODE = 20

# These come from the environment that builds the book, so requirements.txt pins them.
# build/pack.py says which of them only the desk fetches.
_DESKS_PACKAGES = (
    *("chardet", "et-xmlfile", "jinja2", "markdown-it-py"),
    *("markupsafe", "mdurl", "openpyxl", "tomlkit"),
)
WHOLE_PACKAGES = (*packages.WIDGETS, *_DESKS_PACKAGES)
_FOLDERS = {"et-xmlfile": "et_xmlfile", "markdown-it-py": "markdown_it"}


@dataclass(frozen=True)
class Runtime:
    """What `build/index.js` made, packed. An address in it changes only when its content does."""

    folder: Path
    scripts: str
    """The name of the scripts' folder."""
    files: dict[str, Any]
    """The name and the size of each large file, by role."""
    bundled: list[str]
    """The folders of the npm packages that went in."""


def find_node() -> tuple[str, str] | None:
    """The paths of node and npm, if they are installed and new enough."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not node or not npm:
        return None
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
    major = version.lstrip("v").partition(".")[0]
    return (node, npm) if major.isdigit() and int(major) >= OLDEST_NODE else None


def build(cache: Path, node: str, npm: str, keys_only: bool = False) -> Runtime:
    folder = _built(cache / ("students" if keys_only else "full"), node, npm, keys_only)
    return Runtime(folder / "files", **json.loads((folder / "manifest.json").read_text("utf-8")))


def _built(cache: Path, node: str, npm: str, keys_only: bool) -> Path:
    sources = _python_sources()
    parts = ("board", "build", "desk", "page", "service", "worker")
    scripts = [path for part in parts for path in (LIVE / part).rglob("*.*")]
    scripts += (packages.HERE / "scripts").iterdir()
    scripts = [path for path in scripts if "__pycache__" not in path.parts]
    lock = (LIVE / "package-lock.json").read_bytes()
    everything = [lock, repr(sources).encode(), *(path.read_bytes() for path in sorted(scripts))]
    folder = cache / hashlib.sha256(b"".join(everything)).hexdigest()[:12]
    if folder.exists():
        return folder

    stamp = LIVE / "node_modules" / "installed-lock.json"
    if not stamp.exists() or stamp.read_bytes() != lock:
        _run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund")
        stamp.write_bytes(lock)
    shutil.rmtree(cache, ignore_errors=True)
    unfinished = cache / "unfinished"
    unfinished.mkdir(parents=True)
    with ZipFile(cache / "sources.zip", "w") as archive:
        for name, content in (sources | _fewer_models(cache / "models")).items():
            archive.writestr(name, content)
    if keys_only:
        _run(node, "build/keys.js", str(cache / "sources.zip"))
    _run(node, "build/index.js", str(cache / "sources.zip"), str(unfinished))
    _pack_large_files(unfinished)
    return unfinished.rename(folder)


def packed(name: str, content: bytes) -> tuple[str, bytes]:
    """A name that changes only with the content, and the content as xz."""
    role, _, suffix = name.partition(".")
    small = lzma.compress(content, check=lzma.CHECK_CRC32)
    return f"{role}-{hashlib.sha256(content).hexdigest()[:12]}.{suffix}.xz", small


def _pack_large_files(folder: Path) -> None:
    manifest = json.loads((folder / "manifest.json").read_text("utf-8")) | {"files": {}}
    paths = sorted((folder / "large").iterdir())
    with ThreadPoolExecutor() as pool:
        made = pool.map(lambda path: packed(path.name, path.read_bytes()), paths)
    for path, (name, small) in zip(paths, made, strict=True):
        (folder / "files" / name).write_bytes(small)
        manifest["files"][path.stem] = {"name": name, "size": len(small)}
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")
    shutil.rmtree(folder / "large")


def _python_sources() -> dict[str, bytes]:
    folders = [ROOT / "cardlab_tutor", ROOT / "cardlab_classroom"]
    folders += [LIVE / "pagekernel", LIVE / "deskkernel"]
    folders += [packages.installed(name, _FOLDERS.get(name, name)) for name in _DESKS_PACKAGES]
    return packages.for_marking() | packages.files_in(folders)


def for_the_command(site: Path) -> None:
    """Put in a site what `cardlab grade` would otherwise fetch."""
    with ZipFile(site / IN_A_SITE, "w") as archive:
        for name in SHA256:
            content = (LIVE / "node_modules" / "pyodide" / name).read_bytes()
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _fewer_models(scratch: Path) -> dict[str, bytes]:
    """chardet's models for only the code pages that are asked about, which saves half a megabyte.

    Its weights in idf.bin come from all of the models, and stay, so it guesses as the command does.
    """
    from chardet.models._format import read_models, write_model_artifacts

    from cardlab_classroom.spreadsheets import CODE_PAGES

    models = read_models(packages.installed("chardet", "chardet/models/models.bin"))
    kept = {name: model for name, model in models.items() if name.endswith(CODE_PAGES)}
    names = write_model_artifacts(kept, scratch / "models.bin").keys() - {"idf.bin"}
    return {f"chardet/models/{name}": (scratch / name).read_bytes() for name in names}


def _run(*command: str) -> None:
    done = subprocess.run(command, cwd=LIVE, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ExtensionError(
            f"Could not build the live cells. '{Path(command[0]).name} {command[1]}' said:\n"
            f"{done.stderr[-2000:]}\nThe first build needs the internet. To build the book "
            "without live cells, set the environment variable CARDLAB_LIVE to 0."
        )
