"""What a file is about, and what its name says beyond that."""

import re
from pathlib import PurePosixPath

from cardlab_classroom.handins.handin_file import CODE_ENDING, File
from cardlab_classroom.handins.spelling import words
from cardlab_tutor.exercises import Catalogue

# Words in the names of files and folders that do not tell one student from another.
_EVERYDAY = """
    all and answer answers assignment assignments attempt backup blank chapter class classes
    classroom code colab complete completed computing copy corrected course cs desktop
    documents done download downloads draft drive edited exam exercise exercises file files final
    finished first fixed folder for form grade hand handin handins helper helpers homework hw in
    inbox init ipynb jupyter lab last late latest lesson main mine my new notebook notebooks of
    old on original part period practice project py python question quiz redo resubmission
    resubmit resubmitted retry revised scratch script second section set sheet src starter
    students submission submissions submit submitted task term test tests the third time try unit
    untitled updated upload uploads util utils v venv version week work working worksheet
    worksheets year monday tuesday wednesday thursday friday
"""
_COPY_NUMBER = re.compile(r"(.*?)(?: ?\((\d{1,9})\))?", re.DOTALL)
_ADDED = re.compile(r"\(\d+\)|\d{4}-\d\d-\d\d|\d{8}T\d{6}Z|^([CK]opi[ae] (de|di|von|van) )+")
_POINTS_TO_A_WORKSHEET = re.compile(
    r"\]\(\.\./exercises/[\w-]+\.ipynb\)|this chapter['’]s worksheet\]? ?(\(|has )"
    r"|\*\*Practise:\*\* \[?the worksheet"
)
_HEADING = re.compile(r"^(?:# )?#{2,3} (.+)", re.MULTILINE)


def stem(name: str) -> tuple[str, int]:
    """A file's name without its ending or the " (2)" that a second download gets, and the 2."""
    ending = CODE_ENDING.search(name)
    bare = name[: ending.start()] + (ending[2] or "") if ending else PurePosixPath(name).stem
    match = _COPY_NUMBER.fullmatch(bare)
    return (match[1], int(match[2] or 0)) if match and match[1] else (bare, 0)


class Topics:
    def __init__(self, catalogue: Catalogue) -> None:
        self.sheets, self.exercises = catalogue.worksheets, catalogue.exercises
        titles = [f"{name} {sheet.title}" for name, sheet in catalogue.worksheets.items()]
        # A student may be called Ace or Jack, so only an exercise's whole name is set aside.
        self._everyday = set(words(" ".join([_EVERYDAY, *titles]))) - {"a", "go", "fair"}
        self._sections: dict[str, set[str]] = {}
        for exercise in catalogue.exercises.values():
            for section in (exercise.section, *(each.section for each in exercise.mistake)):
                page, _, anchor = section.partition("#")
                self._sections.setdefault(page, set()).add(" ".join(words(anchor)))

    def answered(self, file: File) -> set[str]:
        """The known exercises that a file sets out to answer."""
        exercises = self.exercises.keys()
        if sheet := self.sheets.get(file.worksheet):
            return {exercise.name for exercise in sheet.exercise}
        found = file.functions & exercises or file.names & exercises
        return {name for name in found if not self._is_a_helper(name, found)}

    def _is_a_helper(self, name: str, found: set[str]) -> bool:
        """Work for an old worksheet may have a helper whose name a newer one has since taken."""
        sheet = self.exercises[name].sheet
        is_newer = any(self.exercises[each].edition < sheet.first_edition for each in found)
        return is_newer and 2 * len(found & {e.name for e in sheet.exercise}) <= len(sheet.exercise)

    def is_namesake(self, file: File) -> bool:
        """Whether it is a teacher's worksheet whose name the book has since taken."""
        sheet = self.sheets.get(file.worksheet)
        if not sheet or sheet.first_edition == 1 or file.edition:
            return False
        ours = {exercise.name for exercise in sheet.exercise}
        return bool(file.checked - ours) or not file.names & ours

    def worksheets(self, file: File) -> set[str]:
        """The worksheets that a file is an attempt at."""
        if self.is_chapter(file) or self.is_namesake(file):
            return set()
        exercises, sheets = self.exercises, self.sheets
        if file.worksheet not in sheets:
            return {exercises[name].sheet.name for name in self.answered(file)}
        # A helper that shares its name with an exercise does not bring in a whole worksheet.
        return {file.worksheet} | {
            name
            for name, sheet in sheets.items()
            if 2 * len({e.name for e in sheet.as_of(1)} & file.functions - self.answered(file))
            > len(sheet.as_of(1))
        }

    def is_chapter(self, file: File) -> bool:
        """A chapter defines some of its worksheet's functions, so it would seem to earn marks."""
        ids = {cell.id for cell in file.cells}
        if file.worksheet or any(id.startswith("answer-") for id in ids):
            return False
        if "opening" in ids and any(f"after-{id}" in ids for id in ids):
            return True
        text = "\n".join(c.source for c in file.cells if c.kind != "code" or file.script)
        headings = {" ".join(words(heading[:100])) for heading in _HEADING.findall(text)}
        return bool(_POINTS_TO_A_WORKSHEET.search(text)) or any(
            len(headings & sections) >= 3 for sections in self._sections.values()
        )

    def label(self, name: str, worksheet: str = "") -> frozenset[str]:
        """The words in the name of a file or folder that might say whose it is."""
        name = name.removesuffix(".zip")
        if name in self.sheets or re.fullmatch(r"\d{1,2} ?[A-Za-z]", name):
            return frozenset()  # the second is a class, such as 9B
        if name in self.exercises:
            return frozenset()
        for sheet in filter(None, (worksheet, *self.sheets)):
            name = re.sub(rf"(?<![^\W_]){re.escape(sheet)}(?![^\W_])", " copy ", name)
        found = words(_ADDED.sub(" copy ", name))
        plain = [word for word in found if word not in self._everyday]
        # In "week 3" the number is the week's. In "s3", "3" or "hw 20417" it is somebody's.
        is_counting = len(plain) < len(found) and all(word.isdigit() for word in plain)
        return frozenset(word for word in plain if not is_counting or len(word) > 4)

    def is_as_given(self, file: File) -> bool:
        """Whether a file still has the name that everybody's starts with."""
        title = stem(file.path.name)[0]
        given = filter(None, ("Untitled", file.worksheet, *self.sheets))
        return any(name in title for name in given) and not self.label(title, file.worksheet)

    def is_full_name(self, name: str) -> bool:
        """Whether the name of a file or folder reads like a person's, and nothing else."""
        found = words(name.removesuffix(".zip"))
        is_plain = self.label(name) == set(found) and not any(map(str.isdigit, found))
        return is_plain and 2 <= len(found) <= 5 and (" " in name or not name.islower())
