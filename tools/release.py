"""Remember the text of a release's cells: python -m tools.release COMMIT

The page can then tell that release's own text from a student's edits, in a file that is opened.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from live.extension.book import EARLIER, hashes
from tools.refresh import ROOT


def main(commit: str) -> None:
    known = json.loads(EARLIER.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run(["git", "archive", "-o", folder / "all.zip", commit], cwd=ROOT, check=True)
        ZipFile(folder / "all.zip").extractall(folder)
        command = [sys.executable, "-m", "cardlab", "worksheets", "handed-out/exercises"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        for path in sorted(folder.rglob("*.ipynb")):
            page = path.relative_to(folder).with_suffix("").as_posix().removeprefix("handed-out/")
            known.setdefault(page, {}).update(hashes(json.loads(path.read_text("utf-8"))))
    lines = [f"{json.dumps(page)}: {json.dumps(known[page])}" for page in sorted(known)]
    EARLIER.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main(sys.argv[1])
