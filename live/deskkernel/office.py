"""Keeps the open class and the term, and answers the page's requests about them."""

import io
import json
import time
import zipfile
from functools import partial
from typing import Any

from cardlab_classroom import roster
from cardlab_classroom.handins.entries import MARKER_TEXT, REPORT_MARKER
from cardlab_classroom.marks import class_file, gathering, settling, term
from cardlab_classroom.marks.marked import Class
from cardlab_classroom.marks.members import Member
from cardlab_classroom.reports import ClassReport, Gradebook
from cardlab_tutor.batch import Batch
from cardlab_tutor.exercises import parse
from cardlab_tutor.job import Job

from . import chosen, views
from .chosen import Chosen


class DeskSession:
    """Each public method is a request. None changes the open class unless it succeeds."""

    def __init__(self) -> None:
        self._group: Class | None = None
        self._replaced: Class | None = None
        self._gradebook: partial[Gradebook] | None = None
        self._overwrite = False
        self._report: ClassReport | None = None
        self._coming: tuple[Class, partial[Gradebook] | None, bool] | None = None
        self._jobs: list[tuple[Member, str, Job]] = []
        self._batch = Batch([])
        self._term = term.Term()

    @property
    def group(self) -> Class:
        if not self._group:
            raise ValueError("No class is open. Choose the hand-ins, and press Mark.")
        return self._group

    @property
    def report(self) -> ClassReport:
        if not self._report:
            gradebook = self._gradebook(overwrite=self._overwrite) if self._gradebook else None
            self._report = ClassReport(self.group, gradebook)
        return self._report

    def begin(self, files: dict[str, list[Chosen]], mode: str, form: dict[str, Any]) -> Any:
        """Gather a class. It becomes the open one at `finish`, once its jobs have been run."""
        said: list[str] = []
        own = [parse(text, name) for name, text in form["sheets"]]
        only = [name.strip() for name in form["only"].split(",") if name.strip()]
        options = gathering.Options(own, only)
        for file in files["classList"]:
            options.class_list = roster.read(
                file.path, file.small(roster.MOST_MEGABYTES), said.append
            )
        found = chosen.entries(files["handins"], form["isFolder"]) if files["handins"] else None
        if mode == "mark" and found is not None:
            group = gathering.afresh(found, form["source"], options, self._group, said.append)
        else:
            earlier = (mode == "add-instead" and self._replaced) or self.group
            group = gathering.extended(found, form["source"], options, earlier, said.append)
        gradebook = None
        for file in files["gradebook"]:
            about = (file.path, file.small(Gradebook.MOST_MEGABYTES), group.exercises)
            choices = {"column": form["column"].strip() or None, "scale": form["scale"]}
            gradebook = partial(Gradebook, *about, group.catalogue, **choices)
            gradebook()  # to refuse it before any marking is done
        return self._expect(group, gradebook, mode == "mark" and found is not None, said)

    def reopen(self, files: dict[str, list[Chosen]]) -> Any:
        (file,) = files["saved"]
        said: list[str] = []
        group = class_file.reopened(file.path, file.open(), said.append)
        return self._expect(group, None, False, said)

    def _expect(
        self, group: Class, gradebook: partial[Gradebook] | None, is_new: bool, said: list[str]
    ) -> Any:
        self._coming = group, gradebook, is_new
        self._jobs = group.jobs()
        self._batch = Batch([job for *_, job in self._jobs])
        return {"jobs": len(self._jobs), "said": list(map(views.for_the_desk, said))}

    def orders(self, job: int) -> str:
        return self._batch.request(job)

    def record_attempt(self, job: int, said: str, step: str, how: str) -> bool:
        return self._batch.record_attempt(job, said, step, how)

    def finish(self) -> Any:
        assert self._coming
        (group, gradebook, is_new), earlier = self._coming, self._group
        for number, (member, key, _) in enumerate(self._jobs):
            member.markings[key] = self._batch.markings[number]
        self._coming, self._jobs, self._batch = None, [], Batch([])
        report = ClassReport(group, gradebook() if gradebook else None)
        if earlier and is_new and report.is_empty:
            why = views.for_the_desk(report.rows[0].note) if report.rows else ""
            raise ValueError(f"Nobody was graded, so the open class is kept as it was. {why}")
        self._group, self._gradebook, self._report = group, gradebook, report
        self._overwrite = False
        # A late hand-in, and Mark pressed in place of Add.
        is_slip = is_new and earlier and len(group.members) < len(earlier.members)
        self._replaced = earlier if is_slip and earlier and earlier.title == group.title else None
        return {"replaced": len(self._replaced.members) if self._replaced else 0}

    def recall(self, files: dict[str, list[Chosen]]) -> list[str]:
        """Bring back the decisions that the browser kept about these same hand-ins."""
        said: list[str] = []
        (file,) = files["saved"]
        gathering.carry_over(class_file.opened(file.path, file.content()), self.group, said.append)
        self._report = None
        return said

    def close(self) -> None:
        DeskSession.__init__(self)

    def overview(self) -> Any:
        if any(week.class_id == self.group.id for week in self._term.weeks):
            self._term.record(self._term.title_for(self.group), self.group, self.report.results)
        return views.overview(self.group, self.report)

    def student(self, number: int) -> Any:
        return views.student(self.report, number)

    def answers(self, exercise: str) -> Any:
        return views.answers_to(self.group, self.report, exercise)

    def nameless(self, exercise: str) -> Any:
        return views.nameless(self.report, exercise)

    def decide(self, number: int, exercise: str, mark: str, comment: str, owner: str) -> str:
        """What is wrong with the mark, if anything. The comment is kept even so."""
        member, fault = self.group.members[number], ""
        row = self.group.as_found(member)
        try:
            decision = settling.checked(row, exercise, mark, comment, owner)
        except ValueError as error:
            decision, fault = settling.checked(row, exercise, "", comment, owner), str(error)
        self.group.decide(member, exercise, decision)
        self._report = self._replaced = None
        return fault

    def overwrite(self, wanted: bool) -> None:
        self._overwrite, self._report = wanted, None

    def class_file(self) -> bytes:
        return class_file.saved(self.group)

    def report_zip(self, address: str) -> bytes:
        files = self.report.files(address.strip() or None) | {REPORT_MARKER: MARKER_TEXT}
        with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
            for name, content in files.items():
                entry = zipfile.ZipInfo(name, time.localtime()[:6])
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        return stream.getvalue()

    def term_open(self, files: dict[str, list[Chosen]]) -> None:
        (file,) = files["saved"]
        self._term = term.opened(file.path, file.small(term.MOST_MEGABYTES))

    def term_add(self, title: str) -> None:
        title = title.strip() or self._term.title_for(self.group)
        self._term.record(title, self.group, self.report.results)

    def term_remove(self, title: str) -> None:
        self._term.remove(title)

    def term_table(self) -> Any:
        header, lines = self._term.table()
        return {
            "weeks": [each.title for each in self._term.weeks],
            "header": header,
            "lines": lines,
        }

    def term_file(self) -> bytes:
        return term.saved(self._term)

    def term_csv(self) -> bytes:
        return self._term.as_csv()


_session = DeskSession()


def run(request: str, host: Any) -> str | bytes:
    """A file's bytes; or JSON, with a `result` or else the `refusal` to show."""
    fields = json.loads(request)
    if "files" in fields:
        fields["files"] = {
            role: [Chosen(path, size, when, partial(host.read, n)) for n, path, size, when in files]
            for role, files in fields["files"].items()
        }
    try:
        result = getattr(_session, fields.pop("type"))(**fields)
    except ValueError as error:
        return json.dumps({"refusal": views.for_the_desk(str(error))})
    except MemoryError:
        return json.dumps({"refusal": "That is too much for a browser. Mark it in parts."})
    return result if isinstance(result, bytes) else json.dumps({"result": result})
