"""Answers that are the same in an unusual way. It says nothing about why they are."""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from cardlab_classroom.handins.spelling import printable, words
from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.errors.words import with_and
from cardlab_tutor.exercises import Exercise

HEADING = "Alike in an unusual way"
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


@dataclass(frozen=True)
class Likeness:
    rows: list[Row]
    exercise: str
    what: str

    def __str__(self) -> str:
        names = [row.name for row in self.rows]
        return printable(f"{with_and(names)} have, in {self.exercise}, {self.what}")


def in_words(found: Sequence[Likeness]) -> list[str]:
    return [*map(str, found), _CAUTION] if found else []


def among(rows: Sequence[Row], exercises: Sequence[Exercise]) -> list[Likeness]:
    found: list[Likeness] = []
    for exercise in (each for each in exercises if each.kind not in ("predict", "choice")):
        name = exercise.name
        answers = {row: row.answers[name] for row in rows if row.answers.get(name)}
        statuses = {row: row.reports[name].status for row in answers}
        # What many share came from the board, or is the natural thing to write.
        most = max(3, len(answers) // 8)
        same = _same_prose if WRITTEN in statuses.values() else _same_code
        for group, what in same(answers, statuses, exercise):
            is_new = not any(e.exercise == name and set(group) <= set(e.rows) for e in found)
            if 1 < len(group) <= most and is_new:
                found.append(Likeness(group, name, what))
    return found


def _same_prose(
    answers: dict[Row, str], statuses: dict[Row, str], exercise: Exercise
) -> Iterator[tuple[list[Row], str]]:
    given, writers = _given_words(exercise), defaultdict(list)
    for row, text in answers.items():
        if len(said := words(text)) >= _WORDS_IN_PROSE and " ".join(said) not in given:
            writers[tuple(said)].append(row)
    return ((group, "the same words.") for group in writers.values())


def _same_code(
    answers: dict[Row, str], statuses: dict[Row, str], exercise: Exercise
) -> Iterator[tuple[list[Row], str]]:
    writers: dict[Shape, list[Row]] = defaultdict(list)
    for row, text in answers.items():
        writers[_shape(text)].append(row)
    known = [exercise.starter, exercise.answer, *exercise.also_right]
    known += [mistake.code for mistake in exercise.mistake]
    expected = {run for text in known for run in _runs(_shape(text))}
    users = defaultdict(set)
    for shape in writers:
        for run in _runs(shape) - expected:
            users[run].add(shape)
    for shape, group in writers.items():
        rare = sum(len(users.get(run, ())) == 1 for run in _runs(shape))
        status = statuses[group[0]]
        if status in _RARE_RUNS and rare >= _RARE_RUNS[status]:
            kind = "wrong code" if status == "failed" else "code"
            yield (
                group,
                f"the same unusual {kind}, but for names and layout.",
            )

    given, commenters = _given_words(exercise), defaultdict(list)
    for row, text in answers.items():
        for said, comment in _comments(text).items():
            if said not in given:
                commenters[said].append((row, comment))
    for pairs in commenters.values():
        yield [row for row, _ in pairs], f"the same comment: “{pairs[0][1][:200]}”"


def _given_words(exercise: Exercise) -> str:
    return " ".join(words(exercise.sheet.text))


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
