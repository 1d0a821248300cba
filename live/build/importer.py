"""Packed as `sitecustomize`, so that Python runs it before it imports much."""

import os
import sys
from types import CodeType
from zipimport import zipimporter


class Importer(zipimporter):
    """Python's own reads or compiles each module twice: at first only to learn its file's name."""

    _latest: tuple[str, CodeType] | None = None

    def get_filename(self, fullname: str) -> str:
        self._latest = fullname, (code := self.get_code(fullname))
        return os.path.join(self.archive, code.co_filename)  # noqa: PTH118 (pathlib is slow to load)

    def get_code(self, fullname: str) -> CodeType:
        latest, self._latest = self._latest, None
        return latest[1] if latest and latest[0] == fullname else super().get_code(fullname)


sys.path_hooks[0] = Importer
sys.path_importer_cache.clear()
