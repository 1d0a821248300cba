"""Runs `scripts/` under Deno, where a worker is given no permission of any kind."""

import json
import os
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from cardlab._guard.watch import Halted

_PAUSE = 0.005
_MOST_SECONDS_SILENT = 60
"""Deno notes the step twice a second. Pauses are counted, so a laptop's sleep is left out."""
_FLAGS = ["--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--no-code-cache"]
_FLAGS += ["--unstable-worker-options", "--import-map=../imports.json"]
# Making the best machine code for Pyodide costs more time than it saves on a class.
_FLAGS += ["--v8-flags=--no-wasm-inlining,--wasm-tiering-budget=50000000"]
# These are for deno-main.js alone. They are relative, since Deno splits a path at a comma.
_FLAGS += ["--allow-read=..", "--allow-write=."]
# Its own storage needs no permission, so it is given nowhere to keep any.
_NOWHERE = dict.fromkeys(["DENO_DIR", "TMPDIR", "TEMP", "TMP"], os.devnull)


class CannotStart(ValueError):
    def __init__(self, why: str) -> None:
        super().__init__(f"Nothing was marked, since the sandbox could not start. {why}")


def program() -> str:
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        raise CannotStart(
            'It needs Deno. In cardlab\'s folder, type: pip install ".[grade]"\n'
            "Or mark at the teacher's desk in the book, which needs nothing installed."
        ) from None


class Sandbox:
    """One Deno at a time, which starts a fresh Python for each request."""

    def __init__(self, runtime: Path, stop: threading.Event, mode: str = "marking") -> None:
        self._runtime, self._stop, self._mode = runtime, stop, mode
        self._scratch = tempfile.TemporaryDirectory(dir=runtime, ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name).resolve()
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, request: str) -> tuple[str, str, str]:
        """That Python's reply; and in case there is none, its last step and what ended it."""
        # If Deno itself ends, that may be no fault of this hand-in's, so it has another try.
        outcome = self._attempt(request) or self._attempt(request)
        if not outcome and not (self.folder / "step").exists() and not self._stop.is_set():
            outcome = {"failure": "Deno stopped"}
        if why := outcome.get("failure"):
            raise CannotStart(
                f"{why}. Delete {self._runtime.parent}, type pip install --force-reinstall deno, "
                "and try again. Or mark at the teacher's desk in the book."
            )
        if not outcome:
            return "", self._step(), Halted.CRASHES
        return outcome["said"], outcome["step"], outcome["how"]

    def close(self) -> None:
        self._end()
        self._scratch.cleanup()

    def _step(self) -> str:
        with suppress(OSError):
            return (self.folder / "step").read_text("utf-8", "replace")
        return ""

    def _attempt(self, request: str) -> dict[str, str]:
        """Empty if Deno did not answer."""
        for name in ("step", "outcome"):
            (self.folder / name).unlink(missing_ok=True)
        (unsent := self.folder / "unsent").write_text(request, "utf-8")
        unsent.replace(self.folder / "request")
        self._process = self._process or self._started()
        outcome = self._awaited(self._process)
        # Such a worker never stops by itself.
        if outcome.get("isSpoilt") or not outcome.get("said"):
            self._end()
        return outcome

    def _started(self) -> subprocess.Popen[bytes]:
        needed = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
        try:
            return subprocess.Popen(
                [program(), "run", *_FLAGS, "../deno-main.js", self._mode],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=None if self._mode == "snapshot" else subprocess.DEVNULL,
                cwd=self.folder,
                env=_NOWHERE | needed | {"HOME": str(self.folder), "DENO_NO_UPDATE_CHECK": "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise CannotStart(f"This computer would not run Deno: {error}") from None

    def _awaited(self, process: subprocess.Popen[bytes]) -> dict[str, str]:
        outcome, noted, silence = self.folder / "outcome", 0, 0.0
        while not outcome.exists():
            if process.poll() is not None or silence > _MOST_SECONDS_SILENT:
                return {}
            if self._stop.wait(_PAUSE):
                return {}
            before, silence = noted, silence + _PAUSE
            with suppress(OSError):
                noted = (self.folder / "step").stat().st_mtime_ns
            silence = silence if noted == before else 0
        return dict(json.loads(outcome.read_bytes()))

    def _end(self) -> None:
        if self._process:
            with self._process as process:
                process.kill()
        self._process = None
