"""Takes the class's names out of code, so that it can be put on a wall."""

import builtins
import keyword
import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from cardlab_classroom.handins.handin_file import stem
from cardlab_classroom.handins.spelling import is_made_of, squeezed, words
from cardlab_classroom.handins.which_work import Work
from cardlab_classroom.rows import Row

HIDDEN = "NAME"
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+")
_SIGNED = re.compile(r"(?im)(student_name *= *|# *(?:(?:my |full )?name|author|student) *[:=] *).+")
# A letter may have marks on it.
_LETTERS_OR_DIGITS = re.compile(r"\d+|(?:[A-Za-z]|[^\x00-\xbf\u2000-\u206f])+")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_WORDS_OR_CODE = re.compile(
    r"""(#.*|\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)'''|"[^"\n]*"|'[^'\n]*')|[^#"']+|["']"""
)


def names_in(rows: Sequence[Row], work: Work) -> list[str]:
    """Whatever may say who these students are."""
    known: list[str] = []
    for row in rows:
        student = row.student
        known += [*row.owners, *student.signatures, student.id]
        titles = [*student.uploader, student.folder.name if student.folder else ""]
        titles += [stem(file.path.name)[0] for file in student.files if file.cells]
        known += [word for word in words(" ".join(titles)) if word not in work.given_words]
    return known


class Scrubber:
    def __init__(self, known: Sequence[str], given: list[str]) -> None:
        """`known` are names and ids, and `given` is code that everybody has."""
        found = {word for name in known for word in words(name.partition("@")[0])}
        self._names = {word for word in found if len(word) > (3 if word.isdigit() else 1)}
        self._long = {word for word in self._names if len(word) > 2}
        # Hiding every max would spoil the code, and tell the class that it is somebody's name.
        python = [*keyword.kwlist, *dir(builtins), *dir(list), *dir(str), *dir(dict)]
        self._code = set(re.findall(r"[^\W_]+", " ".join(given + python)))
        self._hidden = cache(self._run)  # a class writes the same few words again and again

    def scrub(self, text: str) -> str:
        text = _SIGNED.sub(rf"\1{HIDDEN}", _ADDRESS.sub(HIDDEN, unicodedata.normalize("NFC", text)))
        return _WORDS_OR_CODE.sub(lambda part: self._part(part[0], bool(part[1])), text)

    def _part(self, text: str, is_prose: bool) -> str:
        return _LETTERS_OR_DIGITS.sub(lambda run: self._hidden(run[0], is_prose), text)

    def _run(self, run: str, is_prose: bool) -> str:
        is_code = run in self._code and not (is_prose and run.lower() in ("max", "min"))
        if is_code or run == HIDDEN:
            return run
        plain = squeezed(run)
        if plain in self._names or (5 < len(plain) < 40 and is_made_of(plain, self._long)):
            return HIDDEN
        if not run.isascii():  # some scripts put no space around a name
            return HIDDEN if any(n in plain for n in self._names if not n.isascii()) else run
        pieces = _PIECE.findall(run)
        return "".join(self._run(each, is_prose) for each in pieces) if len(pieces) > 1 else run
