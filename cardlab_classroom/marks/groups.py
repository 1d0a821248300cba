"""Answers that can be marked as one: they behave alike, or say the same."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Mapping

from cardlab_classroom.marks.members import Decision, Member
from cardlab_classroom.marks.settling import is_stale
from cardlab_classroom.rows import WRITTEN, Row
from cardlab_tutor.source.quoting import MOST_CHARACTERS

# Only what ends a word is dropped, so that 1.5, a.copy() and != keep their meaning.
_STOPS = re.compile(r"[.,;:!]+(?=\s|$)")


def likeness(row: Row, exercise: str) -> Hashable:
    """The same for two answers that are alike."""
    text, status = row.answers.get(exercise, ""), row.status(exercise)
    if status == WRITTEN:
        text = " ".join(_STOPS.sub("", unicodedata.normalize("NFC", text).casefold()).split())
    is_whole = 0 < len(row.answers.get(exercise, "")) < MOST_CHARACTERS
    sign = row.behaviours.get(exercise) or (text if is_whole else status == "not started" or row)
    return status, row.found(exercise), sign


def in_groups(rows: Mapping[Member, Row], exercise: str) -> list[list[Member]]:
    """The largest first. A group shares one decision, so that changing it overrules no other."""
    found = defaultdict(list)
    for member, row in rows.items():
        made = member.decisions.get(exercise, Decision())
        decided = (made.mark, made.comment, frozenset(made.items), is_stale(row, exercise, made))
        found[member if made.is_apart else (likeness(row, exercise), decided)].append(member)
    return sorted(found.values(), key=lambda group: -len(group))


def group_to_rejoin(rows: Mapping[Member, Row], member: Member, exercise: str) -> list[Member]:
    """The largest whose answers are like theirs. Empty if there is none."""
    own = likeness(rows[member], exercise)
    others = {
        each: row
        for each, row in rows.items()
        if each is not member and exercise in row.reports and likeness(row, exercise) == own
        if not each.decisions.get(exercise, Decision()).is_apart
    }
    return next(iter(in_groups(others, exercise)), [])
