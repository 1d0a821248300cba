"""Import this in a notebook, and each error is followed by its cause in plain words."""

import sys
from dataclasses import dataclass
from typing import Any

from cardlab_tutor.errors import explain
from cardlab_tutor.views.reports import prose

_STYLE = "border-left: 4px solid #2e7d5b; padding: 0.4em 0.8em; margin: 0.4em 0"


@dataclass(frozen=True, repr=False)
class _Note:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # The classes stop Jupyter from reading a learner's dollar signs as mathematics.
        return f'<p class="tex2jax_ignore mathjax_ignore" style="{_STYLE}">{prose(self.text)}</p>'


def _after_cell(result: Any) -> None:
    from IPython.display import display

    errors = (result.error_before_exec, result.error_in_exec) if result else ()
    for error in errors:
        if error is not None and (explanation := explain(error)):
            display(_Note(str(explanation)))


def _start() -> None:
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    # The page's shell has no events to register for: it explains errors already.
    if shell and hasattr(shell.events, "register"):
        shell.events.register("post_run_cell", _after_cell)


_start()
