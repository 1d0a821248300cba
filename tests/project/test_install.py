import subprocess
import sys
import zipfile

import pytest

from tools.refresh import ROOT


@pytest.mark.slow
def test_the_wheel_is_whole_and_needs_only_ipywidgets(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    metadata = next(tmp_path.glob("*.dist-info/METADATA")).read_text("utf-8").splitlines()
    needs = [line for line in metadata if line.startswith("Requires-Dist") and "extra" not in line]
    assert needs == ["Requires-Dist: ipywidgets<9,>=8.1"]

    code = (
        "import cardlab.cli, cardlab.widgets; cardlab.widgets.WarTable();"
        "print(cardlab.__file__); cardlab.cli.main(['war', '--seed', '8'])"
    )
    told = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert told.startswith(str(tmp_path.resolve())) and "Player 2 won the game!" in told
