"""A plugin that pytest loads before the others, to spare each process seconds of starting up."""

import gc
import os
import sys

import pytest

# JupyterLab brings this in, and jsonschema then spends two seconds building a parser for a format
# that no notebook has.
sys.modules["rfc3987_syntax"] = None

# Containers often set this, and then every worker and kernel compiles the project afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Loading the debugger is a fifth of what a notebook costs.
KERNEL = """import runpy, sys
sys.modules["debugpy"] = None
runpy.run_module("ipykernel_launcher", run_name="__main__")"""


def pytest_configure():
    from ipykernel import kernelspec  # which nbval asks how to start a kernel

    command = [sys.executable, "-c", KERNEL, "-f", "{connection_file}"]
    kernelspec.make_ipkernel_cmd = lambda **_: command


@pytest.hookimpl(trylast=True)
def pytest_collection_finish():
    """The thousands of tests are not garbage, and need not be searched at each collection."""
    gc.freeze()
