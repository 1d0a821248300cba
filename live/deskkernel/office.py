"""Keeps the record of classes, and answers the page's requests about it."""

import json
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cardlab_classroom import roster
from cardlab_classroom.handins import download
from cardlab_classroom.handins.entries import MARKER_TEXT, REPORT_MARKER
from cardlab_classroom.marks import class_file, gathering, groups, merging, rubric, settling, term
from cardlab_classroom.marks.assignment import Assignment
from cardlab_classroom.marks.members import Decision, Member, fingerprint
from cardlab_classroom.marks.record import Record
from cardlab_classroom.marks.rubric import MOST_ITEMS, RubricItem
from cardlab_classroom.reports import ClassReport, Gradebook, returning
from cardlab_classroom.roster.columns import WhichColumns
from cardlab_classroom.rows import tidy
from cardlab_tutor.batch import Batch
from cardlab_tutor.exercises import parse
from cardlab_tutor.exercises.reading import as_table

from . import chosen, views
from .chosen import Chosen

_ELSEWHERE = "The term has later scores. Open the marks that they came from, under Saved class"
Files = dict[str, list[Chosen]]


@dataclass
class _Coming:
    """An assignment that goes into the record at `finish`, once its jobs have been run."""

    made: Assignment
    home: term.Term | None
    class_title: str = ""
    gradebook: partial[Gradebook] | None = None
    is_new: bool = False
    is_change: bool = True

    def __post_init__(self) -> None:
        self.jobs = self.made.jobs()
        self.batch = Batch([job for *_, job in self.jobs])


class DeskSession:
    """Each public method is a request. None changes the record unless it succeeds."""

    def __init__(self) -> None:
        self._record = Record()
        self._open = self._open_before = ""
        self._gradebooks: dict[str, partial[Gradebook]] = {}
        self._overwrite = False
        self._report: ClassReport | None = None
        self._coming: _Coming

    @property
    def group(self) -> Assignment:
        if not self._record.has(self._open):
            raise ValueError("No class is open. Choose the hand-ins, and press Mark.")
        return self._record.assignment(self._open)

    @property
    def report(self) -> ClassReport:
        if not self._report:
            if self.group.jobs():
                raise ValueError("Another tab has changed this class. Press Reopen beside it.")
            book = self._gradebooks.get(self._open)
            gradebook = book(self.group, overwrite=self._overwrite) if book else None
            self._report = ClassReport(self.group, gradebook)
        return self._report

    def begin(self, files: Files, mode: str, form: dict[str, Any]) -> Any:
        said: list[str] = []
        own = [parse(text, name) for name, text in form["sheets"]]
        only = [name.strip() for name in form["only"].split(",") if name.strip()]
        options = gathering.Options(own, only, [], form["title"], form["anyway"])
        for file in files["classList"]:
            content = file.small(roster.MOST_MEGABYTES)
            try:
                options.class_list = roster.read(file.path, content, said.append, form["columns"])
            except WhichColumns as question:
                return {"columns": question.lines}
        entries = chosen.entries(files["handins"], form["isFolder"]) if files["handins"] else None
        coming = download.opened(entries, form["source"], said.append) if entries else None
        is_new = mode == "mark" and bool(coming)
        if coming and is_new:
            made, home = self._record.gather(coming, options, form["classTitle"], said.append)
        else:
            made = gathering.extended(coming, options, self.group, said.append)
            home = self._record.term_of(made.id)
        gradebook = self._gradebook_for(made, files, form)
        return self._expect(_Coming(made, home, form["classTitle"], gradebook, is_new), said)

    def begin_from_room(self, files: Files, about: dict[str, Any], form: dict[str, Any]) -> Any:
        own = [parse(about["source"], about["worksheet"])] if about["source"] else []
        people = [roster.Person(**each) for each in about["people"]]
        # It is the teacher who said that a corrected worksheet is still the same assignment.
        options = gathering.Options(own, [about["worksheet"]], people, about["title"], anyway=True)
        coming = download.opened(chosen.entries(files["handins"], True), "the room", str)
        home = term.Term(id=about["class_id"], title=about["class_title"])
        made, home = self._record.from_room(coming, options, about["id"], home)
        return self._expect(_Coming(made, home, "", self._gradebook_for(made, files, form)), [])

    def _gradebook_for(
        self, made: Assignment, files: Files, form: dict[str, Any]
    ) -> partial[Gradebook] | None:
        # It may have been chosen before, and only the choices about it be new.
        gradebook = self._gradebooks.get(made.id)
        for file in files["gradebook"]:
            gradebook = partial(Gradebook, file.path, file.small(Gradebook.MOST_MEGABYTES))
        if gradebook:
            column = form["column"].strip() or gradebook.keywords.get("column")
            gradebook = partial(gradebook, column=column, scale=form["scale"])
            gradebook(made)  # to refuse it before any marking is done
        return gradebook

    def open_file(self, files: Files) -> Any:
        (file,) = files["saved"]
        said: list[str] = []
        coming = class_file.reopened(file.path, file.open(), said.append)
        if self._record.has(coming.id):
            said.append("It is merged with what was here: the later of each decision counts.")
        return self._expect(_Coming(*self._record.merged(coming)), said)

    def reopen(self, id: str) -> Any:
        made = self._record.assignment(id)
        return self._expect(_Coming(made, self._record.term_of(id), is_change=False), [])

    def _expect(self, coming: _Coming, said: list[str]) -> Any:
        self._coming = coming
        return {"jobs": len(coming.jobs), "said": list(map(views.when_done, said))}

    def orders(self, job: int) -> str:
        return self._coming.batch.request(job)

    def record_attempt(self, job: int, said: str, step: str, how: str) -> bool:
        return self._coming.batch.record_attempt(job, said, step, how)

    def finish(self) -> Any:
        coming, record = self._coming, self._record
        made, was_open = coming.made, record.has(self._open)
        for number, (member, key, _) in enumerate(coming.jobs):
            member.markings[key] = coming.batch.markings[number]
        if coming.is_new and (was_open or not made.exercises):
            _refuse_if_nobody_is_graded(made)
        # A late hand-in from somebody new, and Mark pressed in place of Add.
        is_slip = coming.is_new and was_open and not coming.home
        is_slip = is_slip and merging.is_same_work(self.group, made)
        changes = []
        record.begin_change()
        if coming.is_change or coming.jobs:
            changes = record.put(made, coming.home, coming.class_title)
        if coming.gradebook:
            self._gradebooks[made.id] = coming.gradebook
        self._overwrite = self._overwrite and made.id == self._open and not coming.gradebook
        self._open_before, self._open, self._report = self._open, made.id, None
        home = record.term_of(made.id)
        if home and (week := home.week(made.id)) and week.is_removed:
            record.move(made.id, is_removed=False)
        return {"changes": changes, "isSlip": is_slip, "isNewClass": not coming.home}

    def undo(self) -> None:
        self._record.undo()
        self._open, self._report = self._open_before, None

    def take_kept(self, files: Files) -> list[str]:
        """Each is named for its kind and id. Gives what is wrong with any that will not open."""
        faults, self._report = [], None
        for file in sorted(files["kept"], key=lambda each: not each.path.startswith("term")):
            kind, id = file.path.split(" ", 1)
            try:
                self._record.take_kept((kind, id), file.content())
            except ValueError as error:
                faults.append(str(error))
        return faults

    def unkept(self) -> list[tuple[str, str]]:
        """The files that have changed since the last time. An assignment goes before its term."""
        keys, self._record.unkept = sorted(self._record.unkept), set()
        return keys

    def kept_file(self, kind: str, id: str) -> bytes:
        """Empty if it has been undone."""
        return self._record.file((kind, id)) or b""

    def overview(self) -> Any:
        home = self._record.term_of(self._open)
        week = home and home.week(self._open)
        if not (home and week) or week.is_removed or not self._record.has(self._open):
            return None
        shown = views.overview(self.report, home.title, week.title)
        if later := self._record.elsewhere(self.group):
            shown["lists"] = {_ELSEWHERE: later} | shown["lists"]
        return shown | {"overwrites": self._overwrite}

    def _member(self, label: str) -> Member:
        for member, each in self.group.labels.items():
            if each == label:
                return member
        raise ValueError("The class has changed in another tab. Open this student again.")

    def student(self, label: str) -> Any:
        return views.student(self.report, self._member(label))

    def answers(self, exercise: str) -> Any:
        return views.answers_to(self.report, exercise)

    def nameless(self, exercise: str) -> Any:
        return self.report.nameless(exercise)

    def decide(
        self,
        labels: list[str],
        exercise: str,
        mark: str,
        comment: str,
        owner: str,
        items: list[str],
    ) -> str:
        """What is wrong with the mark, if anything. The comment is kept even so."""
        fault = ""
        for member in [*map(self._member, labels)]:
            row, known = self.group.as_found(member), member.decisions.get(exercise, Decision())
            try:
                made = settling.checked(row, exercise, mark, comment, owner)
            except ValueError as error:
                made, fault = settling.checked(row, exercise, "", comment, owner), str(error)
            made = replace(made, items=sorted(items), is_apart=known.is_apart)
            self.group.decide(member, exercise, made)
        self._decided()
        return fault

    def _decided(self) -> None:
        self._record.decided(self.group)
        self._report = None

    def set_apart(self, label: str, exercise: str, apart: bool) -> None:
        """One who is put back takes the group's decision."""
        member, rows = self._member(label), self.report.results.everyone
        others = [] if apart else groups.group_to_rejoin(rows, member, exercise)
        made = (others or [member])[0].decisions.get(exercise, Decision())
        if others and not settling.is_stale(rows[others[0]], exercise, made):
            made = replace(made, work=fingerprint(rows[member], exercise))
        self.group.decide(member, exercise, replace(made, is_apart=apart))
        self._decided()

    def put_in_rubric(self, exercise: str, id: str, text: str, points: str, removed: bool) -> str:
        """What is wrong with its points, if anything. Then it keeps those that it had."""
        group, fault = self.group, ""
        most = tidy(next(each.points for each in group.exercises if each.name == exercise))
        if (
            id not in group.rubric
            and len(rubric.for_exercise(group.rubric, exercise)) >= MOST_ITEMS
        ):
            raise ValueError(f"A rubric can have {MOST_ITEMS} items, so that one is not kept.")
        try:
            text, worth = rubric.read(text, points, most)
        except ValueError as error:
            worth, fault = group.rubric[id].points if id in group.rubric else None, str(error)
        group.put_in_rubric(id, RubricItem(exercise, text, worth, is_removed=removed))
        self._decided()
        return fault and f"{fault} That change is not counted."

    def people(self, files: Files, columns: list[str]) -> Any:
        (file,), said = files["saved"], list[str]()
        try:
            found = roster.read(file.path, file.small(roster.MOST_MEGABYTES), said.append, columns)
        except WhichColumns as question:
            return {"columns": question.lines}
        return {"students": [each.label for each in found], "said": said}

    def table(self, text: str) -> Any:
        """An exercise file, for its form. A date, or a number that JSON lacks, becomes text."""
        return json.loads(json.dumps(as_table(text), default=str), parse_constant=str)

    def edit(self, text: str, changes: list[tuple[list[str | int], Any]], picks: list[str]) -> str:
        from cardlab_tutor.exercises import editing  # which marking does without

        for path, value in changes:
            text = editing.edited(text, path, value)
        return editing.with_picks(text, picks)

    def overwrite(self, wanted: bool) -> None:
        self._overwrite, self._report = wanted, None

    def report_zip(self, address: str) -> bytes:
        files = self.report.files(address.strip() or None)
        return returning.zipped(files | {REPORT_MARKER: MARKER_TEXT})

    def feedback_for_a_room(self) -> Any:
        pages, waiting = self.report.feedback_for_a_room()
        return {"id": self._open, "pages": pages, "waiting": waiting}

    def classes(self) -> Any:
        return views.classes(self._record)

    def open_term(self, files: Files) -> list[str]:
        (file,) = files["saved"]
        coming = term.opened(file.path, file.small(term.MOST_MEGABYTES))
        self._record.begin_change()
        self._open_before = self._open
        return self._record.open_term(coming)

    def move(self, id: str, removed: bool) -> None:
        self._record.move(id, removed)

    def rename(self, id: str, title: str) -> None:
        self._record.rename(id, title)

    def term_csv(self, id: str) -> bytes:
        return self._record.terms[id].as_csv()


def _refuse_if_nobody_is_graded(made: Assignment) -> None:
    if (report := ClassReport(made)).is_empty and not any(row.reports for row in report.rows):
        why = report.rows[0].note if report.rows else ""
        raise ValueError(f"Nobody was graded, so nothing has changed. {why}")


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
