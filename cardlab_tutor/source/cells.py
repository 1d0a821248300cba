"""Cells, and the plain Python that is in them once Jupyter's extras are taken out."""

import ast
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
"""What Python raises when it cannot read some text as code."""

_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+).*")
_RUNS_ITS_CELL = ("time", "capture", "prun")
_PROMPT = re.compile(r">>>(?: |$)|In \[\d+\]: ?")
_CONTINUATION = re.compile(r"\.\.\.(?: |$)| *\.{3,}: ?")
_TIMED = re.compile(r"(\s*(?:\w[\w, ]*=\s*)?)%time\s+")
_COMMAND = re.compile(r"(\s*)(?:(?:\w[\w, ]*=\s*)?(?:%\w|!(?!=))|\?|[\w.*]+\?\??\s*$)")
_MOST_COMMANDS = 30

_EXPORTED_MAGIC = re.compile(r"(\s*(?:\w[\w, ]*=\s*)?)get_ipython\(\)\.(\w+)\((.*)\)\s*")
_COLAB_MAGIC = "# Commented out IPython magic to ensure Python compatibility."
CELL_MARK = re.compile(r"# ?(?:%%(?!\w)|In\[[\d ]*\]:|<codecell>)")
_DEFINES = re.compile(
    r"(?:\b(?:def|class)[ \t]+(\w+)[ \t]*[(:\[])|^(?:>>> )?(\w+)[ \t]*=(?!=)", re.MULTILINE
)


@dataclass(frozen=True)
class Cell:
    source: str
    kind: str = "code"
    """`"code"`, `"markdown"` or `"raw"`."""
    id: str = ""

    @property
    def is_python(self) -> bool:
        magic = _CELL_MAGIC.match(self.source)
        return self.kind == "code" and (not magic or magic[2] in _RUNS_ITS_CELL)


def defined_in(cells: Iterable[Cell]) -> set[str]:
    """The names that the cells seem to define or assign, whether or not they are valid Python."""
    return {first or second for cell in cells for first, second in _DEFINES.findall(cell.source)}


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, "<cell>")


def as_python(text: str) -> str:
    """What Jupyter would run, line for line: no pasted prompts, overall indent or `%` commands."""
    if _error_line(text) is None or not Cell(text).is_python:
        return text
    lines = _CELL_MAGIC.sub(r"\1", text).split("\n")
    first = next((line for line in lines if line.strip()[:1] not in "#"), "")
    indent = first[: len(first) - len(first.lstrip(" \t"))]
    lines = _without_prompts([line.removeprefix(indent) for line in lines])
    return without_commands("\n".join(lines))


def _without_prompts(lines: list[str]) -> list[str]:
    prompt = None
    for number, line in enumerate(lines):
        if prompt := _PROMPT.match(line) or (prompt and _CONTINUATION.match(line)):
            lines[number] = line[prompt.end() :]
    return lines


def without_commands(text: str) -> str:
    """Only a line that Python refuses is a command: `% 2` may be the rest of a sum."""
    for _ in range(_MOST_COMMANDS):
        number, lines = _error_line(text), text.split("\n")
        if not number or number > len(lines):
            break
        line = lines[number - 1]
        if timed := _TIMED.match(line):
            lines[number - 1] = timed[1] + line[timed.end() :]
        elif command := _COMMAND.match(line):
            lines[number - 1] = command[1] + "pass"
        else:
            break
        text = "\n".join(lines)
    return text


def _error_line(text: str) -> int | None:
    try:
        parse(text)
    except UNREADABLE as error:
        return getattr(error, "lineno", None) or 0
    return None


def cells_of_script(text: str) -> list[Cell]:
    """A `.py` file as cells. One that was exported from a notebook gets its cells back."""
    cells: list[list[str]] = [[]]
    quotes = ""  # the triple quotes that are open
    commented = False  # whether Colab has put a # before each line of this cell
    lines = text.split("\n")
    for before, line in zip(["", *lines], lines, strict=False):
        if before == _COLAB_MAGIC and line.startswith("# %%"):
            commented = True
            cells.append([])
        elif commented and not line.startswith("#"):
            commented = False
            cells.append([])
        if commented:
            cells[-1].append(line[2:])
            continue
        if not quotes:
            line = _unexported(line)
            if _CELL_MAGIC.match(line):
                cells += [[line], []]
                continue
            if CELL_MARK.match(line) or (line.startswith('"""') and not before):
                cells.append([])
        cells[-1].append(line)
        if not quotes and re.fullmatch(r"""check\(["']?\w+["']?\)\s*""", line):
            cells.append([])
        for found in re.findall("\"\"\"|'''", line):
            quotes = "" if found == quotes else quotes or found
    return [Cell("\n".join(cell)) for cell in cells if any(cell)]


def _unexported(line: str) -> str:
    """The `%` or `!` command that Jupyter exported as a call, or else the line as it is."""
    call = _EXPORTED_MAGIC.fullmatch(line)
    try:
        match call and (call[1], call[2], *ast.literal_eval(f"[{call[3]}]")):
            case ("", "run_cell_magic", str(name), str(options), str(cell)):
                return f"%%{name} {options}\n{cell}"
            case (start, "run_line_magic", str(name), str(rest)):
                return f"{start}%{name} {rest}"
            case (start, "system" | "getoutput", str(command)):
                return f"{start}!{command}"
    except (*UNREADABLE, TypeError):
        pass
    return line
