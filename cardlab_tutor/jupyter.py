"""In Jupyter, keeps the text of each cell as it was last run, so that a program can be checked."""

import sys
from typing import Any

from cardlab_tutor.source.cells import Cell

_ran: dict[str, str] = {}
"""By the cell's id, or by its text if Jupyter gives none. The latest is last."""


def cells_that_ran() -> list[Cell]:
    return [Cell(source, id=id) for id, source in _ran.items()]


def _note(info: Any) -> None:
    id = str(getattr(info, "cell_id", None) or info.raw_cell)
    _ran.pop(id, None)
    _ran[id] = info.raw_cell


def follow_cells() -> None:
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell and hasattr(shell.events, "register"):  # the page's shell has no events
        shell.events.register("pre_run_cell", _note)
