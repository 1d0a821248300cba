"""A Sphinx extension: pages that read well as they are, and run when Node was there to help."""

import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from live.extension import book, offline, paper, reference, room, runtime, students, theme
from live.extension.notices import notices
from live.extension.outputs import prepare_outputs

STATIC = Path(__file__).parent / "static"
NO_NODE = (
    f"The book is readable as it is. Install Node.js {runtime.OLDEST_NODE} or later and build "
    "again to make its cells and games run in the page."
)
# The theme's menus stop working where a browser refuses all access to its storage.
_STORAGE_STAND_IN = (
    "<script>try { localStorage.length } catch { Object.defineProperty(window, 'localStorage', "
    "{value: {getItem: () => null, setItem() {}, removeItem() {}}}) }</script>"
)
# An opened notebook is a stranger's. Nothing that it shows may call another host, or run a handler.
_POLICY = (
    '<meta http-equiv="Content-Security-Policy" content="'
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; script-src-attr 'none'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
    '">'
)
_LIVE_WITHOUT_A_NOTEBOOK = ("book/workbench", "book/progress", room.STUDENTS_PAGE)


class _Site:
    """The hooks, and the live files that they share."""

    live: runtime.Runtime | None = None
    edition = ""
    """The stem of the one script through which a page names the Python and the notebooks."""
    written: dict[str, bytes]
    """That script and the index of notebooks, by file name."""

    def start(self, app: Sphinx) -> None:
        if app.builder.format != "html" or os.environ.get("CARDLAB_LIVE") == "0":
            return
        # Sphinx would add a checksum to the address of any file that a last build left.
        for styles in Path(app.outdir).glob("_static/mystnb.*.css"):
            styles.unlink()
        shutil.rmtree(Path(app.outdir) / "_static" / "live", ignore_errors=True)
        if node := runtime.find_node():
            self.live = runtime.build(runtime.ROOT / "_build" / "live", *node, students.is_wanted())
            toc = (Path(app.srcdir) / app.config.external_toc_path).read_text("utf-8")
            index = book.index(Path(app.srcdir), re.findall(r"(?:root|file): (\S+)", toc))
            self._name_edition(self.live, index.encode())
        else:
            print(NO_NODE)

    def _name_edition(self, live: runtime.Runtime, index: bytes) -> None:
        name, small = runtime.packed("book.json", index)
        files = json.dumps(live.files | {"book": {"name": name, "size": len(small)}})
        self.edition = f"edition-{offline.digest(files.encode())[:12]}"
        script = (
            f'self.cardlabEdition = {{name: "{self.edition}", '
            f"script: document.currentScript.src, files: {files}}};\n"
        )
        self.written = {name: small, f"{self.edition}.js": script.encode()}

    def outdated(self, app: Sphinx, env: Any, *_: object) -> list[str]:
        """Every page names the live files, so it is out of date if they are new."""
        name = self.live and (self.live.scripts, self.edition)
        changed, env.cardlab_live = getattr(env, "cardlab_live", name) != name, name
        return list(env.found_docs) if changed else []

    def page(
        self, app: Sphinx, name: str, template: str, context: dict[str, Any], doctree: object
    ) -> None:
        theme.drop_unused_assets(context)
        theme.lead_back_to_the_lessons(app, name, context)
        context["metatags"] = _POLICY + context.get("metatags", "") + _STORAGE_STAND_IN
        context["metatags"] += paper.room_to_write(name)
        # This label would hide the words on the control from someone who uses it by voice.
        context["body"] = context.get("body", "").replace(' aria-label="Toggle hidden content"', "")
        if menu := context.get("generate_toctree_html"):
            named = '<summary aria-label="Show or hide these pages">'
            context["generate_toctree_html"] = lambda *a, **k: str(menu(*a, **k)).replace(
                "<summary>", named
            )
        link = context["pathto"]("_static/NOTICES.txt", 1)
        context["theme_extra_footer"] = f'<p><a href="{link}">Software in this site</a></p>'
        if not self.live:
            return
        folder = f"live/{self.live.scripts}"
        app.add_js_file(f"live/{self.edition}.js", loading_method="defer")
        context["metatags"] += offline.app_links("../" * name.count("/"))
        app.add_js_file(f"{folder}/sidebar.js", loading_method="defer")
        if name == "book/teachers/desk":
            app.add_css_file(f"{folder}/desk.css", priority=950)
            app.add_js_file(f"{folder}/desk.js", loading_method="defer")
        if name == room.BOARD:
            app.add_css_file(f"{folder}/board.css", priority=950)
            app.add_js_file(f"{folder}/board.js", loading_method="defer")
        if name in _LIVE_WITHOUT_A_NOTEBOOK or (doctree and _is_notebook(app, name)):
            app.add_css_file(f"{folder}/page.css", priority=950)
            app.add_js_file(f"{folder}/page.js", loading_method="defer")
            about: dict[str, Any] = {"name": name}
            if name in ("book/drills", "book/progress"):
                about["skills"] = book.skills_in(Path(app.srcdir))
            if _is_notebook(app, name):
                about["notebook"] = book.without_outputs(Path(app.env.doc2path(name)))
            data = json.dumps(about).replace("<", "\\u003c")  # so that no cell can end the script
            app.add_js_file(None, body=data, id="live-page", type="application/json")

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error or app.builder.format != "html":
            return
        static = Path(app.outdir) / "_static"
        shutil.rmtree(static / "live", ignore_errors=True)
        if self.live:
            shutil.copytree(self.live.folder, static / "live")
            runtime.for_the_command(Path(app.outdir))
            for name, content in self.written.items():
                (static / "live" / name).write_bytes(content)
        (static / "NOTICES.txt").write_text(notices(self.live), "utf-8")
        shutil.copy(Path(__file__).with_name("serve.py"), app.outdir)
        # Without this, GitHub Pages leaves out folders such as _static.
        (Path(app.outdir) / ".nojekyll").touch()
        theme.trim_icons(Path(app.outdir))
        # Search marks its words in gold, which hides them on felt and breaks a widget's <style>.
        marker = static / "sphinx_highlight.js"
        spared = '"button, select, textarea'
        also = ".cell_output, .cm-editor, .live-printed"
        text = marker.read_text("utf-8").replace(f'{spared}"', f'{spared}, {also}"')
        marker.write_text(text, "utf-8")

    def list_files(self, app: Sphinx, error: Exception | None) -> None:
        if self.live and not error:
            worker = self.live.folder / self.live.scripts / "service-worker.js"
            offline.write(Path(app.outdir), worker, self.edition)


def _is_notebook(app: Sphinx, name: str) -> bool:
    return str(app.env.doc2path(name)).endswith(".ipynb")


def _prepare_notebook(app: Sphinx, name: str, source: list[str]) -> None:
    if _is_notebook(app, name):
        notebook = json.loads(source[0])
        prepare_outputs(notebook, name)
        source[0] = json.dumps(notebook)


def setup(app: Sphinx) -> dict[str, bool]:
    site = _Site()
    app.add_css_file("book.css", priority=900)
    app.add_css_file("print.css", priority=960, media="print")
    app.connect("config-inited", lambda _, config: config.html_static_path.append(str(STATIC)))
    app.connect("builder-inited", site.start)
    app.connect("env-get-outdated", site.outdated)
    app.connect("autodoc-process-signature", reference.signature)
    app.connect("source-read", students.adapt, priority=400)
    app.connect("source-read", _prepare_notebook)
    app.connect("html-collect-pages", lambda _: room.pages() if site.live else [])
    app.connect("html-page-context", site.page, priority=900)
    app.connect("build-finished", site.finish)
    app.connect("build-finished", site.list_files, priority=999)
    return {"parallel_read_safe": True}
