"""What the service worker needs to keep the book: a list of its files, and packed copies."""

import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path

from live.extension.serve import TYPES

BLANK = b"@edition@"
"""Stands for the edition's name in a page, so that a page that is otherwise the same is not new."""
_TEXT = (".css", ".html", ".js", ".json", ".svg", ".toml", ".txt", ".webmanifest")
_PACKED_ALREADY = (".png", ".woff2", ".xz")
_NEVER_ASKED_FOR = ("_sources/", "_static/locales/", "service-worker.js", "edition.txt")
_FOR_A_ROOM = re.compile(r"(book|_static/live/\w+)/(room|board)\.")
_FOR_TEACHERS = re.compile(r"book/teachers/|_downloads/|_static/live/(\w+/)?desk")
"""These are kept only in a browser that has opened one of the teachers' pages."""
_APP = {
    "name": "cardlab: learn Python with a deck of cards",
    "short_name": "cardlab",
    "start_url": "book/index.html",
    "scope": ".",
    "display": "standalone",
    "background_color": "#ffffff",
    "theme_color": "#14573b",
    "icons": [
        {"src": f"_static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        for size in (192, 512)
    ],
}


def app_links(root: str) -> str:
    """What a page needs in its head, to be installed as an app. `root` leads to the site's top."""
    return (
        f'<link rel="manifest" href="{root}app.webmanifest">'
        f'<link rel="apple-touch-icon" href="{root}_static/icon-192.png">'
    )


def write(site: Path, worker: Path, edition: str) -> None:
    """Call this last: the list is of the files as they now are."""
    shutil.copyfile(worker, site / "service-worker.js")
    (site / "app.webmanifest").write_text(json.dumps(_APP), "utf-8")
    packed = site / "_static" / "live" / "packed"
    shutil.rmtree(packed, ignore_errors=True)
    paths = {path.relative_to(site).as_posix(): path for path in site.rglob("*.*")}
    packed.mkdir()

    def pack(content: bytes) -> str:
        name = digest(content)
        (packed / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))
        return name

    files = {}
    for name, path in sorted(paths.items()):
        packs = path.suffix in _TEXT
        is_needed = packs or path.suffix in _PACKED_ALREADY
        is_needed = is_needed and not _FOR_A_ROOM.match(name)
        if is_needed and path.is_file() and not name.startswith(_NEVER_ASKED_FOR):
            content = path.read_bytes()
            if path.suffix == ".html":
                content = content.replace(edition.encode(), BLANK)
            kind = TYPES.get(path.suffix, "application/octet-stream")
            is_for_teachers = bool(_FOR_TEACHERS.match(name))
            files[name] = [
                pack(content) if packs else digest(content),
                kind,
                packs,
                is_for_teachers,
            ]
    listed = pack(json.dumps({"name": edition, "files": files}).encode())
    (site / "edition.txt").write_text(f"cardlab {listed}\n", "utf-8")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]
