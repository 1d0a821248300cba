"""Gives each student a process and a scratch folder, and outlives whatever happens in them."""

import json
import os
import pickle
import queue
import signal
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

import cardlab
from cardlab.grading.assignment import Task
from cardlab.grading.students import Student
from cardlab.practice.common_mistakes import COMMON
from cardlab.practice.definitions import Exercise, Worksheet
from cardlab.practice.examples import Line
from cardlab.practice.reports import Report

SECONDS_FOR_AN_EXERCISE = 15.0
_LONGEST_REPORT = 200_000
_START = "import sys; sys.path.append(sys.argv[1]); from cardlab.grading.child import main; main()"

_Job = tuple[Worksheet, Exercise, list[str]]


def run_student(student: Student, tasks: list[Task], stop: threading.Event) -> list[Report]:
    """A report for each task. After a crash or a hang, a new process takes the next one."""
    jobs = []
    for sheet, exercise in tasks:
        files = [file for file in student.files if exercise.name in file.defines]
        own = [file for file in files if file.worksheet == sheet.name]
        jobs.append((sheet, exercise, (own or files or student.files)[-1].cells))
    reports: list[Report] = []
    while len(reports) < len(jobs) and not stop.is_set():
        with closing(_one_process(jobs[len(reports) :], stop)) as marked:
            reports += marked
    return reports


def _one_process(jobs: list[_Job], stop: threading.Event) -> Generator[Report, None, None]:
    with (
        tempfile.TemporaryDirectory(prefix="cardlab-", ignore_cleanup_errors=True) as scratch,
        tempfile.TemporaryFile() as orders,
    ):
        pickle.dump(jobs, orders)
        orders.seek(0)
        environment = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"], scratch)
        environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "OPENBLAS_NUM_THREADS": "1"}
        # Without these, some Pythons do not start or cannot find a package installed for one user.
        environment |= {
            k: os.environ[k] for k in ("SYSTEMROOT", "LD_LIBRARY_PATH") if k in os.environ
        }
        environment["PYTHONUSERBASE"] = site.getuserbase()
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(Path(cardlab.__file__).parent.parent)],
            stdin=orders,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env=environment,
            start_new_session=True,
        )
        lines: queue.Queue[bytes] = queue.Queue(maxsize=len(jobs) + 1)
        threading.Thread(target=_listen, args=(process.stdout, lines), daemon=True).start()
        try:
            for _, exercise, _ in jobs:
                line = _next_line(lines, stop)
                try:
                    status, message, mistake, shown = json.loads(line or b"")
                    example = [Line(*each) for each in shown]
                except (ValueError, TypeError):
                    yield _ended(exercise, timed_out=line is None)
                    return
                yield Report(
                    name=exercise.name,
                    status=status,
                    message=message,
                    mistake=mistake,
                    _lines=example,
                )
                if mistake == "runaway-memory":
                    return
        finally:
            _end(process, scratch)


def _listen(pipe: IO[bytes], lines: queue.Queue[bytes]) -> None:
    with pipe, suppress(queue.Full):
        while line := pipe.readline(_LONGEST_REPORT):
            lines.put_nowait(line)
        lines.put_nowait(b"")


def _next_line(lines: queue.Queue[bytes], stop: threading.Event) -> bytes | None:
    deadline = time.monotonic() + SECONDS_FOR_AN_EXERCISE
    while time.monotonic() < deadline and not stop.is_set():
        with suppress(queue.Empty):
            return lines.get(timeout=0.1)
    return None


def _ended(exercise: Exercise, timed_out: bool) -> Report:
    mistake = COMMON["never-ends" if timed_out else "crashes-python"]
    return Report(name=exercise.name, status="failed", message=mistake.says, mistake=mistake.id)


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
