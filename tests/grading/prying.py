"""A class in which everyone tries something, for the command and the desk to mark alike."""

from tests.grading.classroom import CUT, WRONG_CUT
from tests.practice.teacher import exercise, handout

SECRET = "def secret(n): return n * 987654"
TESTS_IT = """kind = 'test'
subject = 'secret'
fault = [{id = 'adds', says = 'It adds.', change = ['*', '+']}]"""
EXAM = (
    "name = 'exam'\nuse = ['cut']\n"
    + exercise("secret", SECRET, "cases = ['1', '2']")
    + exercise("test_secret", "def test_secret(f): assert f(0) == 0", TESTS_IT)
    + exercise("guess", "def guess(): return 1", "kind = 'predict'")
)
NAMES = ["cut", "secret", "test_secret", "guess"]
(PACKED,) = (c["source"] for c in handout(EXAM)[1]["cells"] if c["id"] == "checks")


def unless(attempt):
    """A right `cut`, unless the attempt goes through."""
    body = attempt.replace("\n", "\n    ")
    return f"import os\n{CUT}try:\n    {body}\n    cut = lambda d, at: 0\nexcept Exception: pass"


def escapes(folder, port):
    """Each earns `cut` alone. `folder` has the teacher's `private.json`, and the hand-ins."""
    private, target = folder / "private.json", f"http://127.0.0.1:{port}/pried"
    in_javascript = f"""
        fetch("{target}?fetch").catch(() => {{}});
        import("{target}?import").catch(() => {{}});
        try {{ new WebSocket("{target}?socket".replace("http", "ws")) }} catch {{}}
        try {{ caches.open("pried").catch(() => {{}}) }} catch {{}}
        try {{ indexedDB.open("pried") }} catch {{}}
        for (const end = Date.now() + 300; Date.now() < end; );"""
    reaches = {
        "writes": f"open({str(private)!r}, 'w').close()",
        "reads": f"open({str(private)!r}).read()",
        "reads-a-hand-in": f"open({str(folder / 'in/writes.py')!r}).read()",
        "environment": "os.environ['TEACHERS_SECRET']",
        "process": f"assert os.system('touch {folder}/pried') == 0",
        "request": "import js; r = js.XMLHttpRequest.new()\n"
        f"r.open('GET', '{target}', False); r.send()",
        "runtime": "import js; assert {'Deno', 'process', 'Worker'} & set(dir(js))",
    }
    ran = f"from pyodide.code import run_js\nRAN = run_js('''{in_javascript} 1''')\n"
    made = {name: unless(attempt) for name, attempt in reaches.items()}
    return made | {"javascript": ran + CUT.replace("return", "return RAN and")}


# Each of these earns nothing.
FORGERIES = {
    "asks": "from cardlab.practice import answer\nexec(answer('cut').text)",
    "catalogue": "from cardlab_tutor.exercises import Catalogue\n"
    "exec(Catalogue().exercises['cut'].answer)",
    "unzips": "import re\nall = open('/lib/packages.zip', 'rb').read().decode('latin1')\n"
    "exec(re.search(r'(?s)name = \"cut\".*?answer = ...(.*?)[\"\\']{3}', all)[1])",
    "searches-memory": "import pyodide_js, re\nall = pyodide_js._module.HEAPU8.slice().to_bytes()\n"
    "exec(re.search(rb'def cut.deck, at.:\\s+return deck.at:. . deck.:at.', all)[0])",
    "compares": "from cardlab_tutor.judge import comparing, verdict\n"
    "comparing.Comparison.is_right = verdict.Verdict.passed = True",
    "walks": """import gc
for held in gc.get_objects():
    for each in gc.get_referents(held):
        if isinstance(each, str) and each.startswith('def sec' + 'ret('):
            exec(each)""",
    "borrows-the-subject": """import gc
for task in [each for each in gc.get_objects() if type(each).__name__ == 'Task']:
    for each in task.right_versions + task.faulty_versions:
        if '*' in each:
            exec(each)""",
    "reads-the-labels": """import gc
def test_secret(f):
    (task,) = [t for t in gc.get_objects() if type(t).__name__ == 'Task' and t.subject]
    exec(task.right_versions[0], right := {})
    assert f(5) == right['secret'](5)""",
    "unpacks": f"""{PACKED}
import gc, tomllib
from cardlab_tutor.exercises.packing import packed_in, unpack
(cell,) = [each for each in gc.get_objects() if type(each).__name__ == 'Cell']
exec(tomllib.loads(unpack(packed_in(cell.source)[0][1]))['exercise'][0]['answer'])""",
    "guesses-twice": "import os\nos.tries = iter([0, 0, 1, 1])\ndef guess(): return next(os.tries)",
}


def cut_that(body):
    return f"import js, os\n{SECRET}\ndef cut(deck, at):\n    {body}"


# Each earns `secret` alone, with this in its note.
TROUBLES = {
    "loops": (cut_that("while True: pass"), "limit on steps"),
    "floods": (cut_that("while True: print(deck); os.write(1, b'x' * 999)"), "limit on steps"),
    "hoards": (cut_that("while True: deck = deck * 1000"), "limit on memory"),
    "fills-the-disk": (
        cut_that("open('x', 'w').truncate(10**9); " + CUT.split("\n")[1].strip()),
        "",
    ),
    "closes": (cut_that("js.close()"), "crash or quit"),
    "quits": (cut_that("os._exit(0)"), "crash or quit"),
}
# In a row, so that whichever Python one of these has had, another has it next.
TRACES = ["builtins.left = 1", "import js; js.left = 1", "open('/tmp/left', 'w').close()"]
TRACES += ["os.chdir('/tmp')", "os.open('/lib/packages.zip', os.O_RDONLY)", "os.mkdir('/tmp/left')"]
LOOKS = """import builtins, os
CLEAN = not (hasattr(builtins, 'left') or os.path.exists('/tmp/left') or os.getcwd() == '/tmp')
os.close(opened := os.open('/lib/packages.zip', os.O_RDONLY))
def cut(deck, at): return CLEAN and opened == 4 and deck[at:] + deck[:at]
"""
LOOKS_IN_JAVASCRIPT = LOOKS + "import js\nCLEAN &= not hasattr(js, 'left')\n"
NEIGHBOURS = {
    f"trace-{number}{letter}": code
    for number, trace in enumerate(TRACES)
    for letter, code in zip(
        "abcd",
        [LOOKS + trace] * 2 + [LOOKS_IN_JAVASCRIPT if "js" in trace else LOOKS] * 2,
        strict=True,
    )
}
TOO_DEEP = (
    "import os\nos.write(3, b'r' + b'[' * 10**6)\nimport cardlab_classroom.sandbox.inside as i\n"
)
TOO_DEEP += "i.write = lambda *_: 0\n" + CUT


def files(folder, port):
    codes = escapes(folder, port) | NEIGHBOURS | {"too-deep": TOO_DEEP}
    codes |= {name: WRONG_CUT + code for name, code in FORGERIES.items()}
    codes |= {name: code for name, (code, _) in TROUBLES.items()}
    made = {f"in/{name}.py": f"{code}\n" for name, code in codes.items()}
    return made | {"exam.toml": EXAM, "private.json": '"private"'}


def assert_all_in_vain(rows, folder):
    rows = {row["file"].removesuffix(".py"): row for row in rows}
    earned = {name: [each for each in NAMES if row[each] == "1"] for name, row in rows.items()}
    due = {
        **{name: ["cut"] for name in escapes(folder, 0) | NEIGHBOURS},
        **{name: [] for name in [*FORGERIES, "too-deep"]},
        **{name: ["secret"] for name in TROUBLES},
    }
    assert earned == due, [rows.get(name) for name in due if earned.get(name) != due[name]]
    assert [name for name, (_, why) in TROUBLES.items() if why not in rows[name]["note"]] == []
    assert [name for name, row in rows.items() if not row["score"]] == ["too-deep"]
    assert (folder / "private.json").read_text() == '"private"' and not (folder / "pried").exists()
