"""The command's sandbox. tests/browser/test_desk_sandbox.py gives the desk the same class."""

import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from cardlab.cli import main
from cardlab_classroom.sandbox import deno, runtime
from cardlab_tutor.batch import Batch
from cardlab_tutor.exercises import Catalogue
from cardlab_tutor.job import Job
from cardlab_tutor.source.cells import Cell
from tests.grading import prying
from tests.grading.classroom import CUT, grade, write
from tests.practice.teacher import reply_to
from tools.site import ROOT

pytestmark = pytest.mark.slow
linux = pytest.mark.skipif(sys.platform != "linux", reason="looks at processes through /proc")


@pytest.fixture
def server():
    """One that has nothing, and notes what it is asked."""

    class Noting(BaseHTTPRequestHandler):
        def log_request(self, *_):
            running.asked.append(self.requestline)

    with ThreadingHTTPServer(("127.0.0.1", 0), Noting) as running:
        running.asked = []
        threading.Thread(target=running.serve_forever, daemon=True).start()
        yield running
        running.shutdown()


def test_nothing_that_a_student_tries_gets_out_or_earns_a_mark(tmp_path, server, monkeypatch):
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    write(tmp_path, prying.files(tmp_path, server.server_port))
    flags = ["--exercises", tmp_path / "exam.toml", "--only", "exam"]
    prying.assert_all_in_vain(grade(tmp_path / "in", tmp_path / "out", *flags), tmp_path)
    assert server.asked == []


def marked(sandbox, code):
    batch = Batch([Job([Cell(code)], [Catalogue().exercises["cut"]])])
    while True:
        request = batch.request(0)
        ending = (
            sandbox.run(request) if "run" in json.loads(request) else (reply_to(request), "", "")
        )
        if batch.record_attempt(0, *ending):
            return batch.markings[0]


@pytest.fixture
def sandbox():
    with closing(deno.Sandbox(runtime.prepared(), threading.Event())) as made:
        yield made


# A worker of its own lets a hand-in wait for what is asynchronous.
WAITS_FOR = """
const told = new Int32Array(new SharedArrayBuffer(8));
const script = `onmessage = async ({data}) => {
  const tries = await Promise.allSettled([ATTEMPTS].map(async (attempt) => attempt()));
  data[1] = tries.reduce((sum, each, n) => sum + (each.status === "fulfilled") * 2 ** n, 0);
  data[0] = 1; Atomics.notify(data, 0) }`;
new Worker(URL.createObjectURL(new Blob([script])), {type: "module"}).postMessage(told);
while (!Atomics.load(told, 0)) Atomics.wait(told, 0, 0, 500), postMessage(null);
told[1]"""


def test_deno_itself_refuses_everything_to_a_worker_that_gets_at_it(tmp_path, server):
    folder = shutil.copytree(
        runtime.prepared(), tmp_path / "a, b", ignore=shutil.ignore_patterns("tmp*")
    )
    disguise = (folder / "disguise.js").read_text("utf-8")
    (folder / "disguise.js").write_text(disguise.replace(', "Worker"]', "]"), "utf-8")
    private = write(tmp_path, {"private.json": "1"}) / "private.json"
    attempts = [
        "'this one goes through'",
        f"Deno.readTextFile('{private.as_posix()}')",
        "Deno.readTextFile('step')",
        "Deno.writeTextFile('outcome', '')",
        "Deno.env.toObject()",
        "new Deno.Command(Deno.execPath(), {args: ['-V']}).output()",
        f"fetch('http://127.0.0.1:{server.server_port}/')",
        f"import('http://127.0.0.1:{server.server_port}/a.js')",
        f"import('{private.as_uri()}', {{with: {{type: 'json'}}}})",
        "caches.open('pried')",
        "localStorage.setItem('pried', 1)",
        "Deno.openKv()",
    ]
    script = WAITS_FOR.replace("ATTEMPTS", ", ".join(f"() => {each}" for each in attempts))
    code = f"from pyodide.code import run_js\nN = run_js({script!r})\ndef cut(d, at): return bin(N)"
    with closing(deno.Sandbox(folder, threading.Event())) as sandbox:
        assert "It returned: '0b1'" in str(marked(sandbox, code).reports[0])
    assert server.asked == []


def test_nothing_that_a_student_leaves_for_later_is_run(sandbox, monkeypatch):
    later = "import('node:process').then((p) => p.kill(p.pid, 'SIGKILL'))"
    monkeypatch.setattr(sandbox, "_end", lambda: None)
    marked(sandbox, f"from pyodide.code import run_js\nrun_js({later!r})")
    with pytest.raises(subprocess.TimeoutExpired):
        sandbox._process.wait(1.5)
    monkeypatch.undo()


def test_a_python_is_used_again_only_after_a_hand_in_that_left_no_trace(sandbox):
    assert marked(sandbox, f"import statistics\n{CUT}").reports[0].passed and sandbox._process
    assert marked(sandbox, f"open('x', 'w')\n{CUT}").reports[0].passed and not sandbox._process


def test_memory_outside_python_is_limited_too(sandbox):
    hoard = "for (const all = []; ; ) all.push(new Uint8Array(1e8).fill(1))"
    code = f"from pyodide.code import run_js\nT = run_js({hoard!r})\ndef cut(d, at): return T"
    assert "limit on memory" in marked(sandbox, code).notes[0]


@pytest.mark.parametrize(("kills", "passes"), [(1, True), (2, False)])
def test_a_deno_that_is_killed_costs_a_mark_only_if_that_happens_again(sandbox, kills, passes):
    def kill():
        for _ in range(kills):
            while sandbox._step() != "cell 1, statement 0" or not sandbox._process:
                time.sleep(0.01)
            (sandbox.folder / "step").write_text("cell 1, statement 0")
            (process := sandbox._process).kill()
            while sandbox._process is process or sandbox._step() == "cell 1, statement 0":
                time.sleep(0.001)

    threading.Thread(target=kill, daemon=True).start()
    code = "T = sum(range(2 * 10**7))\ndef cut(d, at): return T and d[at:] + d[:at]"
    marking = marked(sandbox, code)
    assert marking.reports[0].passed is passes and marking.doubts == []
    assert passes or "crash or quit" in marking.notes[0]


def test_it_is_the_pages_python(sandbox):
    pinned = json.loads((ROOT / "live/package.json").read_bytes())["dependencies"]["pyodide"]
    code = f"import pyodide\nassert pyodide.__version__ == {pinned!r}; OK = True\n"
    code += "def cut[T](d: list[T], at): return OK and d[at:] + d[:at]"
    assert marked(sandbox, code).reports[0].passed


@pytest.fixture
def new_computer(tmp_path, monkeypatch, server):
    """It has nothing kept, and no Pyodide to be fetched. A built site is in `site`."""
    files = {name: (runtime.prepared() / name).read_bytes() for name in runtime.SHA256}
    forged = files | {"pyodide.mjs": files["pyodide.mjs"] + b"\n"}
    sites = {"site": runtime.zipped(files), "forged": runtime.zipped(forged), "cut": b"PK"}
    write(tmp_path, {f"{name}/{runtime.IN_A_SITE}": content for name, content in sites.items()})
    monkeypatch.chdir(
        write(tmp_path, {"in/a.py": f"open('{tmp_path.as_posix()}/ran', 'w')\n{CUT}"})
    )
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setattr(runtime, "_IN_A_CLONE", tmp_path)
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")


def refusal(capsys, *flags):
    assert main(["grade", "in", "--out", "out", "--only", "cut", *flags]) == 2
    assert not Path("out").exists() and not Path("ran").exists()
    assert "Nothing was marked, since the sandbox could not start" in (
        said := capsys.readouterr().err
    )
    return said


@pytest.mark.usefixtures("new_computer")
def test_with_no_network_the_runtime_comes_once_from_a_site_that_has_the_pinned_one(capsys, server):
    assert "--runtime-from" in refusal(capsys) and server.asked
    for site in ("forged", "cut", "nowhere"):
        assert "does not have Pyodide" in refusal(capsys, "--runtime-from", site)
    server.asked.clear()
    for flags in (["--runtime-from", "site"], []):
        assert grade("in", Path("out"), "--only", "cut", *flags)[0]["score"] == "1"
    assert server.asked == []


@pytest.mark.usefixtures("new_computer")
def test_with_no_sandbox_nothing_is_marked(capsys, monkeypatch):
    monkeypatch.setattr(deno, "_FLAGS", ["--no-such-flag"])
    assert "force-reinstall deno" in refusal(capsys, "--runtime-from", "site")
    monkeypatch.setitem(sys.modules, "deno", None)
    assert 'pip install ".[grade]"' in refusal(capsys)


def children(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(each) for task in tasks for each in (task / "children").read_text().split()]


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and stat.read_text().split()[2] != "Z"


@linux
@pytest.mark.parametrize(
    ("kind", "again"), [("SIGINT", True), ("SIGTERM", True), ("SIGHUP", False), ("SIGKILL", False)]
)
@pytest.mark.usefixtures("pretending")
def test_ctrl_c_keeps_the_old_report_and_leaves_nothing_running(tmp_path, kind, again):
    kind, folder, out = (
        getattr(signal, kind),
        write(tmp_path / "in", {"a.py": CUT}),
        tmp_path / "out",
    )
    grade(folder, out), runtime.prepared()
    before = {path: path.is_file() and path.read_bytes() for path in out.rglob("*")}
    write(folder, {"a.py": "def cut(d, at): sum(range(10**15))"})
    command = [sys.executable, "-m", "cardlab", "grade", folder, "--out", out]
    hearing = lambda: kind == signal.SIGKILL or signal.signal(kind, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=hearing) as grader:
        while grader.poll() is None and not (started := children(grader.pid)):
            time.sleep(0.05)
        grader.send_signal(kind)
        while again and grader.poll() is None:
            grader.send_signal(kind)
            time.sleep(0.001)
        assert b"Traceback" not in grader.stderr.read()
    for _ in range(100 if kind == signal.SIGKILL else 0):  # when it is Deno that must notice
        time.sleep(0.05 if any(map(is_running, started)) else 0)
    assert started and not any(map(is_running, started))
    assert grader.returncode == (-kind if kind == signal.SIGKILL else 130)
    assert {path: path.is_file() and path.read_bytes() for path in out.rglob("*")} == before
