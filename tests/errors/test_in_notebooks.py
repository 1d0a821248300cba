import nbformat
import pytest
from nbclient import NotebookClient

from live.pagekernel import tracebacks


def run_in_page(*cells):
    names = {}
    with pytest.raises(BaseException) as caught:
        for run, (cell_id, source) in enumerate(cells):
            exec(compile(source, tracebacks.register(cell_id, run, source), "exec"), names)
    return caught.value


@pytest.mark.parametrize(
    ("source", "line", "words", "last"),
    [
        ("x = []\nx[0]", 2, "`x` is empty", "IndexError: list index out of range"),
        ("x = 1\nif x\n  pass", 2, "colon", "SyntaxError: expected ':'"),
        ("%%writefile a.py", 1, "belong to Jupyter", "SyntaxError: invalid syntax"),
        ("import randon", 1, "`random`?", "ModuleNotFoundError: No module named 'randon'"),
        ("import zzz", 1, "and ipywidgets", "ModuleNotFoundError: No module named 'zzz'"),
        ("raise SystemExit", 1, "still running", "SystemExit"),
    ],
)
def test_the_page_gets_advice_apart_from_pythons_own_words(source, line, words, last):
    error = run_in_page(("a", source))
    advice = tracebacks.advise(error, "a")
    assert advice.line == line and words in advice.explanation
    assert tracebacks.describe(error, "a").splitlines()[-1] == last


@pytest.mark.parametrize("earlier", ["a", "b"])
def test_the_line_at_fault_is_in_the_cell_as_it_now_reads(earlier):
    error = run_in_page((earlier, "def f():\n  x = 0\n  1 / x"), ("b", "\nf()"))
    assert tracebacks.advise(error, "b").line == 2


@pytest.mark.slow
def test_jupyter_explains_errors_once_it_is_asked_to():
    sources = ["[][0]", "import cardlab.practice.explaining", "x = '<b>'\nx - 1", "if x\n  pass"]
    cells = [nbformat.v4.new_code_cell(source) for source in [*sources, "raise ValueError"]]
    client = NotebookClient(nbformat.v4.new_notebook(cells=cells), timeout=60, allow_errors=True)
    unasked, asking, value, syntax, plain = (cell.outputs for cell in client.execute().cells)
    assert len(unasked) == len(plain) == 1 and not asking
    assert [output.output_type for output in value + syntax] == ["error", "display_data"] * 2
    assert "<code>&#x27;&lt;b&gt;&#x27;</code>" in value[1].data["text/html"]
    assert "must end with a colon" in syntax[1].data["text/plain"]
