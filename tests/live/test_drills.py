import os
import subprocess
from pathlib import Path

import pytest

from live.extension.runtime import find_node


@pytest.mark.parametrize("zone", ["UTC", "Pacific/Auckland", "America/Los_Angeles"])
def test_a_skill_comes_back_when_it_should(zone):
    node, _ = find_node() or pytest.skip("It needs Node.js.")
    script = Path(__file__).with_name("drills.mjs")
    done = subprocess.run(
        [node, script], capture_output=True, text=True, env=os.environ | {"TZ": zone}
    )
    assert done.returncode == 0, done.stderr
