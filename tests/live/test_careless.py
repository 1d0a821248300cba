"""Three students make random slips on three computers. careless.mjs says what must hold."""

import subprocess
from pathlib import Path

import pytest

from live.extension.runtime import find_node


@pytest.mark.skipif(not find_node(), reason="it needs Node.js 20 or later")
@pytest.mark.parametrize("name", ["careless.mjs", "clocks.mjs"])
def test_no_text_is_lost_or_changes_owner_and_merging_has_no_order(name):
    script = Path(__file__).with_name(name)
    done = subprocess.run([find_node()[0], script, "40"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
