"""The step at which a failing example parts from the right result."""

from typing import Any

from cardlab_tutor.tracer.steps import Plain, Recording, Thing


def parting(recording: Recording, right: Any) -> tuple[int, str]:
    """Its place, and what to say of it."""
    steps = recording.steps
    ends = [place for place, step in enumerate(steps) if step.event in ("return", "error")]
    if not ends or steps[-1].event not in ("finished", "failed"):
        return 0, ""
    back = "Press Back to see how it got there."
    if steps[-1].event == "failed":
        first = next((place for place in ends if steps[place].event == "error"), ends[-1])
        return first, f"It opens at the error. {back}"
    result = steps[ends[-1]].value
    rows = [step.things.get(result) if isinstance(result, int) else None for step in steps]
    # A list that starts empty is being built up, so its first wrong item stays wrong.
    if type(right) is list and (start := next(filter(None, rows), None)) and not start.size:
        astray = [_is_astray(row, right) for row in rows[: ends[-1] + 1]]
        if astray[-1]:
            place = len(astray) - astray[::-1].index(False)
            return place, f"It opens where its list first differs from the right one. {back}"
    return ends[-1], f"It opens where it gives its result. {back}"


def where_it_says(recording: Recording, line: int) -> tuple[int, str]:
    """The step just before a program's conversation gets to that line, counted from 0."""
    before = sum(len(each) + 1 for each in recording.printed.split("\n")[:line])
    later = [place for place, step in enumerate(recording.steps) if step.printed > before]
    place = max(later[0] - 1, 0) if later else len(recording.steps) - 1
    return place, "It opens where the two first differ. Press Back to see how it got there."


def _is_astray(row: Thing | None, right: list[Any]) -> bool:
    if row is None:
        return False
    pairs = zip((item for _, item in row.parts), right, strict=False)
    plain = [(item, wanted) for item, wanted in pairs if isinstance(item, Plain)]
    return row.size > len(right) or any(
        item.pair != wanted if item.pair else type(wanted) is int and item.text != repr(wanted)
        for item, wanted in plain
    )
