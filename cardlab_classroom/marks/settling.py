"""The teacher has the last word: their decisions, applied to a row."""

from collections.abc import Mapping

from cardlab_classroom.handins.spelling import printable
from cardlab_classroom.marks import rubric
from cardlab_classroom.marks.members import Decision, fingerprint
from cardlab_classroom.rows import WHOLE, Row, tidy
from cardlab_classroom.spreadsheets import number

MOST_COMMENT = 10_000
_MOST_OWNER = 500


def checked(row: Row, exercise: str, mark: str, comment: str, owner: str) -> Decision:
    """A decision on the work as it now is, from what was typed, or a `ValueError`."""
    most = row.most(exercise)
    given, slash, out_of = (part.strip() for part in mark.partition("/"))
    value = number(f"0{given}" if given.startswith((".", ",")) else given)
    value = None if slash and number(out_of) != most else value
    if mark.strip() and (value is None or not 0 <= value <= most):
        what = exercise or "the whole hand-in"
        raise ValueError(f"A mark for {what} is a number from 0 to {most}, not {mark[:30]!r}.")
    if len(comment) > MOST_COMMENT:
        raise ValueError(f"A comment can have {MOST_COMMENT:,} characters, and this has more.")
    if owner.strip() and exercise != WHOLE:
        raise ValueError("Say whose it is on the line that names no exercise.")
    return Decision(
        None if value is None else tidy(value),
        "\n".join(comment.strip().splitlines()),
        printable(" ".join(owner.split()))[:_MOST_OWNER].strip("; "),
        fingerprint(row, exercise),
    )


def is_stale(row: Row, exercise: str, decision: Decision) -> bool:
    return bool(decision) and decision.work != fingerprint(row, exercise)


def settle(row: Row, decisions: Mapping[str, Decision], items: rubric.Rubric) -> None:
    stale = {}
    for exercise in filter(decisions.get, [WHOLE, *row.worth]):
        decision = decisions[exercise]
        if is_stale(row, exercise, decision):
            stale[exercise] = decision
            continue
        _mark_and_comment(row, exercise, decision, items)
        if decision.owner:
            row.owners = [name.strip() for name in decision.owner.split(";") if name.strip()]
            row.is_assigned, row.owner_doubts = True, []
    _drop_settled_doubts(row)
    if changed := [name for name in row.marks if name and row.marks[name] != row.found(name)]:
        row.notes.append(f"The teacher marked {', '.join(changed)}.")
    if WHOLE in row.marks:
        row.notes.append("The teacher set the score.")
    for exercise, decision in stale.items():
        what = f"{exercise or 'The hand-in'} has changed, or is marked differently, since"
        if decision.mark is not None or decision.owner or decision.items:
            row.doubts.append(f"{what} the teacher decided on it. That decision needs a new look.")
        else:
            row.notes.append(f"{what} the teacher's comment, which is held back for a new look.")


def _mark_and_comment(row: Row, exercise: str, made: Decision, items: rubric.Rubric) -> None:
    """A mark that the teacher has typed outranks the rubric's."""
    own = rubric.for_exercise(items, exercise) if made.items else {}
    chosen = [item for id, item in own.items() if id in made.items]
    mark = rubric.mark_from(chosen, row, exercise) if made.mark is None else made.mark
    if mark is not None:
        row.marks[exercise] = mark
    words = [str(each) if made.mark is None else each.text for each in chosen]
    if comment := "\n".join(filter(None, [*words, made.comment])):
        row.comments[exercise] = comment


def _drop_settled_doubts(row: Row) -> None:
    if WHOLE in row.marks or (row.marks and row.marks.keys() >= row.worth.keys()):
        row.doubts = []
    unsure = {name: r.message for name, r in row.reports.items() if r.status == "cannot tell"}
    settled = set(unsure.values()) - {why for name, why in unsure.items() if name not in row.marks}
    row.doubts = [doubt for doubt in row.doubts if doubt not in settled]
