"""Answers that are the same in an unusual way. It says nothing about why they are."""

import builtins
import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from cardlab_classroom.handins.spelling import printable, words
from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.errors.words import with_and
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.exercises.finding_programs import first_line

_CAUTION = (
    "Students who work together, or who learn from the same example, write alike. This says only "
    "that the text is the same. It changes no mark, and is on no student's page."
)
# Below these, the same text is what anyone might write.
_RARE_RUNS = {"failed": 15, "passed": 25}
_WORDS_IN_A_COMMENT = 6
_WORDS_IN_PROSE = 15
_RUN = 4
_TOKEN = re.compile(r"""#.*|\"\"\"(?s:.*?)\"\"\"|"[^"\n]*"|'[^'\n]*'|\.?\w+|\S""")
_FIXED = {*keyword.kwlist, *dir(builtins)}

Shape = tuple[str, ...]
Likenesses = Iterator[tuple[list[Row], str]]
"""Those who share something, and what it is."""


def among(rows: Sequence[Row], exercises: Sequence[Exercise]) -> list[str]:
    """A sentence for each likeness, and a caution if there are any."""
    said = []
    for exercise in (each for each in exercises if each.kind not in ("predict", "choice")):
        answers = {row: text for row in rows if (text := row.answers.get(exercise.name))}
        if any(row.status(exercise.name) == WRITTEN for row in answers):
            found = [*_same_prose(answers, exercise)]
        else:
            found = [*_same_code(answers, exercise), *_same_comments(answers, exercise)]
        # What many share came from the board, or is the natural thing to write.
        most = max(3, len(answers) // 8)
        named: list[set[Row]] = []
        for group, what in found:
            if 1 < len(group) <= most and not any(set(group) <= each for each in named):
                named.append(set(group))
                who = with_and([row.name for row in group])
                said.append(printable(f"{who} have, in {exercise.name}, {what}"))
    return [*said, _CAUTION] if said else []


def _same_prose(answers: dict[Row, str], exercise: Exercise) -> Likenesses:
    given, writers = _given_words(exercise, answers), defaultdict(list)
    for row, text in answers.items():
        if len(said := words(text)) >= _WORDS_IN_PROSE and " ".join(said) not in given:
            writers[tuple(said)].append(row)
    return ((group, "the same words.") for group in writers.values())


def _same_code(answers: dict[Row, str], exercise: Exercise) -> Likenesses:
    writers: dict[Shape, list[Row]] = defaultdict(list)
    for row, text in answers.items():
        writers[_shape(text)].append(row)
    known = [exercise.starter, exercise.answer, *exercise.also_right]
    known += [mistake.code for mistake in exercise.mistake]
    expected = {run for text in known for run in _runs(_shape(text))}
    uses = Counter(run for shape in writers for run in _runs(shape) - expected)
    for shape, group in writers.items():
        rare = sum(uses[run] == 1 for run in _runs(shape))
        status = group[0].status(exercise.name)
        if status in _RARE_RUNS and rare >= _RARE_RUNS[status]:
            kind = "wrong code" if status == "failed" else "code"
            yield group, f"the same unusual {kind}, but for names and layout."


def _same_comments(answers: dict[Row, str], exercise: Exercise) -> Likenesses:
    given, commenters = _given_words(exercise, answers), defaultdict(list)
    for row, text in answers.items():
        for said, comment in _comments(text).items():
            if said not in given:
                commenters[said].append((row, comment))
    for pairs in commenters.values():
        yield [row for row, _ in pairs], f"the same comment: “{pairs[0][1][:200]}”"


def _given_words(exercise: Exercise, rows: Iterable[Row]) -> str:
    """Whatever was in a cell before anybody typed there, in any of their forms."""
    starters = {row.forms.get(exercise.name, exercise).starter for row in rows}
    return " ".join(words("\n".join([exercise.sheet.text, first_line(exercise.name), *starters])))


def _comments(text: str) -> dict[str, str]:
    found = (token.strip("# ") for token in _TOKEN.findall(text) if token.startswith("#"))
    # Code that has been commented out is mostly the worksheet's, or a print.
    prose = (each for each in found if not re.search(r"\w[(\[]|=", each))
    return {" ".join(words(c)): c for c in prose if len(words(c)) >= _WORDS_IN_A_COMMENT}


def _shape(text: str) -> Shape:
    """Its tokens, with each of the writer's own names as a number."""
    names: dict[str, str] = {}
    return tuple(
        names.setdefault(token, f"${len(names)}")
        if token.isidentifier() and token not in _FIXED
        else token
        for token in _TOKEN.findall(text)
        if not token.startswith(("#", '"""'))
    )


def _runs(shape: Iterable[str]) -> set[Shape]:
    plain = ["$" if token.startswith("$") else token for token in shape]
    return {tuple(plain[start : start + _RUN]) for start in range(len(plain) - _RUN + 1)}
