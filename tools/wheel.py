"""A build hook: the wheel carries the chapters' prose, which `cardlab blanks` needs."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def _prose(cell: dict[str, Any]) -> dict[str, Any]:
    source = "" if cell["cell_type"] == "code" else "".join(cell["source"])
    return {"cell_type": cell["cell_type"], "id": cell["id"], "source": source}


class Chapters(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = TemporaryDirectory()
        if version == "editable":  # that reads the book where it is
            return
        for path in Path(self.root).glob("book/*.ipynb"):
            cells = json.loads(path.read_text("utf-8"))["cells"]
            copy = Path(self._scratch.name, path.name)
            copy.write_text(json.dumps({"cells": [_prose(cell) for cell in cells]}), "utf-8")
            build_data["force_include"][str(copy)] = f"cardlab_tutor/_book/{path.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
