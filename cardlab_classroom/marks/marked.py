"""A class: run its `jobs`, put each marking in its member's `markings`, and ask for the `rows`."""

from dataclasses import dataclass, field
from functools import cached_property

from cardlab_classroom.handins.editions import set_for
from cardlab_classroom.handins.topics import Topics
from cardlab_classroom.marks import settling
from cardlab_classroom.marks.members import Decision, Member, labels
from cardlab_classroom.marks.plan import Plan
from cardlab_classroom.roster import Listed, matching
from cardlab_classroom.rows import Row
from cardlab_tutor.exercises import Catalogue, Exercise, Worksheet
from cardlab_tutor.job import Job


@dataclass(eq=False)
class Class:
    id: str
    """Stays the same through marking again, and tells this class from another in a term."""
    title: str
    own: list[Worksheet]
    exercises: list[Exercise]
    members: list[Member]
    absent: list[Member] = field(default_factory=list)
    """Those whom the teacher decided on, and who were left out when it was marked again."""
    class_list: list[Listed] = field(default_factory=list)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.own)

    @cached_property
    def topics(self) -> Topics:
        return Topics(self.catalogue)

    @cached_property
    def labels(self) -> dict[Member, str]:
        return dict(zip(self.members, labels(self.members), strict=True))

    @cached_property
    def plans(self) -> dict[Member, Plan]:
        sets = set_for([each.student for each in self.members], self.exercises)
        return {
            each: Plan(each.student, own, self.topics, [e for e in self.exercises if e not in own])
            for each, own in zip(self.members, sets, strict=True)
        }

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

    def decide(self, member: Member, exercise: str, decision: Decision) -> None:
        if decision:
            member.decisions[exercise] = decision
        else:
            member.decisions.pop(exercise, None)

    @property
    def decisions(self) -> set[tuple[str, str, Decision]]:
        """All of them, each with its student's name and its exercise."""
        everyone = self.members + self.absent
        return {(m.student.name, *each) for m in everyone for each in m.decisions.items()}

    def results(self) -> "Results":
        everyone = {member: self.as_found(member) for member in self.members}
        for member, row in everyone.items():
            settling.settle(row, member.decisions)
        rows = [row for row in everyone.values() if not row.is_left_out]
        missing = matching.match(rows, self.class_list) if self.class_list else []
        settling.doubt_double_claims(rows)
        remarks = [
            f"Left out, as you decided: {self.labels[member]}."
            for member, row in everyone.items()
            if row.is_left_out
        ]
        if absent := ", ".join(labels(self.absent)):
            remarks.append(
                f"Not among these hand-ins, though your decisions are kept for them: {absent}."
            )
        return Results(everyone, sorted(rows, key=lambda r: r.name.casefold()), missing, remarks)


@dataclass
class Results:
    everyone: dict[Member, Row]
    rows: list[Row]
    """Without those that the teacher has left out."""
    missing: list[matching.MissingStudent]
    remarks: list[str]
