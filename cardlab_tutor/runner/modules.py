"""Lets a learner's code import the other files that they handed in."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType

from cardlab_tutor.runner.running import run_cell
from cardlab_tutor.source.statements import remember


class _Finder:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._sources else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an ordinary one."""

    def exec_module(self, module: ModuleType) -> None:
        filename, text = f"<{module.__name__}.py>", self._sources[module.__name__]
        remember(filename, text)
        run_cell(text, vars(module), filename)


@contextmanager
def importable(sources: Mapping[str, str]) -> Iterator[None]:
    """Each module's text, by name. None of them can replace a module that is installed."""
    sys.meta_path.append(finder := _Finder(sources))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)
