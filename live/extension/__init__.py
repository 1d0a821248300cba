"""A Sphinx extension: stored outputs that read well with no kernel and no other host."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from live.extension.outputs import prepare_outputs

STATIC = Path(__file__).parent / "static"
# Thebe is unused, and declares its script twice. MathJax would come from another host.
_UNWANTED = ("thebe", "mathjax")


def _prepare_notebook(app: Sphinx, docname: str, source: list[str]) -> None:
    if str(app.env.doc2path(docname)).endswith(".ipynb"):
        notebook = json.loads(source[0])
        prepare_outputs(notebook, docname)
        source[0] = json.dumps(notebook)


def _drop_unwanted_assets(
    app: Sphinx, pagename: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    def wanted(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        return not any(name in text for name in _UNWANTED)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(wanted, context[kind])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("config-inited", lambda _, config: config.html_static_path.append(str(STATIC)))
    app.add_css_file("book.css", priority=900)
    app.connect("source-read", _prepare_notebook)
    app.connect("html-page-context", _drop_unwanted_assets, priority=900)
    return {"parallel_read_safe": True}
