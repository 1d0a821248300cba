"""Which of the site's pages go on paper, and in what order."""

import posixpath
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup

WELCOME = "book/index"
_ONLY_TOOLS = ("book/drills", "book/workbench", "book/progress", "book/teachers/desk")
# Last, so that a teacher can print the book without them as one range of pages.
_AT_THE_BACK = ("Solutions", "For teachers")


@dataclass(frozen=True)
class Entry:
    """A page of the site, which may fill many pages of the PDF."""

    name: str
    title: str
    part: str = ""
    nested: bool = False


def read(site: Path, name: str) -> str:
    return (site / f"{name}.html").read_text("utf-8")


def resolve(name: str, address: str) -> str:
    """Where an address on the named page leads, from the top of the site."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), address))


def entries(site: Path) -> list[Entry]:
    """Read from the site's own menu, so the students' edition lists only what it has."""
    found = []
    part = ""
    welcome = BeautifulSoup(read(site, WELCOME), "html.parser")
    for item in welcome.select(".bd-docs-nav :is(.caption, li > a)"):
        text = item.get_text().strip()
        if item.name != "a":
            part = text
            continue
        name = WELCOME if item["href"] == "#" else resolve(WELCOME, str(item["href"]))
        name = name.removesuffix(".html")
        nested = len(item.find_parents("li")) > 1
        if name not in _ONLY_TOOLS:
            found.append(Entry(name, text, "Solutions" if "solutions" in name else part, nested))
    return sorted(found, key=lambda entry: entry.part in _AT_THE_BACK)
