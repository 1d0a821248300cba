"""Build the students' edition: python -m tools.students FOLDER"""

import os
import shutil
import sys
import tempfile
from pathlib import Path

import yaml

from live.extension import students
from tasks import ROOT
from tools.site import build


def main(folder: Path) -> None:
    contents = students.contents(yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8")))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (toc := scratch / "_toc.yml").write_text(yaml.safe_dump(contents, sort_keys=False), "utf-8")
        built = build(scratch, "--toc", str(toc), env=os.environ | {students.SWITCH: "1"})
        if built.returncode:
            sys.exit(built.stdout + built.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(scratch / "_build" / "html", folder)
    print(f"The students' edition is in {folder}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
