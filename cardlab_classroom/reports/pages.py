"""What the report's pages share. Each is one plain file, with no scripts."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from cardlab.display.svg import safe
from cardlab_tutor.diagnosis.common_mistakes import COMMON
from cardlab_tutor.exercises import Catalogue, Exercise
from cardlab_tutor.views.reports import prose

OPENING = (
    '<!doctype html><html lang="en"><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width"><title>'
)
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1, h2 { font-family: Georgia, serif; font-weight: normal; }
.scroll { overflow-x: auto; } table { border-collapse: collapse; }
th, td { padding: .3rem .6rem; border-bottom: 1px solid #8886; text-align: left; }
.passed { background: #2b9a6230; } .failed { background: #d9722b30; }
li, .cardlab-report { margin-bottom: .8rem; } small { display: block; }
.comment { padding: .4em .9em; border-left: 4px solid #3d7fd1; white-space: pre-wrap; }
pre.answer { padding: .6em; background: #8881; white-space: pre-wrap; overflow-wrap: anywhere; }
"""


def whole_page(title: str, body: str) -> bytes:
    return (
        f"{OPENING}{safe(title)}</title><style>{_STYLE}</style>"
        f"<main><h1>{safe(title)}</h1>{body}</main></html>"
    ).encode(errors="replace")


def code(text: str) -> str:
    return f'<pre class="answer">{safe(text)}</pre>'


def question(markdown: str) -> str:
    """A prompt's paragraphs, code and emphasis. Anything else in it stays as it was typed."""
    pieces = re.split(r"(?ms)^```[^\n]*\n(.*?)\n```[ \t]*$", markdown)
    return "".join(
        code(text) if place % 2 else _paragraphs(text) for place, text in enumerate(pieces)
    )


def _paragraphs(text: str) -> str:
    html = re.sub(
        r"<code>.*?</code>|(?<![\w*])(\*\*?)(\w[^*<]*?)(?<! )\1(?![\w*])", _emphasis, prose(text)
    )
    return "".join(f"<p>{each.strip()}</p>" for each in html.split("\n\n") if each.strip())


def _emphasis(found: re.Match[str]) -> str:
    return f"<em>{found[2]}</em>" if found[1] else found[0]


@dataclass(frozen=True)
class Book:
    catalogue: Catalogue
    address: str | None = None
    """Where students can read it, if the teacher has said."""

    def section(self, exercise: Exercise, mistake: str | None) -> str:
        """HTML that names the section which teaches this, as a link if there is an address."""
        known = (COMMON | {each.id: each for each in exercise.mistake}).get(mistake or "")
        page, _, anchor = ((known and known.section) or exercise.section).partition("#")
        if not page:
            return ""
        sheet = self.catalogue.worksheets.get(page)
        place = f"the chapter “{sheet.title if sheet else page}”"
        if anchor:
            place = f"“{anchor.replace('-', ' ').capitalize()}” in {place}"
        if not self.address:
            return safe(place)
        link = f"{self.address.rstrip('/')}/book/{quote(page)}.html#{quote(anchor)}"
        return f'<a href="{safe(link)}">{safe(place)}</a>'
