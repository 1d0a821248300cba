"""The files of one download, without its drafts and its other assignments."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from cardlab_classroom.handins import platforms
from cardlab_classroom.handins.entries import Entry, unpack
from cardlab_classroom.handins.handin_file import File, read
from cardlab_classroom.handins.spelling import squeezed
from cardlab_classroom.handins.which_work import Fit, Work

Say = Callable[[str], object]


@dataclass
class Download:
    source: str
    files: list[File]
    sent: dict[File, platforms.Upload]

    @property
    def handed_in(self) -> list[File]:
        return [file for file in self.files if not (file in self.sent and self.sent[file].is_draft)]

    @property
    def folders(self) -> dict[str, list[File]]:
        """Teams keeps every assignment in a student's folder. These are the files of each."""
        found = defaultdict(list)
        for file in self.handed_in:
            if file in self.sent and self.sent[file].assignment:
                found[self.sent[file].assignment].append(file)
        return dict(found)

    def narrowed(self, title: str, wanted: Work, say: Say) -> tuple[list[File], set[File]]:
        """The files for one assignment, and those of them that were handed in under another."""
        kept = self._folders_for(title, wanted)
        others = {file for name, held in self.folders.items() if name not in kept for file in held}
        present = {self.sent[file].name for name in kept for file in self.folders[name]}
        absent = {f: u for f, u in self.sent.items() if u.assignment and u.name not in present}
        strays = {file for file in absent if file in others and wanted.fit(file) is Fit.THIS}
        drafting = {u.name for u in absent.values() if u.is_draft and u.assignment in kept}
        if drafting:
            say(f"Not marked, as they have only a draft: {', '.join(sorted(drafting))}.")
        return [file for file in self.handed_in if file in strays or file not in others], strays

    def _folders_for(self, title: str, wanted: Work) -> list[str]:
        folders = self.folders
        if found := [name for name in folders if squeezed(name) == squeezed(title)]:
            return found
        if len(folders) < 2:
            return list(folders)
        answers = {}
        for name, files in folders.items():
            code = [wanted.answered(file) for file in files if file.cells]
            if 2 * sum(map(bool, code)) >= len(code):
                answers[name] = set().union(*code)
        answers = {name: found for name, found in answers.items() if found}
        if answers and sum(map(len, answers.values())) == len(set().union(*answers.values())):
            return list(answers)
        raise ValueError(
            f"{self.source} holds several assignments, and nothing says which to mark. "
            f"Give --assignment one of: {', '.join(map(repr, sorted(answers or folders)))}."
        )


def opened(entries: Iterable[Entry], source: str, say: Say) -> Download:
    listed, remarks = unpack(entries)
    for remark in remarks:
        say(remark)
    files = list(map(read, listed))
    download = Download(source, files, platforms.uploads(files))
    if not download.handed_in:
        drafts = " It holds only drafts: download the submitted files." if files else ""
        raise ValueError(f"There are no hand-ins in {source}.{drafts}")
    return download
