"""Collects what a cell prints and shows, in Jupyter's output format, within limits."""

import base64
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from . import host

_MOST_CHARACTERS = 500_000
_MOST_LINES = 10_000
# A picture is counted as this many lines, and as a fifth of its characters.
_LINES_IN_A_DISPLAY = 25
_RICH = {
    "_repr_html_": "text/html",
    "_repr_svg_": "image/svg+xml",
    "_repr_png_": "image/png",
    "_repr_jpeg_": "image/jpeg",
    "_repr_markdown_": "text/markdown",
}


class Outputs:
    """Sends output to the page, or to the Output widget that is capturing it."""

    def __init__(self, on_flood: Callable[[], None]) -> None:
        self._on_flood = on_flood
        self.capturing: list[Any] = []
        self._stream = "stdout"
        self._text: list[str] = []
        self.begin()

    def begin(self) -> None:
        self._characters = self._lines = 0
        self._full = self._clear_first = False

    @contextmanager
    def muted(self) -> Iterator[None]:
        self.flush()
        self.capturing.append(SimpleNamespace(outputs=()))
        on_flood, self._on_flood = self._on_flood, self.begin
        try:
            yield
        finally:
            self.flush()
            self.capturing.clear()
            self._on_flood = on_flood
            self.begin()

    def write(self, stream: str, text: str) -> None:
        if stream != self._stream:
            self.flush()
            self._stream = stream
        room = max(_MOST_CHARACTERS - self._characters, 0)
        if not self._full:
            self._text.append(text[:room])
        self._count(len(text), text.count("\n"))

    def display(self, data: dict[str, Any]) -> None:
        self._count(sum(len(str(value)) for value in data.values()) // 5, _LINES_IN_A_DISPLAY)
        if not self._full:
            self.send({"output_type": "display_data", "data": data, "metadata": {}})

    def error(self, report: str, explanation: str, line: int | None) -> None:
        self.send({"output_type": "error", "traceback": [report]})
        if explanation or line:
            self.send({"output_type": "explanation", "text": explanation, "line": line})

    def meanwhile(self, value: Any) -> None:
        """Show something until the next output takes its place."""
        self.flush()
        if not self.capturing:
            host.post("output", output={"output_type": "meanwhile", "html": value._repr_html_()})

    def clear(self, wait: bool = False) -> None:
        self.flush()
        self.begin()
        self._clear_first = wait
        if wait:
            return
        if self.capturing:
            self.capturing[-1].outputs = ()
        else:
            host.post("clear")

    def flush(self) -> None:
        text, self._text = "".join(self._text), []
        if text:
            self.send({"output_type": "stream", "name": self._stream, "text": text})

    def send(self, output: dict[str, Any]) -> None:
        self.flush()
        if self._clear_first:
            self.clear()
        if self.capturing:
            self.capturing[-1].outputs += (output,)
        else:
            host.post("output", output=output)

    def _count(self, characters: int, lines: int) -> None:
        self._characters += characters
        self._lines += lines
        if not self._full and (self._characters > _MOST_CHARACTERS or self._lines > _MOST_LINES):
            self._full = True
            self._text.append("\n[There was more output than this page can show.]\n")
            self._on_flood()


class Stream(io.TextIOBase):
    """Stands in for `sys.stdout` or `sys.stderr`."""

    encoding = "utf-8"

    def __init__(self, name: str, outputs: Outputs) -> None:
        self._name, self._outputs = name, outputs

    def write(self, text: str) -> int:
        self._outputs.write(self._name, text)
        return len(text)


def formats(value: Any) -> dict[str, Any]:
    """Every form in which a value offers to be shown, by media type, as IPython asks for them."""
    from IPython.lib.pretty import pretty

    def offered(method: str) -> Any:
        # Asking the type keeps a class from being mistaken for one of its instances.
        if not callable(getattr(type(value), method, None)):
            return None
        shown = getattr(value, method)()
        return shown[0] if isinstance(shown, tuple) else shown

    if hasattr(type(value), "_ipython_display_"):
        value._ipython_display_()
        return {}
    data = {kind: shown for method, kind in _RICH.items() if (shown := offered(method))}
    data |= offered("_repr_mimebundle_") or {}
    if "text/plain" not in data:
        data["text/plain"] = pretty(value)[:_MOST_CHARACTERS]
    return {
        kind: base64.b64encode(shown).decode() if isinstance(shown, bytes) else shown
        for kind, shown in data.items()
    }
