"""Run inside Pyodide: packs the Python, with bytecode for what a page would compile as it starts.

The zips are stored, not deflated: xz does better on the whole, and importing is quicker.
"""

import ast
import importlib.util
import io
import json
import marshal
import sys
import tokenize
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from pathlib import Path
from zipfile import ZipFile, ZipInfo

Files = Iterator[tuple[str, bytes]]

# A header that tells Python to use the bytecode without looking at the source.
_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Source is kept as it is where a curious reader might ask inspect.getsource for it.
_READ_BY_LEARNERS = ("random.py", "cardlab/")
# The parts of the standard library on which no learner calls help.
_PLUMBING = (
    *("_pyrepl/", "asyncio/", "concurrent/", "ctypes/", "email/", "encodings/", "http/"),
    *("importlib/", "logging/", "multiprocessing/", "wsgiref/", "xml/", "xmlrpc/"),
    *("_pyio.py", "_pydatetime.py", "_pydecimal.py", "ftplib.py", "imaplib.py", "ipaddress.py"),
    *("mailbox.py", "optparse.py", "selectors.py", "smtplib.py", "socket.py", "socketserver.py"),
    *("ssl.py", "subprocess.py", "tarfile.py", "threading.py"),
)
_DESKS_LIBRARIES = (
    *("chardet/", "et_xmlfile/", "jinja2/", "markdown_it/"),
    *("markupsafe/", "mdurl/", "openpyxl/", "tomlkit/"),
)
# This script imports nothing that Pyodide has not, as it started.
_AT_START = {name.partition(".")[0] for name in sys.modules}
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    return f"{name}c", _UNCHECKED + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def without_comments(source: bytes) -> bytes:
    """Lines keep their numbers, and the opening comment, where a copyright would be, stays."""
    lines = io.StringIO(source.decode()).readlines()
    is_opening = True
    for token in tokenize.generate_tokens(io.StringIO(source.decode()).readline):
        if token.type == tokenize.COMMENT and not is_opening:
            row, column = token.start
            lines[row - 1] = lines[row - 1][:column].rstrip() + "\n"
        is_opening &= token.type in (tokenize.COMMENT, tokenize.NL)
    return "".join(lines).encode()


def without_docstrings(source: bytes) -> bytes:
    """Each is left empty, and lines keep their numbers."""
    lines = source.splitlines(keepends=True)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node):
            text = node.body[0]
            first, last = text.lineno - 1, (text.end_lineno or text.lineno) - 1
            emptied = lines[first][: text.col_offset] + b'""' + lines[last][text.end_col_offset :]
            lines[first : last + 1] = [emptied, *(b"\n" for _ in range(first, last))]
    return b"".join(lines)


def standard_library(used: set[str]) -> Files:
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        for name in archive.namelist():
            content = archive.read(name)
            if name.endswith(".py") and name.startswith(_PLUMBING):
                content = without_docstrings(content)
            if not name.endswith(".py"):
                yield name, content
            elif name not in used:
                yield name, without_comments(content)
            elif not FrozenImporter.find_spec(name.removesuffix(".py").replace("/", ".")):
                yield from packed(name, content)  # a frozen module is in the wasm already


def packed(name: str, content: bytes) -> Files:
    if name.startswith(_READ_BY_LEARNERS) or not name.endswith(".py"):
        yield name, content
    if name.endswith(".py"):
        yield compiled(name, content)


def is_needed_to_start(name: str) -> bool:
    return name.partition("/")[0].partition(".")[0] in _AT_START


def own_files(sources: dict[str, bytes]) -> dict[str, list[tuple[str, bytes]]]:
    """By part. The parts are in order of how seldom they change."""
    parts: dict[str, list[tuple[str, bytes]]] = {
        part: [] for part in ("libraries", "cardlab", "exercises", "desk")
    }
    for name in sorted(sources, key=lambda name: name.startswith(("cardlab", "page", "desk"))):
        content = sources[name]
        if name.endswith((".toml", ".json", ".json.gz")):
            parts["exercises"].append((name, content))
        elif name.startswith(_DESKS_LIBRARIES):
            is_code = name.endswith(".py")
            parts["desk"] += packed(name, without_docstrings(content) if is_code else content)
        elif name.startswith(("deskkernel/", "cardlab_classroom/")):
            parts["desk"] += packed(name, content)
        else:
            is_ours = name.startswith(("cardlab", "pagekernel/"))
            parts["cardlab" if is_ours else "libraries"] += packed(name, content)
    return parts


def pack(survey: str, importer: str) -> None:
    """Write each part to /parts. Joined in order, the last four are a zip, and so are three."""
    folder = Path("/parts")
    folder.mkdir()
    with ZipFile("/sources.zip") as archive:
        parts = own_files({name: archive.read(name) for name in archive.namelist()})
    with ZipFile(folder / "stdlib", "w") as archive:
        name, content = compiled("sitecustomize.py", importer.encode())
        archive.writestr(ZipInfo(name), content)
        for name, content in standard_library(set(json.loads(survey))):
            if is_needed_to_start(name):
                archive.writestr(ZipInfo(name), content)
            else:  # it can be fetched and unpacked meanwhile
                parts["libraries"].append((name, content))

    # A package must be in one zip, so it is the zip that is cut up. Its directory, which any edit
    # changes, ends the exercises. The desk's part ends with a fuller one.
    whole, start = io.BytesIO(), 0
    archive = ZipFile(whole, "w")
    for part, files in parts.items():
        for name, content in files:
            archive.writestr(ZipInfo(name), content)
        if part in ("exercises", "desk"):
            archive.close()
        (folder / part).write_bytes(whole.getvalue()[start:])
        start = len(whole.getvalue())
        if part == "exercises":
            listed, archive = archive.filelist, ZipFile(whole, "w")
            archive.filelist = listed
