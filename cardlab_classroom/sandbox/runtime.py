"""Gets Pyodide for the command, and keeps it with our scripts and a snapshot of a fresh Python."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cardlab_classroom.sandbox import deno, packages

VERSION = "314.0.8"
"""The same as the pages', in live/package.json."""
SHA256 = {
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
IN_A_SITE = "_static/pyodide.zip"
_IN_A_CLONE = packages.HERE.parents[1] / "_build" / "html"
_SECONDS_KEPT_UNUSED = 24 * 3600


def prepared(site: Path | None = None) -> Path:
    """The folder for `deno.Sandbox`. Pyodide may be taken from a built `site`."""
    program = Path(deno.program())
    from platformdirs import user_cache_path

    sources, scripts = packages.for_marking(), (packages.HERE / "scripts").iterdir()
    files = {path.name: path.read_bytes() for path in sorted(scripts)}
    name = hashlib.sha256(repr((SHA256, sources, files)).encode()).hexdigest()[:16]
    folder = (cache := user_cache_path("cardlab", appauthor=False)) / f"sandbox-{name}"
    try:
        if not folder.exists():
            files |= _pyodide(cache, site, program) | {"packages.zip": zipped(sources)}
            _make(folder, files)
        os.utime(folder)
    except OSError as error:
        raise deno.CannotStart(f"It needs about 60 MB of room in {cache}: {error}") from None
    return folder


def zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _is_pinned(files: Mapping[str, bytes]) -> bool:
    return {name: hashlib.sha256(content).hexdigest() for name, content in files.items()} == SHA256


def _pinned_in(archive: Path) -> dict[str, bytes]:
    """Empty unless each file is there, and is the one that is pinned."""
    with suppress(OSError, KeyError, BadZipFile, zlib.error), ZipFile(archive) as opened:
        if _is_pinned(files := {name: opened.read(name) for name in SHA256}):
            return files
    return {}


def _pyodide(cache: Path, site: Path | None, program: Path) -> dict[str, bytes]:
    if files := _pinned_in(kept := cache / f"pyodide-{VERSION}.zip"):
        return files
    files = _pinned_in((site or _IN_A_CLONE) / IN_A_SITE)
    if site and not files:
        raise deno.CannotStart(
            f"{site} does not have Pyodide {VERSION} in {IN_A_SITE}. Name the folder of a built "
            "book, from the same release as this command."
        )
    files = files or _fetched(program)
    cache.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(zipped(files))
    return files


def _fetched(program: Path) -> dict[str, bytes]:
    """Deno shows a progress bar, and follows the computer's settings for npm and for a proxy."""
    print("Fetching the sandbox's Python. That is 6 MB, once.", file=sys.stderr, flush=True)
    with tempfile.TemporaryDirectory(prefix="cardlab-") as scratch:
        settings = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "DENO_DIR": scratch}
        command = [str(program), "cache", "--no-config", "--no-lock", f"npm:pyodide@{VERSION}"]
        subprocess.run(command, cwd=scratch, env=settings | {"DENO_NO_UPDATE_CHECK": "1"})
        found = Path(scratch).glob(f"npm/**/pyodide/{VERSION}/*")
        files = {path.name: path.read_bytes() for path in found if path.name in SHA256}
    if not _is_pinned(files):
        why = "What was fetched is not the right Python" if files else "Python could not be fetched"
        raise deno.CannotStart(
            f"{why}. Check the connection, and try again. With no network, unpack "
            "cardlab-site.zip and add --runtime-from FOLDER."
        )
    return files


def _make(folder: Path, files: Mapping[str, bytes]) -> None:
    for old in folder.parent.glob("sandbox-*"):
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _SECONDS_KEPT_UNUSED:
                shutil.rmtree(old)
    unfinished = Path(tempfile.mkdtemp(prefix="sandbox-unfinished-", dir=folder.parent))
    try:
        for name, content in files.items():
            (unfinished / name).write_bytes(content)
        with closing(deno.Sandbox(unfinished, threading.Event(), "snapshot")) as sandbox:
            sandbox.run("")
            shutil.move(sandbox.folder / "snapshot", unfinished)
        with suppress(OSError):  # another command may have got there first
            unfinished.rename(folder)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
