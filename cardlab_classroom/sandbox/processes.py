"""Gives each job a process and a scratch folder, and outlives whatever happens in them."""

import json
import os
import signal
import site
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

import cardlab
from cardlab._guard.watch import Halted
from cardlab_classroom.sandbox.child import OUT_OF_MEMORY

SECONDS_IDLE = 15.0
"""How long a process may go without taking a step or using the processor. It never costs a mark."""
_LONGEST_LINE = 20_000_000
# The package is loaded from this very folder, whatever else is installed under its name.
_START = """
import importlib.util, sys
for name in ("cardlab", "cardlab_tutor", "cardlab_classroom"):
    spec = importlib.util.spec_from_file_location(name, f"{sys.argv[1]}/{name}/__init__.py")
    sys.modules[name] = package = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
from cardlab_classroom.sandbox.child import main
main()
"""


def _how_it_ended(status: int | None) -> str:
    """Nothing if it was ended from outside, or for the time that it had taken in all."""
    if status is None:
        return Halted.WAITS
    name = signal.Signals(-status).name if -status in set(signal.Signals) else ""
    if name in ("SIGKILL", "SIGTERM", "SIGXCPU"):
        return ""
    if status == OUT_OF_MEMORY:
        return Halted.MEMORY
    return Halted.NEVER_ENDS if name == "SIGPROF" else Halted.CRASHES


class _Listener(threading.Thread):
    def __init__(self, pipe: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        self._pipe, self.lines, self.step, self.reply = pipe, 0, "", b""

    def run(self) -> None:
        assert self._pipe
        with self._pipe:
            while not self.reply and (line := self._pipe.readline(_LONGEST_LINE)):
                self.lines += 1
                if line.startswith(b"{"):
                    self.reply = line
                elif line.startswith(b'"'):
                    with suppress(ValueError):
                        self.step = str(json.loads(line))


def run(request: str, stop: threading.Event) -> tuple[bytes, str, str]:
    """A fresh Python's reply; and in case there is none, its last step and what ended it."""
    with (
        tempfile.TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True) as scratch,
        tempfile.TemporaryFile() as stdin,
    ):
        stdin.write(request.encode())
        stdin.seek(0)
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, Path(cardlab.__file__).parents[1]],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=_environment(scratch),
            start_new_session=True,
        )
        try:
            (listener := _Listener(process.stdout)).start()
            status = _wait(process, listener, stop)
        finally:
            _end(process, scratch)
        listener.join(5)
        return listener.reply, listener.step, _how_it_ended(status)


def _environment(scratch: str) -> dict[str, str]:
    environment = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], scratch)
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
    # Without these, some Pythons do not start or cannot find a package installed for one user.
    environment |= {k: os.environ[k] for k in ("SYSTEMROOT", "LD_LIBRARY_PATH") if k in os.environ}
    return environment | {"PYTHONUSERBASE": site.getuserbase()}


def _wait(
    process: subprocess.Popen[bytes], listener: _Listener, stop: threading.Event
) -> int | None:
    seen, idle = None, 0.0
    while not (stop.is_set() or listener.reply or idle > SECONDS_IDLE):
        if (status := process.poll()) is not None:
            return status
        # Counting pauses, and not reading the clock, leaves out any time for which a laptop slept.
        pause = 0.1 if listener.is_alive() else 0.01
        (listener.join if listener.is_alive() else stop.wait)(pause)
        signs = listener.lines, _processor_time(process.pid)
        seen, idle = signs, idle + pause if signs == seen else 0
    return None


def _processor_time(pid: int) -> str:
    """In the system's own units, where the system tells."""
    with suppress(OSError):
        return str(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13])
    return ""


def _end(process: subprocess.Popen[bytes], scratch: str) -> None:
    """End the process, and any that it started."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
        # On Linux, one that has left the group can be found by its working folder.
        inside = os.path.realpath(scratch)
        for link in Path("/proc").glob("[0-9]*/cwd"):
            with suppress(OSError):
                if link.readlink().is_relative_to(inside):
                    os.kill(int(link.parent.name), signal.SIGKILL)
    process.wait()
