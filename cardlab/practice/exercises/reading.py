"""Reads an exercise file, and names its slips. The teachers' guide describes the format."""

import keyword
import re
import textwrap
import tomllib
from collections import Counter
from dataclasses import MISSING, fields
from typing import Any, TypeVar, get_origin

from cardlab._arguments import one_of, suggestion
from cardlab.practice.exercises.definitions import FORMAT, Exercise, Mistake, Worksheet

NO_BREAK_SPACE = (
    "There is a no-break space, which looks like a space and often comes with pasted text. "
    "Delete the spaces there, and type them again."
)
BACKSLASH = (
    "Between double quotes, TOML takes a backslash for itself, and makes \\n a new line. "
    "Put code that has a backslash between ''' and '''."
)
_Record = TypeVar("_Record")


def parse(text: str, name: str) -> Worksheet:
    """The worksheet in a TOML file. A `ValueError` says what is wrong with it, and where."""
    table = _table(text)
    if table.get("format", FORMAT) != FORMAT:
        raise ValueError(f"it has format {table['format']!r}, and this cardlab reads {FORMAT}.")
    sheet = _record(Worksheet, {"name": name} | table)
    if not re.fullmatch(r"\w[\w .-]*", sheet.name):
        raise ValueError(f"{sheet.name!r} cannot name a worksheet: use letters, digits and dashes.")
    sheet.title = sheet.title or sheet.name
    sheet.exercise = [_exercise(each, i) for i, each in enumerate(table["exercise"], start=1)]
    ((commonest, count),) = Counter(exercise.name for exercise in sheet.exercise).most_common(1)
    if count > 1:
        raise ValueError(f"two exercises are called {commonest}.")
    sheet.text = text
    for exercise in sheet.exercise:
        exercise.sheet = sheet
    return sheet


def _table(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply to be read.") from None
    except ValueError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        tips = [
            "Use straight quotes, not curly ones." * bool(re.search("= *[“”‘’]", text)),
            NO_BREAK_SPACE * ("\xa0" in line),
            BACKSLASH * bool(re.search("escape|hex value", str(error), re.IGNORECASE)),
        ]
        raise ValueError(
            " ".join([f"it is not valid TOML: {error}.", *filter(None, tips)])
        ) from None


def _exercise(table: Any, number: int) -> Exercise:
    try:
        exercise = _record(Exercise, table)
        exercise.mistake = [_record(Mistake, each) for each in table.get("mistake", [])]
        _complete(exercise)
    except ValueError as error:
        name = table.get("name", number) if isinstance(table, dict) else number
        raise ValueError(f"in exercise {name}, {error}") from None
    return exercise


def _record(kind: type[_Record], table: Any) -> _Record:
    known = {each.name: each for each in fields(kind) if each.init}  # type: ignore[arg-type]
    if not isinstance(table, dict):
        raise ValueError(f"each {kind.__name__.lower()} needs a [[heading]] of its own.")
    for key, value in table.items():
        if key not in known:
            raise ValueError(f"there is no setting {key!r}.{suggestion(key, known)}")
        declared: Any = known[key].type
        texts = declared == list[str]
        if not isinstance(value, get_origin(declared) or declared) or (
            texts and not all(isinstance(item, str) for item in value)
        ):
            forms = {str: "text in quotes", bool: "true or false", int: "a number"}
            form = 'a list of texts, as in ["…", "…"]' if texts else forms.get(declared)
            raise ValueError(f"{key} must be {form or 'a heading with [[double brackets]]'}.")
    for key, each in known.items():
        if each.default is MISSING and each.default_factory is MISSING and not table.get(key):
            raise ValueError(f"{key} is missing.")
    tidy = {key: _tidy(value) for key, value in table.items()}
    return kind(**tidy)


def _tidy(value: Any) -> Any:
    if isinstance(value, str):
        return textwrap.dedent(value).strip()
    return value


def _complete(exercise: Exercise) -> None:
    """Fill in what the file may leave out."""
    name = exercise.name
    if not name.isidentifier() or keyword.iskeyword(name):
        raise ValueError("name must be the name of the function, such as highest_card.")
    one_of("kind", exercise.kind, ["write", "mend", "predict"])
    one_of("compare", exercise.compare, ["exact", "any-order", "shuffle", "shuffled-copy"])
    if exercise.arguments:
        one_of("arguments", exercise.arguments, ["like-answer", "unchanged", "any"])
    defines = re.compile(rf"^def {name}\(.*?\)[^\n:]*:", re.MULTILINE | re.DOTALL)
    if not (heading := defines.search(exercise.answer)):
        tip = f" {NO_BREAK_SPACE}" * ("def\xa0" in exercise.answer)
        raise ValueError(f"answer must define the function, starting 'def {name}('.{tip}")

    def whole(code: str) -> str:
        code = _tidy(code)
        return code if defines.search(code) else f"{heading[0]}\n{textwrap.indent(code, '    ')}"

    predicts = exercise.kind == "predict"
    exercise.title = exercise.title or name
    exercise.starter = whole(exercise.starter or ("return ..." if predicts else "..."))
    exercise.also_right = [whole(code) for code in exercise.also_right]
    exercise.scripts = [_tidy(script) for script in exercise.scripts]
    if not (exercise.cases or exercise.more_cases or exercise.scripts or exercise.shuffles):
        if not heading[0].endswith("():"):
            raise ValueError('cases is missing. Give some arguments, as in cases = ["2", "14"].')
        exercise.cases = [""]
    for mistake in exercise.mistake:
        mistake.section = mistake.section or exercise.section
        if mistake.change:
            if len(mistake.change) != 2 or mistake.change[0] not in exercise.answer:
                raise ValueError(f"change in {mistake.id} must be [text in the answer, new text].")
            mistake.code = exercise.answer.replace(mistake.change[0], mistake.change[1], 1)
        elif mistake.code:
            mistake.code = whole(mistake.code)
        elif not mistake.when:
            raise ValueError(f"the mistake {mistake.id} needs code, change or when.")
