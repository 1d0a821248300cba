"""One class's work on one assignment.

Run its `jobs`, put each marking in its member's `markings`, and ask for the `results`.
"""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cardlab_classroom.handins.which_work import Work
from cardlab_classroom.handins.whose import Student
from cardlab_classroom.marks import borrowed_forms, owners, settling
from cardlab_classroom.marks.members import Decision, Member, labels
from cardlab_classroom.marks.plan import Plan
from cardlab_classroom.marks.rubric import Rubric, RubricItem
from cardlab_classroom.roster import Person
from cardlab_classroom.roster.matching import Listed, Matcher
from cardlab_classroom.rows import Row
from cardlab_tutor.exercises import Exercise
from cardlab_tutor.job import Job


def after(moment: float) -> float:
    """Now, even on a computer whose clock is behind the one that made the last change."""
    return max(time.time(), moment + 0.001)


def matcher_for(
    people: Sequence[Listed], students: Sequence[Student], work: Work
) -> Matcher[Listed]:
    matcher = Matcher(people, work.given_words)
    matcher.learn_from(students)
    return matcher


@dataclass(eq=False)
class Assignment:
    id: str
    """Stays the same through marking again."""
    title: str
    work: Work
    members: list[Member]
    absent: list[Member] = field(default_factory=list)
    """Those whom the teacher decided on, and who were left out when it was marked again."""
    class_list: list[Person] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)
    """Who is who, as the teacher said in other weeks."""
    changed: float = 0
    superseded: list[str] = field(default_factory=list)
    """Comments that gave way to a later one from another tab or another computer."""
    rubric: Rubric = field(default_factory=dict)

    @property
    def exercises(self) -> list[Exercise]:
        return self.work.exercises

    @property
    def students(self) -> list[Student]:
        return [each.student for each in self.members]

    @cached_property
    def labels(self) -> dict[Member, str]:
        return dict(zip(self.members, labels(self.members), strict=True))

    @cached_property
    def plans(self) -> dict[Member, Plan]:
        lacking = self.work.lacking([student.files for student in self.students])
        pairs = zip(self.members, lacking, strict=True)
        return {each: Plan(each.student, self.work, lacks) for each, lacks in pairs}

    def jobs(self) -> list[tuple[Member, str, Job]]:
        """Those that have still to be run, each with the key for its marking."""
        return [
            (member, key, job)
            for member, plan in self.plans.items()
            for key, job in zip(plan.keys, plan.jobs, strict=True)
            if key not in member.markings
        ]

    def as_found(self, member: Member) -> Row:
        """Their row before the teacher has a say."""
        plan = self.plans[member]
        return plan.row([member.markings[key] for key in plan.keys])

    def decide(self, member: Member, exercise: str, decision: Decision, when: float = 0) -> None:
        """An empty decision is kept too, so that an older file cannot bring back what it undid."""
        known = member.decisions.get(exercise, Decision())
        if decision != known and (decision or known or decision.is_apart != known.is_apart):
            member.decisions[exercise] = replace(decision, when=when or after(self.changed))
            self.changed = max(self.changed, member.decisions[exercise].when)

    def put_in_rubric(self, id: str, item: RubricItem) -> None:
        self.changed = after(self.changed)
        added = self.rubric[id].added if id in self.rubric else self.changed
        # A new table, since a copy of the assignment may share this one.
        self.rubric = self.rubric | {id: replace(item, added=added, changed=self.changed)}

    @property
    def decisions(self) -> int:
        return sum(bool(each) for member in self.members for each in member.decisions.values())

    def results(self) -> "Results":
        everyone = {member: self.as_found(member) for member in self.members}
        for member, row in everyone.items():
            settling.settle(row, member.decisions, self.rubric)
        rows = [row for row in everyone.values() if not row.is_left_out]
        matcher = matcher_for(self.class_list, self.students, self.work)
        owners.find(rows, matcher if self.class_list else None, self.spellings)
        borrowed_forms.note(rows, [person.label for person in self.class_list])
        remarks = [
            f"Left out, as you decided: {self.labels[member]}."
            for member, row in everyone.items()
            if row.is_left_out
        ]
        if absent := ", ".join(labels(self.absent)):
            remarks.append(
                f"Not among these hand-ins, though your decisions are kept for them: {absent}."
            )
        rows.sort(key=lambda row: row.name.casefold())
        return Results(everyone, rows, self._missing(rows), remarks + self.superseded)

    def _missing(self, rows: list[Row]) -> list["MissingStudent"]:
        present, perhaps = {name for row in rows for name in row.owners}, defaultdict(list)
        for row in rows:
            for name in row.candidates:
                perhaps[name].append(row.paths[-1])
        absent = [person.label for person in self.class_list if person.label not in present]
        return [MissingStudent(name, perhaps[name]) for name in absent]


@dataclass(frozen=True)
class MissingStudent:
    name: str
    perhaps: list[str]
    """Hand-ins that may turn out to be theirs."""

    def __str__(self) -> str:
        return self.name + "".join(f" (unless {each} is theirs)" for each in self.perhaps[:1])


@dataclass
class Results:
    everyone: dict[Member, Row]
    rows: list[Row]
    """Without those that the teacher has left out."""
    missing: list[MissingStudent]
    remarks: list[str]
